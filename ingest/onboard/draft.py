"""What has been decided about a site so far, and the short, commented YAML file that says it."""

import json
import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ingest.config.document import map_texts
from ingest.config.environment import escape
from ingest.config.load import site_from_data
from ingest.config.schema import Action
from ingest.config.site import Site
from ingest.config.values import with_scheme
from ingest.core.errors import ConfigError
from ingest.core.urls import InvalidUrlError, host_of, resolve_url

_WIDTH = 110
_NEEDS_NO_QUOTES = re.compile(r"(?:https?://[\w.:-]+/|/|[^\W\d])[\w./*-]*")
_KEYWORDS = frozenset({"null", "true", "false", "yes", "no", "on", "off"})


@dataclass
class SiteDraft:
    path: Path
    start: list[str]
    follow_links: int = 0
    include: list[str] = field(default_factory=list)
    exclude: dict[str, str] = field(default_factory=dict)
    """Each rule, with the reason that is written beside it."""
    categories: dict[str, list[str]] = field(default_factory=dict)
    browser: bool = False
    actions: list[Action] = field(default_factory=list)
    selector: str | None = None
    drop: list[str] = field(default_factory=list)
    arrange: bool = False
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)

    comments: dict[str, str] = field(default_factory=dict)
    """The comment above a top-level key."""
    notes: list[str] = field(default_factory=list)
    """Notes for the site's owner: what was left out, and what is left to do."""
    local: bool = False
    """Whether it is tried without the services of the shared defaults."""

    def data(self) -> dict[str, Any]:
        """The site file's keys. Values are escaped, so that no page or model can make one name a variable."""
        actions = [action.model_dump(exclude_defaults=True) for action in self.actions]
        keys = {
            "start": self.start[0] if len(self.start) == 1 else self.start,
            "follow_links": self.follow_links,
            "include": self.include,
            "exclude": list(self.exclude),
            "categories": self.categories,
            "fetch": _filled({"via": "browser" if self.browser else None, "actions": actions}),
            "extract": _filled({"selector": self.selector, "drop": self.drop}),
            "restructure": {"mode": "arrange"} if self.arrange else None,
            "fields": self.fields,
        }
        return dict(map_texts(_filled(keys), lambda _, text: escape(text)))

    def site(self) -> Site:
        """The site as a run would load it, with the shared defaults beneath it."""
        return site_from_data(self.data(), self.path, local=self.local)


def _filled(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def path_for(url: str, named: Path | None) -> Path:
    """The path of the new site file. A bad URL is refused here, before an error could blame the file."""
    try:
        host = host_of(resolve_url(with_scheme(url.strip())))
    except InvalidUrlError:
        raise ConfigError("That is not an http(s) address. Write it like https://example.com") from None
    return named or Path("sites", re.sub(r"[^\w.]+", "-", host.removeprefix("www.")).strip("-") + ".yaml")


def require_new_file(path: Path) -> None:
    """Raises unless the file can be created. Call it before anything is requested or spent."""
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
        paragraphs.append([*_comment(draft.comments.get(key, "")), *lines])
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
    """Replaces line breaks, which would end a comment and so let a page's text add keys to the file."""
    return "".join(character if character.isprintable() else " " for character in text)
