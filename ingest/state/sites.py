"""One row for each site, and one more where `--local` keeps a second index of it."""

from dataclasses import dataclass, fields
from typing import Any

import sqlalchemy as sa

from ingest.state import tables
from ingest.state.database import Database, Where
from ingest.state.tables import memos, sites


@dataclass(frozen=True, slots=True)
class SiteRow:
    id: int
    name: str
    local: bool
    file: str | None
    hosts: list[str] | None
    store_target: str | None
    """The index that the pages' ids refer to. It is set once that index has been scanned."""
    store_is_local: bool | None
    mirror_target: str | None
    embedder: str | None
    width: int | None
    vector_space: str | None
    routing: str | None
    template: dict[str, str] | None
    baseline: dict[str, Any] | None
    drift: list[dict[str, Any]] | None
    settings_hash: str | None
    """Of the latest run."""
    listing_problems: list[str] | None
    """From the latest reading of the listings."""
    sync_stopped_because: str | None
    """This and `pages_left` are about the latest run of the whole site."""
    pages_left: int
    synced_at: float | None
    """When a run last read every listing and went to its end."""


def next_number(database: Database, site_id: int) -> int:
    """Puts a site's runs and holds in order, which the clock cannot be trusted to do."""
    counted = sites.update().where(sites.c.id == site_id).values(last_number=sites.c.last_number + 1)
    return int(database.value(counted.returning(sites.c.last_number)))


class Sites:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, name: str, *, local: bool) -> SiteRow | None:
        return next(iter(self._some(sites.c.name == name, sites.c.local == local)), None)

    def ensure(self, name: str, *, local: bool) -> SiteRow:
        if known := self.find(name, local=local):
            return known
        insert = self._database.upsert(sites).values(name=name, local=local)
        self._database.change(insert.on_conflict_do_nothing())
        return self.ensure(name, local=local)

    def get(self, site_id: int) -> SiteRow:
        return self._some(sites.c.id == site_id)[0]

    def every(self) -> list[SiteRow]:
        return self._some()

    def update(self, site_id: int, **values: Any) -> None:
        self._database.change(sites.update().where(sites.c.id == site_id).values(**values))

    def forget(self, site_id: int) -> None:
        with self._database.transaction() as connection:
            for table in (tables.pages, tables.memos, tables.runs, tables.spend):
                connection.execute(table.delete().where(table.c.site_id == site_id))
            connection.execute(sites.delete().where(sites.c.id == site_id))

    def _some(self, *where: Where) -> list[SiteRow]:
        statement = sa.select(*(sites.c[field.name] for field in fields(SiteRow))).where(*where)
        return [SiteRow(*row) for row in self._database.rows(statement.order_by(sites.c.name, sites.c.local))]


class Memos:
    """A `KeyValueStore` in the database. Site 0 holds the memos that belong to no site."""

    def __init__(self, database: Database, site_id: int = 0) -> None:
        self._database = database
        self._site_id = site_id

    def read(self, key: str) -> str | None:
        memo = sa.select(memos.c.text).where(memos.c.site_id == self._site_id, memos.c.key == key)
        text: str | None = self._database.value(memo)
        return text

    def write(self, key: str, text: str) -> None:
        text = text.replace("\0", "")  # PostgreSQL refuses it
        insert = self._database.upsert(memos).values(site_id=self._site_id, key=key, text=text)
        self._database.change(
            insert.on_conflict_do_update(index_elements=["site_id", "key"], set_={"text": text})
        )
