"""Tables that are drawn as a grid. A cell is merged with its neighbour where no line parts them."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ingest.extract.documents.layout.aligned import aligned_table
from ingest.extract.documents.layout.words import (
    MOST_WORDS_IN_A_CELL,
    Box,
    Slots,
    Table,
    TextLine,
    Word,
    lines_of,
)
from ingest.extract.documents.layout.wrapped import join_wrapped_rows

_NEAR = 3.5
"""Lines this close touch, or are the two sides of one border."""
_MOST_CROSSINGS = 100_000
"""A page whose lines could cross more often than this holds a drawing, not a table."""


@dataclass(frozen=True, slots=True, eq=False)
class _Rule:
    """Horizontal or vertical: `at` is on one axis, and its ends are on the other."""

    at: float
    start: float
    end: float

    def reaches(self, position: float) -> bool:
        return self.start - _NEAR <= position <= self.end + _NEAR


def ruled_tables(words: Sequence[Word], rules: Sequence[Box]) -> list[Table]:
    across = _joined([_Rule(r.y, r.left, r.right) for r in rules if r.width > r.height])
    down = _joined([_Rule(r.x, r.top, r.bottom) for r in rules if r.width <= r.height])
    if len(across) * len(down) > _MOST_CROSSINGS:
        return []
    tables = []
    # The smallest come first, so that a frame does not take the words of a table inside it.
    for grid in sorted(_grids(across, down), key=lambda grid: grid.box.width * grid.box.height):
        if table := grid.table(list(filter(grid.box.holds, words))):
            tables.append(table)
            words = [word for word in words if not grid.box.holds(word)]
    return tables


def _joined(rules: list[_Rule]) -> list[_Rule]:
    """Joins the rules that continue one another, since borders are drawn cell by cell."""
    levels = _distinct([rule.at for rule in rules])
    joined: list[_Rule] = []
    for at, start, end in sorted((levels[bisect(levels, r.at) - 1], r.start, r.end) for r in rules):
        if joined and joined[-1].at == at and joined[-1].reaches(start):
            joined[-1] = _Rule(at, joined[-1].start, max(end, joined[-1].end))
        else:
            joined.append(_Rule(at, start, end))
    return [rule for rule in joined if rule.end - rule.start > 2 * _NEAR]


def _distinct(positions: list[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > _NEAR:
            kept.append(position)
    return kept


def _grids(across: list[_Rule], down: list[_Rule]) -> Iterator["_Grid"]:
    """A grid for each set of rules that are connected by their crossings."""
    groups: list[tuple[set[_Rule], set[_Rule]]] = []
    for rule in down:
        crossed, own = {h for h in across if h.reaches(rule.at) and rule.reaches(h.at)}, {rule}
        for group in [group for group in groups if group[0] & crossed]:
            groups.remove(group)
            crossed, own = crossed | group[0], own | group[1]
        groups.append((crossed, own))
    return (_Grid(list(crossed), list(own)) for crossed, own in groups if crossed)


class _Grid:
    def __init__(self, across: list[_Rule], down: list[_Rule]) -> None:
        self._across, self._down = across, down
        left, right = min(rule.start for rule in across), max(rule.end for rule in across)
        top, bottom = min(rule.start for rule in down), max(rule.end for rule in down)
        self._xs = _distinct([left, right, *(rule.at for rule in down)])
        self._ys = _distinct([top, bottom, *(rule.at for rule in across)])
        self.box = Box(self._xs[0], self._ys[0], self._xs[-1], self._ys[-1])

    def table(self, words: list[Word]) -> Table | None:
        xs, ys = self._xs, self._ys
        inside: defaultdict[tuple[int, int], list[Word]] = defaultdict(list)
        for word in words:
            inside[_interval(ys, word.y), _interval(xs, word.x)].append(word)
        if len({x for _, x in inside}) < 2 or max(map(len, inside.values())) > MOST_WORDS_IN_A_CELL:
            return None
        lines = lines_of(words)
        slot_lines = [line for own in inside.values() for line in lines_of(own)]
        if 2 * sum(len(line.pieces()) > 1 for line in slot_lines) > len(lines) > 2:
            # Only some of the columns have lines between them.
            return aligned_table(lines, [Box(r.start, r.at, r.end, r.at) for r in self._across])
        cells = self._cells(inside)
        rows = [row for y in range(len(cells)) for row in self._rows(cells, y)]
        columns = [Box(left, ys[0], right, ys[-1]) for left, right in pairwise(xs)]
        return Table(words, rows, columns, has_header=len(cells) == 2 < len(rows))

    def _cells(self, inside: defaultdict[tuple[int, int], list[Word]]) -> Slots:
        """The words of each slot. A merged cell has one list for all of its slots."""
        cells: Slots = []
        for y, (top, bottom) in enumerate(pairwise(self._ys)):
            row: list[list[Word]] = []
            for start, end in self._stretches((top + bottom) / 2):
                words = [word for x in range(start, end) for word in inside[y, x]]
                if any(len(line.pieces()) > 1 for line in lines_of(words)):
                    row += [inside[y, x] for x in range(start, end)]
                    continue
                if y and self._is_open_above(cells[-1], top, start, end):
                    cells[-1][start] += words
                    words = cells[-1][start]
                row += [words] * (end - start)
            cells.append(row)
        return cells

    def _stretches(self, y: float) -> Iterator[tuple[int, int]]:
        """The runs of slots that no line parts at this height."""
        drawn = [rule.at for rule in self._down if rule.start <= y <= rule.end]
        inner = [x for x, at in enumerate(self._xs[1:-1], 1) if any(abs(at - d) <= _NEAR for d in drawn)]
        return pairwise([0, *inner, len(self._xs) - 1])

    def _is_open_above(self, above: list[list[Word]], top: float, start: int, end: int) -> bool:
        middle = (self._xs[start] + self._xs[end]) / 2
        same_width = [x for x, cell in enumerate(above) if cell is above[start]] == list(range(start, end))
        return same_width and not any(abs(r.at - top) <= _NEAR and r.reaches(middle) for r in self._across)

    def _rows(self, cells: Slots, y: int) -> Slots:
        """The rows between two horizontal rules.

        There may be several, as many tables rule off only the header.
        """
        band = cells[y]
        others = [cell for row in cells[max(y - 1, 0) : y] + cells[y + 1 : y + 2] for cell in row]
        own = [x for x, cell in enumerate(band) if sum(cell is other for other in band + others) == 1]
        lines = lines_of(word for x in own for word in band[x])
        if len(lines) < 2 or len(own) < 2 or (y == 0 and len(cells) > 1 and len(lines) < 4):
            return [band]
        parted = [[[word for word in line.words if word in band[x]] for x in own] for line in lines]
        widths = [self._xs[x + 1] - self._xs[x] - _padding(band[x], self._xs[x], lines[0]) for x in own]
        rows = join_wrapped_rows(parted, widths, [], first_cell_decides=len(cells) > 2)
        return [[row[own.index(x)] if x in own else cell for x, cell in enumerate(band)] for row in rows]


def _interval(edges: list[float], position: float) -> int:
    """The index of the row or column that a position is in, or is nearest to."""
    return bisect(edges, position, 1, len(edges) - 1) - 1


def _padding(words: list[Word], edge: float, line: TextLine) -> float:
    return 2 * min([line.height, *(word.left - edge for word in words)])
