"""Queues the removal of the pages that are due to go, unless a brake objects. A job then deletes each."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import partial

from ingest.state.causes import Reason
from ingest.state.indexed import RemovalCandidate
from ingest.state.outcomes import Outcome
from ingest.state.page import Origin, Task
from ingest.sync.context import Run
from ingest.sync.site.safety import brake_total, too_many
from ingest.sync.site.scheduler import Scheduler

_ADVICE = "They stay for now. If that is meant, run with --accept."


class Removals:
    def __init__(self, run: Run, scheduler: Scheduler, only: Collection[str] | None) -> None:
        self._run, self._scheduler = run, scheduler
        self._leaving = [row for row in run.db.indexed.leaving() if only is None or row.url in only]

    async def carry_out(self, *, site_is_indexed: Callable[[], bool]) -> None:
        """`site_is_indexed` tells whether the listings were whole, and most of their pages are published."""
        run = self._run
        if not self._leaving:
            return
        if not site_is_indexed():
            self._hold(
                lambda row: not run.scope.hosts.owns(row.url),
                "pages are on hosts that the site file no longer names. They stay until a run with --accept "
                "has indexed the pages of the new hosts.",
            )
        if not run.request.accept:
            self._apply_brakes()
        # What an earlier run found counts toward the brakes, but a page goes only if this run saw it too.
        confirmed = (
            row
            for row in self._leaving
            if not (row.removal_confirmed and row.included) or row.checked_at >= run.started_at
        )
        await self._scheduler.do(Task.REMOVE, [row.url for row in confirmed], "removing")

    def _apply_brakes(self) -> None:
        run = self._run
        self._hold(
            lambda row: not row.included, f"indexed pages are no longer included by the site file. {_ADVICE}"
        )
        self._hold(
            lambda row: row.origin == Origin.RECOVERED and row.reason_code is Reason.UNLISTED_BUT_SERVED,
            f"pages found in the index are in no listing, and may have been added with --url. {_ADVICE}",
        )
        indexed = run.db.stats.indexed_by("category")
        total = sum(indexed.values())
        if too_many(len(self._leaving), brake_total(run, self._scheduler, total)):
            self._hold(lambda _: True, f"of the site's {total} pages would be removed. {_ADVICE}")
        for category, count in Counter(row.category for row in self._leaving).items():
            if too_many(count, size := indexed.get(category, 0)):
                what = f"of the {size} pages in the category {category} would be removed. {_ADVICE}"
                self._hold(partial(_is_in, category), what)

    def _hold(self, applies: Callable[[RemovalCandidate], bool], what: str) -> None:
        """`what` follows the number of pages."""
        run = self._run
        if held := list(filter(applies, self._leaving)):
            self._leaving = [row for row in self._leaving if not applies(row)]
            run.flag("", "remove", f"{len(held)} {what}")
            run.state.outcomes.add(
                run.id,
                *(
                    Outcome(
                        row.url, "held", row.reason if row.included else Reason.EXCLUDED.wording, "remove"
                    )
                    for row in held
                ),
            )


def _is_in(category: str, row: RemovalCandidate) -> bool:
    return row.category == category
