"""Damage that no listing announced.

Rechecks are spread over a week, so each night would see too little of a site-wide `noindex` or redesign to
trip a brake. A surprise therefore has a sample looked at, and one in that sample the whole site.
"""

from ingest.state.page import Task
from ingest.sync.coordinator.agenda import Agenda
from ingest.sync.run import Run

_SAMPLE = 20
"""For each category. It misses damage to a fifth of the pages once in a hundred times."""


async def look_into_surprises(run: Run, agenda: Agenda) -> None:
    if not (found := run.state.outcomes.urls(run.id, "surprise")):
        return
    for category in {page.category for page in run.site.pages.among(found[:500])}:
        agenda.planner.sample(category, _SAMPLE)
    agenda.apply_limit()
    await agenda.drain("checking a sample")
    if len(run.state.outcomes.urls(run.id, "surprise")) > len(found):
        agenda.plan_fetches(Task.REFRESH, everything=True)
        await agenda.drain("checking every page")


def out_of(run: Run, agenda: Agenda, pages: int) -> int:
    """What a brake measures against: if a limit has hidden the damage's extent, the pages seen."""
    hidden = agenda.left and run.state.outcomes.urls(run.id, "surprise")
    return min(pages, agenda.planner.fetched()) if hidden else pages
