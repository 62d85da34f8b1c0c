"""`ingest worker`."""

from typing import Annotated

import typer


def worker(
    pages: Annotated[
        int, typer.Option(min=1, max=1024, metavar="N", help="The most pages of one site to work on at once.")
    ] = 64,
) -> None:
    """Process pages for all runs that share INGEST_DATABASE_URL."""
    from ingest.app.worker import work
    from ingest.cli.interruption import run_interruptibly
    from ingest.cli.progress import start_logging
    from ingest.config.environment import Environment

    start_logging()
    run_interruptibly(lambda stop: work(Environment.load(), stop, slots=pages))
