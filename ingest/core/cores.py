"""A record's core: the part of its text that it is found by. The rest is the context around that part."""

import re
from collections.abc import Sequence

from ingest.core.records import Metadata

Spans = tuple[tuple[int, int], ...]

CORE_KEY = "core_span"
_SPAN = re.compile(r"(\d{1,5})-(\d{1,5})")
_WORD = re.compile(r"\w+")
_LONGEST_NAME = 70
_USUAL_PATH = 60


def core_of(metadata: Metadata) -> str:
    """All of the text, for a record that names no core."""
    title, path, text, written = (
        str(metadata.get(key, "")) for key in ("title", "heading_path", "text", CORE_KEY)
    )
    spans = tuple((int(start), int(end)) for start, end in _SPAN.findall(written))
    return core_text(title, path.split(" > "), text, spans)


def core_text(title: str, path: Sequence[str], text: str, spans: Spans) -> str:
    """Under a short breadcrumb, since what all chunks of a page say cannot tell one from another."""
    if not spans:
        return text
    said = set(_WORD.findall(title.casefold()))
    names = [name for name in path if name]
    if len(names) > 1 and 2 * len(set(words := _WORD.findall(names[0].casefold())) & said) > len(words):
        del names[0]
    while len(names) > 2 and sum(map(len, names)) > _USUAL_PATH:
        del names[0]
    breadcrumb = " > ".join(filter(None, (_shortened(title), *map(_shortened, names[:-1]), *names[-1:])))
    return f"{breadcrumb}\n\n{''.join(text[start:end] for start, end in spans)}".strip()


def write_spans(spans: Spans) -> str:
    return ",".join(f"{start}-{end}" for start, end in spans)


def _shortened(name: str) -> str:
    name = " ".join(name.split())
    if len(name) <= _LONGEST_NAME:
        return name
    return (name[:_LONGEST_NAME].rpartition(" ")[0] or name[:_LONGEST_NAME]) + "…"
