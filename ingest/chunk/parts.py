"""Cuts a long page into the parts that go to the model, one request each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ingest.chunk.cuts import Unit, cut, read_units, render
from ingest.core.text import AnchorSpan, Passage

PART_SIZE = 4000


def split_parts(passage: Passage, title: str = "") -> list[Passage]:
    """Parts of at most `PART_SIZE` characters. A heading that repeats `title` stays out of their paths."""
    markdown = passage.markdown
    if len(markdown) <= PART_SIZE:
        return [passage]
    units = read_units(passage, title, lambda _: PART_SIZE, PART_SIZE)

    def fits(first: int, stop: int) -> bool:
        return len(render(markdown, units[first], units[stop - 1])) <= PART_SIZE

    ranges = cut(markdown, units, fits=fits, target=PART_SIZE, least=PART_SIZE // 3)
    starts = [0, *(unit.start for unit in units[1:]), len(markdown)]
    return [
        _part(passage, units[first], units[stop - 1], range(starts[first], starts[stop]))
        for first, stop in ranges
    ]


def _part(passage: Passage, first: Unit, last: Unit, share: range) -> Passage:
    """`share` takes in the gap after the part, so that every picture is in one part."""
    block = first.block
    opens_scope = block.kind in ("heading", "term") and first.start == block.start
    around = (opens_scope and block.scope.parent) or block.scope
    anchor_spans = tuple(_rebased(passage.anchor_spans, first, last))
    markdown, shift = render(passage.markdown, first, last), len(first.opening) - first.start
    pictures = tuple(
        replace(picture, at=min(max(picture.at + shift, 0), len(markdown) - 1))
        for picture in passage.pictures
        if picture.at in share
    )
    return Passage(markdown, around.path, anchor_spans, block.scope.anchor, first.start, pictures=pictures)


def _rebased(anchor_spans: Sequence[AnchorSpan], first: Unit, last: Unit) -> Iterator[AnchorSpan]:
    shift = len(first.opening) - first.start
    for mark in anchor_spans:
        if first.start <= mark.start < last.end:
            yield replace(mark, start=mark.start + shift, end=min(mark.end, last.end) + shift)
