"""Queues the removal of the pages that are due to go, unless a brake objects. A job then deletes each."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial

from ingest.core.wording import several
from ingest.state.causes import Cause, Hold, Reason
from ingest.state.indexed import RemovalCandidate
from ingest.state.outcomes import Outcome
from ingest.state.page import Origin, Task
from ingest.sync.context import Run
from ingest.sync.site.safety import brake_total, fills_a_small_limit, too_many
from ingest.sync.site.scheduler import Scheduler

_HOLDS = (Hold.FORMER_HOST, Hold.EXCLUDED, Hold.UNCONFIRMED, Hold.MANY)
_ONLY_UNLISTED = (Reason.UNLISTED_BUT_SERVED, Reason.UNLISTED_AND_FAILING)
_ADVICE = "To go ahead, use `ingest accept`, or run with --accept."


class Removals:
    def __init__(self, run: Run, scheduler: Scheduler, only: Collection[str] | None) -> None:
        self._run, self._scheduler, self._only = run, scheduler, only
        leaving = [row for row in run.db.indexed.leaving() if only is None or row.url in only]
        self._due = [row for row in leaving if row.due or _cannot_be_confirmed(row)]
        self._waiting = [row for row in leaving if not (row.due or _cannot_be_confirmed(row))]
        self._held: dict[str, Hold] = {}

    async def carry_out(self, *, site_is_indexed: Callable[[], bool]) -> None:
        """`site_is_indexed` tells whether the listings were whole, and most of their pages are published."""
        run = self._run
        if self._due and not site_is_indexed():
            self._hold(
                Hold.FORMER_HOST,
                lambda row: not run.scope.owns(row.url),
                "on hosts that the site file no longer names, until a run with --accept "
                "has indexed the pages of the new hosts.",
            )
        if not run.request.accept:
            self._apply_brakes()
            self._flag_many_waiting()
        run.db.holds.place(self._held, instead_of=_HOLDS if self._only is None else ())
        await self._remove(self._due)

    async def carry_out_accepted(self) -> None:
        """A person has seen each of these pages, so no brake applies and none waits out its 12 hours."""
        await self._remove(self._due + self._waiting)

    async def _remove(self, rows: Sequence[RemovalCandidate]) -> None:
        await self._scheduler.do(Task.REMOVE, [row.url for row in rows if self._is_current(row)], "removing")

    def _is_current(self, row: RemovalCandidate) -> bool:
        """What an earlier run found counts toward the brakes, but a page goes only if this run saw it too."""
        if not row.included or row.alias_of:
            return True
        # With the state lost, a listed page that the limit has left unread may redirect to this one.
        is_sure = self._run.listings_complete and not (
            row.origin == Origin.RECOVERED and self._scheduler.left
        )
        may_be_listed = row.reason_code in _ONLY_UNLISTED and not is_sure
        return row.checked_in == self._run.number and not may_be_listed

    def _apply_brakes(self) -> None:
        run = self._run
        self._hold(
            Hold.EXCLUDED,
            lambda row: not row.included,
            f"that the site file no longer includes. {_ADVICE}",
        )
        self._hold(
            Hold.UNCONFIRMED,
            _cannot_be_confirmed,
            "found in the index, and gone or in no listing. The data folder that could say since when, "
            f"or what was added with --url, was lost. {_ADVICE}",
        )
        if not self._due:
            return
        indexed = run.db.stats.indexed_by("category")
        total = sum(indexed.values())
        seen = sum(row.checked_in == run.number for row in self._due)
        is_many = too_many(len(self._due), brake_total(run, self._scheduler, total))
        if is_many or fills_a_small_limit(self._scheduler, seen):
            self._hold(Hold.MANY, lambda _: True, f"of the site's {total}. {_ADVICE}")
        for category, count in Counter(row.category for row in self._due).items():
            if too_many(count, size := indexed.get(category, 0)):
                what = f"of the {size} in the category {category}. {_ADVICE}"
                self._hold(Hold.MANY, partial(_is_in, category), what)

    def _flag_many_waiting(self) -> None:
        """So many will trip the brake in 12 hours, and the site is probably broken now."""
        run, count = self._run, len(self._waiting)
        if count and too_many(count, total := run.db.stats.indexed()):
            self._held |= {row.url: Hold.MANY for row in self._waiting}
            first = self._waiting[0]
            run.flag(
                "",
                "remove",
                f"{count} of the site's {total} pages wait for their removal. For one, {first.url}: "
                f"{first.reason}. Check the site. If they are meant to go, `ingest accept` removes them.",
            )

    def _hold(self, hold: Hold, applies: Callable[[RemovalCandidate], bool], what: str) -> None:
        """`what` follows the number of pages."""
        run = self._run
        if held := list(filter(applies, self._due)):
            self._due = [row for row in self._due if not applies(row)]
            self._held |= {row.url: hold for row in held}
            run.flag("", "remove", f"A brake holds the removal of {several(len(held), 'page')} {what}")
            run.state.outcomes.add(run.id, *(Outcome(row.url, "held", row.reason, "remove") for row in held))


async def remove_now(run: Run, scheduler: Scheduler, urls: Sequence[str], cause: Cause) -> None:
    """Whatever the site says of them. One that is still listed is new to the next reading of the listings."""
    run.db.listings.mark_absent(urls, cause)
    await scheduler.do(Task.REMOVE, urls, "removing")


def _cannot_be_confirmed(row: RemovalCandidate) -> bool:
    """The state has only the index's word for the page, and may be lost again within the 12 hours."""
    if row.reason_code in _ONLY_UNLISTED:
        return row.origin == Origin.RECOVERED
    return not row.due and row.version is None


def _is_in(category: str, row: RemovalCandidate) -> bool:
    return row.category == category
