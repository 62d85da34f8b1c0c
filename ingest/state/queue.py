"""Taking pages from the queue and writing their progress. A claim fences off every earlier one."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from ingest.state.cache import StepCache
from ingest.state.database import Database, Where
from ingest.state.outcomes import Outcome, insert_outcomes
from ingest.state.page import Condition, JobColumns, Lane, Milestone, Page, Task
from ingest.state.pages import FAILING, PAGE_COLUMNS, SiteRows, column, page_from
from ingest.state.tables import outcomes, pages

SUSPECT_CRASHES = 2
"""A page that was under way in this many crashes runs alone, so that the next crash names the culprit."""

QUEUED = column.lane.is_not(None)
IN_ORDER = (column.lane, column.place, column.url)
_JOB_COLUMNS = [field.name for field in fields(JobColumns)]
_progress_of = attrgetter(*_JOB_COLUMNS)
_RESPONSE = (
    "checked_at",
    "checked_in",
    "fetch_settings_hash",
    "served_url",
    "etag",
    "last_modified",
    "media_type",
    "snapshot",
)
_ENDED = {"task": None, "lane": None, "claim": None, "crash_count": 0}


class SupersededError(Exception):
    """The page has been claimed again, so this job may write no more."""


class PageQueue(SiteRows):
    def __init__(self, database: Database, site_id: int, cache: StepCache) -> None:
        super().__init__(database, site_id)
        self._cache = cache
        held = (column.url == sa.bindparam("held_url"), column.claim == sa.bindparam("held_claim"))
        self._write = pages.update().where(self._mine, *held)

    def take(self, count: int, *, named_only: bool = False) -> list[Page]:
        lanes = column.lane == Lane.NAMED.value if named_only else QUEUED
        return self._claim_next(count, lanes, column.crash_count < SUSPECT_CRASHES)

    def take_suspect(self) -> list[Page]:
        return self._claim_next(1, QUEUED, column.crash_count >= SUSPECT_CRASHES)

    def size(self, run_id: str | None = None) -> int:
        return self._count(QUEUED, column.run_id == run_id if run_id else sa.true())

    def save(self, page: Page, documents: Mapping[str, bytes]) -> None:
        """The row commits together with the new documents that it refers to."""
        with self._database.transaction(lone=not documents) as connection:
            self._cache.put_within(connection, documents)
            self._fenced(connection, page, {})

    def finish(
        self, page: Page, documents: Mapping[str, bytes], results: Sequence[Outcome], *, mirror: bool = False
    ) -> None:
        """Like `save`, with the job's outcomes and the end of its task."""
        with self._database.transaction() as connection:
            self._cache.put_within(connection, documents)
            self._fenced(connection, page, _ENDED | ({"mirror_due_at": 0.0} if mirror else {}))
            insert_outcomes(connection, str(page.run_id), results)

    def release(self, page: Page) -> bool:
        """Give a page back, unblamed and with its saved progress. False if the claim was void."""
        held = (column.url == page.url, column.claim == page.claim)
        return bool(self._set(*held, claim=None, crash_count=page.crash_count - 1))

    def reset_failures(self, urls: Sequence[str], run_id: str) -> None:
        """Take back failures that turned out to be an outage."""
        self._set(column.url.in_(urls), FAILING, condition=Condition.WAITING, attempts=0, due_at=0.0)
        blamed = (outcomes.c.run_id == run_id, outcomes.c.url.in_(urls), outcomes.c.kind == "failed")
        self._database.change(outcomes.delete().where(*blamed))

    def set_ids_unverified(self, url: str, *, needed: bool) -> None:
        self._set(column.url == url, ids_unverified=needed)

    def hand_over(self, page: Page, target: str) -> None:
        """Queue the page that a redirect led to, with the response that is already here."""
        self._set(
            column.url == target,
            ~QUEUED,
            sa.tuple_(column.checked_in, column.checked_at) < (page.checked_in, page.checked_at),
            **{name: getattr(page, name) for name in _RESPONSE},
            milestone=Milestone.FETCHED,
            settings_hash=None,
            task=Task.REBUILD,
            lane=page.lane,
            run_id=page.run_id,
        )

    def _claim_next(self, count: int, *where: Where) -> list[Page]:
        waiting = self._select(column.url).where(column.claim.is_(None), *where).order_by(*IN_ORDER)
        return self._claim(column.url.in_(waiting.limit(count).correlate(None)))

    def _claim(self, *where: Where) -> list[Page]:
        claimed = {"claim": secrets.token_hex(8), "crash_count": column.crash_count + 1}
        statement = pages.update().where(self._mine, *where).values(**claimed)
        rows = self._database.rows(statement.returning(*IN_ORDER[:2], *PAGE_COLUMNS))
        return [page_from(row[2:]) for row in sorted(rows, key=lambda row: (row[0], row[1], row.url))]

    def _fenced(self, connection: sa.Connection, page: Page, more: dict[str, Any]) -> None:
        values = dict(
            zip(_JOB_COLUMNS, _progress_of(page), strict=True), held_url=page.url, held_claim=page.claim
        )
        if not connection.execute(self._write, values | more).rowcount:
            raise SupersededError(page.url)


NEW_CLAIM = sa.bindparam("new_claim", type_=sa.Text)


class SharedPageQueue(SiteRows):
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
        """Void these claims, or all. Each still counts as a crash."""
        held = column.claim.is_not(None) if claims is None else column.claim.in_(claims)
        return self._set(QUEUED, held, claim=None)

    def analyze(self) -> None:
        """Until PostgreSQL has seen a new queue, it may sort all of it for every claim."""
        self._database.change(sa.text(f"ANALYZE (SKIP_LOCKED) {pages.name}"))

    def _unclaimed(self, suspect: bool) -> sa.Select[Any]:
        crash_count = (
            column.crash_count >= SUSPECT_CRASHES if suspect else column.crash_count < SUSPECT_CRASHES
        )
        return self._select(column.url).where(QUEUED, column.claim.is_(None), crash_count).order_by(*IN_ORDER)

    def _claim_first(self, suspect: bool, provided: Where) -> sa.Executable:
        first = self._unclaimed(suspect).limit(1).with_for_update(skip_locked=True).correlate(None)
        claiming = pages.update().where(self._mine, column.url == first.scalar_subquery(), provided)
        return claiming.values(claim=NEW_CLAIM, crash_count=column.crash_count + 1).returning(*PAGE_COLUMNS)
