"""Each block's chance of being body, by gradient-boosted trees. `benchmarks/extraction_fit.py` fits them.

Walking every tree for every block is slow in Python, and importing NumPy starts threads. So the trees are
walked all at once, as in QuickScorer: an integer has one bit for each leaf of each tree, and each signal
clears the leaves that its value rules out. One leaf of each tree is left.
"""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, reduce
from importlib.resources import files
from math import exp
from operator import and_

from ingest.extract.body.signals import Signals

Tree = int | tuple[str, float, "Tree", "Tree"]
"""A leaf's score, or a signal, a threshold, the tree for values up to it, and the tree for greater ones."""

SCORE_UNIT = 0.005
"""In log odds. Scores are whole numbers, so that they can be summed by counting bits."""

_Split = tuple[float, int, int]
"""A threshold, the leaves for values up to it, and the leaves for greater ones."""


class Model:
    def __init__(self, trees: Iterable[Tree]) -> None:
        self._scores: list[int] = []
        self._splits: dict[str, list[_Split]] = defaultdict(list)
        leaves_by_tree = [self._add(tree) for tree in trees]
        self._all_leaves = sum(leaves_by_tree)
        self._sieves = {name: _Sieve(splits, self._all_leaves) for name, splits in self._splits.items()}
        lowest = min(self._scores)
        self._base = lowest * len(leaves_by_tree)
        self._digits = [
            sum(1 << leaf for leaf, score in enumerate(self._scores) if (score - lowest) >> digit & 1)
            for digit in range((max(self._scores) - lowest).bit_length())
        ]
        """For each binary digit, the leaves whose score has it, counting from the lowest score."""

    def chances(self, signals: Signals) -> list[float]:
        of_page = self._all_leaves
        by_measure, of_marks = [], []
        for name, sieve in self._sieves.items():
            if name in signals.page:
                of_page &= sieve.leaves([signals.page[name]])[0]
            elif name in signals.measures:
                by_measure.append(sieve.leaves(signals.measures[name]))
            else:
                of_marks.append((name, sieve.leaves([False, True])))
        by_marks = {
            marks: reduce(and_, [leaves[name in marks] for name, leaves in of_marks], of_page)
            for marks in set(signals.marks)
        }
        rows = zip(map(by_marks.__getitem__, signals.marks), *by_measure, strict=True)
        return [self._chance(reduce(and_, row)) for row in rows]

    def _chance(self, leaves: int) -> float:
        score = self._base
        for digit, having in enumerate(self._digits):
            score += (leaves & having).bit_count() << digit
        return 1 / (1 + exp(-score * SCORE_UNIT))

    def _add(self, tree: Tree) -> int:
        """Gives each leaf of the tree a bit, and returns those bits."""
        if isinstance(tree, int):
            self._scores.append(tree)
            return 1 << (len(self._scores) - 1)
        name, threshold, lower, higher = tree
        low, high = self._add(lower), self._add(higher)
        self._splits[name].append((threshold, low, high))
        return low | high


class _Sieve:
    """The leaves that are still possible at each value of one signal."""

    def __init__(self, splits: list[_Split], all_leaves: int) -> None:
        self._thresholds = sorted({threshold for threshold, _, _ in splits})
        self._leaves = [
            reduce(and_, (~high if value <= at else ~low for at, low, high in splits), all_leaves)
            for value in (*self._thresholds, float("inf"))
        ]

    def leaves(self, values: Iterable[float]) -> list[int]:
        leaves, thresholds = self._leaves, self._thresholds
        return [leaves[bisect_left(thresholds, value)] for value in values]


@cache
def shipped_model() -> Model:
    return Model(json.loads(files("ingest.extract.body").joinpath("trees.json").read_bytes())["trees"])
