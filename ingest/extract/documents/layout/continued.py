"""Joins the parts of a table that a page's end or a label cuts, so that every row has its header."""

import re
from dataclasses import replace

from ingest.extract.documents.layout.words import Slots, Table, Word, lines_of

_VALUE = re.compile(r"\W*\d|\W*$")
_MOST_HEADER_ROWS = 3


def continued(table: Table, rest: Table, label: tuple[Word, ...] = ()) -> Table | None:
    """The two tables as one. None if the columns of `rest` do not line up, or it has a header of its own."""
    places = [[x for x, old in enumerate(table.columns) if new.overlap(old) > 2] for new in rest.columns]
    source = {place[0]: x for x, place in enumerate(places) if len(place) == 1}
    if len(source) < len(places) or (label and len(table.columns) < 3):
        return None
    rows: Slots = [
        [row[source[x]] if x in source else [] for x in range(len(table.columns))] for row in rest.rows
    ]
    if not label:
        for header in table.rows[:_MOST_HEADER_ROWS]:
            if rows and _texts(header) == _texts(rows[0]):
                del rows[0]
    if len(rows) == len(rest.rows) and _is_header(rows[0], table):
        return None
    if label:
        rows.insert(0, [list(label), *([] for _ in table.columns[1:])])
    return replace(table, rows=table.rows + rows)


def is_bold(row: list[list[Word]]) -> bool:
    """Whether the row is bold. The last cell decides, because many tables have a bold first column."""
    return any("bold" in word.font.lower() for word in row[-1])


def _is_header(row: list[list[Word]], table: Table) -> bool:
    if is_bold(table.rows[0]) and not is_bold(table.rows[-1]):
        return is_bold(row)
    return len(row) > 2 and not any(map(_VALUE.match, _texts(row)[1:]))


def _texts(row: list[list[Word]]) -> list[str]:
    return ["".join(line.text for line in lines_of(cell)) for cell in row]
