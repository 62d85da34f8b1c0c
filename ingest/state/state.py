"""The way in to the state: everything, or one site's share of it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from ingest.core.errors import SiteBusyError
from ingest.state import tables
from ingest.state.backlog import Backlog
from ingest.state.database import Database
from ingest.state.figures import Figures
from ingest.state.holdings import Holdings
from ingest.state.ledger import Ledger
from ingest.state.listings import Listings
from ingest.state.locks import exclusive
from ingest.state.mirror_backlog import MirrorBacklog
from ingest.state.outcomes import Outcomes
from ingest.state.outputs import Outputs
from ingest.state.pages import Pages
from ingest.state.runs import Runs
from ingest.state.sites import Notes, SiteRow, Sites


class State:
    def __init__(self, database: Database, outputs_beneath: Outputs | None = None) -> None:
        self.database = database
        self.sites = Sites(database)
        self.runs = Runs(database)
        self.outcomes = Outcomes(database)
        self.ledger = Ledger(database)
        self.outputs = Outputs(database, outputs_beneath)
        self.notes = Notes(database)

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
                selections = [sa.select(tables.sites)]
                if site:
                    selections += [
                        sa.select(t).where(t.c.site_id == site.id) for t in (tables.pages, tables.notes)
                    ]
                for table, selection in zip(
                    (tables.sites, tables.pages, tables.notes), selections, strict=False
                ):
                    for rows in (
                        source.execute(selection.execution_options(yield_per=500)).mappings().partitions()
                    ):
                        target.execute(table.insert(), [dict(row) for row in rows])
            yield State(copy, self.outputs)

    def close(self) -> None:
        self.database.close()


class SiteState:
    def __init__(self, state: State, site_id: int) -> None:
        database = state.database
        self.id = site_id
        self._sites = state.sites
        self.pages = Pages(database, site_id)
        self.listings = Listings(database, site_id)
        self.backlog = Backlog(database, site_id)
        self.holdings = Holdings(database, site_id)
        self.mirror = MirrorBacklog(database, site_id)
        self.figures = Figures(database, site_id)
        self.notes = Notes(database, site_id)

    def row(self) -> SiteRow:
        return self._sites.get(self.id)

    def update(self, **values: object) -> None:
        self._sites.update(self.id, **values)
