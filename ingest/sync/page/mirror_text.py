"""Puts a page's pictures back into the text that the mirror shows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from ingest.core.markdown import read_blocks
from ingest.core.text import Passage, Picture, Restructured


def with_pictures(page: Restructured) -> Restructured:
    """Each as `![alt](address)`, followed by a quotation of what was read in it."""
    if not page.pictures:
        return page
    changes = sorted(_changes(page), key=lambda change: change[:2])
    pieces: list[str] = []
    done = 0
    for start, end, text in changes:
        pieces += page.text[done:start], text
        done = end
    starts = [start for start, _, _ in changes]
    shifts = [0, *accumulate(len(text) - (end - start) for start, end, text in changes)]
    edits = []
    for edit in page.edits:
        start = edit.start + shifts[bisect_right(starts, edit.start)]
        edits.append(
            replace(edit, start=start, end=max(start, edit.end + shifts[bisect_left(starts, edit.end)]))
        )
    text = "".join(pieces) + page.text[done:]
    return replace(page, text=text if page.text else text.strip(), edits=tuple(edits))


def _changes(page: Restructured) -> Iterator[tuple[int, int, str]]:
    blocks = [(block.start, block.end) for block in read_blocks(Passage(page.text), "")] or [(0, 0)]
    starts = [start for start, _ in blocks]
    replaced: set[int] = set()
    for picture in page.pictures:
        added = [_quotation(picture)] if picture.text else []
        if picture.at not in replaced and picture.alt and page.text.startswith(picture.as_text, picture.at):
            replaced.add(picture.at)
            yield picture.at, picture.at + len(picture.as_text), f"![{picture.alt}]({picture.address})"
        elif picture.address:
            added.insert(0, f"![]({picture.address})")
        start, end = blocks[max(bisect_right(starts, picture.at) - 1, 0)]
        for text in added:
            yield (start, start, f"{text}\n\n") if picture.leads else (end, end, f"\n\n{text}")


def _quotation(picture: Picture) -> str:
    return "\n".join(f"> {line}".rstrip() for line in (picture.MARK, "", *picture.text.split("\n")))
