"""Decides which lines of a table are one row, because the text in its cells wraps."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from ingest.extract.documents.layout.words import CHINESE, Slots, TextLine, Word, lines_of

WITHIN_A_CELL = 0.55
"""The widest gap between two lines of one cell, in line heights."""
_CAN_WRAP = re.compile(rf"\S \S|[{CHINESE}]{{4}}|[^\W\d]{{7}}|[-,/]$")

_Row = list[list[Word]]


def join_wrapped_rows(
    lines: Slots, widths: Sequence[float], rules: Sequence[float], *, first_cell_decides: bool = False
) -> Slots:
    """The rows that these lines form. `rules` are the heights at which a horizontal line is drawn.

    The gaps between the lines decide, or with `first_cell_decides`, whether a line starts a new first cell.
    """
    rows = [lines[0]]
    neighbours = list(pairwise(TextLine.of(chain.from_iterable(line)) for line in lines))
    second_widest_gap = sorted([0, 0, *(below.top - above.bottom for above, below in neighbours)])[-2]
    for (above, below), line in zip(neighbours, lines[1:], strict=True):
        row = rows[-1]
        if first_cell_decides:
            is_same_row = _starts_no_first_cell(row, line, widths)
        else:
            gap = below.top - above.bottom
            is_close = gap < WITHIN_A_CELL * min(above.height, below.height)
            is_ruled_off = any(above.y < y < below.y for y in rules)
            is_tight = gap < second_widest_gap - 0.3 * below.height
            is_same_row = is_close and not is_ruled_off and _continues(row, line, widths, is_tight=is_tight)
        if is_same_row:
            for x in _filled(line):
                row[x] += [word for word in line[x] if word not in row[x]]
        else:
            rows.append([*line])
    return rows


def wraps(cell: list[Word], more: list[Word], width: float) -> bool:
    """Whether the cell's last line is full, so that `more` may be the rest of its text."""
    last = lines_of(cell)[-1]
    return bool(_CAN_WRAP.search(last.text)) and last.wraps_into(TextLine.of(more), width)


def _starts_no_first_cell(row: _Row, line: _Row, widths: Sequence[float]) -> bool:
    filled, goes_on = _filled(line), _goes_on(row, line, widths)
    # Where one cell wraps and another has ended, a short label such as "Wall mount" may wrap too.
    partly_wraps = set(filled) < set(_filled(row)) and any(goes_on)
    return filled[0] > 0 or goes_on[0] or len(filled) == 1 or partly_wraps


def _continues(row: _Row, line: _Row, widths: Sequence[float], *, is_tight: bool) -> bool:
    """Whether the line is the rest of the row. `is_tight` says that it is closer than rows usually are."""
    filled, begun = _filled(line), _filled(row)
    if (len(filled) == 1 and filled[0] > 0) or (is_tight and set(filled) < set(begun)):
        return True
    if not all(_goes_on(row, line, widths)):
        return False
    if set(filled) - set(begun):  # cells that are centred beside a taller one
        return all(_CAN_WRAP.search(lines_of(row[x])[0].text) for x in begun)
    is_mid_sentence = all(line[x][0].text[0].islower() and len(row[x]) > 1 for x in filled)
    return filled != begun or is_mid_sentence


def _goes_on(row: _Row, line: _Row, widths: Sequence[float]) -> list[bool]:
    """For each slot that the line fills, whether its words could belong to the row's cell."""
    return [not row[x] or wraps(row[x], line[x], widths[x]) for x in _filled(line)]


def _filled(row: _Row) -> list[int]:
    return [x for x, slot in enumerate(row) if slot]
