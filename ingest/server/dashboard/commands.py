"""Command lines that act on what this server shows, when they are pasted into a shell on its machine."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from contextlib import suppress
from typing import Literal, NamedTuple

from ingest.app.catalog import CatalogEntry
from ingest.config.environment import REFERENCE, Environment
from ingest.core.errors import ConfigError
from ingest.server.backend import Backend

PURPOSES = {
    "status": "Show how the site stands.",
    "failed": "List the pages that wait for a retry, a review or a person, and why.",
    "retry": "Try those pages now.",
    "accept": "Show what the brakes hold, ask, and release that and nothing else.",
    "preview": "Show a page after each step, and write nothing. Put any other page’s address at the end.",
    "urls": "List each address found, with the rule that keeps or drops it.",
    "doctor": "Check the keys, the index, the mirror and the selector.",
    "verify": "Compare the state, the index and the mirror.",
    "prune": "List what another tool, such as n8n, left in the index for this site, ask, and delete it.",
    "export": "Print the indexed chunks.",
    "run": "Bring the index in line with the site. Other flags go at the end.",
    "run --accept": "Run, and go ahead unasked with all that a brake holds, or with a new host or index.",
}
"""The only commands that are shown ready to run. A message may quote a page, which must not add others."""
_IN_BACKTICKS = re.compile(r"`([^`]+)`")


class Piece(NamedTuple):
    kind: Literal["text", "code", "command"]
    text: str


def program() -> str:
    """The command that starts this installation of `ingest`, which may not be on a shell's PATH."""
    script = shutil.which("ingest", path=sysconfig.get_path("scripts"))
    return shlex.join([script] if script else [sys.executable, "-m", "ingest"])


def command_line(backend: Backend, entry: CatalogEntry, command: str, url: str = "") -> str:
    """`command` is a key of PURPOSES, and `url` the page in question, if there is one."""
    settings = backend.settings
    subcommand, *flags = command.split()
    arguments = [subcommand, str(entry.path), *(["--local"] if settings.local else []), *flags]
    if subcommand == "preview":
        arguments.append(url or backend.status.pages(entry).example_url() or "/")
    variables = [f"INGEST_HOME={shlex.quote(str(settings.env.home))}"]
    # These may be secret, so their values are not printed. The command stops if the shell lacks one, since it
    # would otherwise use another state or index.
    variables += [f'{name}="${{{name}:?}}"' for name in _variables_the_shell_lacks(backend, entry)]
    # The working directory decides which `.env` is read.
    folder = shlex.quote(str(settings.env.searched[0].parent))
    return f"cd {folder} && {' '.join(variables)} {program()} {shlex.join(arguments)}"


def marked_up(message: str) -> list[Piece]:
    """Splits a message into text and code.

    Messages mark names and commands with backticks, as Markdown does.
    """
    parts = _IN_BACKTICKS.split(message)
    return [Piece("code" if place % 2 else "text", text) for place, text in enumerate(parts)]


def pieces_of(backend: Backend, message: str, entry: CatalogEntry | None, url: str = "") -> list[Piece]:
    """The message, with each command in it written out for the site."""
    return [
        Piece("command", command_line(backend, entry, command, url))
        if entry and piece.kind == "code" and (command := _command_in(piece.text))
        else piece
        for piece in marked_up(message)
    ]


def _command_in(code: str) -> str | None:
    """The key of PURPOSES that this code spells, if any. Its site and `--local` are ignored."""
    match code.split():
        case ["ingest", name, *arguments]:
            flags = [word for word in arguments if word.startswith("--") and word != "--local"]
            if (command := " ".join([name, *flags])) in PURPOSES:
                return command
    return None


def _variables_the_shell_lacks(backend: Backend, entry: CatalogEntry) -> list[str]:
    """The variables that the site depends on, and whose values a new shell would not get from a `.env`."""
    env = entry.site.env if entry.site else backend.settings.env
    templates = entry.site.templates.values() if entry.site else ()
    names = {name for template in templates for name, _ in REFERENCE.findall(template) if name}
    if not backend.settings.local:
        names.add("INGEST_DATABASE_URL")
    in_a_shell = Environment()
    with suppress(ConfigError):  # the site's own notice says that its `.env` cannot be read
        others = {name: value for name, value in os.environ.items() if name not in names}
        in_a_shell = Environment.load(backend.settings.folder, others)
    return [
        name
        for name in sorted(names - {"INGEST_HOME"})
        if env.values.get(name, "") not in ("", in_a_shell.values.get(name))
    ]
