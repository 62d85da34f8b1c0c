"""Chooses the blocks of a page that has no selector. A model proposes, and rules make sure of the facts."""

import re
from functools import cache
from itertools import compress

import numpy as np
from lxml.html import HtmlElement

from ingest.extract.body.cards import cards_of, keep_cards_whole, keep_names_of_prices
from ingest.extract.body.model import shipped_model
from ingest.extract.body.outline import Numbers, Outline, Region
from ingest.extract.body.roles import SECONDARY
from ingest.extract.body.signals import LINK_SHARE, NEAR, SHORTEST_PROSE, Marks, Signals, signals_of
from ingest.extract.dom import contains
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.images import ImageBlock

_CLUTTER = (SECONDARY - {"aside", "named sidebar", "named promotion"}).union(
    {"named byline", "named button", "call to act", "teaser"}
)
_ASIDES = frozenset({"under afterword", "site talk", "said before"})
_NOT_A_GUIDE = _ASIDES | {"frame", "secondary", "hidden", "form"}
_PROMOTIONAL = frozenset({"named promotion", "named sidebar", "named slider"})
"""These hold slogans, but also a product's description."""
_TARGET = re.compile(r"\w@\w|\(https?://|\d{3}[ -]\d{4}")
"""An address, a download or a telephone number: a link that is itself an answer."""
_COPYRIGHT = re.compile("©|rights reserved|版权所有", re.IGNORECASE)
_LOWEST_BAR = 0.22
_SHARE_OF_BEST = 0.7
"""On a page where no block is likely, the bar is this share of the best chance."""
_SURE = 0.8
_BODY_SHARE = 0.9
_SHORTEST_GUIDE = 1000
_LONGEST_OPENING_POST = 2000


def choose_blocks(blocks: list[RenderedBlock]) -> list[RenderedBlock]:
    """The blocks of the body, or all of them if none seems to be."""
    texts = [block for block in blocks if block.kind != "image"]
    if not texts:
        return blocks
    page = Outline(_without_menus(texts) or texts)
    signals = signals_of(page)
    chances = shipped_model().chances(signals)
    kept = _likeliest(page, chances)
    _drop_doubtful(page, signals.marks, chances, kept)
    _keep_plain_blocks(page, signals, kept)
    _keep_prose_outside_main(page, signals.marks, kept)
    _judge_replies(page, signals.marks, chances, kept)
    _trim_end(page, signals.marks, kept)
    cards = cards_of(page, signals.marks)
    keep_names_of_prices(page, signals.marks, kept)
    keep_cards_whole(page, signals.marks, cards, kept)
    _keep_headings(page, cards, kept)
    return _with_images(blocks, page, kept) if any(kept) else blocks


def _without_menus(blocks: list[RenderedBlock]) -> list[RenderedBlock]:
    """The links of a `nav` that is small, or inside the body, are not worth scoring."""

    @cache
    def is_menu(nav: HtmlElement | None) -> bool:
        # One that was never closed holds the whole page.
        return nav is not None and not contains(nav, "h1", "main", "article")

    return [
        block
        for block in blocks
        if block.linked <= LINK_SHARE * len(block.text)
        or not is_menu(next(block.element.iterancestors("nav"), None))
    ]


def _likeliest(page: Outline, chances: Numbers) -> list[bool]:
    """The choice with the highest expected F1, so that the bar is lower on a page where nothing is sure."""
    order = np.argsort(-chances, kind="stable")
    found, taken = np.cumsum((chances * page.sizes)[order]), np.cumsum(page.sizes[order])
    best_f1 = (2 * found / (taken + found[-1])).max()
    # A block raises the F1 if its chance is over half of it.
    bar = min(max(best_f1 / 2, _LOWEST_BAR), _SHARE_OF_BEST * chances.max())
    kept: list[bool] = (chances >= bar).tolist()
    return kept


def _drop_doubtful(page: Outline, marks: list[Marks], chances: Numbers, kept: list[bool]) -> None:
    """Links above the title go, with their repeats. Those under "Related" stay only if the model is sure.

    The model takes any list of links on a short page for a listing. Only a price shows that it is one.
    """
    is_prose = page.unlinked_sizes[kept].sum() > 0.5 * page.sizes[kept].sum()
    menu = {block.text for block in page.blocks[: page.title or 0] if block.linked}
    for index in np.flatnonzero((page.linked > LINK_SHARE) & kept).tolist():
        is_afterword = is_prose and "under afterword" in marks[index] and chances.item(index) < _SURE
        is_menu = page.blocks[index].text in menu and not page.blocks[index].level
        kept[index] = "price" in marks[index] or not (index < (page.title or 0) or is_menu or is_afterword)


