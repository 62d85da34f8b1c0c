"""Searches a pgvector table, and ranks as the local store does."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from ingest.core.records import Hit, Query
from ingest.stores.fusion import CANDIDATES, fuse
from ingest.stores.keywords import question_terms
from ingest.stores.pgvector.connection import Postgres, fetch_all
from ingest.stores.pgvector.schema import WHOLE_METADATA, as_literal, half_type
from ingest.stores.sql import as_json

_K1, _B = 1.2, 0.75
_COSINE = "1 - (embedding <=> %(vector)s::vector)"


class Search:
    """One query, within one transaction."""

    def __init__(self, connection: Postgres, table: str, query: Query) -> None:
        self._connection = connection
        self._table = table
        self._query = query
        self._count = max(query.k, CANDIDATES)
        self._filter, wanted = _filter(query.where)
        self._values = {"vector": as_literal(query.vector), "count": self._count, **wanted}

    async def hits(self) -> list[Hit]:
        await self._connection.execute(f"""
            SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
            SET LOCAL hnsw.iterative_scan = relaxed_order;
            SET LOCAL hnsw.ef_search = {2 * CANDIDATES};
            SET LOCAL jit = off""")  # compiling takes longer than any of these statements
        scores = cosines = await self._nearest()
        if self._query.mode == "hybrid":
            matches = await self._matches()
            cosines |= await self._column(_COSINE, matches)
            scores = fuse(self._query, cosines, matches)
        best = sorted(scores, key=lambda key: (-scores[key], key))[: self._query.k]
        metadata = await self._column(WHOLE_METADATA, best)
        return [Hit.of(metadata[key], scores[key], cosines[key]) for key in best]

    async def _nearest(self) -> dict[str, float]:
        """The index picks the candidates, and their scores are exact."""
        select = f"SELECT id, {_COSINE} AS cosine FROM {self._table} WHERE {self._filter}"
        if half := half_type(len(self._query.vector) // 4):
            distance = f"embedding::{half} <=> %(vector)s::vector::{half}"
            found = await self._pairs(f"{select} ORDER BY {distance} LIMIT %(count)s")
            if len(found) == self._count:  # or else the scan may have given up on a narrow filter
                return found
        return await self._pairs(f"{select} ORDER BY cosine DESC LIMIT %(count)s")

    async def _matches(self) -> dict[str, float]:
        """BM25, for terms listed once. PostgreSQL's own ranking counts a rare word like a common one."""
        # The planner does not reckon with unpacking each record's terms, and would pass the index by.
        await self._connection.execute("SET LOCAL enable_seqscan = off")
        frequencies = await self._frequencies()
        if not frequencies:
            return {}
        totals = f"SELECT count(*), avg(term_count)::float8 FROM {self._table}"
        ((total, mean_length),) = await fetch_all(self._connection, totals)
        return await self._pairs(
            f"""
            SELECT id, sum(weight / (1 + {_K1} * (1 - {_B} + {_B} * term_count / %(mean_length)s))) AS score
            FROM unnest(%(terms)s::text[], %(weights)s::float8[]) AS asked (term, weight)
            JOIN {self._table} ON terms @> ARRAY[term] WHERE {self._filter} GROUP BY id
            ORDER BY score DESC LIMIT %(count)s""",
            terms=list(frequencies),
            weights=[max(math.log((total - n + 0.5) / (n + 0.5)), 1e-6) for n in frequencies.values()],
            mean_length=mean_length,
        )

    async def _frequencies(self) -> dict[str, int]:
        """How many records hold each of the question's terms, for those that some record holds."""
        counts = await self._pairs(
            f"""
            SELECT term, (SELECT count(*) FROM {self._table} WHERE terms @> ARRAY[term])
            FROM unnest(%(terms)s::text[]) AS term""",
            terms=question_terms(self._query.text),
        )
        return {term: count for term, count in counts.items() if count}

    async def _column(self, expression: str, ids: Iterable[str]) -> dict[str, Any]:
        statement = f"SELECT id, {expression} FROM {self._table} WHERE id = ANY(%(ids)s)"
        return await self._pairs(statement, ids=list(ids))

    async def _pairs(self, statement: str, **values: object) -> dict[str, Any]:
        return dict(await fetch_all(self._connection, statement, self._values | values))


def _filter(where: Mapping[str, str | float | bool]) -> tuple[str, dict[str, str]]:
    """An SQL condition and its values. In jsonb a value contains itself, and a list each of its items."""
    conditions = ["true"]
    values: dict[str, str] = {}
    for i, (key, value) in enumerate(where.items()):
        conditions.append(f"metadata -> %(key{i})s::text @> %(value{i})s::jsonb")
        values |= {f"key{i}": key, f"value{i}": as_json(value)}
    return " AND ".join(conditions), values
