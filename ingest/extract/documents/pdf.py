"""A PDF's text layer, as paragraphs and tables under the headings that its bookmarks name."""

import io
import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ingest.core.errors import PermanentError
from ingest.core.markdown import escape_markup
from ingest.core.text import AnchorSpan, Extracted, Verdict
from ingest.extract.documents.grid import Cell, grid_markdown
from ingest.extract.documents.layout.blocks import Paragraph, heading_key, page_blocks
from ingest.extract.documents.layout.continued import continued, is_bold
from ingest.extract.documents.layout.pages import UNREADABLE, PdfPage, batches, parse, read_pages
from ingest.extract.documents.layout.running import without_running_lines
from ingest.extract.documents.layout.words import CHINESE, RIGHT_TO_LEFT, Table, TextLine, lines_of
from ingest.extract.documents.title import document_title
from ingest.extract.markdown.paragraph import normalize_spacing

if TYPE_CHECKING:
    from pypdf import PdfReader

MOST_PAGES = 2000
_MOST_UNDECODED = 0.1
"""The share of characters that may be undecodable. Up to it, the file is indexed with the gaps marked."""
_SIGNATURE_WITHIN = 1024
_PICTURE_SIDE = 1800
"""The longer side of a page's picture, in pixels."""
_LOOKALIKES = re.compile("[\ufb00-\ufb04\u2f00-\u2fd5\0\1]")
"""Ligatures, radicals that stand for Chinese characters of the same shape, and two control characters."""
_WRAPPED_CHINESE = re.compile(rf"(?<=[{CHINESE}])\n|\n(?=[{CHINESE}])")
_SPREAD_CHINESE = re.compile(rf"(?:[{CHINESE}] ){{3,}}[{CHINESE}]")
"""Chinese with a space after each character, as a justified line gives it."""
_UNREADABLE_RUN = re.compile(rf"{re.escape(UNREADABLE)}(?:\s*{re.escape(UNREADABLE)})+")
_SCANNED = Verdict(
    "empty",
    "The PDF has no text, only pictures. Set `extract.images: read` to have the model transcribe them, "
    "publish it with a text layer (OCR), or exclude it.",
)


@dataclass(frozen=True, slots=True)
class _Pdf:
    title: str
    pages: list[PdfPage]
    bookmarks: dict[int, dict[str, int]]
    """For each page, the level of each heading by its key."""


def read_pdf(data: bytes, url: str) -> Extracted:
    pdf = _load(data)
    _refuse_undecoded(pdf.pages)
    running, pages = without_running_lines(pdf.pages)
    known = {w for page in pages for word in page.words for w in re.findall("[a-z]+", word.text.lower())}
    texts = [escape_markup(_plain(text)) for text in running]
    start = sum(len(text) + 2 for text in texts)
    anchor_spans = []
    for number, block in _blocks(pages, pdf.bookmarks):
        text = _table(block, known) if isinstance(block, Table) else _joined(block.lines, known)
        if not text:
            continue
        if isinstance(block, Paragraph) and block.heading_level:
            text = f"{'#' * block.heading_level} {text}"
            anchor_spans.append(AnchorSpan(start, start + len(text), f"page={number}"))
        elif isinstance(block, Paragraph):
            text = escape_markup(text)
        texts.append(text)
        start += len(text) + 2
    scanned = tuple(page.number for page in pages if page.is_scanned)
    return Extracted(
        title=document_title(_plain(pdf.title), url),
        markdown="\n\n".join(texts),
        landmarks=tuple(anchor_spans),
        verdict=None if texts else _SCANNED,
        scanned_pages=scanned if scanned or texts else tuple(page.number for page in pages),
    )


def page_pictures(data: bytes, numbers: Sequence[int]) -> list[bytes]:
    """A PNG of each of these pages, which are numbered from 1."""
    with _translating_errors():
        data, reader = _open(data)
        by_resolution = defaultdict(list)
        for number in set(numbers):
            # A scanner may call each pixel a point, which makes a page several feet tall.
            box = reader.pages[number - 1].cropbox
            by_resolution[72 * _PICTURE_SIDE / max(abs(box.width), abs(box.height), 72)].append(number)
        pictures = {
            shot.page_num: shot.image_bytes
            for dpi, own in by_resolution.items()
            for batch in batches(own)
            for shot in parse(data, batch, extract_screenshots=True, dpi=dpi).screenshots
        }
        return [pictures[number] for number in numbers]


@contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except PermanentError:
        raise
    except Exception as error:  # a damaged file raises nearly every built-in type from inside the libraries
        raise PermanentError(
            f"The PDF cannot be read ({str(error)[:100]}). Export it again, or exclude it."
        ) from error


