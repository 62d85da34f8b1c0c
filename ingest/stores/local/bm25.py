"""The scores of FTS5's `bm25()`, for many records at once. Importing this module imports NumPy.

SQLite looks up the length of each matching record in turn, and a word such as "and" matches most of them.
"""

import math
import sqlite3
from collections.abc import Iterable
from functools import reduce

import numpy as np
from numpy.typing import NDArray

_K1, _B = 1.2, 0.75
_LEAST_IDF = 1e-6


class Bm25:
    """Valid until the file changes. A record lists each term once, so only its length weighs a match."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        rows = connection.execute("SELECT id, sz FROM keywords_docsize ORDER BY id").fetchall()
        self._keys = np.array([key for key, _ in rows], np.int64)
        lengths = np.array([_varint(size) for _, size in rows], np.float64)
        average = lengths.mean() if lengths.any() else 1
        self._weights = (_K1 + 1) / (1 + _K1 * (1 - _B + _B * lengths / average))

    def scores(self, connection: sqlite3.Connection, terms: Iterable[str]) -> NDArray[np.float64]:
        """Of every record, in the order of the keys. 0 where it has none of the terms."""
        scores = np.zeros(len(self._keys))
        statement = "SELECT group_concat(rowid) FROM keywords WHERE keywords MATCH ?"
        for term in terms:
            if listed := connection.execute(statement, (f'"{term}"',)).fetchone()[0]:
                places = np.searchsorted(self._keys, np.fromstring(listed, np.int64, sep=","))
                idf = math.log((len(scores) - len(places) + 0.5) / (len(places) + 0.5))
                scores[places] += (idf if idf > 0 else _LEAST_IDF) * self._weights[places]
        return scores


def _varint(data: bytes) -> int:
    return reduce(lambda number, byte: number << 7 | byte & 0x7F, data, 0)
