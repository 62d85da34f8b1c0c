"""Each block's chance of being body: logistic regression in two passes.

`benchmarks/extraction_fit.py` writes the weights.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp, log

from ingest.extract.body.outline import Outline, Region, Totals
from ingest.extract.body.signals import Signals, add_shares

_NEIGHBOURS = 3


@dataclass(frozen=True, slots=True)
class Model:
    first: Mapping[str, float]
    """Weighs a block's own signals."""
    second: Mapping[str, float]
    """Weighs them again, with what the first pass made of the rest of the page."""

    def chances(self, page: Outline, signals: list[Signals]) -> list[float]:
        first = [_chance(_weigh(row, self.first)) for row in signals]
        return [
            _chance(_weigh(row, self.second) + _weigh(agreement, self.second))
            for row, agreement in zip(signals, agreement_of(page, first), strict=True)
        ]


@cache
def shipped_model() -> Model:
    weights = json.loads(files("ingest.extract.body").joinpath("weights.json").read_bytes())
    return Model(weights["first"], weights["second"])


def _weigh(row: Signals, weights: Mapping[str, float]) -> float:
    return sum([value * weights[name] for name, value in row.items() if name in weights])


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def agreement_of(page: Outline, first: list[float]) -> list[Signals]:
    """The second pass's features. `first` is each block's chance alone; "liked" text is weighted by it."""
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
    for index, region in enumerate(page.innermost):
        while region.parent and (region.end - region.start < 3 or "item" in region.roles):
            region = region.parent
        held[region] += liked.between(index, index + 1)
    flow = max(held, key=held.__getitem__)
    return flow, held[flow] / liked.whole
