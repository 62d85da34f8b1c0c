"""Makes tables of the grids that are built from `div`s, so that each value stays under its heading."""

import re
from copy import deepcopy
from itertools import groupby, islice

from lxml.html import HtmlElement

from ingest.extract.dom import contains, is_inside
from ingest.extract.visible.elements import Elements, shown_text, words_in, words_of
from ingest.extract.visible.marks import MARKS
from ingest.extract.visible.prices import PRICE

_Row = list[HtmlElement]

_LONGEST_CELL = 300
_MOST_COLUMNS = 12
_MOST_CELLS = 80
_ROW_WORDS = words_of("row tr columns")
_TABLE_WORDS = words_of("table compare comparison matrix spec specs specification specifications")
_HEADER_WORDS = words_of("head header heading thead th")
_NAMED_A_ROW = re.compile(r"(?<!flex-)(?:\b|_)row(?:\s|$)")
_COLUMN_COUNT = re.compile(r"grid-cols-(\d+)|repeat\(\s*(\d+)")
_COLUMN_LIST = re.compile(r"grid-cols-\[([^\]]+)\]|grid-template-columns\s*:([^;]+)")
_CORNER = re.compile(
    r"(?:features?|plans?|models?|specs?|specifications?|compare.*|功能|型号|参数|项目|版本|)", re.I
)
_FIGURE = re.compile(r"\W*(?:\d+[.,]\d+|[$€£¥]\d+)\W*|\d+ ?€")
_NOT_IN_A_GRID = ("table", "nav", "footer", "pre", "button", "a")
_NOT_IN_A_CELL = ("table", "input", "select", "textarea", "pre", "h1", "h2", "dl", "details")
_LINES = ("p", "h3", "h4", "h5", "h6", "li")


def make_tables(page: Elements, marks: list[HtmlElement]) -> None:
    """`marks` are the ticks and crosses. One that is alone in its cell shows a grid that has no names."""
    styled = [
        e for e, style in page.values_of("style") if "grid-template-columns" in style or "table-row" in style
    ]
    gridded = page.in_order([*page.with_word(["cols"]), *styled])
    marked = (row for row in map(_row_around, marks) if row is not None)
    lists = (
        ul for ul in page.with_tag("ul") if (after := ul.getnext()) is not None and len(after) == len(ul) > 2
    )
    rows = {*page.with_word(_ROW_WORDS), *gridded, *marked, *lists}
    above = (parent for row in rows if (parent := row.getparent()) is not None)
    parents = page.in_order([*above, *page.with_word(_TABLE_WORDS)])
    header: _Row = []
    for parent in parents:
        if (
            len(parent) > 1
            and parent.tag in ("div", "section", "ul", "main", "article", "body")
            and _is_free(page, parent)
        ):
            header = _from_rows(parent, rows, header)
    for grid in gridded:
        if _is_free(page, grid):
            _from_cells(grid)


def _is_free(page: Elements, element: HtmlElement) -> bool:
    return (
        element.tag not in _NOT_IN_A_GRID and not is_inside(element, *_NOT_IN_A_GRID) and page.holds(element)
    )


def _row_around(mark: HtmlElement) -> HtmlElement | None:
    """The nearest element that has other text too, if it has room for a label and two values."""
    for above in islice(mark.iterancestors(), 5):
        if not MARKS.issuperset(shown_text(above).split()) or len(above) > 2:
            return above if len(above) > 2 or _cells(above) else None
    return None


def _cells(row: HtmlElement) -> _Row:
    """Empty unless the element is a row of short values."""
    while len(row) == 1 and not (row.text or "").strip():
        row = row[0]
    cells = [cell for cell in row if cell.tag not in ("script", "style", "hr", "br")]
    if (
        not 2 <= len(cells) <= _MOST_CELLS
        or (row.text or "").strip()
        or any((c.tail or "").strip() for c in row)
    ):
        return []
    # A label, and one element around all the values.
    if (
        len(cells) == 2
        and len(cells[1]) > 1
        and len({(c.tag, words_in(c)) for c in cells[1]}) == 1
        and cells[1][0].tag == "div"
    ):
        cells = [cells[0], *cells[1]]
    return cells if all(map(_is_cell, cells)) else []


def _is_cell(element: HtmlElement) -> bool:
    if element.tag in ("img", "svg", "picture", "button", "ul") or contains(element, *_NOT_IN_A_CELL):
        return False
    if len(element) > 1 and _NAMED_A_ROW.search(element.get("class", "")):
        return False
    counts = (len(list(islice(element.iter(*tags), 3))) for tags in (_LINES, ("a",)))
    return max(counts) < 3 and len(shown_text(element)) <= _LONGEST_CELL


def _from_rows(parent: HtmlElement, named: set[HtmlElement], earlier: _Row) -> _Row:
    """Makes a table of each run of rows. Returns the last header, which may head the next group too."""
    is_table = bool(words_in(parent) & _TABLE_WORDS)
    read = [(child, _cells(child)) for child in parent]
    for width, group in groupby(read, key=lambda pair: len(pair[1])):
        run = list(group)
        elements, rows = [element for element, _ in run], [cells for _, cells in run]
        if not width or not (is_table or not named.isdisjoint(elements)):
            continue
        # Columns that each hold one plan's values read like very long rows.
        if width > _MOST_COLUMNS or all(words_in(element) & {"col", "column"} for element in elements):
            rows = [list(cells) for cells in zip(*rows, strict=True)]
            if (
                2 < len(elements) <= _MOST_COLUMNS
                and _is_header(rows[0], rows[1:], parent)
                and _holds_values(rows[1:], True)
            ):
                _replace(elements, rows[0], rows[1:])
            continue
        if len(rows) > 1 and _is_header(rows[0], rows[1:], elements[0]):
            header, rows = rows[0], rows[1:]
        else:
            header = _header_before(elements[0], rows)
            is_same_table = len(earlier) == width > 2 and _are_close(earlier[-1], parent)
            header = header or (list(map(deepcopy, earlier)) if is_same_table else [])
        if _holds_values(rows, bool(header)):
            _replace(elements, header, rows)
            earlier = header if header and not (earlier and _same_text(earlier, header)) else earlier
    return earlier


