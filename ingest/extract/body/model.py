"""Each block's chance of being body: a logistic regression that looks twice.

`benchmarks/extraction_fit.py` writes the weights.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp

from ingest.extract.body.agreement import agreement_of
from ingest.extract.body.outline import Outline
from ingest.extract.body.signals import Signals


@dataclass(frozen=True, slots=True)
class Model:
    first: Mapping[str, float]
    """Weighs a block's own signals."""
    second: Mapping[str, float]
    """Weighs them again, with what the first look made of the rest of the page."""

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
