"""Which pages have work due. The queue is derived anew in each run, so a crash cannot lose any of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from ingest.state.database import Database, Where
from ingest.state.page import Condition, Lane, Origin, Task
from ingest.state.pages import FAILING, INDEXED, IS_NOTE, SiteRows, column, in_slices
from ingest.state.tables import pages

_IDLE = column.lane.is_(None)
_FETCHING = column.task.in_([Task.REFRESH, Task.READ])
_FIRST_IN_LANE = -1.0
_LONGEST_UNCHECKED = (column.checked_at != 0, column.checked_in, column.checked_at)
_CLOCK_SKEW = 300.0
"""By how many seconds a worker's clock may be ahead."""


@dataclass(frozen=True, slots=True)
class Criteria:
    now: float
    recheck_after: float
    settings_hash: str
    fetch_settings_hash: str
    everything: bool
    """Ask the server about every page."""


class Planner(SiteRows):
    def __init__(self, database: Database, site_id: int, run_id: str, run_number: int) -> None:
        super().__init__(database, site_id)
        self._run_id = run_id
        self._not_asked_yet = (column.checked_in != run_number) | (column.checked_at == 0)

    def clear(self) -> None:
        """Void the tasks and claims of earlier runs."""
        self._set(~_IDLE, task=None, lane=None, claim=None)

    def discard_future_times(self, now: float, longest_wait: float) -> bool:
        """A time that a faster clock wrote says nothing about age, so its page is due now. True if any."""
        horizon = now + _CLOCK_SKEW
        too_late = (column.due_at > horizon + longest_wait) | (column.checked_at > horizon)
        self._set(column.due_at.is_not(None), too_late, due_at=now)
        self._set(column.mirror_due_at > horizon + longest_wait, mirror_due_at=0.0)
        self._set(column.leaving_since > horizon, leaving_since=now)
        return self._set(column.checked_at > horizon, checked_at=now, recheck_share=0) > 0

    def restart_grace(self) -> None:
        """The 12 hours of the pages that wait for their removal begin with the next run."""
        self._set(column.leaving_since.is_not(None), ~column.removal_confirmed, leaving_since=None)

    def recheck_next_time(self, urls: Sequence[str]) -> None:
        self._set_among(urls, recheck_share=0)

    def set_aside_unlisted(self) -> list[str]:
        """Takes them out of the queue, for the caller to queue again."""
        queued = (column.absent, column.task == Task.REFRESH)
        urls = [url for (url,) in self._scan([column.url], *queued)]
        if urls:
            self._set(*queued, task=None, lane=None)
        return urls

    def unreconciled(self) -> None:
        """Dead letters too: a write that was left half done may be a hole in the index."""
        in_doubt = column.pending_ids.is_not(None) | column.ids_unverified
        self._queue(Task.RECONCILE, Lane.CHANGED, in_doubt, column.included | column.version.is_(None))

    def late_writes(self) -> int:
        """Queue the pages to which a job wrote after it had lost its claim."""
        return self._queue(Task.RECONCILE, Lane.CHANGED, column.ids_unverified, ~FAILING)

    def fetches(self, task: Task, criteria: Criteria, *, depth: int | None = None) -> None:
        """Queue the pages to ask the server about. With `depth`, only those that this run found there."""
        seen = column.seen_run == self._run_id
        scope = [column.included, self._not_asked_yet]
        if depth is not None:
            scope += [seen, column.depth == depth]
        changed = sa.or_(
            column.checked_at == 0,
            column.lastmod.is_distinct_from(column.checked_lastmod),
            column.fetch_settings_hash != criteria.fetch_settings_hash,
            sa.and_(column.absent, INDEXED),
            sa.and_(column.forced_at.is_not(None), column.condition == Condition.OK),
        )
        worth_asking = sa.or_(
            sa.and_(seen, column.lastmod.is_(None), ~FAILING),
            column.checked_at + column.recheck_share * criteria.recheck_after <= criteria.now,
            column.due_at <= criteria.now,
            column.condition.in_([Condition.LEAVING, Condition.HELD]),
            column.temporary_target.is_not(None),
            (FAILING | (column.condition == Condition.SKIPPED))
            & column.settings_hash.is_distinct_from(criteria.settings_hash),
        )
        if depth is not None:
            worth_asking |= sa.and_(column.links.is_(None), column.condition == Condition.OK)
        lane = sa.case((changed, Lane.CHANGED.value), else_=Lane.RECHECK.value)
        self._queue(task, lane, *scope, sa.true() if criteria.everything else changed | worth_asking)

    def sample(self, category: str, count: int) -> None:
        """Queue a recheck of sound pages. The docId is a hash, which spreads them over the category."""
        sound = (INDEXED, column.included, column.condition == Condition.OK, self._not_asked_yet)
        chosen = self._select(column.url).where(column.category == category, *sound).order_by(column.doc_id)
        self._queue(Task.REFRESH, Lane.RECHECK, column.url.in_(chosen.limit(count).correlate(None)))

    def force_fetches(self, now: float) -> None:
        """Kept with each page, so that later runs finish what a stopped `--force` began."""
        self._set(_FETCHING, column.run_id == self._run_id, forced_at=now)

    def limit_fetches(self, allowance: int, *, crawling: bool = False) -> int:
        """Keep the longest unchecked, never checked first. Returns how many are left for later.

        In a crawl, the pages known from deeper down compete too, or the hubs would take every night's share.
        """
        mine = rivals = _FETCHING & (column.run_id == self._run_id)
        if crawling:
            rivals |= sa.and_(
                column.origin == Origin.LINK, column.included, ~column.absent, ~FAILING, self._not_asked_yet
            )
        ranked = self._select(column.url).where(rivals).order_by(*_LONGEST_UNCHECKED, column.lane, column.url)
        beyond = column.url.in_(ranked.offset(allowance).correlate(None))
        return self._set(mine, beyond, task=None, lane=None)

    def fetched(self) -> int:
        return self._count(~self._not_asked_yet)

    def rebuilds(self, settings_hash: str) -> int:
        """Queue the pages whose stored response has not been taken to its end under these settings."""
        unfinished = sa.or_(
            column.settings_hash.is_distinct_from(settings_hash),
            column.provisional,
            column.condition.in_([Condition.HELD, Condition.POSTPONED]),
        )
        sound = column.condition.in_([Condition.OK, Condition.HELD, Condition.POSTPONED, Condition.ALIAS])
        stored = (column.included, column.snapshot.is_not(None), sound, unfinished)
        # Pages already begun go first, so that a budget finishes pages rather than starting more.
        return self._queue(Task.REBUILD, Lane.CHANGED, *stored, place=_FIRST_IN_LANE)

    def retries(self, *, due_by: float | None = None) -> None:
        """Queue the failed pages that are due, or with no time given all that wait for anything."""
        troubled = FAILING | (column.condition == Condition.HELD) | column.review.is_not(None)
        due = troubled if due_by is None else column.due_at <= due_by
        self._queue(Task.REFRESH, Lane.RECHECK, column.included, due)

    def named(self, urls: Sequence[str], run_id: str) -> None:
        """Put pages at the head of the queue, on behalf of any run. Those under way are left alone."""
        for among in in_slices(urls):
            self._set(among, column.absent, ~IS_NOTE, absent=False, origin=Origin.NAMED)
            self._set(
                among,
                column.claim.is_(None),
                task=Task.REFRESH,
                lane=Lane.NAMED.value,
                place=0,
                run_id=run_id,
            )

    def these(self, task: Task, urls: Sequence[str]) -> None:
        for among in in_slices(urls):
            self._queue(task, Lane.CHANGED, among)

    def identity_changes(self) -> int:
        """Queue the pages whose status as a copy depends on what this run found out about another."""
        other = pages.alias()
        same_text = (other.c.site_id == self._site_id, other.c.text_hash == column.text_hash)
        has_original = sa.exists().where(
            *same_text, other.c.url == column.canonical, other.c.alias_of.is_(None)
        )
        newly_a_copy = sa.and_(column.condition == Condition.OK, column.canonical.is_not(None), has_original)
        count = self._queue(
            Task.REBUILD, Lane.CHANGED, newly_a_copy | (column.condition == Condition.POSTPONED)
        )

        stands = (
            other.c.url == column.alias_of,
            other.c.included,
            other.c.condition.not_in([Condition.LEAVING, Condition.SKIPPED]),
            other.c.alias_of.is_(None) | (other.c.served_url == column.served_url),
        )
        orphaned = (column.condition == Condition.ALIAS, ~sa.exists().where(*same_text, *stands))
        return count + self._queue(Task.REFRESH, Lane.CHANGED, column.included, ~column.absent, *orphaned)

    def _queue(
        self,
        task: Task,
        lane: Lane | sa.Case[int],
        *where: Where,
        place: float | sa.Column[float] | None = None,
    ) -> int:
        return self._set(
            _IDLE,
            *where,
            task=task,
            lane=lane.value if isinstance(lane, Lane) else lane,
            place=column.checked_at if place is None else place,
            run_id=self._run_id,
        )
