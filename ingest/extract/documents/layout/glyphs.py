"""A second reading, glyph by glyph, of the lines that liteparse gets wrong.

It scrambles right-to-left text with numbers or punctuation, and runs a raised digit into the one before.
pdfminer is many times slower, so it reads only the pages that have such lines.
"""

import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from ingest.extract.documents.layout.words import RIGHT_TO_LEFT, Line, Word, lines_of

if TYPE_CHECKING:
    from pdfminer.layout import LTChar, LTItem
    from pdfminer.pdfinterp import PDFResourceManager
    from pdfminer.pdfpage import PDFPage

_UNDECODED = re.compile(r"\(cid:\d+\)|\0")


class Glyphs:
    def __init__(self, data: bytes) -> None:
        self._data = data

    @cached_property
    def _pages(self) -> list["PDFPage"]:
        from pdfminer.pdfpage import PDFPage

        return list(PDFPage.get_pages(io.BytesIO(self._data)))

    @cached_property
    def _resources(self) -> "PDFResourceManager":
        from pdfminer.pdfinterp import PDFResourceManager

        return PDFResourceManager()

    def on_page(self, number: int, turn: int) -> list[Word]:
        """`turn` is by how many degrees the page's content appears turned clockwise."""
        from pdfminer.converter import PDFPageAggregator
        from pdfminer.pdfinterp import PDFPageInterpreter

        page = self._pages[number - 1]
        page.mediabox, page.rotate = page.cropbox, (page.rotate - turn) % 360
        device = PDFPageAggregator(self._resources)
        PDFPageInterpreter(self._resources, device).process_page(page)
        sheet = device.get_result()
        return [
            Word(c.x0, sheet.height - c.y1, c.x1, sheet.height - c.y0, text, font=str(c.fontname))
            for c in _characters(sheet)
            if (text := _UNDECODED.sub("\ufffd", c.get_text()).strip())
        ]


def with_right_to_left_glyphs(words: Sequence[Word], glyphs: Sequence[Word]) -> list[Word]:
    """Each line that has right-to-left text is replaced by its glyphs."""
    kept = [word for word in words if not word.upright]
    free = set(glyphs)
    for line in lines_of(word for word in words if word.upright):
        own = [glyph for glyph in glyphs if line.top <= glyph.y <= line.bottom and glyph in free]
        if any(RIGHT_TO_LEFT.search(glyph.text) for glyph in own):
            kept += _with_marks_attached(own)
            free -= set(own)
        else:
            kept += line.words
    return kept


def split_at_sizes(word: Word, glyphs: Sequence[Word]) -> list[Word]:
    """`103` as `10` and a small `3`. Where the two readings disagree, the word stays whole."""
    own = sorted(filter(word.holds, glyphs), key=lambda glyph: glyph.left)
    if "".join(glyph.text for glyph in own) != word.text:
        return [word]
    runs = [Line.of(run) for _, run in groupby(own, lambda glyph: round(glyph.height, 1))]
    return [
        Word(
            *(run.left, run.top, run.right, run.bottom),
            text="".join(glyph.text for glyph in run.words),
            spaced=word.spaced if run is runs[0] else False,
            font=word.font,
            mark=word.mark,
        )
        for run in runs
    ]


def _characters(item: "LTItem") -> Iterator["LTChar"]:
    from pdfminer.layout import LTChar, LTContainer

    if isinstance(item, LTChar):
        yield item
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _characters(child)


def _with_marks_attached(glyphs: Sequence[Word]) -> list[Word]:
    """A vowel mark follows its letter, and an Arabic letter loses the form that it has for its position."""
    letters = [glyph for glyph in glyphs if not unicodedata.combining(glyph.text[0])]
    marks: defaultdict[Word, str] = defaultdict(str)
    for mark in glyphs if letters else ():
        if unicodedata.combining(mark.text[0]):
            marks[min(letters, key=lambda letter: abs(letter.x - mark.x))] += mark.text
    return [
        replace(glyph, text=unicodedata.normalize("NFKC", glyph.text + marks[glyph]))
        if RIGHT_TO_LEFT.search(glyph.text)
        else glyph
        for glyph in letters
    ]
