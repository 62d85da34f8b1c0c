"""Each block's chance of being body, by gradient-boosted trees. `benchmarks/extraction_fit.py` fits them.

Walking every tree for every block is slow, so all are walked at once, as in QuickScorer (Lucchese and others,
2015). A tree is a word with a bit for each leaf. Each test that a block's value exceeds clears the leaves of
its lower branch, and the first leaf that is left is the one that a walk would reach.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ingest.extract.body.outline import Numbers
from ingest.extract.body.signals import Marks, Signals

Tree = int | tuple[str, float, "Tree", "Tree"]
"""A leaf's score, or a signal, a threshold, the tree for values up to it, and the tree for greater ones."""

SCORE_UNIT = 0.005
"""In log odds. Whole numbers keep the file small, and their sum is the same on every machine."""
MOST_LEAVES = 16

_Leaves = NDArray[np.uint16]
"""Rows with a word for each tree."""
_ALL = 2**MOST_LEAVES - 1
_BATCH = 1024
"""In blocks. It bounds the memory that a very long page takes."""


class Model:
    def __init__(self, trees: Sequence[Tree]) -> None:
        self._scores = np.zeros((len(trees), MOST_LEAVES), np.int32)
        self._tests: dict[str, list[tuple[float, int, int]]] = defaultdict(list)
        """By signal: a threshold, the tree's number, and the leaves that greater values leave."""
        for number, tree in enumerate(trees):
            self._add(tree, number, 0)
        self._tables = {name: self._table(sorted(tests)) for name, tests in self._tests.items()}
        self._mark_rows = {name: row for row, name in enumerate(self._tables, 1)}
        untested = np.full(len(trees), _ALL, np.uint16)
        self._mark_leaves = np.array([untested, *(leaves[-1] for _, leaves in self._tables.values())])

    def chances(self, signals: Signals) -> Numbers:
        distinct: dict[Marks, int] = {}
        rows = np.array([distinct.setdefault(marks, len(distinct)) for marks in signals.marks])
        by_marks = self._left_by_marks(list(distinct))
        for name in signals.page.keys() & self._tables:
            by_marks &= self._left_by(name, signals.page[name])
        scores = []
        for start in range(0, len(rows), _BATCH):
            left = by_marks.take(rows[start : start + _BATCH], axis=0)
            for name in signals.measures.keys() & self._tables:
                left &= self._left_by(name, signals.measures[name][start : start + _BATCH])
            first_leaves = np.bitwise_count(~left & (left - 1))
            scores.append(
                self._scores.take(first_leaves + np.arange(0, self._scores.size, MOST_LEAVES)).sum(1)
            )
        chances: Numbers = 1 / (1 + np.exp(-SCORE_UNIT * np.concatenate(scores)))
        return chances

    def _left_by(self, name: str, values: float | Numbers) -> _Leaves:
        thresholds, leaves = self._tables[name]
        return leaves.take(thresholds.searchsorted(values), axis=0)

    def _left_by_marks(self, distinct: list[Marks]) -> _Leaves:
        """A mark exceeds all its tests. Row 0 clears nothing, and fills the shorter lists."""
        known = [[self._mark_rows.get(mark, 0) for mark in marks] for marks in distinct]
        most = max(map(len, known))
        left: _Leaves = self._mark_leaves.take([0] * len(known), axis=0)
        for column in np.array([rows + [0] * (most - len(rows)) for rows in known]).T:
            left &= self._mark_leaves.take(column, axis=0)
        return left

    def _add(self, tree: Tree, number: int, first: int) -> int:
        """Numbers the leaves from `first`, and returns the next free number."""
        if isinstance(tree, int):
            self._scores[number, first] = tree
            return first + 1
        name, threshold, lower, higher = tree
        middle = self._add(lower, number, first)
        self._tests[name].append((threshold, number, _ALL - (2**middle - 2**first)))
        return self._add(higher, number, middle)

    def _table(self, tests: list[tuple[float, int, int]]) -> tuple[Numbers, _Leaves]:
        """One signal's thresholds, and the leaves that are left once none, one, two or more are exceeded."""
        thresholds = sorted({threshold for threshold, _, _ in tests})
        leaves = np.full((len(thresholds) + 1, len(self._scores)), _ALL, np.uint16)
        for threshold, number, left in tests:
            leaves[thresholds.index(threshold) + 1, number] &= left
        return np.array(thresholds), np.bitwise_and.accumulate(leaves)


@cache
def shipped_model() -> Model:
    return Model(json.loads(files("ingest.extract.body").joinpath("trees.json").read_bytes())["trees"])
