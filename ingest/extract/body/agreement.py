"""How the first look at a block agrees with that at its neighbours, and at the page as a whole."""

from collections import defaultdict
from math import log

from ingest.extract.body.outline import Outline, Region, Totals
from ingest.extract.body.signals import Signals, add_shares

_NEIGHBOURS = 3


def agreement_of(page: Outline, first: list[float]) -> list[Signals]:
    """`first` is each block's chance of being body, judged alone. Text is liked in proportion to it."""
    liked = Totals(size * chance for size, chance in zip(page.sizes, first, strict=True))
    liking = sum(size * chance**2 for size, chance in zip(page.sizes, first, strict=True)) / liked.whole
    amount = log(liked.whole / 5000 + 0.05)

    def share(start: int, end: int) -> float:
        return liked.between(start, end) / (page.size.between(start, end) + 1)

    rows = [
        {
            "first look": chance,
            "previous liked": share(index - 1, index),
            "next liked": share(index + 1, index + 2),
            "liked before": share(index - _NEIGHBOURS, index),
            "liked after": share(index + 1, index + 1 + _NEIGHBOURS),
            "liked so far": liked.between(0, index) / liked.whole,
            "page liking": liking,
            "page liked": amount,
        }
        for index, chance in enumerate(first)
    ]
    add_shares(rows, page, "liked", liked)
    best = max(page.regions, key=lambda region: liked.within(region) - 0.5 * page.size.within(region))
    for name, region in (("in core", core(page, liked, 0.6)), ("in best", best)):
        for row in rows[region.start : region.end]:
            row[name] = 1
    flow, weight = _flow(page, liked)
    for index, row in enumerate(rows):
        row["before flow" if index < flow.start else "in flow" if index < flow.end else "after flow"] = weight
    return rows


def core(page: Outline, part: Totals, share: float) -> Region:
    """The smallest region that holds this share of `part`, which is over a half."""
    return next(region for region in reversed(page.regions) if part.within(region) >= share * part.whole)


def _flow(page: Outline, liked: Totals) -> tuple[Region, float]:
    """The region whose own paragraphs hold most of the liked text, and their share of it."""
    held: dict[Region, float] = defaultdict(float)
    for index, region in enumerate(page.homes):
        while region.parent and (region.end - region.start < 3 or "item" in region.roles):
            region = region.parent
        held[region] += liked.between(index, index + 1)
    flow = max(held, key=held.__getitem__)
    return flow, held[flow] / liked.whole
