"""The brakes: what keeps damage to much of a site from reaching the index unasked."""

from collections.abc import Collection

from ingest.state.causes import Hold
from ingest.state.outcomes import UNANNOUNCED
from ingest.state.page import Task
from ingest.sync.context import Run
from ingest.sync.site.scheduler import Scheduler

_FEW_PAGES = 5
_SHARE = 0.2
_SAMPLE = 20
"""For each category. It misses damage to a fifth of the pages once in a hundred times."""


def too_many(pages: int, out_of: int) -> bool:
    """The threshold of every brake."""
    return pages > _FEW_PAGES and pages > _SHARE * out_of


async def spot_check(run: Run, scheduler: Scheduler) -> None:
    """If a page got worse and no listing announced it, recheck a sample. If more did, recheck all.

    Rechecks are spread over a week, so one night's would show too little of a redesign to trip a brake.
    """
    if not (found := run.state.outcomes.urls(run.id, UNANNOUNCED)):
        return
    for category in {page.category for page in run.db.pages.among(found[:500])}:
        scheduler.planner.sample(category, _SAMPLE)
    scheduler.apply_limit()
    await scheduler.drain("checking a sample")
    if len(run.state.outcomes.urls(run.id, UNANNOUNCED)) > len(found):
        scheduler.plan_fetches(Task.REFRESH, everything=True)
        await scheduler.drain("checking every page")


def brake_total(run: Run, scheduler: Scheduler, pages: int) -> int:
    """What a brake measures against: if a limit has hidden the damage's extent, the pages seen."""
    hidden = scheduler.left and run.state.outcomes.urls(run.id, UNANNOUNCED)
    return min(pages, scheduler.planner.fetched()) if hidden else pages


def fills_a_small_limit(scheduler: Scheduler, pages: int) -> bool:
    """A limit under the brakes' threshold would let damage through a few pages a night."""
    fetched = scheduler.planner.fetched() if scheduler.left and pages > 1 else None
    return fetched is not None and fetched <= _FEW_PAGES and 2 * pages > fetched


async def judge_held_pages(run: Run, scheduler: Scheduler, only: Collection[str] | None) -> None:
    """A few pages that look damaged were simply edited, but many at once mean a redesign."""
    held = dict(run.db.pages.held())
    if not held:
        return
    changed = len(held) + run.state.outcomes.tally(run.id).get("updated", 0)
    # A brake that has tripped holds until the last of its pages is mended or accepted.
    tripped = Hold.REDESIGN in run.db.holds.counts()
    if run.request.accept or not (
        tripped or too_many(len(held), changed) or fills_a_small_limit(scheduler, len(held))
    ):
        await scheduler.do(
            Task.PUBLISH_HELD, [url for url in held if only is None or url in only], "publishing"
        )
        return
    run.db.holds.place(dict.fromkeys(held, Hold.REDESIGN))
    example = next(iter(held))
    run.flag(
        "",
        "extract",
        f"{len(held)} of {changed} changed pages lost much of their text or their selector, so the site was "
        f"probably redesigned, and their old versions stay. For one, {example}: {held[example]}. Look at it "
        "with `ingest preview`. `ingest doctor` proposes a new selector, and `ingest accept` or "
        "--accept publishes them.",
    )
