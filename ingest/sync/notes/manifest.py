"""What the last reading of the notes folder found. Jobs work from this, and so need no folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import orjson

from ingest.core.web import KeyValueStore

_MEMO = "notes manifest"


@dataclass(frozen=True, slots=True)
class Note:
    """This is a stored format."""

    file: str
    """Relative to the folder."""
    document: str
    """Cache key of its bytes, less the front matter."""
    media_type: str
    title: str = ""
    link: str = ""
    """The address to cite."""
    replaces: str = ""
    """The address of the page that it stands in for."""


@dataclass(frozen=True, slots=True)
class Manifest:
    notes: Mapping[str, Note] = field(default_factory=dict)
    """By the URL under which each is indexed: its own, or that of the page which it replaces."""
    problems: tuple[str, ...] = ()

    @classmethod
    def load(cls, memos: KeyValueStore) -> "Manifest":
        if not (text := memos.read(_MEMO)):
            return cls()
        stored = orjson.loads(text)
        return cls({url: Note(**note) for url, note in stored["notes"].items()}, tuple(stored["problems"]))

    def save(self, memos: KeyValueStore) -> None:
        memos.write(_MEMO, orjson.dumps(self).decode())
