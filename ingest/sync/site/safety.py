"""Damage that no listing announced.

Rechecks are spread over a week, so each night would see too little of a site-wide `noindex` or redesign to
trip a brake. A surprise therefore has a sample looked at, and one in that sample the whole site.
"""

from collections.abc import Collection

from ingest.state.page import Task
from ingest.sync.context import Run
from ingest.sync.site.scheduler import Scheduler

_SAMPLE = 20
"""For each category. It misses damage to a fifth of the pages once in a hundred times."""


async def spot_check(run: Run, scheduler: Scheduler) -> None:
    if not (found := run.state.outcomes.urls(run.id, "surprise")):
        return
    for category in {page.category for page in run.db.pages.among(found[:500])}:
        scheduler.planner.sample(category, _SAMPLE)
    scheduler.apply_limit()
    await scheduler.drain("checking a sample")
    if len(run.state.outcomes.urls(run.id, "surprise")) > len(found):
        scheduler.plan_fetches(Task.REFRESH, everything=True)
        await scheduler.drain("checking every page")


def out_of(run: Run, scheduler: Scheduler, pages: int) -> int:
    """What a brake measures against: if a limit has hidden the damage's extent, the pages seen."""
    hidden = scheduler.left and run.state.outcomes.urls(run.id, "surprise")
    return min(pages, scheduler.planner.fetched()) if hidden else pages


_FEW_PAGES = 5
_SHARE = 0.2


def too_many(pages: int, out_of: int) -> bool:
    return pages > _FEW_PAGES and pages > _SHARE * out_of


async def judge_held_pages(run: Run, scheduler: Scheduler, only: Collection[str] | None) -> None:
    held = dict(run.db.pages.held())
    if not held:
        return
    changed = len(held) + run.state.outcomes.tally(run.id).get("updated", 0)
    if run.request.accept or not too_many(len(held), changed):
        await scheduler.do(Task.RELEASE, [url for url in held if only is None or url in only], "publishing")
        return
    example = next(iter(held))
    run.flag(
        "",
        "extract",
        f"{len(held)} of {changed} changed pages lost much of their text or their selector, so the site was "
        f"probably redesigned, and their old versions stay. For one, {example}: {held[example]}. Look at it "
        "with `ingest preview`. `ingest doctor` proposes a new selector; --accept publishes them.",
    )
