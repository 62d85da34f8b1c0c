"""A page's lines in the order of reading, which liteparse finds for all but the shortest columns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ingest.extract.documents.layout.pages import PageRegion, PdfPage
from ingest.extract.documents.layout.words import Box, TextLine, Word, around, lines_of, words_in

_FEWEST_WORDS_IN_A_LINE_OF_PROSE = 5
_WIDEST_LABEL = 14
"""The widest label, in line heights. Anything wider is a column of running text."""


def in_reading_order(page: PdfPage) -> dict[TextLine, PageRegion]:
    regions = page.regions or [PageRegion(0, 0, 0, 0)]
    by_size = sorted(regions, key=lambda region: (not region.is_table, region.width * region.height))
    words: dict[PageRegion, list[Word]] = {region: [] for region in regions}
    for word in page.words:
        region = next((region for region in by_size if region.holds(word)), None)
        words[region or min(regions, key=lambda region: _distance(region, word))].append(word)
    for table in (region for region in regions if region.is_table):
        if whole := _whole_table(words[table], page.words):
            words = {region: [word for word in own if word not in whole] for region, own in words.items()}
            words[table] = list(whole)
    lines: dict[TextLine, PageRegion] = {}
    for region, own in words.items():
        for column in _columns(own):
            lines |= dict.fromkeys(column, replace(region))  # a copy, so each column is its own region
    return lines


def _whole_table(part: list[Word], words: list[Word]) -> dict[Word, None]:
    """A table's words and the labels on its left, if liteparse took those for running text."""
    rows = lines_of(part)
    if len(rows) < 2:
        return {}
    box = around(rows)
    labels = lines_of(word for word in words if word.right < box.left and box.top < word.y < box.bottom)
    level = [line for line in labels if any(abs(line.y - row.y) < 0.2 * row.height for row in rows)]
    is_short = all(piece.width < _WIDEST_LABEL * piece.height for line in labels for piece in line.pieces())
    if not is_short or len(level) < max(len(labels), len(rows)):
        return {}
    return dict.fromkeys([*part, *words_in(labels)])


def _distance(region: Box, word: Box) -> float:
    return max(-region.overlap(word), 0) + 5 * max(region.top - word.y, word.y - region.bottom, 0)


def _columns(words: list[Word]) -> Iterator[list[TextLine]]:
    """Splits a region into columns where running text on the left must be read before what is beside it."""
    lines = lines_of(words)
    if starts := [pieces[0] for line in lines if len(pieces := line.pieces()) > 1]:
        pieces = [piece for line in lines for piece in line.pieces()]
        left = [piece for piece in pieces if piece.left < min(start.right for start in starts)]
        right = [piece for piece in pieces if piece not in left]
        if right and around(left).right < around(right).left and _is_prose(left):
            yield left
            yield from _columns(words_in(right))
            return
    yield lines


def _is_prose(lines: list[TextLine]) -> bool:
    width = around(lines).width
    wrapped = sum(
        len(line.words) >= _FEWEST_WORDS_IN_A_LINE_OF_PROSE
        and line.wraps_into(below, width)
        and below.text[0].islower()
        for line, below in pairwise(lines)
    )
    return wrapped > 0.6 * (len(lines) - 1) and wrapped > 0
