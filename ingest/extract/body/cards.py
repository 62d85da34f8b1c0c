"""Keeps a product card or a pricing plan whole, so that a price never lands beside another one's name."""

from collections import defaultdict

from ingest.extract.body.outline import Outline, Region, Totals
from ingest.extract.body.roles import SECONDARY
from ingest.extract.body.signals import NEAR, Marks

_LARGEST_CARD = 2000
_FARTHEST_NAME = 3
"""In blocks above its price."""
_BUTTONS = frozenset({"call to act", "buying"})


def cards_of(page: Outline, marks: list[Marks]) -> list[Region]:
    """Like siblings, at least half of them with a price. Inner cards come before those around them."""
    prices = Totals(["price" in row for row in marks])
    if not prices.whole:
        return []
    siblings: dict[tuple[object, ...], list[Region]] = defaultdict(list)
    for region in page.regions:
        has_title = page.title is not None and region.start <= page.title < region.end
        if region.end - region.start > 1 and page.size.within(region) <= _LARGEST_CARD and not has_title:
            siblings[region.parent, region.style[0]].append(region)
    return [
        card
        for group in reversed(siblings.values())
        if len(group) > 1 and 2 * sum(prices.within(region) > 0 for region in group) >= len(group)
        for card in group
    ]


def keep_cards_whole(page: Outline, marks: list[Marks], cards: list[Region], kept: list[bool]) -> None:
    """A card stays if a price, half of its text or a paragraph's worth was to stay, less repeated lines."""
    for card in cards:
        span = range(card.start, card.end)
        taken = [index for index in span if kept[index]]
        has_price = any("price" in marks[index] for index in taken)
        stays = has_price or sum(map(page.sizes.item, taken)) >= min(NEAR, page.size.within(card) / 2)
        said = {page.blocks[index].text for index in taken}
        for index in span:
            text = page.blocks[index].text
            kept[index] = stays and (kept[index] or text not in said)
            said.add(text)


def keep_names_of_prices(page: Outline, marks: list[Marks], kept: list[bool]) -> None:
    """Where no markup sets one product apart from the next, the link above a price is taken for its name."""
    for price in [index for index, row in enumerate(marks) if kept[index] and "price" in row]:
        if "sentence" in marks[price]:
            continue
        for index in reversed(range(max(price - _FARTHEST_NAME, 0), price)):
            block, row = page.blocks[index], marks[index]
            if "price" in row or not page.inner[index] or not page.roles[index] & SECONDARY <= marks[price]:
                break
            if block.level or (block.linked > 0.5 * len(block.text) and _BUTTONS.isdisjoint(row)):
                kept[index] = True
                break