def _same_text(one: _Row, other: _Row) -> bool:
    return list(map(shown_text, one)) == list(map(shown_text, other))


def _are_close(cell: HtmlElement, parent: HtmlElement) -> bool:
    """Whether rows under this parent can belong to the table that the cell heads."""
    return (
        not set(islice(parent.iterancestors(), 2)).union([parent]).isdisjoint(islice(cell.iterancestors(), 6))
    )


def _header_before(first: HtmlElement, rows: list[_Row]) -> _Row:
    """A header often has an element of its own, and may have no cell above the labels."""
    for inner in (first, *islice(first.iterancestors(), 2)) if len(rows[0]) > 2 else ():
        if (before := inner.getprevious()) is None or before.tag in _LINES:  # the title of a group of rows
            continue
        header = _cells(before)
        if len(header) == len(rows[0]) - 1:
            header.insert(0, first.makeelement("div"))
        return header if len(header) == len(rows[0]) and _is_header(header, rows, before) else []
    return []


def _is_header(cells: _Row, rows: list[_Row], element: HtmlElement) -> bool:
    texts = list(map(shown_text, cells))
    texts[1:] = [text or _logo(cell) for text, cell in zip(texts[1:], cells[1:], strict=True)]
    if not all(texts[1:]) or any(MARKS.intersection(text.split()) for text in texts):
        return False
    first_row = next(rows[0][0].iterancestors(), element)
    if words_in(element) & _HEADER_WORDS and not words_in(first_row) & _HEADER_WORDS:
        return True
    if words_in(cells[-1]) & _HEADER_WORDS and not words_in(rows[0][-1]) & _HEADER_WORDS:
        return True
    if len(cells) < 3:
        return False
    values = [shown_text(cell) for row in rows for cell in row[1:]]
    are_figures = 2 * sum(map(_is_figure, values)) >= len(values) and not any(map(_is_figure, texts[1:]))
    has_corner = _CORNER.fullmatch(texts[0]) and not any(map(_FIGURE.fullmatch, texts))
    return are_figures or bool(has_corner and not any(PRICE.search(shown_text(row[0])) for row in rows))


def _logo(cell: HtmlElement) -> str:
    return next((image.get("alt", "") for image in cell.iter("img")), "")


def _is_figure(text: str) -> bool:
    return (
        not text
        or text in MARKS
        or bool(re.match(r"\W{0,3}\d|(?:yes|no|unlimited)$|不?支持", text, re.IGNORECASE))
    )


def _holds_values(rows: list[_Row], has_header: bool) -> bool:
    """Rather than links, cards or two columns of text."""
    texts = [list(map(shown_text, row)) for row in rows]
    if (
        len(rows) + has_header < 2
        or not all(row[0] for row in texts)
        or not any(any(row[1:]) for row in texts)
    ):
        return False
    if any(row[0][0] in MARKS for row in texts):
        return False
    if has_header:
        return len(rows) > 1 or all(map(_is_figure, texts[0][1:]))
    cells = [cell for row in rows for cell in row]
    if any(contains(cell, "a", "img", "button") or len(list(cell.iter(*_LINES))) > 1 for cell in cells):
        return False
    are_marks = all(any(text in MARKS for text in row[1:]) for row in texts)
    are_pairs = len(rows[0]) == 2 and all(
        words_in(label) != words_in(value) or label.tag != value.tag for label, value in rows
    )
    return (
        are_marks
        or are_pairs
        or (len(rows[0]) == 2 and all(_is_figure(v) and not _is_figure(k) for k, v in texts))
    )


def _from_cells(grid: HtmlElement) -> None:
    """A CSS grid has no rows: its cells wrap after a stated number of columns."""
    declared = f"{grid.get('class', '')} {grid.get('style', '')}"
    counts = [int(a or b) for a, b in _COLUMN_COUNT.findall(declared) if len(a or b) < 3]
    if listed := _COLUMN_LIST.search(declared):
        tracks = re.sub(r"\([^()]*\)", "", re.sub(r"minmax\([^()]*\)", "x", listed[1] or listed[2]))
        others = [track for track in re.split(r"[\s_]+", tracks.strip()) if track != "repeat"]
        counts = [len(others) + sum(counts[-1:] if "repeat" in tracks else ())]
    cells, width = list(grid), max(counts, default=0)
    if not 2 <= width <= _MOST_COLUMNS or len(cells) % width or len(cells) < 2 * width:
        return
    if not all(map(_is_cell, cells)) or any(
        "span" in words_in(cell) or (cell.tail or "").strip() for cell in cells
    ):
        return
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    header = rows.pop(0) if _is_header(rows[0], rows[1:], rows[0][0]) else []
    if _holds_values(rows, bool(header)):
        _replace(cells, header, rows)


def _replace(elements: list[HtmlElement], header: _Row, rows: list[_Row]) -> None:
    table = elements[0].makeelement("table")
    elements[0].addprevious(table)
    for row in filter(None, (header, *rows)):
        line = table.makeelement("tr")
        table.append(line)
        for column, content in enumerate(row):
            cell = table.makeelement("th" if row is header or column == 0 else "td")
            content.tail = None
            cell.append(content)
            line.append(cell)