def _open(data: bytes) -> tuple[bytes, "PdfReader"]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of every flaw that it gets past
    # liteparse hands what does not start as a PDF to other programs, such as LibreOffice.
    if (start := data.find(b"%PDF-", 0, _SIGNATURE_WITHIN)) < 0:
        raise ValueError("it does not start as a PDF does")
    reader = PdfReader(io.BytesIO(data := data[start:]))
    if reader.is_encrypted and not reader.decrypt(""):
        raise PermanentError("The PDF needs a password. Publish it without one, or exclude it.")
    if len(reader.pages) > MOST_PAGES:
        raise PermanentError(f"The PDF has over {MOST_PAGES:,} pages. Split it, or exclude it.")
    return data, reader


def _load(data: bytes) -> _Pdf:
    with _translating_errors():
        data, reader = _open(data)
        bookmarks: dict[int, dict[str, int]] = defaultdict(dict)
        for number, name, level in _bookmarks(reader, reader.outline):
            bookmarks[number][heading_key(name)] = level
        title = str((reader.metadata and reader.metadata.title) or "")
        return _Pdf(title, list(read_pages(data, reader)), bookmarks)


def _bookmarks(reader: "PdfReader", outline: Sequence[Any], level: int = 2) -> Iterator[tuple[int, str, int]]:
    for entry in outline:
        if isinstance(entry, list):
            yield from _bookmarks(reader, entry, min(level + 1, 6))
        elif (index := reader.get_destination_page_number(entry)) is not None:
            yield index + 1, str(entry.title), level


def _refuse_undecoded(pages: Sequence[PdfPage]) -> None:
    undecoded = sum(page.undecoded for page in pages)
    decoded = sum(len(word.text) for page in pages for word in page.words if word.text != UNREADABLE)
    if undecoded > _MOST_UNDECODED * (decoded + undecoded):
        first = next(page.number for page in pages if page.undecoded)
        raise PermanentError(
            f"The PDF's text cannot be decoded: a font on page {first} does not say which letters it draws. "
            "Export it again as PDF/A or with Unicode fonts, or exclude it."
        )


def _blocks(
    pages: Sequence[PdfPage], bookmarks: dict[int, dict[str, int]]
) -> list[tuple[int, Paragraph | Table]]:
    """Each block with the page on which it starts. A table that a page's end or a label cuts is joined."""
    blocks: list[tuple[int, Paragraph | Table]] = []
    for page in pages:
        headings = bookmarks.get(page.number, {}) if bookmarks else None
        for index, block in enumerate(page_blocks(page, headings)):
            whole, replaced = None, 0
            match [*(earlier for _, earlier in blocks[-2:]), block]:
                case [*_, Table() as table, Table() as rest] if index == 0:
                    whole, replaced = continued(table, rest), 1
                case [Table() as table, Paragraph([label], level), Table() as rest]:
                    if not (level and bookmarks):  # a heading that a bookmark names is not a table's label
                        whole, replaced = continued(table, rest, label.words), 2
            if whole:
                blocks[-replaced:] = [(blocks[-replaced][0], whole)]
            else:
                blocks.append((page.number, block))
    return blocks


def _table(table: Table, known: set[str]) -> str:
    cells = {id(slot): Cell(_joined(lines_of(slot), known)) for row in table.rows for slot in row}
    grid = [[cells[id(slot)] for slot in row] for row in table.rows]
    grid = [row for row in grid if any(cell.text for cell in row)]
    if not grid:
        return ""
    text = "".join(cell.text for cell in grid[0])
    if 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text)):
        grid = [row[::-1] for row in grid]
    # A header has two rows where a heading spans some columns, beside a cell that spans both rows.
    has_groups = len(grid) > 2 and len(set(grid[0])) < len(grid[0]) and grid[0][0] is grid[1][0]
    has_header = table.has_header or is_bold(table.rows[0])
    return grid_markdown(grid, 2 if has_groups else int(has_header and len(grid) > 1))


def _joined(lines: Sequence[TextLine], known: set[str]) -> str:
    """Joins wrapped lines.

    The document's `known` words tell a break ("warran-ty") from a hyphen ("plug-in").
    """

    def rejoined(match: re.Match[str]) -> str:
        whole = match[1] + match[2]
        return whole if whole.lower() in known else f"{match[1]}-{match[2]}"

    text = re.sub(r"\b([A-Za-z]+)-\n([a-z]+)", rejoined, "\n".join(line.text for line in lines))
    text = _SPREAD_CHINESE.sub(lambda match: match[0].replace(" ", ""), text)
    return _plain(_UNREADABLE_RUN.sub(UNREADABLE, _WRAPPED_CHINESE.sub("", text)))


def _plain(text: str) -> str:
    text = _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]).strip("\0\1"), text)
    return normalize_spacing(text.encode(errors="ignore").decode())
