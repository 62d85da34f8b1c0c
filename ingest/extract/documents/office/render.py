"""Writes anydoc's document as Markdown. Its own Markdown gives a merged cell only one slot."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from ingest.core.markdown import escape_markup
from ingest.extract.documents.grid import Cell, Grid, grid_markdown
from ingest.extract.markdown.paragraph import BREAK, normalize_spacing

if TYPE_CHECKING:
    from anydoc import Block, Document, Inline, List, Table

_NUMBER = re.compile(r"\W*\d[\d\W]*")
_PICTURE_FILE = re.compile(r".*\.(?:png|jpe?g|gif|bmp|[ew]mf|svg|tiff?)", re.IGNORECASE | re.DOTALL)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Renderer:
    def __init__(self, *, is_workbook: bool) -> None:
        self._is_workbook = is_workbook
        self._notes: dict[str, int] = {}
        self.links: list[str] = []

    def markdown(self, document: "Document") -> str:
        blocks = list(self._blocks(document.blocks))
        # Only the notes that the shown text refers to.
        notes = {note.id: note for note in document.notes}
        for name, number in list(self._notes.items()):
            if name in notes:
                blocks.append(f"[{number}] {' '.join(self._blocks(notes[name].blocks))}")
        return "\n\n".join(blocks)

    def _blocks(self, blocks: Iterable["Block"]) -> Iterator[str]:
        for block in blocks:
            if table := block.table:
                yield from filter(None, self._table(table))
            elif items := block.list:
                yield from filter(None, ["\n".join(self._items(items))])
            elif quoted := block.blocks:
                yield from self._blocks(quoted)
            elif not (text := block.text or normalize_spacing(self._inlines(block.content or ()))):
                continue
            elif block.kind == "heading":
                yield f"{'#' * (block.level or 1)} {' '.join(text.split())}"
            else:
                yield escape_markup(text)

    def _inlines(self, inlines: Iterable["Inline"]) -> str:
        pieces = []
        for struck, run in groupby(inlines, lambda inline: bool(inline.style and inline.style.strike)):
            text = "".join(map(self._inline, run))
            pieces.append(re.sub(r"\S(?:.*\S)?", r"~~\g<0>~~", text) if struck else text)
        return "".join(pieces)

    def _inline(self, inline: "Inline") -> str:
        match inline.kind:
            case "link":
                text = self._inlines(inline.content or ())
                if inline.target and re.match("https?://", address := inline.target.value):
                    self.links.append(address)
                    if text.strip() and text.strip() != address:
                        return f"[{text}]({re.sub(r'[ ()]', lambda m: f'%{ord(m[0]):X}', address)})"
                return text
            case "image":
                return f" {inline.alt} " if inline.alt and not _PICTURE_FILE.fullmatch(inline.alt) else ""
            case "note_ref":
                return f"[{self._notes.setdefault(inline.note_id or '', len(self._notes) + 1)}]"
            case "line_break":
                return BREAK
            case "checkbox":
                return "☑" if inline.checked else "☐"
        return inline.text or ""

    def _items(self, items: "List") -> Iterator[str]:
        for number, item in enumerate(items.items, items.start):
            if text := "\n".join(self._blocks(item.blocks)):
                marker = item.marker_label or _marker(items.marker, number)
                yield f"{marker} {text}".replace("\n", "\n" + " " * (len(marker) + 1))

    def _table(self, table: "Table") -> Iterator[str]:
        slots = table.grid
        if not self._is_workbook and (table.kind == "layout" or len(slots) < 2 or len(slots[0]) < 2):
            yield from self._blocks(b for row in slots for s in row if s.cell for b in s.cell.blocks)
            return
        cells = {
            (y, x): Cell(self._cell_text(cell.blocks))
            for y, row in enumerate(slots)
            for x, slot in enumerate(row)
            if (cell := slot.cell)
        }
        grid = [
            [
                cells.get((y, x)) or cells[slot.origin_row or 0, slot.origin_col or 0]
                for x, slot in enumerate(row)
            ]
            for y, row in enumerate(slots)
        ]
        if self._is_workbook:
            yield from _sheet(grid)
        else:
            # anydoc also guesses at a header, and takes the first of a list of names and values for one.
            may_have_header = len(grid[0]) > 2 or not grid[0][0].text
            yield grid_markdown(grid, table.header_rows if may_have_header else 0)

    def _cell_text(self, blocks: Sequence["Block"]) -> str:
        text = re.sub(r"(?<=\w)\n+", "; ", "\n".join(self._blocks(blocks)))
        return " ".join(text.split()).removeprefix("\\")  # a cell starts no block, so it needs no escape


def _marker(kind: str, number: int) -> str:
    """A list item's marker as it is displayed, since the text may refer to "item b"."""
    label = str(number)
    if kind.endswith("alpha") and 0 < number <= 26:
        label = chr(ord("a") + number - 1)
    elif kind.endswith("roman") and 0 < number < 40:
        label = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
    return "-" if kind == "bullet" else f"{label.upper() if kind.startswith('upper') else label}."


def _sheet(grid: Grid) -> Iterator[str]:
    """Splits a sheet into its captions and tables, so that no table comes under another's header."""
    table: Grid = []
    runs = [list(rows) for has_text, rows in groupby(grid, lambda row: bool(_filled(row))) if has_text]
    for rows in runs:
        start = next((y for y, row in enumerate(rows) if len(_filled(row)) > 1), len(rows))
        starts_table = len(rows) > start + 1 and not _has_number(rows[start])
        if table and ((start == len(rows) and rows is runs[-1]) or (starts_table and _has_number(table[-1]))):
            yield grid_markdown(table)
            table = []
        if not table:
            yield from (escape_markup(_filled(row)[0].text) for row in rows[:start])
            rows = rows[start:]
        table += rows
    yield grid_markdown(table)


def _filled(row: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in dict.fromkeys(row) if cell.text]


def _has_number(row: Sequence[Cell]) -> bool:
    return any(_NUMBER.fullmatch(cell.text) for cell in row)
