"""Searches the local store. Importing this module imports NumPy."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import orjson
from numpy.typing import NDArray

from ingest.core.records import Hit, Query
from ingest.stores.fusion import CANDIDATES, fuse
from ingest.stores.keywords import question_terms
from ingest.stores.local.bm25 import Bm25

_SCAN_BYTES = 4 << 20
_KEPT_BYTES = 512 << 20
"""The vectors of a larger index are read from the file for each search."""
_CHECKED_AT_ONCE = 500
_HAS_VALUE = """EXISTS (
    SELECT 1 FROM json_each(metadata) AS field
    WHERE field.key = ? AND (field.type IN ('true', 'false')) = ? AND CASE field.type
        WHEN 'array' THEN ? IN (SELECT value FROM json_each(field.value))
        ELSE ? = field.value END)"""

Keys = NDArray[np.int64]
Places = NDArray[np.intp]
Matrix = NDArray[np.float32]
Scores = NDArray[np.float64]


class LocalSearch:
    """Keeps what every search reads in memory until the file changes. Call it within a transaction."""

    def __init__(self) -> None:
        self._version: object = None
        self._batches: list[tuple[Keys, Matrix]] | None = None
        self._bm25: Bm25 | None = None

    def __call__(self, connection: sqlite3.Connection, query: Query) -> list[Hit]:
        # `data_version` tells of other connections' writes, and `total_changes` of this one's.
        version = (connection, connection.execute("PRAGMA data_version").fetchone(), connection.total_changes)
        if version != self._version:
            self._version, self._batches, self._bm25 = version, None, None
        keys, cosines = self._cosines(connection, query)
        if query.mode == "hybrid":
            self._bm25 = self._bm25 or Bm25(connection)
            matches = self._bm25.scores(connection, question_terms(query.text))
            scores = _fused(connection, query, keys, cosines, matches)
        else:
            places = _best(connection, query, keys, cosines, query.k)
            scores = _by_key(keys[places], cosines[places])
        best = sorted(scores, key=scores.__getitem__, reverse=True)[: query.k]
        rows = dict(connection.execute(f"SELECT key, metadata FROM records WHERE key IN ({_listed(best)})"))
        cosine_of = _by_key(np.array(best, np.int64), cosines[keys.searchsorted(best)])
        return [Hit.of(orjson.loads(rows[key]), scores[key], cosine_of[key]) for key in best]

    def _cosines(self, connection: sqlite3.Connection, query: Query) -> tuple[Keys, Scores]:
        """Of every record, in the order of the keys."""
        wanted = np.frombuffer(query.vector, "<f4")
        keys, cosines = [np.empty(0, np.int64)], [np.empty(0)]
        for batch, matrix in self._vectors(connection, len(wanted)):
            keys.append(batch)
            # Not `@`, whose BLAS threads cost more to wake than they save here.
            cosines.append(np.vecdot(matrix, wanted))
        return np.concatenate(keys), np.concatenate(cosines)

    def _vectors(self, connection: sqlite3.Connection, width: int) -> Iterable[tuple[Keys, Matrix]]:
        if self._batches is None:
            (count,) = connection.execute("SELECT count(*) FROM records").fetchone()
            if count * width * 4 > _KEPT_BYTES:
                return _read_vectors(connection, width)
            self._batches = list(_read_vectors(connection, width))
        return self._batches


def _read_vectors(connection: sqlite3.Connection, width: int) -> Iterator[tuple[Keys, Matrix]]:
    rows = connection.execute("SELECT key, vector FROM vectors ORDER BY key")
    while batch := rows.fetchmany(_SCAN_BYTES // (width * 4)):
        keys, vectors = zip(*batch, strict=True)
        yield np.array(keys), np.frombuffer(b"".join(vectors), "<f4").reshape(-1, width)


def _fused(
    connection: sqlite3.Connection, query: Query, keys: Keys, cosines: Scores, matches: Scores
) -> dict[int, float]:
    count, matched = max(query.k, CANDIDATES), np.flatnonzero(matches)
    nearest = _best(connection, query, keys, cosines, count)
    strongest = matched[_best(connection, query, keys[matched], matches[matched], count)]
    places = [*nearest, *strongest]
    return fuse(query, _by_key(keys[places], cosines[places]), _by_key(keys[places], matches[places]))


def _best(connection: sqlite3.Connection, query: Query, keys: Keys, scores: Scores, count: int) -> list[int]:
    """Their places in `keys`. Filters from the top down, because reading metadata costs more than scoring."""
    condition, values = _filter(query.where)
    best: list[int] = []
    for ranked in _from_the_top(scores, count):
        places = dict(zip(keys[ranked].tolist(), ranked.tolist(), strict=True))
        statement = f"SELECT key FROM records WHERE key IN ({_listed(places)}) AND {condition}"
        allowed = {key for (key,) in connection.execute(statement, values)}
        best += (place for key, place in places.items() if key in allowed)
        if len(best) >= count:
            break
    return best[:count]


def _from_the_top(scores: Scores, count: int) -> Iterator[Places]:
    """The places of the best `count` scores. The others are sorted only if they are asked for."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    top = np.flatnonzero(scores >= least)
    first = top[np.argsort(-scores[top], kind="stable")[:count]]
    yield first
    ranked = np.argsort(-scores, kind="stable")
    for start in range(len(first), len(ranked), _CHECKED_AT_ONCE):
        yield ranked[start : start + _CHECKED_AT_ONCE]


def _by_key(keys: Keys, scores: Scores) -> dict[int, float]:
    return dict(zip(keys.tolist(), scores.tolist(), strict=True))


def _filter(where: Mapping[str, str | float | bool]) -> tuple[str, list[object]]:
    """An SQL condition and its values. SQLite reads JSON's true as 1, hence the test of the type."""
    values = [each for name, value in where.items() for each in (name, isinstance(value, bool), value, value)]
    return " AND ".join([_HAS_VALUE] * len(where)) or "1", [*values]


def _listed(keys: Iterable[int]) -> str:
    return ",".join(map(str, keys))
