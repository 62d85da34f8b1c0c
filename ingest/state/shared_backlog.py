"""Claims on a backlog from which several processes take at once. PostgreSQL only."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from ingest.state.backlog import IN_ORDER, QUEUED, SUSPECT_STRIKES
from ingest.state.database import Database, Where
from ingest.state.page import Page
from ingest.state.pages import PAGE_COLUMNS, SiteRows, column, page_from
from ingest.state.tables import pages

NEW_CLAIM = sa.bindparam("new_claim", type_=sa.Text)


class SharedBacklog(SiteRows):
    def __init__(self, database: Database, site_id: int, *, provided: Where) -> None:
        """A claim is granted only where `provided` holds, which may refer to `NEW_CLAIM`."""
        super().__init__(database, site_id)
        self._take = {suspect: self._claim_first(suspect, provided) for suspect in (False, True)}

    def take(self, claim: str, *, suspect: bool = False) -> Page | None:
        rows = self._database.rows(self._take[suspect], {NEW_CLAIM.key: claim})
        return page_from(rows[0]) if rows else None

    def waiting(self, most: int, *, suspect: bool = False) -> int:
        """How many pages have no claim. It counts no further than `most`."""
        some = self._unclaimed(suspect).limit(most).subquery()
        return int(self._database.value(sa.select(sa.func.count()).select_from(some)))

    def revoke(self, claims: Sequence[str] | None = None) -> int:
        """Void these claims, or all. Their strikes stand."""
        held = column.claim.is_not(None) if claims is None else column.claim.in_(claims)
        return self._set(QUEUED, held, claim=None)

    def analyze(self) -> None:
        """Until PostgreSQL has seen a new backlog, it may sort all of it for every claim."""
        self._database.change(sa.text(f"ANALYZE (SKIP_LOCKED) {pages.name}"))

    def _unclaimed(self, suspect: bool) -> sa.Select[Any]:
        strikes = column.strikes >= SUSPECT_STRIKES if suspect else column.strikes < SUSPECT_STRIKES
        return self._select(column.url).where(QUEUED, column.claim.is_(None), strikes).order_by(*IN_ORDER)

    def _claim_first(self, suspect: bool, provided: Where) -> sa.Executable:
        first = self._unclaimed(suspect).limit(1).with_for_update(skip_locked=True).correlate(None)
        claiming = pages.update().where(self._mine, column.url == first.scalar_subquery(), provided)
        return claiming.values(claim=NEW_CLAIM, strikes=column.strikes + 1).returning(*PAGE_COLUMNS)
