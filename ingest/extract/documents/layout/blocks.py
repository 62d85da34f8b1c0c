"""A page's headings, paragraphs and tables, in the order of reading. Every word is in exactly one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ingest.extract.documents.layout.aligned import Table, aligned_tables
from ingest.extract.documents.layout.pages import Page, Region
from ingest.extract.documents.layout.ruled import ruled_tables
from ingest.extract.documents.layout.words import LIST_MARKER, Box, Line, Word, lines_of

_NARROWEST_COLUMN = 9
"""In line heights. Shorter lines are labels or entries, and were not wrapped."""
_LONGEST_HEADING = 3


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: list[Line]
    heading_level: int = 0


def page_blocks(page: Page, bookmarks: Mapping[str, int] | None) -> list[Paragraph | Table]:
    """`bookmarks` has the level of each heading by its key. With None, the size of the type decides."""
    lines = _in_reading_order(page)
    table_of = {word: table for table in ruled_tables(page.words, page.rules) for word in table.words}
    outside = {line: rest for line in lines if (rest := _without(line, table_of))}
    free = {rest: lines[line] for line, rest in outside.items()}
    # Headings are found first, because a number and a title look like two columns.
    headings = _by_size(free) if bookmarks is None else _bookmarked(list(free), dict(bookmarks))
    body = {line: region for line, region in free.items() if line not in headings}
    for table in aligned_tables(body, list(headings), page.rules):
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
    """Bookmarks often leave out the number that a heading has on the page."""
    return re.sub(r"^(?:[a-z]\.(?=\d))?[\d\W]+(?=\w)|\W", "", heading.casefold())


def _in_reading_order(page: Page) -> dict[Line, Region]:
    regions = page.regions or [Region(0, 0, 0, 0)]
    by_size = sorted(regions, key=lambda region: region.width * region.height)
    words: dict[Region, list[Word]] = {region: [] for region in regions}
    for word in page.words:
        region = next((region for region in by_size if region.holds(word)), None)
        words[region or min(regions, key=lambda region: _distance(region, word))].append(word)
    return {line: region for region, own in words.items() for line in lines_of(own)}


def _distance(region: Box, word: Box) -> float:
    return max(-region.overlap(word), 0) + 5 * max(region.top - word.y, word.y - region.bottom, 0)


def _without(line: Line, taken: Mapping[Word, Table]) -> Line | None:
    words = [word for word in line.words if word not in taken]
    return line if len(words) == len(line.words) else Line.of(words) if words else None


def _bookmarked(lines: list[Line], levels: dict[str, int]) -> dict[Line, Paragraph]:
    headings: dict[Line, Paragraph] = {}
    for start in range(len(lines) if levels else 0):
        for end in range(start + 1, min(start + _LONGEST_HEADING, len(lines)) + 1):
            own = lines[start:end]
            if lines[start] in headings or not any(c.isalpha() for c in own[0].text):
                break
            if level := levels.pop(heading_key(" ".join(line.text for line in own)), None):
                headings |= dict.fromkeys(own, Paragraph(own, level))
    return headings


def _by_size(lines: Mapping[Line, Region]) -> dict[Line, Paragraph]:
    headings: dict[Line, Paragraph] = {}
    for region in {region for region in lines.values() if region.heading_level}:
        own = [line for line in lines if lines[line] is region]
        if len(own) <= _LONGEST_HEADING and all(len(x.pieces()) < 3 and x.words[0].upright for x in own):
            headings |= dict.fromkeys(own, Paragraph(own, min(region.heading_level + 1, 6)))
    return headings


def _runs_on(paragraph: Paragraph, line: Line, text: Mapping[Line, Region]) -> bool:
    """A full line runs on into the next. Shorter ones, such as a list's entries, stay apart."""
    last = paragraph.lines[-1]
    if not 0 < line.y - last.y < 1.9 * line.height or line.overlap(last) < 0 or LIST_MARKER.match(line.text):
        return False
    if last.is_monospaced and line.is_monospaced:
        return False
    column = (x for x, region in text.items() if region in (text[line], text[last]) and x.overlap(last) > 0)
    width = max(other.right for other in column) - last.left
    return last.width > _NARROWEST_COLUMN * last.height and last.wraps_into(line, width)
