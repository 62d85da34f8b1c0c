"""Reads Markdown as a row of blocks, each inside its headings and definitions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ingest.core.text import AnchorSpan, Passage

Kind = Literal["heading", "term", "label", "code", "table", "text"]

_OPENING_FENCE = r"[ \t]*(?:(?:[-*+]|\d+[.)])[ ]+)?(?:`{3,}+(?!.*`)|~{3})"
_BLOCK = re.compile(
    rf"""^(?:
      (?P<heading>\#{{1,6}}[ \t]+\S.*)
    | (?P<table>\|.*(?:\n\|.*)*+)
    | (?={_OPENING_FENCE})
      (?P<code>[^`~]*(?P<fence>`++|~++).*(?:\n.*)*?(?:\n[ \t]*(?P=fence)[`~]*[ \t\r]*$|\Z))
    | (?P<text>[^\S\n]*+\S.*(?:\n(?!\||\#{{1,6}}[ \t]|{_OPENING_FENCE})[^\S\n]*+\S.*)*+)
    )""",
    re.MULTILINE | re.VERBOSE,
)
_CALLOUT = re.compile(r"#{3,}\s+(?:note|tip|hint|important|caution|warning|danger|注意|提示|警告)\W*", re.I)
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


class Block(NamedTuple):
    start: int
    end: int
    kind: Kind
    scope: HeadingScope
    in_path: bool = False
    """Whether the title and the scope's path already say all that this heading or term says."""


def read_blocks(passage: Passage, title: str) -> Iterator[Block]:
    landmarks = sorted(passage.landmarks, key=lambda mark: (-mark.start, mark.end))
    path = tuple(name for name in passage.path if not _repeats(name, title))
    known = {name.casefold() for name in path}
    scope = HeadingScope(None, path, passage.anchor)
    for match in _BLOCK.finditer(passage.markdown):
        start, end = match.span()
        while scope.parent and scope.end is not None and scope.end <= start:
            scope = scope.parent
        mark = None
        while landmarks and landmarks[-1].start < end:
            mark = landmarks.pop()
        if match.lastgroup == "heading" and mark and mark.term:
            scope = HeadingScope(
                scope, (*scope.path, mark.term), scope.anchor, scope.depth + 1, _DEFINITION, mark.end
            )
            yield Block(start, end, "heading", scope, in_path=match[0].endswith(mark.term))
        elif _CALLOUT.fullmatch(match[0]):
            yield Block(start, end, "label", scope)
        elif match.lastgroup == "heading":
            scope = _section(scope, match[0], mark, title, known)
            yield Block(start, end, "heading", scope, in_path=True)
        elif mark and mark.term:
            name = _ARGUMENTS.sub("", mark.term)
            anchor = mark.anchor or scope.anchor
            scope = HeadingScope(scope, (*scope.path, name), anchor, scope.depth + 1, _DEFINITION, mark.end)
            yield Block(start, end, "term", scope, in_path=_unmarked(match[0]) == _unmarked(name))
        else:
            kind: Kind = "text" if match.lastgroup == "text" else "code" if match["code"] else "table"
            yield Block(start, end, kind, scope)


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
