"""The store that needs no service: one SQLite file, with exact dense search and keyword search."""

import sqlite3
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from ingest.core.errors import BlockedError
from ingest.core.records import Hit, Metadata, Query, Record, SearchMode, Vector
from ingest.stores.json_text import as_json
from ingest.stores.keywords import terms
from ingest.stores.local.database import LocalDatabase

_PAGE_OF_IDS = 1000
_LAST_CHARACTER = "\U0010ffff"
_LISTED = "(SELECT value FROM json_each(?))"
"""One JSON list in place of many parameters, whose number SQLite limits."""
_MODEL = "json_extract(metadata, '$.embedding_model')"


class LocalStore:
    atomic = True
    modes: Sequence[SearchMode] = ("hybrid", "dense")

    def __init__(self, path: Path) -> None:
        self._database = LocalDatabase(path)
        self._width: int | None = None

    async def open(self, width: int | None) -> bool:
        self._width = await self._database.width()
        if self._width is not None and width is not None:
            self._require_width(width)
        return self._width is not None

    async def create(self, width: int) -> None:
        await self._database.create(width)
        await self.open(width)

    async def write(self, *, delete: Sequence[str] = (), upsert: Sequence[Record] = ()) -> None:
        records = {record.id: record for record in upsert}

        def apply(connection: sqlite3.Connection) -> None:
            connection.execute(f"DELETE FROM records WHERE id IN {_LISTED}", (as_json([*delete, *records]),))
            for record in records.values():
                _insert(connection, record)

        for record in upsert:
            self._require_vector(record.vector)
        if delete or upsert:
            await self._database.write(apply)

    async def ids(self, prefix: str = "") -> AsyncIterator[Sequence[str]]:
        statement = f"SELECT id FROM records WHERE id >= ? AND id < ? ORDER BY id LIMIT {_PAGE_OF_IDS}"
        start = prefix
        while page := [id_ for (id_,) in await self._rows(statement, start, prefix + _LAST_CHARACTER)]:
            yield page
            start = page[-1] + "\x01"

    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]:
        rows = await self._rows(f"SELECT id, metadata FROM records WHERE id IN {_LISTED}", as_json([*ids]))
        return {id_: orjson.loads(metadata) for id_, metadata in rows}

    async def other_model(self, model: str) -> str | None:
        # Two ranges can use the index, where `!=` would read every record.
        named = f"SELECT {_MODEL} FROM records WHERE {_MODEL}"
        rows = await self._rows(f"{named} < ? UNION ALL {named} > ? LIMIT 1", model, model)
        return str(rows[0][0]) if rows else None

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        statement = f"""
            SELECT id FROM records WHERE json_extract(metadata, '$.site') IS NULL AND (
                json_extract(metadata, '$.doc_id') IN {_LISTED}
                OR json_extract(metadata, '$.product_url') IN {_LISTED}
            ) ORDER BY id"""
        return [id_ for (id_,) in await self._rows(statement, as_json([*doc_ids]), as_json([*urls]))]

    async def search(self, query: Query) -> list[Hit]:
        def run(connection: sqlite3.Connection) -> list[Hit]:
            from ingest.stores.local.search import search

            return search(connection, query)

        self._require_vector(query.vector)
        return await self._database.read(run)

    async def close(self) -> None:
        await self._database.close()

    async def _rows(self, statement: str, *values: str) -> list[Any]:
        return await self._database.read(lambda connection: connection.execute(statement, values).fetchall())

    def _require_vector(self, vector: Vector) -> None:
        self._require_width(len(vector) // 4)

    def _require_width(self, width: int) -> None:
        if self._width is None:
            raise BlockedError(f"There is no local index at {self._database.path}. `ingest run` creates it.")
        if width != self._width:
            raise BlockedError(
                f"The local index {self._database.path} holds vectors {self._width} wide, and the embedding "
                f"model gives {width}. Go back to the earlier model, or delete the file to index afresh."
            )


def _insert(connection: sqlite3.Connection, record: Record) -> None:
    row = (record.id, as_json(dict(record.metadata)))
    key = connection.execute("INSERT INTO records (id, metadata) VALUES (?, ?)", row).lastrowid
    connection.execute("INSERT INTO vectors VALUES (?, ?)", (key, record.vector))
    keywords = " ".join(terms(str(record.metadata.get("text", ""))))
    connection.execute("INSERT INTO keywords (rowid, terms) VALUES (?, ?)", (key, keywords))
