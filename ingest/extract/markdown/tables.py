"""Tells data tables from layout tables, and writes the former as pipe tables whose rows stand alone."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from lxml.html import HtmlElement

from ingest.extract.dom import contains, text_of
from ingest.extract.markdown.blocks import Item, RenderedBlock

MAX_COLSPAN = 50
_MAX_SPANNED_WIDTH = 200
_MAX_REPEATED_TEXT = 500
_MAX_HEADER_ROWS = 3
_LONGEST_DATA_CELL = 1000
_MOST_PADDING = 12
"""A row that is shorter by more cells than this is left short, as Markdown allows."""

Row = list[HtmlElement]


@dataclass(frozen=True, slots=True, eq=False)
class _Cell:
    """The same object fills every slot that it spans."""

    text: str
    row: int
    column: int


def data_rows(table: HtmlElement) -> list[Row]:
    """The cells of each row. Empty if the table only lays out a page, and is better read as blocks."""
    if table.get("role") in ("presentation", "none"):
        return []
    rows: list[Row] = []
    if not _collect_rows(table, rows) or len(rows) < 2 or max(map(len, rows)) < 2:
        return []
    if any("\n" in text_of(pre).strip() for pre in table.iter("pre")):
        return []
    if any(cell.tag == "th" for row in rows for cell in row):
        return rows
    if next(table.iterdescendants("table", "h1", "h2"), None) is not None:
        return []
    return (
        rows if all(len(text_of(cell).strip()) <= _LONGEST_DATA_CELL for row in rows for cell in row) else []
    )


def pipe_table(rows: list[Row], cell_text: Callable[[HtmlElement], str]) -> str:
    grid = _expand(rows, cell_text)
    # A column in which no text begins is a spacer, or the overhang of a span.
    columns = sorted({cell.column for line in grid for cell in line.values() if cell.text})
    if not columns:
        return ""
    depth = _header_depth(rows, len(columns))
    header = [
        " ".join(dict.fromkeys(line[c].text for line in grid[:depth] if c in line and line[c].text))
        for c in columns
    ]
    body = [_texts(line, number, columns) for number, line in enumerate(grid) if number >= depth]
    lines = [header, ["---"] * len(columns), *filter(any, body)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def join_cell(blocks: list[RenderedBlock]) -> str:
    """A cell's blocks on one line, with list items kept apart."""
    text = ""
    for block in blocks:
        if text:
            is_item = any(isinstance(container, Item) for container in block.containers)
            text += "; " if is_item and text[-1].isalnum() else " "
        text += block.text
    return text.replace("\n", " ")


def _collect_rows(parent: HtmlElement, rows: list[Row]) -> bool:
    """False if there is text outside the cells, which a grid would lose."""
    cells: Row = []
    for child in parent:
        if child.tag in ("td", "th"):
            cells.append(child)
        elif child.tag not in ("caption", "script", "style", "template") and not _collect_rows(child, rows):
            return False
        if (child.tail or "").strip():
            return False
    if cells:
        rows.append(cells)
    return not (parent.text or "").strip()


def _expand(rows: list[Row], cell_text: Callable[[HtmlElement], str]) -> list[dict[int, _Cell]]:
    grid: list[dict[int, _Cell]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for element in row:
            while column in grid[number]:
                column += 1
            cell = _Cell(cell_text(element).replace("|", "\\|"), number, column)
            width = height = 1
            if column < _MAX_SPANNED_WIDTH:
                width = min(_span(element, "colspan") or 1, MAX_COLSPAN)
                height = _span(element, "rowspan") or len(rows)  # 0 means all the rows that follow
            for line in grid[number : number + height]:
                for spanned in range(column, column + width):
                    line.setdefault(spanned, cell)
            column += width
    return grid


def _span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "").strip()
    return int(value[:6]) if value.isdecimal() else 1


def _header_depth(rows: list[Row], width: int) -> int:
    """Zero for a list of names and values, whose first row must not be repeated as if it headed the rest."""
    marked = len(list(takewhile(_is_header, rows[: _MAX_HEADER_ROWS + 1])))
    if marked:
        return marked if marked < min(len(rows), _MAX_HEADER_ROWS + 1) else 1
    all_bold = all(contains(cell, "b", "strong") for cell in rows[0])
    return int(all_bold or (width > 2 and rows[0][0].tag != "th"))


def _is_header(row: Row) -> bool:
    if next(row[0].iterancestors("thead", "table")).tag == "thead":
        return True
    return row[-1].tag == "th" and all(cell.tag == "th" or not text_of(cell).strip() for cell in row)


def _texts(line: dict[int, _Cell], number: int, columns: list[int]) -> list[str]:
    """Repeats a spanning cell in each slot, unless it is a banner across the table or very long."""
    is_banner = len(set(line.values())) == 1
    reach = bisect_right(columns, max(line, default=0))
    texts = []
    for column in columns if len(columns) - reach <= _MOST_PADDING else columns[:reach]:
        cell = line.get(column)
        if cell is None:
            texts.append("")
        elif (cell.row, cell.column) == (number, column):
            texts.append(cell.text)
        else:
            texts.append("" if is_banner or len(cell.text) > _MAX_REPEATED_TEXT else cell.text)
    return texts
