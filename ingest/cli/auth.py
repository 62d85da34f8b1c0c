"""`ingest auth`: signing in to a service that a key alone does not open."""

from pathlib import Path
from typing import Annotated

import typer

auth_app = typer.Typer(help="Sign in to a service.", no_args_is_help=True)

_OPENING = "Allow access in the browser. If none has opened, go to:\n\n{url}\n"
_STEPS = """\
1. Open this address in a browser on any machine, and allow access:

{url}

2. The browser ends at an address on 127.0.0.1 that does not load. That is expected.
3. Copy that whole address from the address bar, and paste it here.
"""


@auth_app.command()
def drive(
    client: Annotated[
        Path,
        typer.Option(
            metavar="FILE", help="JSON of a Desktop app OAuth client, from the Google Cloud console."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to save it. Default: the data folder."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Use a browser on another machine. Implied with no display.")
    ] = False,
) -> None:
    """Sign in to Google Drive once, for the mirror."""
    from ingest.app.adapters import sign_in_to_drive
    from ingest.config.environment import Environment

    destination = (output or Environment.load().home / "drive-credentials.json").expanduser().absolute()
    sign_in_to_drive(client.expanduser(), destination, None if no_browser else _OPENING, _ask)
    typer.echo("Signed in. Add this line to your .env, and keep the file private:", err=True)
    typer.echo(f"GOOGLE_DRIVE_CREDENTIALS={destination}")


def _ask(url: str) -> str:
    typer.echo(_STEPS.format(url=url), err=True)
    return str(typer.prompt("Address", err=True))
