"""A draft as a short, commented YAML file."""

import json
import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ingest.config.values import with_scheme
from ingest.core.errors import ConfigError
from ingest.core.urls import InvalidUrlError, host_of, resolve_url
from ingest.onboard.draft import SiteDraft

_WIDTH = 110
_NEEDS_NO_QUOTES = re.compile(r"(?:https?://[\w.:-]+/|/|[^\W\d])[\w./*-]*")
_KEYWORDS = frozenset({"null", "true", "false", "yes", "no", "on", "off"})


def path_for(url: str, named: Path | None) -> Path:
    """Also refuses an address that is none, before a message could blame the file."""
    try:
        host = host_of(resolve_url(with_scheme(url.strip())))
    except InvalidUrlError:
        raise ConfigError("That is not an http(s) address. Write it like https://example.com") from None
    return named or Path("sites", re.sub(r"[^\w.]+", "-", host.removeprefix("www.")).strip("-") + ".yaml")


def require_vacant(path: Path) -> None:
    """Before anything is requested or spent."""
    if path.exists() or path.is_symlink():
        raise ConfigError(f"{path} exists already, and is left as it is. Name another file with -o")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ConfigError(f"{path} cannot be written in {folder}. Name another file with -o")


def save(draft: SiteDraft) -> None:
    try:
        draft.path.parent.mkdir(parents=True, exist_ok=True)
        with draft.path.open("x", encoding="utf-8") as file:
            file.write(render(draft))
    except OSError as error:
        raise ConfigError(f"{draft.path} cannot be written: {error.strerror}. Name another with -o") from None


def render(draft: SiteDraft) -> str:
    paragraphs = [_comment("Drafted by `ingest init`. `ingest urls` and `ingest preview` show what it does.")]
    for key, value in draft.data().items():
        lines = _exclusions(value, draft) if key == "exclude" else _block(key, value)
        paragraphs.append([*_comment(draft.remarks.get(key, "")), *lines])
    if draft.notes:
        paragraphs.append([line for note in draft.notes for line in _comment(f"Note: {note}")])
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def flow(value: object) -> str:
    """YAML on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if not value.isprintable():
        return '"' + value.encode("unicode_escape").decode().replace('"', '\\"') + '"'
    if _NEEDS_NO_QUOTES.fullmatch(value) and value.lower() not in _KEYWORDS:
        return value
    return "'" + value.replace("'", "''") + "'"


def _block(key: str, value: Any, indent: str = "") -> Iterator[str]:
    line = f"{indent}{flow(key)}: {flow(value)}"
    if isinstance(value, Mapping):
        yield f"{indent}{flow(key)}:"
        for name, item in value.items():
            yield from _block(name, item, indent + "  ")
    elif isinstance(value, list) and (len(line) > _WIDTH or isinstance(value[0], Mapping)):
        yield f"{indent}{flow(key)}:"
        yield from (f"{indent}  - {flow(item)}" for item in value)
    else:
        yield line


def _exclusions(rules: list[str], draft: SiteDraft) -> Iterator[str]:
    yield "exclude:"
    for rule, reason in zip(rules, draft.exclude.values(), strict=True):
        yield f"  - {flow(rule)}  # {_one_line(reason)}"


def _comment(text: str) -> list[str]:
    lines = textwrap.wrap(_one_line(text), _WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    return [f"# {line}" for line in lines]


def _one_line(text: str) -> str:
    """A line break would end the comment, and let a page write keys."""
    return "".join(character if character.isprintable() else " " for character in text)
