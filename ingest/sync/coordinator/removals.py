"""Removing the pages that are due to go, unless a brake objects."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from ingest.state.outcomes import Outcome
from ingest.state.page import Task
from ingest.sync.brakes import too_many
from ingest.sync.coordinator.agenda import Agenda
from ingest.sync.run import Run


async def remove_leavers(run: Run, agenda: Agenda, only: Collection[str] | None) -> None:
    leaving = [row for row in run.site.holdings.leaving() if only is None or row.url in only]
    if not run.request.accept:
        leaving = _past_the_brakes(run, leaving)
    await agenda.do(Task.REMOVE, [row.url for row in leaving], "removing")


def _past_the_brakes(run: Run, leaving: Sequence[Any]) -> list[Any]:
    if not leaving:
        return []
    excluded = [row for row in leaving if not row.included]
    _hold(run, excluded, f"{len(excluded)} indexed pages are no longer included by the site file")

    gone = [row for row in leaving if row.included]
    indexed = run.site.figures.indexed_by("category")
    if too_many(len(gone), sum(indexed.values())):
        _hold(run, gone, f"{len(gone)} of the site's {sum(indexed.values())} pages would be removed")
        return []
    for category, count in Counter(row.category for row in gone).items():
        if too_many(count, indexed.get(category, 0)):
            what = (
                f"{count} of the {indexed.get(category, 0)} pages in the category {category} would be removed"
            )
            _hold(run, [row for row in gone if row.category == category], what)
            gone = [row for row in gone if row.category != category]
    return gone


def _hold(run: Run, rows: Sequence[Any], what: str) -> None:
    if not rows:
        return
    run.flag("", "remove", f"{what}. They stay for now. If that is meant, run with --accept.")
    reasons = (row.reason if row.included else "The site file no longer includes it" for row in rows)
    held = (Outcome(row.url, "held", why, "remove") for row, why in zip(rows, reasons, strict=True))
    run.state.outcomes.add(run.id, *held)
