"""Makes a workbook's XML say what is shown. anydoc itself leaves out what is marked as hidden."""

import re

from ingest.core.errors import PermanentError
from ingest.extract.documents.office.dates import displayed_date
from ingest.extract.documents.office.package import Element, Package, add, setting

MOST_CELLS = 500_000
_REFERENCE = re.compile(r"([A-Z]{1,3})(\d+)")
# Formats that a file may use without spelling them out, and that anydoc lacks. Excel shows 14 and 22
# in the reader's own order of day and month, so they are left to come out as 2026-03-04.
_BUILT_IN_NUMBERS = {
    "5": '"$"#,##0_);\\("$"#,##0\\)',
    "6": '"$"#,##0_);[Red]\\("$"#,##0\\)',
    "7": '"$"#,##0.00_);\\("$"#,##0.00\\)',
    "8": '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)',
    "41": '#,##0;\\(#,##0\\);"-"',
    "42": '"$"#,##0;"$"\\(#,##0\\);"$-"',
    "43": '#,##0.00;\\(#,##0.00\\);"-"',
    "44": '"$"#,##0.00;"$"\\(#,##0.00\\);"$-"',
}
_BUILT_IN_DATES = {
    "15": "d-mmm-yy",
    "16": "d-mmm",
    "17": "mmm-yy",
    "18": "h:mm AM/PM",
    "19": "h:mm:ss AM/PM",
    "20": "h:mm",
    "21": "h:mm:ss",
    "22": "yyyy-mm-dd h:mm",
    "31": 'yyyy"年"m"月"d"日"',
    "45": "mm:ss",
    "57": 'yyyy"年"m"月"',
    "58": 'm"月"d"日"',
}


def show_workbook(package: Package, main: str) -> None:
    styles = package.related_tree(main, "/styles")
    codes = _BUILT_IN_DATES | _spelled_out(styles)
    formats = {
        str(index): codes.get(style.get("numFmtId", ""), "")
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }
    dates = {style: code for style, code in formats.items() if displayed_date(1, code, from_1904=False)}
    from_1904 = setting(package.tree(main), "workbookPr", "date1904") in ("1", "true")
    sheets = list(map(package.tree, package.related(main, kind="/worksheet").values()))
    if sum(map(_extent, sheets)) > MOST_CELLS:
        raise PermanentError(f"The workbook spans over {MOST_CELLS:,} cells. Split it, or exclude it.")
    for sheet in sheets:
        for tag, size in (("{*}row", "ht"), ("{*}col", "width")):
            for line in sheet.iter(tag):
                if float(line.get(size) or 1) == 0:
                    line.set("hidden", "1")
        for cell in sheet.iter("{*}c"):
            if (code := dates.get(cell.get("s", "0"))) and cell.get("t", "n") == "n":
                _write_date(cell, code, from_1904)


def _extent(sheet: Element) -> int:
    """The number of slots up to the sheet's last value.

    anydoc makes an object of each, even if it is empty.
    """
    ranges = [cell.get("r", "") for cell in sheet.iter("{*}c") if len(cell)]
    ranges += [merged.get("ref", "") for merged in sheet.iter("{*}mergeCell")]
    references = _REFERENCE.findall(" ".join(ranges))
    width = 0
    for letter in max((column for column, _ in references), key=lambda name: (len(name), name), default=""):
        width = 26 * width + ord(letter) - ord("A") + 1
    return width * max((int(row) for _, row in references), default=0)


def _spelled_out(styles: Element) -> dict[str, str]:
    """The file's number formats by their ids, to which the built-in ones are added."""
    if (formats := styles.find("{*}numFmts")) is None:
        styles.insert(0, formats := add(styles, "numFmts"))
    codes = {entry.get("numFmtId", ""): entry.get("formatCode", "") for entry in formats}
    for number in _BUILT_IN_NUMBERS.keys() - codes.keys():
        add(formats, "numFmt", numFmtId=number, formatCode=_BUILT_IN_NUMBERS[number])
    return codes


def _write_date(cell: Element, code: str, from_1904: bool) -> None:
    """Replaces a date with its displayed text. anydoc would write it in full, and so give "Mar-26" a day."""
    value = cell.findtext("{*}v")
    if value and (text := displayed_date(float(value), code, from_1904=from_1904)):
        cell[:] = []
        cell.set("t", "inlineStr")
        add(add(cell, "is"), "t").text = text
