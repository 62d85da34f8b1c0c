"""The one reader of Markdown: as blocks inside their headings and definitions, or line by line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from ingest.core.text import AnchorSpan, Passage

Kind = Literal["heading", "term", "label", "code", "table", "text"]

_BEFORE_FENCE = r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ ]+)?"
_OPENING_FENCE = rf"{_BEFORE_FENCE}(?:`{{3,}}+(?!.*`)|~{{3}})"
_HASHES = r"[ ]{0,3}\#{1,6}"
# Code that opens inside a quotation ends with it, and only there may its closing fence follow a `>`.
_BLOCK = re.compile(
    rf"""^(?:
      (?P<heading>{_HASHES}[ \t]+\S.*)
    | (?P<table>\|.*(?:\n\|.*)*+)
    | (?={_OPENING_FENCE})
      (?P<code>(?P<quoted>[ \t]*>)?[^`~]*(?P<fence>(?P<mark>[`~])(?P=mark)++).*(?:\n.*+)*?
        (?: (?P<closed>\n(?(quoted)[ \t>]*|[ \t]*)(?P=fence)(?P=mark)*[ \t\r]*$)
          | (?(quoted)(?!\n[ \t]*>)$|\Z) ))
    | (?P<text>[^\S\n]*+\S.*(?:\n(?!\||{_HASHES}[ \t]|{_OPENING_FENCE})[^\S\n]*+\S.*)*+)
    )""",
    re.MULTILINE | re.VERBOSE,
)
_LINE = re.compile(".+")
_BEFORE_MARKUP = re.compile(rf"^(?:(?={_HASHES}(?:\s|$)) *|{_BEFORE_FENCE}(?=```|~~~))", re.MULTILINE)
_CALLOUT = re.compile(r" *#{3,}\s+(?:note|tip|hint|important|caution|warning|danger|注意|提示|警告)\W*", re.I)
"""A box's label, often marked up as a heading. As one, it would claim all the text after its box."""
_ARGUMENTS = re.compile(r"(?<=\w)\(.*")
_WORD = re.compile(r"\w+")
_DEFINITION = 7
"""The level of a definition: below every heading."""


@dataclass(eq=False, slots=True)
class HeadingScope:
    """The page, a section or a definition."""

    parent: "HeadingScope | None"
    path: tuple[str, ...]
    anchor: str
    depth: int = 0
    level: int = 0
    end: int | None = None
    """Where a definition stops. A section lasts until a heading closes it."""

    def shared_with(self, other: "HeadingScope") -> "HeadingScope":
        """The innermost scope around both."""
        one = self
        while one is not other:
            if one.depth < other.depth:
                one, other = other, one
            one = one.parent or other
        return one


@dataclass(slots=True)
class Block:
    start: int
    end: int
    kind: Kind
    scope: HeadingScope
    in_path: bool = False
    """Whether the title and the scope's path already say all that this heading or term says."""


class Line(NamedTuple):
    text: str
    start: int
    kind: Kind | Literal["fence", "blank"]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def level(self) -> int:
        """Of a heading; otherwise 0."""
        return len(self.text.split()[0]) if self.kind == "heading" else 0


def read_lines(markdown: str) -> Iterator[Line]:
    """The lines that have text, and one blank line wherever blocks stand apart."""
    end = 0
    for block in _BLOCK.finditer(markdown):
        if end and block.start() > end + 1:
            yield Line("", end + 1, "blank")
        kind, end = _kind(block), block.end()
        for line in _LINE.finditer(markdown, *block.span()):
            is_edge = line.start() == block.start() or (block["closed"] and line.end() == end)
            yield Line(line[0], line.start(), "fence" if kind == "code" and is_edge else kind)


def read_headings(markdown: str) -> Iterator[Line]:
    blocks = (block for block in _BLOCK.finditer(markdown) if _kind(block) == "heading")
    return (Line(block[0], block.start(), "heading") for block in blocks)


def escape_markup(plain: str) -> str:
    """So that a line which starts like a heading or a fence stays a line of text."""
    return _BEFORE_MARKUP.sub(r"\g<0>\\", plain)


def read_blocks(passage: Passage, title: str) -> Iterator[Block]:
    anchor_spans = sorted(passage.anchor_spans, key=lambda mark: (-mark.start, mark.end))
    path = tuple(name for name in passage.path if not _repeats(name, title))
    known = {name.casefold() for name in path}
    scope = HeadingScope(None, path, passage.anchor)
    for match in _BLOCK.finditer(passage.markdown):
        (start, end), kind = match.span(), _kind(match)
        while scope.parent and scope.end is not None and scope.end <= start:
            scope = scope.parent
        mark = None
        while anchor_spans and anchor_spans[-1].start < end:
            mark = anchor_spans.pop()
        if mark and mark.term and match.lastgroup == "heading":
            scope = HeadingScope(
                scope, (*scope.path, mark.term), scope.anchor, scope.depth + 1, _DEFINITION, mark.end
            )
            yield Block(start, end, "heading", scope, in_path=match[0].endswith(mark.term))
        elif kind == "heading":
            scope = _section(scope, match[0], mark, title, known)
            yield Block(start, end, "heading", scope, in_path=True)
        elif mark and mark.term:
            name = _ARGUMENTS.sub("", mark.term)
            anchor = mark.anchor or scope.anchor
            scope = HeadingScope(scope, (*scope.path, name), anchor, scope.depth + 1, _DEFINITION, mark.end)
            yield Block(start, end, "term", scope, in_path=_unmarked(match[0]) == _unmarked(name))
        else:
            yield Block(start, end, kind, scope)


def _kind(block: re.Match[str]) -> Kind:
    kind = cast(Kind, block.lastgroup)
    return "label" if kind == "heading" and _CALLOUT.fullmatch(block[0]) else kind


def _section(
    scope: HeadingScope, line: str, mark: AnchorSpan | None, title: str, known: set[str]
) -> HeadingScope:
    hashes, name = line.strip().split(maxsplit=1)
    while scope.parent and len(hashes) <= scope.level < _DEFINITION:
        scope = scope.parent
    said = name.casefold() in known or (not scope.path and _repeats(name, title))
    said = said or name.casefold() == title.casefold()
    path = scope.path if said else (*scope.path, name)
    return HeadingScope(
        scope, path, (mark and mark.anchor) or scope.anchor, scope.depth + 1, len(hashes), scope.end
    )


def _repeats(name: str, title: str) -> bool:
    """Whether the title starts with these very words, as `Returns | Acme` does with `Returns`."""
    words = _WORD.findall(name.casefold())
    return bool(words) and _WORD.findall(title.casefold())[: len(words)] == words


def _unmarked(text: str) -> str:
    return text.replace("*", "").replace("`", "").strip()
