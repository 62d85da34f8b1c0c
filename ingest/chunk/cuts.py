"""Cuts that stay put.

Packing from the top would move every later cut when one sentence is added. Instead each seam has a rank
that depends only on the text beside it, and a span that is too long is cut at its best seam, again and
again. An edit then changes only the pieces around it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from zlib import crc32

from ingest.chunk.units import Boundary, Unit, break_up
from ingest.core.markdown import Block, read_blocks
from ingest.core.text import Passage

_BARE_LINE = re.compile(r"(?![-*+>] |\d+[.)] ).{1,160}(?<![.!:;,。！：；，])(?<![.!。！][\"')”’）*])")
"""Short, and no statement. Above other text it is a caption: a product's name, a question, a signature."""
_HASHED_CHARACTERS = 120
_SEAM_SHIFT = 32
_STRUCTURE_SHIFT = 36
_AFTER_HEADING = 1 << 16
"""Deeper than any outline, so that a heading is parted from its text last of all."""


def read_units(passage: Passage, title: str, room_for: Callable[[Block], int], aim: int) -> list[Unit]:
    """Blocks stay whole if they fit their room, except that tables and lists over `aim` may come apart."""
    markdown, units = passage.markdown, []
    blocks = list(read_blocks(passage, title))
    for block, seam in zip(blocks, _seams(markdown, blocks), strict=True):
        room = room_for(block)
        if block.end - block.start <= (room if block.kind == "code" else min(room, aim)):
            units.append(Unit(block.start, block.end, seam, block))
        else:
            units.extend(break_up(markdown, block, seam, room))
    starts = [unit.start for unit in units]
    for question in passage.questions:  # an answer is cut only if it does not fit one chunk
        for index in range(bisect_right(starts, question.start), bisect_left(starts, question.end)):
            units[index] = units[index]._replace(seam=max(units[index].seam, Boundary.INTRODUCTION))
    return units


def _seams(markdown: str, blocks: Sequence[Block]) -> Iterator[Boundary]:
    """The seam before each block."""
    bare = [
        block.kind == "text" and bool(_BARE_LINE.fullmatch(markdown, block.start, block.end))
        for block in blocks
    ]
    introduced = False
    for index, block in enumerate(blocks):
        is_caption = bare[index] and bare[index + 1 : index + 2] == [False]
        if introduced or block.kind == "code":
            yield Boundary.INTRODUCTION
        else:
            yield Boundary.TOPICS if is_caption else Boundary.BLOCKS
        introduced = is_caption or markdown[block.end - 1] in ":："


def render(markdown: str, first: Unit, last: Unit) -> str:
    """The Markdown from one unit to another, made whole again where it starts or ends inside a block."""
    return first.opening + markdown[first.start : last.end] + last.closing


def cut(
    markdown: str, units: Sequence[Unit], *, fits: Callable[[int, int], bool], aim: int, least: int
) -> Iterator[tuple[int, int]]:
    """Ranges of units, in order, that `fits` accepts.

    One over `aim` characters is cut further where that does no harm. Where the structure leaves a choice,
    none is under `least`. A range that starts inside a section never leaves it.
    """
    ranks = _ranks(markdown, units)
    starts = [unit.start for unit in units]
    pending = [(0, len(units))] if units else []
    while pending:
        first, stop = pending.pop()
        start, end = starts[first], units[stop - 1].end
        if stop - first == 1 or (end - start <= aim and fits(first, stop)):
            yield first, stop
            continue
        low, high = bisect_left(starts, start + least, first + 1, stop), bisect_right(starts, end - least)
        at = _best_seam(ranks, range(first + 1, stop), range(low, min(high, stop)))
        if not (low <= at < high and _is_harmless(ranks[at])) and fits(first, stop):
            yield first, stop
        else:
            pending += (at, stop), (first, at)


def _ranks(markdown: str, units: Sequence[Unit]) -> list[int]:
    """For the seam before each unit. Lower is better: by outline depth, then kind of seam, then hash."""
    ranks = [0]
    for index in range(1, len(units)):
        start, end, seam, block, _, _ = units[index]
        before = units[index - 1].block
        shared = before.scope if before.scope is block.scope else before.scope.shared_with(block.scope)
        structure = 2 * shared.depth + (before.scope is block.scope)
        if before.kind in ("heading", "term", "label") and block.scope.depth >= before.scope.depth:
            structure += _AFTER_HEADING
        text = markdown[start : min(end, start + _HASHED_CHARACTERS)].encode(errors="replace")
        ranks.append(structure << _STRUCTURE_SHIFT | seam << _SEAM_SHIFT | crc32(text))
    return ranks


def _best_seam(ranks: list[int], seams: range, roomy: range) -> int:
    """The best of the `roomy` seams, unless the outline has a better one elsewhere."""
    best = min(ranks[seams.start : seams.stop])
    if roomy:
        rival = min(ranks[roomy.start : roomy.stop])
        if rival >> _STRUCTURE_SHIFT == best >> _STRUCTURE_SHIFT and _kind(rival) <= max(
            _kind(best), Boundary.SENTENCES
        ):
            best, seams = rival, roomy
    # Repeated text ties. Looking from the middle keeps such a page from costing quadratic time.
    middle = seams[len(seams) // 2]
    return ranks.index(best, middle if best in ranks[middle : seams.stop] else seams.start)


def _kind(rank: int) -> int:
    return rank >> _SEAM_SHIFT & 0xF


def _is_harmless(rank: int) -> bool:
    return rank >> _STRUCTURE_SHIFT < _AFTER_HEADING and _kind(rank) <= Boundary.LINES
