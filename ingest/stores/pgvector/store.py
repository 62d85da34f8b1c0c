"""A table in PostgreSQL with pgvector: atomic writes, and dense and hybrid search."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from ingest.config.schema import StoreConfig
from ingest.core.errors import BlockedError
from ingest.core.records import Hit, Metadata, Query, Record, SearchMode
from ingest.stores.pgvector import table as layout
from ingest.stores.pgvector.database import PgvectorDatabase
from ingest.stores.pgvector.search import Search

_PAGE_OF_IDS = 1000
_LAST_CHARACTER = "\U0010ffff"


class PgvectorStore:
    atomic = True
    modes: Sequence[SearchMode] = ("hybrid", "dense")

    def __init__(self, config: StoreConfig, database_url: str | None) -> None:
        self._name = layout.quoted(config.index)
        self._database = PgvectorDatabase(config.base_url or database_url)
        self._table: layout.Table | None = None

    async def open(self, width: int | None) -> bool:
        async with self._database.transaction() as connection:
            self._table = await layout.find(connection, self._name)
        if self._table and width is not None:
            await self._table_for(width)
        return self._table is not None

    async def create(self, width: int) -> None:
        async with self._database.transaction() as connection:
            await layout.create(connection, layout.Table(self._name, width))
        await self.open(width)

    async def write(self, *, delete: Sequence[str] = (), upsert: Sequence[Record] = ()) -> None:
        for width in {len(record.vector) // 4 for record in upsert}:
            await self._table_for(width)
        # In the order of their ids, so that two writers do not lock the same rows crosswise.
        rows = [layout.row(record) for record in sorted(upsert, key=lambda record: record.id)]
        insert = f"""
            INSERT INTO {self._name} (id, text, metadata, embedding, terms)
            VALUES (%s, %s, %s, %s, string_to_array(%s, ' '))
            ON CONFLICT (id) DO UPDATE SET (text, metadata, embedding, terms)
                = (excluded.text, excluded.metadata, excluded.embedding, excluded.terms)"""
        async with self._database.transaction() as connection, connection.cursor() as cursor:
            if delete:
                await cursor.execute(f"DELETE FROM {self._name} WHERE id = ANY(%s)", [list(delete)])
            if rows:
                await cursor.executemany(insert, rows)

    async def ids(self, prefix: str = "") -> AsyncIterator[Sequence[str]]:
        statement = f"SELECT id FROM {self._name} WHERE id >= %s AND id < %s ORDER BY id LIMIT {_PAGE_OF_IDS}"
        start = prefix
        while page := [key for (key,) in await self._rows(statement, start, prefix + _LAST_CHARACTER)]:
            yield page
            start = page[-1] + "\x01"

    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]:
        statement = f"SELECT id, {layout.WHOLE_METADATA} FROM {self._name} WHERE id = ANY(%s)"
        return dict(await self._rows(statement, list(ids)))

    async def other_model(self, model: str) -> str | None:
        # The two ends of the index, where `<>` would read every record.
        (ends,) = await self._rows(f"SELECT min({layout.MODEL}), max({layout.MODEL}) FROM {self._name}")
        return next((named for named in ends if named not in (None, model)), None)

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        statement = f"""
            SELECT id FROM {self._name} WHERE {layout.UNOWNED}
            AND (metadata ->> 'doc_id' = ANY(%s) OR metadata ->> 'product_url' = ANY(%s)) ORDER BY id"""
        return [key for (key,) in await self._rows(statement, list(doc_ids), list(urls))]

    async def search(self, query: Query) -> list[Hit]:
        table = await self._table_for(len(query.vector) // 4)
        async with self._database.transaction() as connection:
            return await Search(connection, table, query).hits()

    async def close(self) -> None:
        await self._database.close()

    async def _rows(self, statement: str, *values: object) -> list[Any]:
        async with self._database.transaction() as connection:
            return await (await connection.execute(statement, values)).fetchall()

    async def _table_for(self, width: int) -> layout.Table:
        if self._table is None:
            await self.open(None)
        if self._table is None:
            raise BlockedError(f"PostgreSQL has no table {self._name}. `ingest run` creates it.")
        if width != self._table.width:
            raise BlockedError(
                f"The table {self._name} holds vectors {self._table.width} wide, but the embedding "
                f"model's are {width}. Change `embed.dimensions`, or put a new name in `store.index`."
            )
        return self._table
