"""A PDF's text layer, as paragraphs under the headings that its bookmarks name."""

import io
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ingest.core.errors import PermanentError
from ingest.core.markdown import escape_markup
from ingest.core.text import AnchorSpan, Extracted, Verdict
from ingest.extract.head.title import LONGEST_TITLE, title_from_url
from ingest.extract.markdown.paragraph import normalize_spacing

if TYPE_CHECKING:
    from pypdf import PdfReader

MOST_PAGES = 2000
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\0": "", "\1": ""})
_FILE_NAME = re.compile(
    r"untitled\b.*|microsoft \w+ - .*|.*\.(?:docx?|pptx?|xlsx?|indd|pdf|cdr|ai)|", re.IGNORECASE
)
_STARTS_ITEM = re.compile(r"[-–•●■▪*]|\d{1,2}[.)、]\D")
_SCANNED = Verdict(
    "empty",
    "The PDF has no text, only pictures. Set `extract.images: read` to have the model transcribe them, "
    "publish it with a text layer (OCR), or exclude it.",
)


@dataclass(frozen=True, slots=True)
class _PdfPage:
    lines: list[str]
    bookmarks: dict[str, int]
    """The level of each heading on it, by the heading's letters and digits."""


def read_pdf(data: bytes, url: str) -> Extracted:
    title, pages = _load(data)
    blocks: list[str] = []
    anchor_spans: list[AnchorSpan] = []
    start = 0
    words = {word for page in pages for line in page.lines for word in re.findall("[a-z]+", line.lower())}
    for number, page in enumerate(_without_running_lines(pages), 1):
        for block, is_heading in _blocks(page, words):
            if is_heading:
                anchor_spans.append(AnchorSpan(start, start + len(block), f"page={number}"))
            blocks.append(block)
            start += len(block) + 2
    return Extracted(
        title=title_from_url(url) if _FILE_NAME.fullmatch(title) else title[:LONGEST_TITLE],
        markdown="\n\n".join(blocks),
        landmarks=tuple(anchor_spans),
        verdict=None if blocks else _SCANNED,
        scanned_pages=tuple(number for number, page in enumerate(pages, 1) if not page.lines),
    )


def page_pictures(data: bytes, numbers: Sequence[int]) -> list[bytes]:
    """A PNG of each of these pages, which are numbered from 1."""
    from liteparse import LiteParse

    if not numbers:
        return []
    pages = ",".join(map(str, numbers))
    with LiteParse(
        ocr_enabled=False, quiet=True, pool_size=1, target_pages=pages, extract_screenshots=True
    ) as parser:
        pictures = {shot.page_num: shot.image_bytes for shot in parser.parse(data).screenshots}
    return [pictures[number] for number in numbers]


def _load(data: bytes) -> tuple[str, list[_PdfPage]]:
    from pypdf import PdfReader

    # pypdf warns of every flaw that it gets past.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise PermanentError("The PDF needs a password. Publish it without one, or exclude it.")
        if len(reader.pages) > MOST_PAGES:
            raise PermanentError(f"The PDF has over {MOST_PAGES} pages. Split it, or exclude it.")
        bookmarks: dict[int | None, dict[str, int]] = defaultdict(dict)
        for index, name, level in _bookmarks(reader, reader.outline):
            bookmarks[index][_key(name)] = level
        pages = [_PdfPage(_lines(page.extract_text()), bookmarks[i]) for i, page in enumerate(reader.pages)]
        return " ".join(_lines(str((reader.metadata and reader.metadata.title) or ""))), pages
    except PermanentError:
        raise
    except Exception as error:  # a damaged file raises nearly every built-in type from inside pypdf
        raise PermanentError(
            f"The PDF cannot be read ({str(error)[:100]}). Export it again, or exclude it."
        ) from error


def _bookmarks(
    reader: "PdfReader", outline: Sequence[Any], level: int = 2
) -> Iterator[tuple[int | None, str, int]]:
    for entry in outline:
        if isinstance(entry, list):
            yield from _bookmarks(reader, entry, min(level + 1, 6))
        else:
            yield reader.get_destination_page_number(entry), str(entry.title), level


def _lines(text: str) -> list[str]:
    text = text.translate(_LIGATURES).encode(errors="ignore").decode()
    return [line for line in map(normalize_spacing, text.splitlines()) if line]


def _without_running_lines(pages: list[_PdfPage]) -> list[_PdfPage]:
    """Page numbers go, and a header or footer that most pages have is kept once."""

    def shape(line: str, number: int) -> str:
        return re.sub(rf"(?<![\d.,]){number}(?![\d.,])", "#", line, count=1)

    edges = Counter(
        line
        for n, page in enumerate(pages, 1)
        for line in {shape(e, n) for e in page.lines[:1] + page.lines[-1:]}
    )
    running = {line for line, count in edges.items() if count >= max(3, len(pages) / 2)}
    seen = {"#"}
    kept = []
    for number, page in enumerate(pages, 1):
        lines = []
        for index, line in enumerate(page.lines):
            if index in (0, len(page.lines) - 1) and (key := shape(line, number)) in running:
                if key in seen:
                    continue
                seen.add(key)
            lines.append(line)
        kept.append(_PdfPage(lines, page.bookmarks))
    return kept


def _blocks(page: _PdfPage, words: set[str]) -> Iterator[tuple[str, bool]]:
    """A line of full width runs on into the next. Shorter ones, such as a table's rows, stay apart."""
    widths = sorted(map(_width, page.lines)) or [0]
    full = max(0.8 * widths[len(widths) * 9 // 10], 50)
    headings = dict(page.bookmarks)
    paragraph: list[str] = []
    for line in page.lines:
        level = headings.pop(_key(line), None)
        if paragraph and (level or _width(paragraph[-1]) < full or _STARTS_ITEM.match(line)):
            yield _joined(paragraph, words), False
            paragraph = []
        if level:
            yield f"{'#' * level} {line}", True
        else:
            paragraph.append(line)
    if paragraph:
        yield _joined(paragraph, words), False


def _joined(lines: list[str], words: set[str]) -> str:
    """The document's other `words` tell "warran-ty" from "plug-in"."""

    def mended(match: re.Match[str]) -> str:
        whole = match[1] + match[2]
        return whole if whole.lower() in words else f"{match[1]}-{match[2]}"

    return escape_markup(normalize_spacing(re.sub(r"\b([A-Za-z]+)-\n([a-z]+)", mended, "\n".join(lines))))


def _width(line: str) -> int:
    """A Chinese character is as wide as two letters, and takes three bytes."""
    return (len(line) + len(line.encode())) // 2


def _key(heading: str) -> str:
    """Bookmarks often leave out the number that a heading has on the page."""
    return re.sub(r"^[\d\W]+(?=\w)|\W", "", heading.casefold())
