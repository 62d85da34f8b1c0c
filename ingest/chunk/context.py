"""The context of a chunk: the text on each side of its core, which is stored but not embedded."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from ingest.chunk.cuts import Boundary, Range
from ingest.chunk.writer import ChunkWriter
from ingest.core.cores import Spans
from ingest.core.text import Passage

_MOST_ON_ONE_SIDE = 0.7
"""Of the room that a core leaves for its context."""
_END = attrgetter("end")


def is_reference(passage: Passage) -> bool:
    """In a manual, an entry stands by itself, and the one beside it only gets in the way."""
    entries = (span for span in passage.anchor_spans if span.term and span.anchor)
    return "```" in passage.markdown or any(not span.term.endswith(("?", "？")) for span in entries)


class Windows:
    def __init__(self, markdown: str, writer: ChunkWriter) -> None:
        self._writer, self._units = writer, writer.units
        tops = (at for at, start in enumerate(writer.starts) if markdown.startswith("# ", start))
        self._tops = [0, *tops, len(writer.units)]

    def around(self, first: int, stop: int) -> Range:
        """The core, with as much of the text on each side as fits."""
        writer, units, starts = self._writer, self._units, self._writer.starts
        start, end = starts[first], units[stop - 1].end
        reach = (writer.room_for(units[first].block) - (end - start)) * _MOST_ON_ONE_SIDE
        # What a top-level heading starts, such as the site's contact details, is another subject.
        top = self._tops[bisect_right(self._tops, first) - 1]
        next_top = self._tops[bisect_left(self._tops, stop)]
        low = bisect_left(starts, start - reach, top, first)
        high = bisect_right(units, end + reach, stop, next_top, key=_END)
        while (low, high) != (first, stop):
            if low < first and units[low].boundary > Boundary.SENTENCES:
                low += 1
            elif high > stop and not self._may_end_at(high):
                high -= 1
            elif units[high - 1].end - starts[low] < writer.size and writer.fits(low, high):
                break
            elif start - starts[low] >= units[high - 1].end - end:
                low += 1
            else:
                high -= 1
        return low, high

    def _may_end_at(self, stop: int) -> bool:
        """Not on a heading, on a line that introduces the next, or within a sentence."""
        boundary = self._units[stop].boundary if stop < len(self._units) else Boundary.BLOCKS
        is_heading = self._units[stop - 1].block.kind in ("heading", "term", "label")
        return not is_heading and (boundary <= Boundary.LINES or boundary == Boundary.SENTENCES)


def core_spans(body: str, text: str, questions: int) -> Spans:
    """Where a core's `body` stands in its window's `text`, whose last `questions` characters are core too.

    A table's header and a code fence may stand apart from the rest.
    """
    if not body:
        return ()
    spans: list[tuple[int, int]] = []
    done = 0
    for line in [body] if body in text else body.splitlines(keepends=True):
        piece = line if text.find(line, done) >= 0 else line.rstrip()
        if (start := text.find(piece, done)) < 0:
            return ()
        done = start + len(piece)
        if spans and spans[-1][1] == start:
            start = spans.pop()[0]
        spans.append((start, done))
    if questions:
        spans.append((len(text) - questions, len(text)))
    return tuple(spans)
