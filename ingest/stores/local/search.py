"""Searches the local store. Importing this module imports NumPy."""

import sqlite3
from collections.abc import Iterable, Mapping
from itertools import islice

import numpy as np
import orjson

from ingest.core.records import Hit, Query
from ingest.stores.fusion import CANDIDATES, fuse
from ingest.stores.keywords import question_terms

_SCAN_BYTES = 4 << 20
_CHECKED_AT_ONCE = 500
_HAS_VALUE = """EXISTS (
    SELECT 1 FROM json_each(metadata) AS field
    WHERE field.key = ? AND (field.type IN ('true', 'false')) = ? AND CASE field.type
        WHEN 'array' THEN ? IN (SELECT value FROM json_each(field.value))
        ELSE ? = field.value END)"""

Scores = dict[int, float]
"""By the record's key."""


def search(connection: sqlite3.Connection, query: Query) -> list[Hit]:
    scores = _cosines(connection, query)
    if query.mode == "hybrid":
        matches, count = _matches(connection, query), max(query.k, CANDIDATES)
        keys = [key for each in (scores, matches) for key in _best(connection, each, query, count)]
        scores = fuse(query, {key: scores[key] for key in keys}, {key: matches.get(key, 0) for key in keys})
    best = _best(connection, scores, query, query.k)
    metadata = dict(connection.execute(f"SELECT key, metadata FROM records WHERE key IN ({_listed(best)})"))
    return [Hit.of(orjson.loads(metadata[key]), scores[key]) for key in best]


def _cosines(connection: sqlite3.Connection, query: Query) -> Scores:
    """Of every record, a few megabytes of vectors at a time."""
    wanted = np.frombuffer(query.vector, "<f4")
    rows = connection.execute("SELECT key, vector FROM vectors")
    cosines: Scores = {}
    while batch := rows.fetchmany(_SCAN_BYTES // len(query.vector)):
        keys, vectors = zip(*batch, strict=True)
        matrix = np.frombuffer(b"".join(vectors), "<f4").reshape(-1, len(wanted))
        # Not `@`, whose BLAS threads cost more to wake than they save here.
        cosines.update(zip(keys, np.einsum("rw,w->r", matrix, wanted).tolist(), strict=True))
    return cosines


def _matches(connection: sqlite3.Connection, query: Query) -> Scores:
    """BM25 of every record that has one of the question's terms."""
    expression = " OR ".join(f'"{term}"' for term in question_terms(query.text))
    statement = "SELECT rowid, -bm25(keywords) FROM keywords WHERE keywords MATCH ?"
    return dict(connection.execute(statement, (expression,))) if expression else {}


def _best(connection: sqlite3.Connection, scores: Scores, query: Query, count: int) -> list[int]:
    """Filters from the top down, because reading a record's metadata costs more than scoring it."""
    condition, values = _filter(query.where)
    ranked = iter(sorted(scores, key=scores.__getitem__, reverse=True))
    best: list[int] = []
    while len(best) < count and (keys := [*islice(ranked, _CHECKED_AT_ONCE)]):
        statement = f"SELECT key FROM records WHERE key IN ({_listed(keys)}) AND {condition}"
        allowed = {key for (key,) in connection.execute(statement, values)}
        best += (key for key in keys if key in allowed)
    return best[:count]


def _filter(where: Mapping[str, str | float | bool]) -> tuple[str, list[object]]:
    """An SQL condition and its values. SQLite reads JSON's true as 1, hence the test of the type."""
    values = [each for name, value in where.items() for each in (name, isinstance(value, bool), value, value)]
    return " AND ".join([_HAS_VALUE] * len(where)) or "1", [*values]


def _listed(keys: Iterable[int]) -> str:
    return ",".join(map(str, keys))
