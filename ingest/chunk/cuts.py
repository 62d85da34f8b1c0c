"""Content-defined cuts, which an edit elsewhere does not move.

Packing from the top would move every later cut when one sentence is added. Instead each boundary has a rank
that depends only on the text beside it, and a span that is too long is cut at its best boundary, again and
again. An edit then changes only the pieces around it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from operator import attrgetter
from zlib import crc32

from ingest.core.markdown import Block, read_blocks
from ingest.core.text import Passage

Range = tuple[int, int]
"""Of units: the first, and the one after the last."""

_LONGEST_CAPTION = 160
_ENDS_STATEMENT = ".!:;,。！：；，"
_BARE_LINE = re.compile(r"(?![-*+>] |\d+[.)] ).++(?<![.!。！][\"')”’）*])")
"""No statement. Short and above other text, it is a caption: a product's name, a question, a signature."""
_START = attrgetter("start")
_HASHED_CHARACTERS = 120
_BOUNDARY_SHIFT = 32
_STRUCTURE_SHIFT = 36
_AFTER_HEADING = 1 << 16
"""Deeper than any outline, so that a heading is parted from its text last of all."""


class Boundary(IntEnum):
    """What a cut before a unit would part, from the least harmful to the most."""

    TOPICS = 0
    """A caption and its text from what came before."""
    BLOCKS = 1
    LINES = 2
    INTRODUCTION = 3
    """A caption or a sentence from the text, code, list or table that it introduces."""
    SENTENCES = 4
    CLAUSES = 5
    WORDS = 6
    LETTERS = 7


@dataclass(slots=True)
class Unit:
    """Text that is never cut: a block, or of a long one a row, a line, a sentence or, at worst, a word."""

    start: int
    end: int
    boundary: Boundary
    block: Block
    opening: str = ""
    """What a piece that starts here must repeat: a table's header or a code fence."""
    closing: str = ""
    """What a piece that ends here must add: a code fence."""


_GAPS = {
    Boundary.LINES: re.compile(r"\n(?:[^\S\n]*\n)*"),
    Boundary.SENTENCES: re.compile(
        r"""(?:(?<=[.!?])(?<!\b\w\.\w\.)|(?<=[.!?]["')”’*]))\s+(?![\sa-z])"""
        r"|(?:(?<=[。！？])|(?<=[。！？][”’」』）]))(?![。！？”’」』）])\s*"
    ),
    Boundary.CLAUSES: re.compile(r"(?<=[,;:|])\s+|(?<=[，；：、])\s*"),
    Boundary.WORDS: re.compile(r"\s+"),
}
_TABLE_HEADER = re.compile(r".*\n\|[-:| \t\r]+\n")
_FENCES = re.compile(r"[^`~]*(?P<opening>(?P<fence>`++|~++).*\n)")


def _split_block(markdown: str, block: Block, boundary: Boundary, room: int) -> Iterator[Unit]:
    """Units that each fit in `room`, with what they repeat. Tables and lists always come apart by lines."""
    body, opening, closing = _frame(markdown, block, room)
    last = block.end - len(closing) if markdown.endswith(closing, block.start, block.end) else block.end
    room -= body - block.start + len(closing) + block.end - last
    spans = list(_spans(markdown, body, last, Boundary.LINES, room)) or [(body, last, boundary)]
    for index, (start, end, inner_boundary) in enumerate(spans):
        # Blank space between the frame and its body is no part of any unit, since it might not fit.
        is_first, is_last = start == body, end == last
        yield Unit(
            block.start if is_first and opening else start,
            block.end if is_last and closing else end,
            inner_boundary if index else boundary,
            block,
            "" if is_first else opening,
            "" if is_last else closing,
        )


def _frame(markdown: str, block: Block, room: int) -> tuple[int, str, str]:
    """Where the block's body starts, and what opens and closes each piece, unless that would crowd it out."""
    header = block.kind == "table" and _TABLE_HEADER.match(markdown, block.start, block.end)
    if header and len(header[0]) <= room * 2 // 3:
        return header.end(), header[0], ""
    fences = block.kind == "code" and _FENCES.match(markdown, block.start, block.end)
    if fences and len(fences[0]) <= room // 4:
        return fences.end(), fences["opening"], "\n" + fences["fence"]
    return block.start, "", ""


def _spans(
    markdown: str, start: int, end: int, by: Boundary, room: int
) -> Iterator[tuple[int, int, Boundary]]:
    """Cuts at every gap of this kind, and at finer ones only inside what is still too long."""
    if by is Boundary.LETTERS:
        yield from ((at, min(at + room, end), by) for at in range(start, end, room))
        return
    for left, right in _between_gaps(markdown, start, end, _GAPS[by]):
        if right - left <= room:
            yield left, right, by
            continue
        finer = Boundary.SENTENCES if by is Boundary.LINES else Boundary(by + 1)
        for index, (inner_start, inner_end, boundary) in enumerate(
            _spans(markdown, left, right, finer, room)
        ):
            yield inner_start, inner_end, boundary if index else by


