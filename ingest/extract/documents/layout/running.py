"""Takes running headers, footers and page numbers off a PDF's pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ingest.extract.documents.layout.pages import PdfPage
from ingest.extract.documents.layout.words import TextLine, lines_of

_NUMBER = re.compile(r"(?<![\d.,])\d{1,4}(?![\d.,])|(?<!\S)[ivxl]{1,7}$")
_ONLY_A_NUMBER = re.compile(r"\W*(?:page|第)?\W*#\W*(?:(?:of|页\W*共)?\W*\d+)?\W*页?", re.IGNORECASE)
_NUMBERED_PAGES = 10
"""A line with the page number on this many pages is a running one, even if other chapters have another."""


class _Shape(NamedTuple):
    text: str
    offset: int | None
    """By how much the number that `#` stands for is behind the page's, since a preface shifts the count."""


def without_running_lines(pages: Sequence[PdfPage]) -> tuple[list[str], list[PdfPage]]:
    """Each header or footer that most pages have, once, and the pages without them. Page numbers go."""
    edges = [{line: _shapes(line.text, page.number) for line in _edges(page)} for page in pages]
    counts = Counter(shape for lines in edges for shape in set().union(*lines.values()))
    most = max(3, len(pages) / 2)
    common = {s for s, n in counts.items() if n >= (most if s.offset is None else min(most, _NUMBERED_PAGES))}
    running: dict[str, str] = {}
    kept = []
    for page, lines in zip(pages, edges, strict=True):
        gone = set()
        for line, shapes in lines.items():
            if shape := min(shapes & common, key=lambda shape: shape.text, default=None):
                running.setdefault(shape.text, line.text)
                gone |= set(line.words)
            elif line.text == str(page.number) and len(pages) > 1 and _stands_apart(line, page):
                gone |= set(line.words)
        kept.append(replace(page, words=[word for word in page.words if word not in gone]))
    return [text for shape, text in running.items() if not _ONLY_A_NUMBER.fullmatch(shape)], kept


def _edges(page: PdfPage) -> Iterator[TextLine]:
    """The first and the last line, unless it is a table's row: a table's header, too, is on every page."""
    lines = lines_of(word for word in page.words if word.upright)
    for edge, *inner in (lines[:2], lines[:-3:-1]) if lines else ():
        is_close = inner and abs(edge.y - inner[0].y) < 3 * edge.height
        if not (is_close and len(edge.pieces()) > 1 and len(inner[0].pieces()) > 1):
            yield edge


def _stands_apart(line: TextLine, page: PdfPage) -> bool:
    return all(word in line.words or abs(word.y - line.y) > 2.5 * line.height for word in page.words)


def _shapes(text: str, page: int) -> set[_Shape]:
    """The text as it is, and with each number that could be the page's."""
    shapes = {_Shape(text, None)}
    for number in _NUMBER.finditer(text):
        offset = page - int(number[0]) if number[0].isdigit() else 0
        if offset >= 0:
            shapes.add(_Shape(f"{text[: number.start()]}#{text[number.end() :]}", offset))
    return shapes
