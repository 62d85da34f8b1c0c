"""Tables that the file marks as such, as browsers and word processors do for screen readers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from ingest.extract.documents.layout.words import MOST_WORDS_IN_A_CELL, Box, Slots, Table, Word, around

if TYPE_CHECKING:
    from liteparse.types import StructureTreeElement as Tag

_WIDEST_SPAN = 50


def tagged_tables(roots: Sequence["Tag"], words: Sequence[Word]) -> list[Table]:
    """The tagged tables of a page. Tags that do not add up to a grid are ignored."""
    by_mark: dict[int | None, list[Word]] = {}
    for word in words:
        by_mark.setdefault(word.mark, []).append(word)
    tables = (_table(tag, by_mark) for root in roots for tag in _innermost_tables(root))
    return [table for table in tables if table]


def _innermost_tables(tag: "Tag") -> list["Tag"]:
    """The tables that hold no other, since a table around another one only lays out the page."""
    inner = [table for child in tag.children for table in _innermost_tables(child)]
    return inner or [tag] * (tag.type == "Table")


def _rows(tag: "Tag") -> Iterator[list["Tag"]]:
    if tag.type == "TR":
        yield [cell for cell in tag.children if cell.type in ("TD", "TH")]
    else:
        for child in tag.children:
            yield from _rows(child)


def _marks(tag: "Tag") -> list[int]:
    return tag.marked_content_ids + [mark for child in tag.children for mark in _marks(child)]


def _span(cell: "Tag", name: str) -> int:
    value = cell.attributes.get(name)
    return int(value) if isinstance(value, float) and 1 <= value <= _WIDEST_SPAN else 1


def _table(tag: "Tag", by_mark: Mapping[int | None, list[Word]]) -> Table | None:
    tags = list(_rows(tag))
    grid: list[dict[int, list[Word]]] = [{} for _ in tags]
    for y, row in enumerate(tags):
        x = 0
        for cell in row:
            while x in grid[y]:
                x += 1
            words = [word for mark in _marks(cell) for word in by_mark.get(mark, ())]
            if len(words) > MOST_WORDS_IN_A_CELL:
                return None
            for slots in grid[y : y + _span(cell, "RowSpan")]:
                slots.update(dict.fromkeys(range(x, x + _span(cell, "ColSpan")), words))
    grid = [slots for slots in grid if any(slots.values())]
    if len(grid) < 2 or len(grid[0]) < 2 or any(slots.keys() != set(range(len(grid[0]))) for slots in grid):
        return None
    rows: Slots = [[slots[x] for x in sorted(slots)] for slots in grid]
    words = list(dict.fromkeys(word for row in rows for slot in row for word in slot))
    if (columns := _columns(rows)) is None:
        return None
    if sum(map(around(words).holds, chain.from_iterable(by_mark.values()))) > len(words):
        return None  # some words in the table's area are in none of its cells
    return Table(words, rows, columns, has_header=all(cell.type == "TH" for cell in tags[0]))


def _columns(rows: Slots) -> list[Box] | None:
    """Each column's box, or None if two overlap, as when liteparse joins cells that nearly touch."""
    columns: list[Box] = []
    for x in range(len(rows[0])):
        own = [word for row in rows if sum(slot is row[x] for slot in row) == 1 for word in row[x]]
        if not own or (columns and around(own).left < columns[-1].right):
            return None
        columns.append(around(own))
    return columns
