"""Searches the local store. Importing this module imports NumPy."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping

import numpy as np
import orjson

from ingest.core.records import Hit, Metadata, Query
from ingest.stores.fusion import fuse
from ingest.stores.keywords import question_terms

_CANDIDATES = 100
_SCAN_BYTES = 4 << 20
_HAS_VALUE = """EXISTS (
    SELECT 1 FROM json_each(metadata) AS field
    WHERE field.key = ? AND (field.type IN ('true', 'false')) = ? AND CASE field.type
        WHEN 'array' THEN ? IN (SELECT value FROM json_each(field.value))
        ELSE ? = field.value END)"""


def search(connection: sqlite3.Connection, query: Query) -> list[Hit]:
    if query.mode == "dense":
        scores = _nearest(connection, query, query.k)
    else:
        count = max(query.k, _CANDIDATES)
        nearest = _nearest(connection, query, count)
        matches = _matches(connection, query, count, also=nearest)
        scores = fuse(query, nearest | _cosines(connection, query, matches), matches)
    best = sorted(scores, key=scores.__getitem__, reverse=True)[: query.k]
    metadata = _metadata(connection, best)
    return [Hit.of(metadata[key], scores[key]) for key in best]


def _nearest(connection: sqlite3.Connection, query: Query, count: int) -> dict[int, float]:
    """Exact, a few megabytes of vectors at a time."""
    condition, values = _filter("vectors.key", query.where)
    rows = connection.execute(f"SELECT key, vector FROM vectors WHERE {condition}", values)
    keys, cosines = np.empty(0, np.int64), np.empty(0, np.float32)
    while batch := rows.fetchmany(_SCAN_BYTES // len(query.vector)):
        new_keys, vectors = zip(*batch, strict=True)
        keys, cosines = np.append(keys, new_keys), np.append(cosines, _dot(vectors, query))
        best = np.argsort(-cosines, kind="stable")[:count]
        keys, cosines = keys[best], cosines[best]
    return dict(zip(keys.tolist(), cosines.tolist(), strict=True))


def _cosines(connection: sqlite3.Connection, query: Query, keys: Iterable[int]) -> dict[int, float]:
    vectors = dict(connection.execute(f"SELECT key, vector FROM vectors WHERE key IN ({_listed(keys)})"))
    return dict(zip(vectors, _dot(vectors.values(), query).tolist(), strict=True))


def _dot(vectors: Iterable[bytes], query: Query) -> np.ndarray:
    wanted = np.frombuffer(query.vector, "<f4")
    matrix = np.frombuffer(b"".join(vectors), "<f4").reshape(-1, len(wanted))
    # Not `@`: BLAS rounds a row by its place in the matrix, and its idle threads spin.
    return np.asarray(np.einsum("rw,w->r", matrix, wanted))


def _matches(
    connection: sqlite3.Connection, query: Query, count: int, also: Collection[int]
) -> dict[int, float]:
    """BM25 of the best matches, and `also` of these records, which a weaker match can still put ahead."""
    expression = " OR ".join(f'"{term}"' for term in question_terms(query.text))
    if not expression:
        return {}
    condition, values = _filter("keywords.rowid", query.where)
    statement = f"""
        SELECT rowid, -bm25(keywords) AS score FROM keywords WHERE keywords MATCH ? AND {condition}
        ORDER BY rowid IN ({_listed(also)}) DESC, score DESC LIMIT ?"""
    return dict(connection.execute(statement, (expression, *values, count + len(also))))


def _metadata(connection: sqlite3.Connection, keys: Iterable[int]) -> dict[int, Metadata]:
    rows = connection.execute(f"SELECT key, metadata FROM records WHERE key IN ({_listed(keys)})")
    return {key: orjson.loads(metadata) for key, metadata in rows}


def _filter(key_column: str, where: Mapping[str, str | float | bool]) -> tuple[str, list[object]]:
    """An SQL condition and its values. SQLite reads JSON's true as 1, hence the test of the type."""
    if not where:
        return "1", []
    conditions = " AND ".join([_HAS_VALUE] * len(where))
    values = [each for name, value in where.items() for each in (name, isinstance(value, bool), value, value)]
    return f"EXISTS (SELECT 1 FROM records WHERE records.key = {key_column} AND {conditions})", [*values]


def _listed(keys: Iterable[int]) -> str:
    return ",".join(map(str, keys))
