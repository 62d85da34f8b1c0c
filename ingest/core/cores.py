"""A record's core: the part of its text that it is found by. The rest is the context around that part."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ingest.core.records import Metadata

Spans = tuple[tuple[int, int], ...]

CORE_KEY = "core_span"
_SPAN = re.compile(r"(\d{1,5})-(\d{1,5})")
_WORD = re.compile(r"\w+[+#]*")
_LONGEST_NAME = 70


def core_of(metadata: Metadata) -> str:
    """All of the text, for a record that names no core."""
    title, path, text, written = (
        str(metadata.get(key, "")) for key in ("title", "heading_path", "text", CORE_KEY)
    )
    spans = tuple((int(start), int(end)) for start, end in _SPAN.findall(written))
    return core_text(title, [path], text, spans)


def core_text(title: str, path: Sequence[str], text: str, spans: Spans) -> str:
    if not spans:
        return text
    core = "".join([text[start:end] for start, end in spans])
    return f"{_short_breadcrumb(title, ' > '.join(path))}\n\n{core}".strip()


def write_spans(spans: Spans) -> str:
    return ",".join(f"{start}-{end}" for start, end in spans)


@lru_cache(maxsize=256)  # The chunks of a section come one after another.
def _short_breadcrumb(title: str, path: str) -> str:
    """Short, since what all chunks of a page say cannot tell one from another.

    A heading is left out only if it repeats the title. Any other may name the product that is meant.
    """
    *outer, own = path.split(" > ")
    if outer and _words(outer[0]) <= _words(_shortened(title)):
        del outer[0]
    return " > ".join(filter(None, (*map(_shortened, (title, *outer)), own)))


def _words(name: str) -> set[str]:
    return set(_WORD.findall(name.casefold()))


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    if len(name) <= _LONGEST_NAME:
        return name
    return (name[:_LONGEST_NAME].rpartition(" ")[0] or name[:_LONGEST_NAME]) + "…"