def _keep_plain_blocks(page: Outline, signals: Signals, kept: list[bool]) -> None:
    """Within the body a block needs a reason to go: a price or a warning is short, and still an answer."""
    kept_size = page.size_of(kept)
    body = page.core(kept_size, _BODY_SHARE)
    start = body.start if page.title is None else page.title
    near = page.enclosing(NEAR)
    kept_near = kept_size.within_each(near) / page.size.within_each(near)
    for index, (block, row) in enumerate(zip(page.blocks, signals.marks, strict=True)):
        if (
            kept[index]
            or "inner" not in row
            or not (_is_plain(block, row, _CLUTTER) or _is_answer(block, row))
        ):
            continue
        is_prose = page.sizes.item(index) >= SHORTEST_PROSE
        in_body = start <= index < body.end and _ASIDES.isdisjoint(row)
        # A short line, such as "Yes" or a price, says something new in each place.
        is_new = "said before" not in row or "price" in row or not is_prose
        among_kept = "paragraph" in row and is_new and kept_near.item(index) > 0.5
        is_promotional = signals.measures["cards share"].item(index) > 0 or not _PROMOTIONAL.isdisjoint(row)
        kept[index] = among_kept or (in_body and (is_prose or not is_promotional))


def _keep_prose_outside_main(page: Outline, marks: list[Marks], kept: list[bool]) -> None:
    """Shops put a collection's guide and FAQ after `main`. They stay if they are most of the page's prose."""
    is_prose = page.unlinked_sizes >= SHORTEST_PROSE
    outside = [
        "outside wrapper main" in row and _NOT_A_GUIDE.isdisjoint(row) and index > (page.title or 0)
        for index, row in enumerate(marks)
    ]
    guide = page.unlinked_sizes[is_prose & outside].sum()
    if guide > max(_SHORTEST_GUIDE, page.unlinked_sizes[is_prose & kept & page.inner].sum()):
        for index in np.flatnonzero((page.linked < 0.5) & outside).tolist():
            kept[index] = True


def _judge_replies(page: Outline, marks: list[Marks], chances: Numbers, kept: list[bool]) -> None:
    """Comments under a long article go. Under a short post they hold the answer, and stay."""
    is_reply = ["named comments" in row for row in marks]
    replies = page.unlinked_sizes[is_reply].sum()
    post = page.unlinked_sizes[np.logical_not(is_reply) & kept].sum()
    for index in compress(range(len(kept)), is_reply):
        if post < min(_LONGEST_OPENING_POST, replies):
            kept[index] |= _is_plain(page.blocks[index], marks[index], _CLUTTER - {"named comments"})
        elif post > max(_LONGEST_OPENING_POST, 3 * replies):
            kept[index] &= chances.item(index) >= _SURE


def _is_plain(block: RenderedBlock, row: Marks, clutter: frozenset[str]) -> bool:
    return "inner" in row and block.linked < 0.5 * len(block.text) and clutter.isdisjoint(row)


def _is_answer(block: RenderedBlock, row: Marks) -> bool:
    """Though it be a link or a button."""
    return "secondary" not in row and ("price" in row or bool(_TARGET.search(block.text)))


def _trim_end(page: Outline, marks: list[Marks], kept: list[bool]) -> None:
    """A copyright line goes, and so does the heading of teasers that were left out."""
    for index in reversed(list(compress(range(len(kept)), kept))[1:]):
        block = page.blocks[index]
        is_copyright = page.sizes[index] < SHORTEST_PROSE and _COPYRIGHT.search(block.text)
        if not (is_copyright or (block.level and "under afterword" in marks[index])):
            break
        kept[index] = False


def _keep_headings(page: Outline, cards: list[Region], kept: list[bool]) -> None:
    """Text keeps the heading or the term that stands right above it, unless that is the end of a card."""
    card_ends = {card.end for card in cards}
    for index in reversed(range(len(kept) - 1)):
        is_title = page.inner[index] and page.blocks[index].kind in ("heading", "term")
        if is_title and kept[index + 1] and index + 1 not in card_ends:
            kept[index] = True
    if page.title is not None and not page.blocks[page.title].linked:
        kept[page.title] = True


def _with_images(blocks: list[RenderedBlock], page: Outline, kept: list[bool]) -> list[RenderedBlock]:
    """An image goes the way of the text around it. A large one also stays if it follows the body's text."""
    chosen = set(compress(page.blocks, kept))
    kept_size = page.size_of(kept)
    shown = set()
    indexes = {block: index for index, block in enumerate(page.blocks)}
    index = -1  # of the last text before the image, unless that is a link in a menu
    for block in blocks:
        if not isinstance(block, ImageBlock):
            index = indexes.get(block, -1)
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
    return kept[index] or (index > 0 and kept[index - 1] and page.sizes.item(index) < SHORTEST_PROSE)


def _heads_only_pictures(page: Outline, index: int, region: Region) -> bool:
    """The model sees a heading with no text under it."""
    is_heading = index >= region.start and page.blocks[index].kind in ("heading", "term")
    return is_heading and page.inner[index] and page.roles[index].isdisjoint(SECONDARY)
