"""A page's headings, paragraphs and tables, in the order of reading. Every word is in exactly one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from ingest.extract.documents.layout.aligned import aligned_tables
from ingest.extract.documents.layout.order import in_reading_order
from ingest.extract.documents.layout.pages import PageRegion, PdfPage
from ingest.extract.documents.layout.ruled import ruled_tables
from ingest.extract.documents.layout.words import LIST_MARKER, Table, TextLine, Word

_SHORTEST_FULL_LINE = 24
"""A line of fewer letters than this is a label or an entry, and was not wrapped."""
_LONGEST_HEADING = 3


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: list[TextLine]
    heading_level: int = 0


def page_blocks(page: PdfPage, bookmarks: Mapping[str, int] | None) -> list[Paragraph | Table]:
    """`bookmarks` has the level of each heading by its key. With None, the size of the type decides."""
    lines = in_reading_order(page)
    table_of = {word: table for table in page.tagged_tables for word in table.words}
    for table in ruled_tables([word for word in page.words if word not in table_of], page.rules):
        table_of |= dict.fromkeys(table.words, table)
    outside = {line: rest for line in lines if (rest := _without(line, table_of))}
    free = {rest: lines[line] for line, rest in outside.items()}
    # Headings are found first, because a number and a title look like two columns.
    large = _by_size(free, median([word.height for word in page.words] or [0]))
    headings = large if bookmarks is None else _bookmarked(list(free), dict(bookmarks))
    body = {line: region for line, region in free.items() if line not in headings and line not in large}
    for table in aligned_tables(body, [*headings, *large], page.rules):
        table_of |= dict.fromkeys(table.words, table)

    blocks: list[Paragraph | Table] = []
    text = {line: region for line, region in free.items() if line.words[0] not in table_of}
    for whole in lines:
        for table in dict.fromkeys(table_of[word] for word in whole.words if word in table_of):
            if table not in blocks:
                blocks.append(table)
        line = outside.get(whole)
        if line is None or line not in text:
            continue
        last = blocks[-1] if blocks else None
        if heading := headings.get(line):
            if heading is not last:
                blocks.append(heading)
        elif isinstance(last, Paragraph) and not last.heading_level and _runs_on(last, line, text):
            last.lines.append(line)
        else:
            blocks.append(Paragraph([line]))
    return blocks


def heading_key(heading: str) -> str:
    """The key that matches a heading to its bookmark.

    It has no number, since bookmarks often leave that out.
    """
    return re.sub(r"^(?:[a-z]\.(?=\d))?[\d\W]+(?=\w)|\W", "", heading.casefold())


def _without(line: TextLine, taken: Mapping[Word, Table]) -> TextLine | None:
    words = [word for word in line.words if word not in taken]
    return line if len(words) == len(line.words) else TextLine.of(words) if words else None


def _bookmarked(lines: list[TextLine], levels: dict[str, int]) -> dict[TextLine, Paragraph]:
    headings: dict[TextLine, Paragraph] = {}
    for start in range(len(lines) if levels else 0):
        for end in range(start + 1, min(start + _LONGEST_HEADING, len(lines)) + 1):
            own = lines[start:end]
            if lines[start] in headings or not any(c.isalpha() for c in own[0].text):
                break
            if level := levels.pop(heading_key(" ".join(line.text for line in own)), None):
                headings |= dict.fromkeys(own, Paragraph(own, level))
    return headings


def _by_size(lines: Mapping[TextLine, PageRegion], usual_height: float) -> dict[TextLine, Paragraph]:
    headings: dict[TextLine, Paragraph] = {}
    for region, group in groupby(lines, lambda line: lines[line]):
        own = list(group)
        if region.heading_level and len(own) <= _LONGEST_HEADING and all(map(_may_be_heading, own)):
            headings |= dict.fromkeys(own, Paragraph(own, min(region.heading_level + 1, 6)))
            continue
        large = [line for line in own if min(word.height for word in line.words) > 1.3 * usual_height]
        if len(large) <= _LONGEST_HEADING:
            headings |= {line: Paragraph([line], 3) for line in large if _may_be_heading(line)}
    return headings


def _may_be_heading(line: TextLine) -> bool:
    *before, title = line.pieces()
    is_numbered = all(re.fullmatch(r"[\d.]+", piece.text) for piece in before)
    return is_numbered and line.words[0].upright and any(map(str.isalpha, title.text))


def _runs_on(paragraph: Paragraph, line: TextLine, text: Mapping[TextLine, PageRegion]) -> bool:
    """Whether the line continues the paragraph.

    Only a full line wraps, so a list's short entries stay apart.
    """
    last = paragraph.lines[-1]
    if not 0 < line.y - last.y < 1.9 * line.height or line.overlap(last) < 0 or LIST_MARKER.match(line.text):
        return False
    if last.is_monospaced and line.is_monospaced:
        return False
    column = (x for x, region in text.items() if region in (text[line], text[last]) and x.overlap(last) > 0)
    width = max(other.right for other in column) - last.left
    # A Chinese character is as wide as two letters, and takes three bytes.
    letters = (len(last.text) + len(last.text.encode(errors="ignore"))) // 2
    is_mid_sentence = len(last.words) > 1 and line.text[0].islower()
    return (letters >= _SHORTEST_FULL_LINE or is_mid_sentence) and last.wraps_into(line, width)
