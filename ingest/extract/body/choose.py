"""Chooses the blocks of a page that has no selector. A model proposes, and rules make sure of the facts."""

import re
from itertools import compress

from ingest.extract.body.model import Model, core, shipped_model
from ingest.extract.body.outline import Outline, Region
from ingest.extract.body.roles import SECONDARY
from ingest.extract.body.signals import NEAR, SHORTEST_PROSE, Signals, signals_of
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.images import ImageBlock

_CLUTTER = (SECONDARY - {"aside", "named sidebar", "named promotion"}).union(
    {"named byline", "named button", "call to act", "teaser"}
)
_ASIDES = frozenset({"under afterword", "site talk", "said before"})
_PROMOTIONAL = frozenset({"named promotion", "named sidebar", "named slider", "cards"})
"""These hold slogans, but also a product's description."""
_TARGET = re.compile(r"\w@\w|\(https?://|\d{3}[ -]\d{4}")
"""An address, a download or a telephone number: a link that is itself an answer."""
_COPYRIGHT = re.compile("©|rights reserved|版权所有", re.IGNORECASE)
_LENIENCE = 0.75
"""Lowers the bar, since a lost answer costs more than a stray line."""
_BODY_SHARE = 0.9
_LONGEST_OPENING_POST = 2000


def choose_blocks(blocks: list[RenderedBlock], model: Model | None = None) -> list[RenderedBlock]:
    """Never none of them."""
    texts = [block for block in blocks if block.kind != "image"]
    if not texts:
        return blocks
    page = Outline(texts)
    signals = signals_of(page)
    kept = _likeliest(page, (model or shipped_model()).chances(page, signals))
    _keep_plain_blocks(page, signals, kept)
    _keep_replies(page, signals, kept)
    _trim_end(page, signals, kept)
    _keep_headings(page, kept)
    return _with_images(blocks, page, kept)


def _likeliest(page: Outline, chances: list[float]) -> list[bool]:
    """The choice with the highest expected F1, so that the bar is lower on a page where nothing is sure."""
    expected = sum(chance * size for chance, size in zip(chances, page.sizes, strict=True))
    found = taken = best = bar = 0.0
    for chance, size in sorted(zip(chances, page.sizes, strict=True), reverse=True):
        found += chance * size
        taken += size
        if (f1 := 2 * found / (taken + expected)) > best:
            best, bar = f1, chance
    return [chance >= _LENIENCE * bar for chance in chances]


def _keep_plain_blocks(page: Outline, signals: list[Signals], kept: list[bool]) -> None:
    """Within the body a block needs a reason to go: a price or a warning is short, and still an answer."""
    kept_size = page.size_of(kept)
    body = core(page, kept_size, _BODY_SHARE)
    start = body.start if page.title is None else page.title
    for index, (row, near) in enumerate(zip(signals, page.enclosing(NEAR), strict=True)):
        if kept[index] or not (_is_plain(row, _CLUTTER) or _is_answer(page.blocks[index], row)):
            continue
        is_prose = page.sizes[index] >= SHORTEST_PROSE
        in_body = start <= index < body.end and _ASIDES.isdisjoint(row)
        in_kept_card = "paragraph" in row and kept_size.within(near) > 0.5 * page.size.within(near)
        kept[index] = in_kept_card or (in_body and (is_prose or _PROMOTIONAL.isdisjoint(row)))


def _keep_replies(page: Outline, signals: list[Signals], kept: list[bool]) -> None:
    """Comments on an article are an afterthought. Under a short post, they hold the answer."""
    replies = {index for index, row in enumerate(signals) if "named comments" in row}
    post = sum(size for index, size in enumerate(page.unlinked_sizes) if kept[index] and index not in replies)
    if post < min(_LONGEST_OPENING_POST, sum(page.unlinked_sizes[index] for index in replies)):
        for index in replies:
            kept[index] = kept[index] or _is_plain(signals[index], _CLUTTER - {"named comments"})


def _is_plain(row: Signals, clutter: frozenset[str]) -> bool:
    return "inner" in row and row["linked"] < 0.5 and clutter.isdisjoint(row)


def _is_answer(block: RenderedBlock, row: Signals) -> bool:
    """Though it be a link or a button."""
    return "inner" in row and "secondary" not in row and ("price" in row or bool(_TARGET.search(block.text)))


def _trim_end(page: Outline, signals: list[Signals], kept: list[bool]) -> None:
    """A copyright line goes, and so does the heading of teasers that were left out."""
    for index in reversed(list(compress(range(len(kept)), kept))[1:]):
        block = page.blocks[index]
        is_copyright = page.sizes[index] < SHORTEST_PROSE and _COPYRIGHT.search(block.text)
        if not (is_copyright or (block.level and "under afterword" in signals[index])):
            break
        kept[index] = False


def _keep_headings(page: Outline, kept: list[bool]) -> None:
    """Text keeps the heading or the term that stands right above it."""
    for index in reversed(range(len(kept) - 1)):
        if kept[index + 1] and page.inner[index] and page.blocks[index].kind in ("heading", "term"):
            kept[index] = True
    if page.title is not None and not page.blocks[page.title].linked:
        kept[page.title] = True


def _with_images(blocks: list[RenderedBlock], page: Outline, kept: list[bool]) -> list[RenderedBlock]:
    """An image goes the way of the text around it. A large one also stays if it follows the body's text."""
    chosen = set(compress(page.blocks, kept))
    kept_size = page.size_of(kept)
    shown = set()
    index = -1  # of the last text before the image
    for block in blocks:
        if not isinstance(block, ImageBlock):
            index += 1
        elif block.text not in shown and (region := page.around(block.element)):
            is_amid_kept = kept_size.within(region) > 0.5 * page.size.within(region)
            is_content = block.picture.may_be_large and not block.picture.decorative
            if is_amid_kept or (is_content and _follows_body(page, kept, index, region)):
                chosen.add(block)
                shown.add(block.text)
                if is_content and not block.picture.leads and _heads_only_pictures(page, index, region):
                    chosen.add(page.blocks[index])
    return [block for block in blocks if block in chosen]


def _follows_body(page: Outline, kept: list[bool], index: int, region: Region) -> bool:
    """Where a body is mostly pictures, the menu and the footer outweigh its text."""
    if index < max(region.start, 0) or not page.inner[index] or not page.roles[index].isdisjoint(SECONDARY):
        return False
    return kept[index] or (index > 0 and kept[index - 1] and page.sizes[index] < SHORTEST_PROSE)


def _heads_only_pictures(page: Outline, index: int, region: Region) -> bool:
    """The model sees a heading with no text under it."""
    is_heading = index >= region.start and page.blocks[index].kind in ("heading", "term")
    return is_heading and page.inner[index] and page.roles[index].isdisjoint(SECONDARY)
