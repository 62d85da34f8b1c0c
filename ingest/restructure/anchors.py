"""Carries a part's anchors and definitions over to its rewrite, so that a hit still links to its section."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ingest.core.markdown import Line, read_headings, read_lines
from ingest.core.text import AnchorSpan, Passage
from ingest.restructure.grounding.words import name_of, words_of


def relocate(part: Passage, markdown: str) -> Passage:
    """The part with this text in place of its own."""
    if markdown == part.markdown or not part.landmarks:
        return replace(part, markdown=markdown)
    landmarks = [*_headings(part, markdown), *_definitions(part, markdown)]
    return replace(
        part, markdown=markdown, landmarks=tuple(sorted(landmarks, key=lambda m: (m.start, -m.end)))
    )


def _headings(part: Passage, markdown: str) -> Iterator[AnchorSpan]:
    """Each heading takes the anchor of its namesake, or else of the section that its text came from."""
    marks = [mark for mark in part.landmarks if mark.anchor]
    starts = [0, *(mark.start for mark in marks), len(part.markdown)]
    anchors = [part.anchor, *(mark.anchor for mark in marks)]
    names = ["", *(_name(part, mark) for mark in marks)]
    sections = [set(words_of(part.markdown[start:end])) for start, end in pairwise(starts)]
    spread = Counter(word for section in sections for word in section)

    headings = list(read_headings(markdown))
    for heading, end in zip(headings, [*(h.start for h in headings[1:]), len(markdown)], strict=False):
        words = set(words_of(markdown[heading.start : end]))
        candidates = [i for i, name in enumerate(names) if name == name_of(heading.text)] or range(
            len(sections)
        )
        origin = max(candidates, key=lambda i: sum(1 / spread[w] for w in sorted(words & sections[i])))
        if anchors[origin]:
            yield AnchorSpan(heading.start, heading.end, anchors[origin])


def _name(part: Passage, mark: AnchorSpan) -> str:
    return name_of(mark.term or part.markdown[mark.start : mark.end])


def _definitions(part: Passage, markdown: str) -> Iterator[AnchorSpan]:
    """A term that still has a line of its own reaches to the next heading, or the next term outside it."""
    lines = list(read_lines(markdown))
    found = list(_term_lines(part, lines))
    for index, (mark, line) in enumerate(found):
        ends = [later.start for other, later in found[index + 1 :] if other.start >= mark.end]
        ends += [later.start for later in lines if later.level and later.start > line.start]
        end = len(markdown[: min(ends, default=len(markdown))].rstrip())
        yield replace(mark, start=line.start, end=end)


def _term_lines(part: Passage, lines: Sequence[Line]) -> Iterator[tuple[AnchorSpan, Line]]:
    waiting = [(_name(part, mark), mark) for mark in part.landmarks if mark.term]
    for line in lines:
        name = "" if line.level else name_of(line.text)
        if name and (entry := next((entry for entry in waiting if entry[0] == name), None)):
            waiting.remove(entry)
            yield entry[1], line
