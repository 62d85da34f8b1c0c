"""Chooses the blocks of a page that has no selector. A model proposes, and rules make sure of the facts."""

from itertools import compress

from ingest.extract.body.agreement import core
from ingest.extract.body.model import Model, shipped_model
from ingest.extract.body.outline import Outline, Totals
from ingest.extract.body.roles import SIDESHOW
from ingest.extract.body.signals import Signals, signals_of
from ingest.extract.markdown.blocks import Block

_DOUBTS = (SIDESHOW - {"aside"}) | {"call to act", "cards", "named byline", "named button", "named slider"}
_BODY_SHARE = 0.9


def choose_blocks(blocks: list[Block], model: Model | None = None) -> list[Block]:
    """Never none of them."""
    texts = [block for block in blocks if block.kind != "image"]
    if not texts:
        return blocks
    page = Outline(texts)
    signals = signals_of(page)
    kept = _likeliest(page, (model or shipped_model()).chances(page, signals))
    _keep_plain_blocks(page, signals, kept)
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
    return [chance >= bar for chance in chances]


def _keep_plain_blocks(page: Outline, signals: list[Signals], kept: list[bool]) -> None:
    """Within the body a block needs a reason to go: a price or a warning is short, and still an answer."""
    body = core(page, Totals(size * keep for size, keep in zip(page.sizes, kept, strict=True)), _BODY_SHARE)
    start = body.start if page.title is None else page.title
    for index in range(start, body.end):
        row = signals[index]
        if page.inner[index] and row["linked"] < 0.5 and _DOUBTS.isdisjoint(row):
            kept[index] = True


def _keep_headings(page: Outline, kept: list[bool]) -> None:
    """Text keeps the heading or the term that stands right above it."""
    for index in reversed(range(len(kept) - 1)):
        if kept[index + 1] and page.inner[index] and page.blocks[index].kind in ("heading", "term"):
            kept[index] = True
    if page.title is not None and not page.blocks[page.title].linked:
        kept[page.title] = True


def _with_images(blocks: list[Block], page: Outline, kept: list[bool]) -> list[Block]:
    """An image goes the way of the text around it."""
    chosen = set(compress(page.blocks, kept))
    kept_size = Totals(size * keep for size, keep in zip(page.sizes, kept, strict=True))
    shown = set()
    for image in blocks:
        if image.kind == "image" and image.text not in shown:
            region = page.around(image.element)
            if region and kept_size.within(region) > 0.5 * page.size.within(region):
                chosen.add(image)
                shown.add(image.text)
    return [block for block in blocks if block in chosen]
