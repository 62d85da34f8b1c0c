"""The way in to the state: everything, or one site's share of it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from ingest.core.errors import SiteBusyError
from ingest.state import tables
from ingest.state.cache import StepCache
from ingest.state.database import Database
from ingest.state.holds import Holds
from ingest.state.indexed import IndexedPages
from ingest.state.ledger import Ledger
from ingest.state.listings import Listings
from ingest.state.locks import exclusive
from ingest.state.mirror_queue import MirrorQueue
from ingest.state.outcomes import Outcomes
from ingest.state.pages import Pages
from ingest.state.queue import PageQueue
from ingest.state.runs import Runs
from ingest.state.sites import Memos, SiteRow, Sites, next_number
from ingest.state.stats import Stats


class State:
    def __init__(self, database: Database, parent_cache: StepCache | None = None) -> None:
        self.database = database
        self.sites = Sites(database)
        self.runs = Runs(database)
        self.outcomes = Outcomes(database)
        self.ledger = Ledger(database)
        self.cache = StepCache(database, parent_cache)
        self.memos = Memos(database)

    def site(self, site_id: int) -> "SiteState":
        return SiteState(self, site_id)

    @contextmanager
    def lock(self, name: str, *, local: bool) -> Iterator[None]:
        """Held for as long as anything changes the site's index or mirror."""
        with exclusive(self.database.engine, f"site {local} {name}", wait=False) as had:
            if not had:
                raise SiteBusyError(f"Another run of {name} is under way. Try again when it has ended.")
            yield

    @contextmanager
    def scratch_copy(self, name: str, *, local: bool) -> Iterator["State"]:
        """A throw-away state that starts as this one's record of a site, and can read all its outputs."""
        site = self.sites.find(name, local=local)
        with tempfile.TemporaryDirectory() as folder, closing(Database.at(Path(folder, "state.db"))) as copy:
            with self.database.transaction() as source, copy.transaction() as target:
                for table in (tables.sites, tables.pages, tables.memos):
                    selection = sa.select(table).execution_options(yield_per=500)
                    if table is not tables.sites:
                        selection = selection.where(table.c.site_id == (site.id if site else -1))
                    for rows in source.execute(selection).partitions():
                        target.execute(
                            table.insert(), [dict(zip(table.c.keys(), r, strict=True)) for r in rows]
                        )
            yield State(copy, self.cache)

    def close(self) -> None:
        self.database.close()


class SiteState:
    def __init__(self, state: State, site_id: int) -> None:
        database = state.database
        self.id = site_id
        self._sites, self._database = state.sites, database
        self.pages = Pages(database, site_id)
        self.listings = Listings(database, site_id)
        self.queue = PageQueue(database, site_id, state.cache)
        self.indexed = IndexedPages(database, site_id)
        self.mirror = MirrorQueue(database, site_id)
        self.holds = Holds(database, site_id)
        self.stats = Stats(database, site_id)
        self.memos = Memos(database, site_id)

    def row(self) -> SiteRow:
        return self._sites.get(self.id)

    def next_number(self) -> int:
        return next_number(self._database, self.id)

    def update(self, **values: object) -> None:
        self._sites.update(self.id, **values)
