"""`ingest serve`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ingest.cli.options import LocalOption
from ingest.core.errors import missing_extra


def serve(
    sites: Annotated[Path, typer.Option(metavar="DIR", help="The site files' folder.")] = Path("sites"),
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A website whose chat widget may call /chat. Repeatable."),
    ] = None,
    local: LocalOption = False,
) -> None:
    """Serve the webhook, search and the dashboard. Needs INGEST_WEBHOOK_TOKEN."""
    if not all(map(find_spec, ("fastapi", "jinja2", "python_multipart", "uvicorn"))):
        raise missing_extra("`ingest serve`", "server")
    from ingest.cli.progress import start_logging
    from ingest.server import application
    from ingest.server.settings import Settings

    application.serve(
        Settings.load(sites, local=local, origins=allow_origin or ()), host, port, start_logging
    )
