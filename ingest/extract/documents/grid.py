"""A document's table, written by the rules of an HTML page's."""

from collections.abc import Sequence
from dataclasses import dataclass

import lxml.html

from ingest.extract.markdown.tables import pipe_table


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """The same object fills every slot of a merged cell."""

    text: str = ""


Grid = list[list[Cell]]


def grid_markdown(grid: Sequence[Sequence[Cell]], header_rows: int = 0) -> str:
    """With no `header_rows`, the first row is the header, unless the table is a list of names and values."""
    table = lxml.html.Element("table")
    elements: dict[Cell, tuple[lxml.html.HtmlElement, int, int]] = {}
    rows = []
    for y, cells in enumerate(grid):
        table.append(row := lxml.html.Element("tr"))
        for x, cell in enumerate(cells):
            if cell in elements:
                element, left, top = elements[cell]
                element.attrib.update({"colspan": str(x - left + 1), "rowspan": str(y - top + 1)})
            else:
                row.append(element := lxml.html.Element("th" if y < header_rows else "td"))
                elements[cell] = element, x, y
        if not len(row):  # cells from above fill it, and a row needs one of its own
            row.append(lxml.html.Element("td"))
        rows.append(list(row))
    texts = {element: cell.text for cell, (element, _, _) in elements.items()}
    return pipe_table(rows, lambda element: texts.get(element, "")) if rows else ""
