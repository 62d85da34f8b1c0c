"""Reads each page's words, drawn lines and order of reading, with liteparse."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ingest.extract.documents.layout.fonts import UNDECODED, garbled_fonts, unmapped_fonts
from ingest.extract.documents.layout.raised import raised_numbers
from ingest.extract.documents.layout.tagged import tagged_tables
from ingest.extract.documents.layout.words import RIGHT_TO_LEFT, Box, Table, Word, with_columns_marked
from ingest.extract.documents.symbols import as_drawn

if TYPE_CHECKING:
    from liteparse import ParsedPage, ParseResult, TextItem
    from pypdf import PageObject, PdfReader

UNREADABLE = "[unreadable]"
_BATCH_PAGES = 200
"""Bounds the memory of one call, and stays under the 1,000 pages at which liteparse stops without a word."""
_BATCH_SECONDS = 120
_THICKEST_RULE = 2.5
_SMALLEST_WATERMARK = 30
"""Slanted type of this size lies across the page, and would land in whichever cell is under it."""
_MOST_CHARACTERS_ON_A_SCAN = 50
"""A scanner may stamp its name or a page number on the picture."""
_LAYOUT = {
    "extract_blocks": True,
    "emit_word_boxes": True,
    "extract_text_metadata": True,
    "extract_vector_graphics": True,
    "extract_structure_tree": True,
    "include_complexity": True,
    "keep_headers_footers": True,
    "extract_links": False,
}


@dataclass(frozen=True, slots=True, eq=False)
class PageRegion(Box):
    """What liteparse takes for one block."""

    is_table: bool = False
    heading_level: int = 0


@dataclass(frozen=True, slots=True)
class PdfPage:
    number: int
    words: list[Word]
    rules: list[Box]
    """The horizontal and vertical lines that are drawn on it."""
    regions: list[PageRegion]
    """liteparse's blocks, in the order of reading."""
    tagged_tables: list[Table]
    is_scanned: bool
    undecoded: int
    """How many of its characters could not be decoded."""


def parse(data: bytes, numbers: Sequence[int], **options: Any) -> "ParseResult":
    """Parses these pages in a subprocess, so that a file which crashes or hangs PDFium fails alone."""
    from liteparse import LiteParse

    # OCR is on by default, and downloads models.
    with LiteParse(
        ocr_enabled=False,
        quiet=True,
        pool_size=1,
        parse_timeout=_BATCH_SECONDS,
        target_pages=",".join(map(str, numbers)),
        **options,
    ) as parser:
        return parser.parse(data)


