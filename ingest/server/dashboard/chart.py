"""The bars of the chart of runs, in percent of its width and height, so that it fits any screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ingest.app.status import RunProgress

KINDS = ("added", "updated", "removed", "failed")
_FEWEST_SLOTS = 12
_THINNEST = 2.0
"""The least height of a bar, so that one changed page still shows beside a first run of thousands."""


class Bar(NamedTuple):
    kind: str
    y: float
    height: float


class Column(NamedTuple):
    run: RunProgress
    x: float
    changes: list[Bar]
    cost: list[Bar]


class Chart(NamedTuple):
    columns: list[Column]
    """Oldest first."""
    slot: float
    most_changes: int
    most_usd: float


def chart_of(runs: Sequence[RunProgress]) -> Chart:
    """`runs` come newest first."""
    changes = [{kind: run.report["pages"][kind] for kind in KINDS} for run in reversed(runs)]
    costs = [run.report["cost_usd"] or 0.0 for run in reversed(runs)]
    most_changes = max((sum(counts.values()) for counts in changes), default=0)
    most_usd, slot = max(costs, default=0.0), 100 / max(len(runs), _FEWEST_SLOTS)
    columns = [
        Column(run, n * slot, _stack(changes[n], most_changes), _stack({"cost": costs[n]}, most_usd))
        for n, run in enumerate(reversed(runs))
    ]
    return Chart(columns, slot, most_changes, most_usd)


def _stack(values: Mapping[str, float], most: float) -> list[Bar]:
    bars, top = [], 100.0
    for kind, value in values.items():
        if value:
            height = min(top, max(_THINNEST, 100 * value / most))
            top -= height
            bars.append(Bar(kind, round(top, 2), round(height, 2)))
    return bars
