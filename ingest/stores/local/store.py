"""The store that needs no service: one SQLite file, with exact dense search and keyword search."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import orjson

from ingest.core.records import Hit, Metadata, Query, Record, Vector
from ingest.stores.base import require_width
from ingest.stores.local import schema
from ingest.stores.local.connection import SqliteConnection
from ingest.stores.sql import SqlStore, as_json

_LISTED = "(SELECT value FROM json_each(?))"
"""One JSON list in place of many parameters, whose number SQLite limits."""


class LocalStore(SqlStore):
    _ids_between = "SELECT id FROM records WHERE id >= ? AND id < ?"
    _unowned_addresses = f"SELECT DISTINCT {schema.ADDRESS} FROM records WHERE {schema.UNOWNED}"

    def __init__(self, path: Path) -> None:
        self._database = SqliteConnection(path)
        self._width: int | None = None
        self._search: Callable[[sqlite3.Connection, Query], list[Hit]] | None = None

    async def open(self, width: int | None) -> bool:
        self._width = await self._database.width()
        if self._width is not None:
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
                schema.insert(connection, record)

        for record in upsert:
            self._require_width(len(record.vector) // 4)
        if delete or upsert:
            await self._database.transact(apply, write=True)

    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]:
        rows = await self._rows(f"SELECT id, metadata FROM records WHERE id IN {_LISTED}", as_json([*ids]))
        return {id_: orjson.loads(metadata) for id_, metadata in rows}

    async def vectors(self, ids: Sequence[str]) -> dict[str, Vector]:
        statement = f"SELECT id, vector FROM records JOIN vectors USING (key) WHERE id IN {_LISTED}"
        return dict(await self._rows(statement, as_json([*ids])))

    async def other_model(self, model: str) -> str | None:
        # Two ranges can use the index, where `!=` would read every record.
        named = f"SELECT {schema.MODEL} FROM records WHERE {schema.MODEL}"
        rows = await self._rows(f"{named} < ? UNION ALL {named} > ? LIMIT 1", model, model)
        return str(rows[0][0]) if rows else None

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        statement = f"""
            SELECT id FROM records WHERE {schema.UNOWNED} AND (
                json_extract(metadata, '$.doc_id') IN {_LISTED} OR {schema.ADDRESS} IN {_LISTED}
            ) ORDER BY id"""
        return [id_ for (id_,) in await self._rows(statement, as_json([*doc_ids]), as_json([*urls]))]

    async def search(self, query: Query) -> list[Hit]:
        def run(connection: sqlite3.Connection) -> list[Hit]:
            from ingest.stores.local.search import LocalSearch

            self._search = self._search or LocalSearch()
            return self._search(connection, query)

        self._require_width(len(query.vector) // 4)
        return await self._database.transact(run)

    async def close(self) -> None:
        await self._database.close()

    async def _rows(self, statement: str, *values: object) -> list[Any]:
        return await self._database.transact(lambda sqlite: sqlite.execute(statement, values).fetchall())

    def _require_width(self, width: int | None) -> None:
        remedy = "Go back to the earlier model, or delete the file to index afresh."
        require_width(self._database.name, self._width, width, remedy)
