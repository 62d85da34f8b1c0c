"""A table in PostgreSQL with pgvector: atomic writes, and dense and hybrid search."""

from collections.abc import Sequence
from typing import Any

from ingest.config.schema import StoreConfig
from ingest.core.records import Hit, Metadata, Query, Record, Vector, pack_vector
from ingest.stores.base import require_width
from ingest.stores.pgvector import schema
from ingest.stores.pgvector.connection import PostgresConnection, fetch_all
from ingest.stores.pgvector.search import Search
from ingest.stores.sql import SqlStore


class PgvectorStore(SqlStore):
    def __init__(self, config: StoreConfig, database_url: str | None) -> None:
        self._table = schema.quoted(config.index)
        self._ids_between = f"SELECT id FROM {self._table} WHERE id >= %s AND id < %s"
        self._unowned_addresses = (
            f"SELECT DISTINCT {schema.ADDRESS} FROM {self._table} WHERE {schema.UNOWNED}"
        )
        self._database = PostgresConnection(config.base_url or database_url)
        self._width: int | None = None

    async def open(self, width: int | None) -> bool:
        async with self._database.transaction() as connection:
            self._width = await schema.find_width(connection, self._table)
        if self._width is not None:
            await self._require_width(width)
        return self._width is not None

    async def create(self, width: int) -> None:
        async with self._database.transaction() as connection:
            await schema.create(connection, self._table, width)
        await self.open(width)

    async def write(self, *, delete: Sequence[str] = (), upsert: Sequence[Record] = ()) -> None:
        for width in {len(record.vector) // 4 for record in upsert}:
            await self._require_width(width)
        # In the order of their ids, so that two writers do not lock the same rows crosswise.
        rows = [schema.row(record) for record in sorted(upsert, key=lambda record: record.id)]
        insert = f"""
            INSERT INTO {self._table} (id, text, metadata, embedding, terms)
            VALUES (%s, %s, %s, %s, string_to_array(%s, ' '))
            ON CONFLICT (id) DO UPDATE SET (text, metadata, embedding, terms)
                = (excluded.text, excluded.metadata, excluded.embedding, excluded.terms)"""
        async with self._database.transaction() as connection, connection.cursor() as cursor:
            if delete:
                await cursor.execute(f"DELETE FROM {self._table} WHERE id = ANY(%s)", [list(delete)])
            if rows:
                await cursor.executemany(insert, rows)

    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]:
        statement = f"SELECT id, {schema.WHOLE_METADATA} FROM {self._table} WHERE id = ANY(%s)"
        return dict(await self._rows(statement, list(ids)))

    async def vectors(self, ids: Sequence[str]) -> dict[str, Vector]:
        rows = await self._rows(f"SELECT id, embedding::real[] FROM {self._table} WHERE id = ANY(%s)", [*ids])
        return {id_: pack_vector(values) for id_, values in rows}

    async def other_model(self, model: str) -> str | None:
        # The two ends of the index, where `<>` would read every record.
        (ends,) = await self._rows(f"SELECT min({schema.MODEL}), max({schema.MODEL}) FROM {self._table}")
        return next((named for named in ends if named not in (None, model)), None)

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        statement = f"""
            SELECT id FROM {self._table} WHERE {schema.UNOWNED}
            AND (metadata ->> 'doc_id' = ANY(%s) OR {schema.ADDRESS} = ANY(%s)) ORDER BY id"""
        return [key for (key,) in await self._rows(statement, list(doc_ids), list(urls))]

    async def search(self, query: Query) -> list[Hit]:
        await self._require_width(len(query.vector) // 4)
        async with self._database.transaction() as connection:
            return await Search(connection, self._table, query).hits()

    async def close(self) -> None:
        await self._database.close()

    async def _rows(self, statement: str, *values: object) -> list[Any]:
        async with self._database.transaction() as connection:
            return await fetch_all(connection, statement, values)

    async def _require_width(self, width: int | None) -> None:
        if self._width is None:
            await self.open(None)
        require_width(f"The table {self._table}", self._width, width)
