"""The `ingest` command. Each command imports its work only when it runs, so that `--help` is instant."""

import gc
import logging
import os
import sys
from typing import Annotated

import typer

from ingest.cli import (
    accept,
    demo,
    doctor,
    evaluate,
    export,
    failed,
    init,
    mcp,
    preview,
    prune,
    remove,
    run,
    search,
    serve,
    status,
    urls,
    verify,
    worker,
)
from ingest.cli.auth import auth_app
from ingest.cli.output import complain, exit_code_for
from ingest.core.errors import IngestError

app = typer.Typer(
    name="ingest",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(run.run)
app.command()(search.search)
app.command()(urls.urls)
app.command()(preview.preview)
app.command()(status.status)
app.command()(failed.failed)
app.command()(run.retry)
app.command()(accept.accept)
app.command()(verify.verify)
app.command()(remove.remove)
app.command()(prune.prune)
app.command()(export.export)
app.command("eval")(evaluate.evaluate)
app.command()(init.init)
app.command()(doctor.doctor)
app.command()(serve.serve)
app.command()(mcp.mcp)
app.command()(worker.worker)
app.command()(demo.demo)
app.add_typer(auth_app, name="auth")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"ingest {version('ingest')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Keeps a chatbot's vector index true to a website. To see it work with no keys: ingest demo"""


def main() -> None:
    # By default, a tenth of a run's CPU goes to looking for cycles among live objects.
    gc.set_threshold(200_000)
    # httpx imports its own command line, and with it click, rich and pygments, unless that fails.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # cron's locale may have no Chinese
            stream.reconfigure(errors="backslashreplace")
    logging.getLogger().addHandler(logging.NullHandler())  # or libraries would print their own warnings
    try:
        app()
    except IngestError as error:
        complain(str(error))
        sys.exit(exit_code_for(error))
    except Exception as error:
        if os.environ.get("INGEST_DEBUG"):
            raise
        cause = error if isinstance(error, OSError) else type(error).__name__
        complain(f"Stopped unexpectedly: {cause}. For the details, set INGEST_DEBUG=1 and try again.")
        sys.exit(3)
    finally:
        gc.freeze()  # spares the exit a collection, which takes a fifth of an unchanged run's CPU
