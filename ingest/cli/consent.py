"""Asking before a command deletes anything."""

import sys
from typing import Annotated

import typer

from ingest.core.errors import ConfigError

YesOption = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def require_consent(question: str, *, yes: bool) -> None:
    """With nobody there to answer, as under cron, the answer is no."""
    try:
        agreed = yes or typer.confirm(question, err=True)
    except typer.Abort:
        if sys.stdin.isatty():
            raise
        typer.echo(err=True)  # ends the question's line
        agreed = False
    if not agreed:
        raise ConfigError("Nothing was changed. To go ahead, answer y or add --yes.")