def batches(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    return (numbers[start : start + _BATCH_PAGES] for start in range(0, len(numbers), _BATCH_PAGES))


def read_pages(data: bytes, reader: "PdfReader") -> Iterator[PdfPage]:
    unmapped = unmapped_fonts(reader)
    for numbers in batches(range(1, len(reader.pages) + 1)):
        parsed = {page.page_num: page for page in parse(data, numbers, **_LAYOUT).pages}
        if rotations := {number: degrees for number, page in parsed.items() if (degrees := _rotation(page))}:
            upright = parse(
                data, list(rotations), page_orientation_corrections=list(rotations.items()), **_LAYOUT
            )
            parsed |= {page.page_num: page for page in upright.pages}
        garbled = garbled_fonts((item for page in parsed.values() for item in page.text_items), unmapped)
        for number in numbers:
            yield _page(parsed[number], reader.pages[number - 1], garbled)


def _rotation(page: "ParsedPage") -> int:
    """By how many degrees most of the text is turned clockwise."""
    characters = Counter({0: 0})
    for item in page.text_items:
        characters[round(item.rotation / 90) % 4 * 90] += len(item.text)
    return characters.most_common(1)[0][0]


def _page(page: "ParsedPage", source: "PageObject", garbled: Collection[str]) -> PdfPage:
    corrected = raised_numbers(page.text_items, source)
    words = with_columns_marked([word for item in page.text_items for word in _words(item, corrected)])
    lost = {word for word in words if word.font in garbled or UNDECODED.search(word.text)}
    rules = list(_rules(page))
    struck = _struck(words, rules)
    words = [replace(word, text=UNREADABLE) if word in lost else struck.get(word, word) for word in words]
    return PdfPage(
        page.page_num,
        words,
        rules,
        list(_regions(page)),
        tagged_tables(page.structure_tree.roots, words) if page.structure_tree else [],
        _is_scanned(page),
        sum(len(word.text) for word in lost),
    )


def _words(item: "TextItem", corrected: Mapping[tuple[float, float], str]) -> Iterator[Word]:
    font, upright = item.font_name or "", min(item.rotation % 360, -item.rotation % 360) < 3
    if 3 < item.rotation % 90 < 87 and (item.font_size or 0) >= _SMALLEST_WATERMARK:
        return
    end = 0
    for index, box in enumerate(item.words if upright and item.words else [item]):
        start = item.text.find(box.text, end)
        spaced = start > end if index and start >= 0 else None
        if index and RIGHT_TO_LEFT.search(item.text):
            # The boxes run from the left, and the text from the right.
            spaced = f"{box.text} {item.words[index - 1].text}" in item.text or None
        end = start + len(box.text) if start >= 0 else end
        if text := as_drawn(corrected.get((box.x, box.y), box.text).strip(), font):
            edges = box.x, box.y, box.x + box.width, box.y + box.height
            yield Word(*edges, text, spaced, font, upright, mark=item.mcid)


def _rules(page: "ParsedPage") -> Iterator[Box]:
    """The page's strokes and thin bars. A background's edge is left out, as it outlines only shaded cells."""
    if page.vector_graphics is None:
        return
    for line in page.vector_graphics.lines:
        if line.stroke:
            (left, right), (top, bottom) = sorted((line.x1, line.x2)), sorted((line.y1, line.y2))
            yield Box(left, top, right, bottom)
    for shape in page.vector_graphics.shapes:
        x, y, width, height = shape.bbox
        if shape.fill and not shape.has_curve and min(width, height) <= _THICKEST_RULE < max(width, height):
            yield Box(x, y, x + width, y + height)


def _struck(words: Sequence[Word], rules: Sequence[Box]) -> Mapping[Word, Word]:
    """Words with a line through them that ends where words do, as an old price has."""
    struck: dict[Word, Word] = {}
    by_level = defaultdict(list)
    for word in words:
        by_level[round(word.y / 4)].append(word)
    for rule in rules:
        near = (word for step in (-1, 0, 1) for word in by_level[round(rule.y / 4) + step])
        crossed = [w for w in near if abs(w.y - rule.y) < 0.2 * w.height and w.overlap(rule) > 0.7 * w.width]
        if rule.height <= _THICKEST_RULE and sum(word.width for word in crossed) > 0.7 * rule.width:
            struck |= {word: replace(word, struck=True) for word in crossed}
    return struck


def _regions(page: "ParsedPage") -> Iterator[PageRegion]:
    for block in page.blocks or ():
        if (box := block.bbox) and block.kind not in ("rule", "figure"):
            level = (block.level or 1) if block.kind == "heading" else 0
            yield PageRegion(
                box.x, box.y, box.x + box.width, box.y + box.height, block.kind == "table", level
            )


def _is_scanned(page: "ParsedPage") -> bool:
    """Whether the page is a picture of text: a scan, or letters turned into outlines. A blank page is not."""
    characters = sum(len(item.text.strip()) for item in page.text_items)
    if page.complexity is None or characters > _MOST_CHARACTERS_ON_A_SCAN:
        return False
    if page.complexity.full_page_image or page.complexity.image_coverage > (0.5 if characters else 0.1):
        return True
    shapes = page.vector_graphics.shapes if page.vector_graphics else []
    return not characters and sum(shape.has_curve for shape in shapes) > 20
