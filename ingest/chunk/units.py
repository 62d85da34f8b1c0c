"""Breaks blocks that are too long into units: rows, lines, sentences and, at worst, words."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ingest.core.markdown import Block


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


class Unit(NamedTuple):
    """Text that is never cut."""

    start: int
    end: int
    seam: Boundary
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


def break_up(markdown: str, block: Block, seam: Boundary, room: int) -> Iterator[Unit]:
    """Units that each fit in `room`, with what they repeat. Tables and lists always come apart by lines."""
    body, opening, closing = _frame(markdown, block, room)
    last = _last_line_end(markdown, block, closing)
    room -= body - block.start + len(closing) + block.end - last
    spans = list(_spans(markdown, body, last, Boundary.LINES, room)) or [(body, last, seam)]
    for index, (start, end, inner_seam) in enumerate(spans):
        # Blank space between the frame and its body is no part of any unit, since it might not fit.
        is_first, is_last = start == body, end == last
        yield Unit(
            block.start if is_first and opening else start,
            block.end if is_last and closing else end,
            inner_seam if index else seam,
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


def _last_line_end(markdown: str, block: Block, closing: str) -> int:
    """Where the body stops: before the closing fence, if there is one."""
    if closing and markdown.endswith(closing, block.start, block.end):
        return block.end - len(closing)
    return block.end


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
        for index, (inner_start, inner_end, seam) in enumerate(_spans(markdown, left, right, finer, room)):
            yield inner_start, inner_end, seam if index else by


def _between_gaps(markdown: str, start: int, end: int, gaps: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    for gap in gaps.finditer(markdown, start, end):
        if markdown[start : gap.start()].strip():
            yield start, gap.start()
        start = gap.end()
    if markdown[start:end].strip():
        yield start, end