def _between_gaps(markdown: str, start: int, end: int, gaps: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    for gap in gaps.finditer(markdown, start, end):
        if markdown[start : gap.start()].strip():
            yield start, gap.start()
        start = gap.end()
    if markdown[start:end].strip():
        yield start, end


def read_units(passage: Passage, title: str, room_for: Callable[[Block], int], target: int) -> list[Unit]:
    """Blocks stay whole if they fit their room, except that tables and lists over `target` may come apart.

    Only a block's questions may leave it less room than `target`.
    """
    markdown, units = passage.markdown, []
    blocks = list(read_blocks(passage, title))
    for block, boundary in zip(blocks, _boundaries(markdown, blocks), strict=True):
        length = block.end - block.start
        room = room_for(block) if length > target or passage.questions else target
        if length <= room and (length <= target or block.kind == "code"):
            units.append(Unit(block.start, block.end, boundary, block))
        else:
            units.extend(_split_block(markdown, block, boundary, room))
    for question in passage.questions:  # an answer is cut only if it does not fit one chunk
        first = bisect_right(units, question.start, key=_START)
        for unit in units[first : bisect_left(units, question.end, key=_START)]:
            unit.boundary = max(unit.boundary, Boundary.INTRODUCTION)
    return units


def _boundaries(markdown: str, blocks: Sequence[Block]) -> Iterator[Boundary]:
    """The boundary before each block."""
    bare = [
        block.kind == "text"
        and block.end - block.start <= _LONGEST_CAPTION
        and markdown[block.end - 1] not in _ENDS_STATEMENT
        and _BARE_LINE.fullmatch(markdown, block.start, block.end) is not None
        for block in blocks
    ]
    introduced = False
    for block, (is_bare, next_is_bare) in zip(blocks, pairwise([*bare, True]), strict=True):
        is_caption = is_bare and not next_is_bare
        if introduced or block.kind == "code":
            yield Boundary.INTRODUCTION
        else:
            yield Boundary.TOPICS if is_caption else Boundary.BLOCKS
        introduced = is_caption or markdown[block.end - 1] in ":："


def render(markdown: str, first: Unit, last: Unit) -> str:
    """The Markdown from one unit to another, made whole again where it starts or ends inside a block."""
    return first.opening + markdown[first.start : last.end] + last.closing


def cut(
    markdown: str, units: Sequence[Unit], *, fits: Callable[[int, int], bool], target: int, least: int
) -> Iterator[Range]:
    """Ranges of units, in order, that `fits` accepts.

    One over `target` characters is cut further where that does no harm. Where the structure leaves a choice,
    none is under `least`. A range that starts inside a section never leaves it.
    """
    ranks = _ranks(markdown, units)
    starts = [unit.start for unit in units]
    pending = [(0, len(units))] if units else []
    while pending:
        first, stop = pending.pop()
        start, end = starts[first], units[stop - 1].end
        if stop - first == 1 or (end - start <= target and fits(first, stop)):
            yield first, stop
            continue
        low = bisect_left(starts, start + least, first + 1, stop)
        high = bisect_right(starts, end - least, low, stop)
        at = _best_boundary(ranks, first + 1, stop, low, high)
        if not (low <= at < high and _is_harmless(ranks[at])) and fits(first, stop):
            yield first, stop
        else:
            pending += (at, stop), (first, at)


def _ranks(markdown: str, units: Sequence[Unit]) -> list[int]:
    """For the boundary before each unit. Lower is better: by outline depth, then its kind, then a hash."""
    ranks = [0]
    for previous, unit in pairwise(units):
        before, scope = previous.block, unit.block.scope
        structure = (
            2 * scope.depth + 1 if before.scope is scope else 2 * scope.shared_with(before.scope).depth
        )
        if before.kind in ("heading", "term", "label") and scope.depth >= before.scope.depth:
            structure += _AFTER_HEADING
        text = markdown[unit.start : unit.end][:_HASHED_CHARACTERS].encode("utf-8", "replace")
        ranks.append(structure << _STRUCTURE_SHIFT | unit.boundary << _BOUNDARY_SHIFT | crc32(text))
    return ranks


def _best_boundary(ranks: list[int], first: int, stop: int, low: int, high: int) -> int:
    """The best from `low` to `high`, which leaves both pieces long enough, unless another is much better."""
    best = min(ranks[first:stop])
    if low < high:
        rival = min(ranks[low:high])
        if rival == best or _is_about_as_good(rival, best):
            best, first, stop = rival, low, high
    # Repeated text ties. Looking from the middle keeps such a page from costing quadratic time.
    middle = (first + stop) // 2
    return ranks.index(best, middle if best in ranks[middle:stop] else first)


def _is_about_as_good(rank: int, best: int) -> bool:
    is_as_high = rank >> _STRUCTURE_SHIFT == best >> _STRUCTURE_SHIFT
    return is_as_high and _kind(rank) <= max(_kind(best), Boundary.SENTENCES)


def _kind(rank: int) -> int:
    return rank >> _BOUNDARY_SHIFT & 0xF


def _is_harmless(rank: int) -> bool:
    return rank >> _STRUCTURE_SHIFT < _AFTER_HEADING and _kind(rank) <= Boundary.LINES
