"""Printing. Results go to stdout, and all else to stderr."""

import re
import sys
from collections.abc import Sequence

import typer

from ingest.core.errors import ConfigError, IngestError, SiteBusyError

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """A page's text must not send control codes to the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "", *, colour: str | None = None, bold: bool = False, err: bool = False) -> None:
    typer.secho(plain(text), fg=colour, bold=bold or None, err=err)


def complain(text: str) -> None:
    say(f"Error: {text}", colour="red", err=True)


def print_json(document: object, *, indent: bool = True) -> None:
    """Always UTF-8, whatever the locale."""
    import orjson

    options = orjson.OPT_APPEND_NEWLINE | (orjson.OPT_INDENT_2 if indent else 0)
    sys.stdout.buffer.write(orjson.dumps(document, option=options))


def say_some(heading: str, lines: Sequence[str], *, most: int = 10, colour: str | None = None) -> None:
    if lines:
        say(f"{heading}:", colour=colour, bold=True)
        for line in lines[:most]:
            say(f"  {line}")
        if len(lines) > most:
            say(f"  and {len(lines) - most:,} more, which --json lists")


def exit_code_for(error: IngestError) -> int:
    return 2 if isinstance(error, ConfigError) else 4 if isinstance(error, SiteBusyError) else 3
