"""Writes a range of a passage's units as the text of a chunk, and tells whether that fits."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache
from operator import attrgetter

from ingest.chunk.breadcrumb import write_breadcrumb
from ingest.chunk.cuts import Unit, read_units, render
from ingest.core.markdown import Block, HeadingScope
from ingest.core.text import Passage, Question

_AT = attrgetter("at")


@dataclass(slots=True)
class Written:
    scope: HeadingScope
    """The innermost around all of the range."""
    body: str
    """Without the headings that the breadcrumb gives."""
    text: str
    """The breadcrumb and the body."""


class ChunkWriter:
    def __init__(self, title: str, passage: Passage, size: int, target: int) -> None:
        self.size = size
        self._markdown, self._breaks = passage.markdown, passage.breaks
        self._questions = sorted(passage.questions, key=_AT)
        self._breadcrumb = cache(lambda path: write_breadcrumb(title, path, size // 3))
        self._written: dict[tuple[int, int], Written] = {}
        self.units = read_units(passage, title, self.room_for, target)
        self.starts = [unit.start for unit in self.units]

    def room_for(self, block: Block) -> int:
        """How much of this block one chunk can hold."""
        room = self.size - len(self._breadcrumb(block.scope.path).text)
        return room - len(self.questions_in(block.start, block.end))

    def questions_in(self, start: int, end: int) -> str:
        """The lines that end a chunk: the questions whose answers are between these offsets."""
        if not self._questions:
            return ""
        first, stop = (bisect_left(self._questions, offset, key=_AT) for offset in (start, end))
        return "".join(Question.as_stored(question.text) for question in self._questions[first:stop])

    def fits(self, first: int, stop: int) -> bool:
        start, end = self.starts[first], self.units[stop - 1].end
        if self._breaks and bisect_right(self._breaks, start) < bisect_left(self._breaks, end):
            return False
        return len(self.write(first, stop).text) + len(self.questions_in(start, end)) <= self.size

    def write(self, first: int, stop: int) -> Written:
        """A range that is measured is often the one that is kept, so it is written once."""
        written = self._written.get((first, stop))
        if not written:
            written = self._written[first, stop] = self._write(first, stop)
        return written

    def _write(self, first: int, stop: int) -> Written:
        units, last = self.units, self.units[stop - 1]
        inner = first
        while inner < stop - 1 and _heads(units[inner].block, last.block):
            inner += 1
        scope, reopened = units[inner].block.scope, ""
        if scope is not last.block.scope:
            scope = scope.shared_with(last.block.scope)
            reopened = _open_headings(units[inner], scope)
        breadcrumb = self._breadcrumb(scope.path)
        while (
            breadcrumb.whole
            and first < stop
            and units[first].block.in_path
            and _heads(units[first].block, last.block)
        ):
            first += 1
        body = (reopened + (render(self._markdown, units[first], last) if first < stop else "")).rstrip()
        return Written(scope, body, (breadcrumb.text + body).rstrip())


def _open_headings(unit: Unit, outer: HeadingScope) -> str:
    """Those above a text that starts inside a section and goes on beyond it, so that it keeps its meaning."""
    block, lines = unit.block, ""
    starts_section = block.kind in ("heading", "term") and unit.start == block.start
    scope = (starts_section and block.scope.parent) or block.scope
    while scope.depth > outer.depth and scope.parent:
        if scope.path != scope.parent.path:
            lines = f"{'#' * min(scope.level, 6)} {scope.path[-1]}\n\n{lines}"
        scope = scope.parent
    return lines


def _heads(block: Block, other: Block) -> bool:
    """Whether the block is a heading or term above the other."""
    return block.kind in ("heading", "term") and block.scope.shared_with(other.scope) is block.scope
