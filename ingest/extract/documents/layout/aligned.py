"""Tables that have no grid, and are known by their words standing in columns."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ingest.extract.documents.layout.pages import PageRegion
from ingest.extract.documents.layout.words import (
    LIST_MARKER,
    Box,
    Slots,
    Table,
    TextLine,
    Word,
    around,
    lines_of,
    words_in,
)
from ingest.extract.documents.layout.wrapped import WITHIN_A_CELL, join_wrapped_rows, wraps

_WITHIN_A_TABLE = 3
"""The widest gap between two rows, in line heights."""


def aligned_tables(
    lines: Mapping[TextLine, PageRegion], stops: Sequence[TextLine], rules: Sequence[Box]
) -> list[Table]:
    """`lines` are in the order of reading. No table reaches across one of `stops`, such as a heading."""
    tables = []
    free = dict(lines)
    is_typeset = not all(line.is_monospaced for line in lines)
    for run in _runs(lines, stops):
        seed = [line for line in run if line in free]
        if len(seed) < 2:
            continue
        taken = set(seed)
        for direction in (-1, 1):
            while more := _next_row(taken, [line for line in free if line not in taken], stops, direction):
                taken |= set(more)
        taken |= set(filter(around(taken).holds, free))
        rows = lines_of(words_in(taken))
        if is_typeset and all(line.is_monospaced for line in rows):
            continue  # code, with its comments lined up
        if (table := aligned_table(rows, rules)) is None:
            continue
        # Two lines may have wide gaps by chance, as justified ones do, so they need more evidence.
        has_full_header = 2 < len(rows[0].pieces()) == len(table.columns) < 10
        if len(rows) > 2 or has_full_header or all(free[line].is_table for line in seed):
            tables.append(table)
            free = {line: region for line, region in free.items() if line not in taken}
    return tables


def aligned_table(lines: Sequence[TextLine], rules: Sequence[Box]) -> Table | None:
    """These lines as a table, or None if their words do not stand in columns."""
    starts = [piece.left for piece in lines[0].pieces()[1:]]
    pieces = [line.pieces(starts) for line in lines]
    columns = _columns(pieces)
    if len(columns) < 2 or sum(len(row) > 1 for row in pieces) < 2:
        return None
    if len(columns) == 2 and all(LIST_MARKER.fullmatch(row[0].text) for row in pieces if len(row) > 1):
        return None
    parted: Slots = []
    for row in pieces:
        slots: list[list[Word]] = [[] for _ in columns]
        parted.append(slots)
        for piece in row:
            first, *others = _covered(piece, columns) or [_nearest(piece, columns)]
            slots[first] += piece.words
            for other in others:
                slots[other] = slots[first]
    if 2 * sum(any(one is other for one, other in pairwise(slots)) for slots in parted) > len(parted):
        return None  # justified text, whose wide gaps do not line up
    box = around(lines)
    levels = [rule.y for rule in rules if rule.overlap(box) > min(box.width, rule.width) / 2 > rule.height]
    # A column is at least as wide as its text, and ends before the next one.
    gaps = [max(-column.overlap(after) - 2 * lines[0].height, 0) for column, after in pairwise(columns)]
    widths = [column.width + gap / 2 for column, gap in zip(columns, [*gaps, 0], strict=True)]
    rows = join_wrapped_rows(parted, widths, levels)
    return Table(words_in(lines), rows, columns)


def _runs(lines: Mapping[TextLine, PageRegion], stops: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    """Runs of consecutive lines with wide gaps.

    A line with none is included if liteparse sees it in a table.
    """
    run: list[TextLine] = []
    for line, region in lines.items():
        is_next = run and 0 < line.y - run[-1].y < (_WITHIN_A_TABLE + 1) * line.height
        if not is_next or any(run[-1].y < stop.y < line.y and stop.overlap(line) > 0 for stop in stops):
            yield run
            run = []
        pieces = line.pieces()
        if len(pieces) > 1 and not (len(pieces) == 2 and LIST_MARKER.fullmatch(pieces[0].text)):
            if len(run) > 1 and lines[run[-1]] is not region and not _fits(line, run):
                yield run
                run = []
            run.append(line)
        elif run and region.is_table and lines[run[-1]] is region and _fits(line, run):
            run.append(line)
        elif run:
            yield run
            run = []
    yield run


def _next_row(
    table: set[TextLine], free: Sequence[TextLine], stops: Sequence[TextLine], direction: int
) -> list[TextLine]:
    """The lines just above (-1) or below (1) that belong to the table. liteparse leaves out sparse rows."""
    box = around(table)

    def gap(line: TextLine) -> float:
        return line.top - box.bottom if direction > 0 else box.top - line.bottom

    near = [x for x in (*free, *stops) if x.overlap(box) > 0 and gap(x) > -0.7 * x.height]
    if not near:
        return []
    nearest = min(near, key=gap)
    level = [line for line in near if abs(line.y - nearest.y) < 0.4 * nearest.height]
    rows = lines_of(words_in(table))
    widest = max((below.top - above.bottom for above, below in pairwise(rows)), default=0)
    row = TextLine.of(words_in(level))
    columns = _columns([line.pieces() for line in rows])
    is_in_line = len(columns) > 2 and any(abs(p.left - c.left) < 1 for p in row.pieces() for c in columns[1:])
    reach = max(1.3 * widest, (_WITHIN_A_TABLE if is_in_line else 1) * nearest.height)
    if any(line in stops for line in level) or gap(nearest) > reach:
        return []
    is_centred = any(abs(x.y - row.y) < row.height and len(x.pieces()) > 1 for x in near)
    if len(row.pieces()) == 1 and row.left < columns[0].right and not is_centred:
        # It is a row with no values, or the rest of a first cell, or else the text around the table.
        pitch = row.y - rows[-1].y
        is_row = any(abs(x.y - row.y - pitch) < 1 and len(x.pieces()) > 2 for x in near if x not in stops)
        first_cell = list(rows[-1].pieces()[0].words)
        is_close = gap(row) < WITHIN_A_CELL * row.height
        is_rest = is_close and wraps(first_cell, list(row.words), columns[0].width)
        if direction < 0 or not (is_rest or (is_row and gap(row) < widest + 1)):
            return []
    return level if _fits(row, rows) else []


def _fits(line: TextLine, rows: Sequence[TextLine]) -> bool:
    """Whether no piece of the line lies across two columns of these rows."""
    # A column that is one line tall is ignored, because it is a centred text that spans others.
    columns = [c for c in _columns([row.pieces() for row in rows]) if c.height > 1.5 * line.height]
    return all(len(_covered(piece, columns)) < 2 for piece in line.pieces())


def _columns(rows: Sequence[Sequence[TextLine]]) -> list[Box]:
    """The columns that the pieces of these rows form. A piece that spans two columns has no say."""
    fullest = sorted(rows, key=len)[-3:]
    narrow = [p for row in rows for p in row if all(len(_covered(p, other)) < 2 for other in fullest)]
    columns: list[Box] = []
    for piece in sorted(narrow, key=lambda piece: piece.left):
        if columns and piece.overlap(columns[-1]) > 0:
            columns[-1] = around([columns[-1], piece])
        else:
            columns.append(piece)
    # A centred heading may stand clear of its values.
    header = around(rows[0])
    for heading in [column for column in columns if column.bottom <= header.bottom]:
        x = columns.index(heading)
        beside = columns[max(x - 1, 0) : x + 2]
        if headless := [c for c in beside if c.bottom > header.bottom and c.top > header.y]:
            values = max(headless, key=heading.overlap)
            columns[x] = around([heading, values])
            columns.remove(values)
    return columns


def _covered(piece: Box, columns: Sequence[Box]) -> list[int]:
    return [x for x, column in enumerate(columns) if piece.overlap(column) > 0]


def _nearest(piece: Box, columns: Sequence[Box]) -> int:
    return max(range(len(columns)), key=lambda x: piece.overlap(columns[x]))
