"""Whether a site is in sync, judged from its state. Every front end shows this one verdict."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ingest.core.wording import several
from ingest.state.sites import SiteRow
from ingest.state.state import SiteState
from ingest.sync.leftovers import unfinished_take_over
from ingest.sync.report import Problem, Verdict
from ingest.sync.site.drift import stored_drift


class Health(NamedTuple):
    verdict: Verdict
    concerns: list[str]
    """What keeps the site from being in sync, the worst first."""


def assess(site: SiteState, latest_report: Mapping[str, Any] | None) -> Health:
    """The latest run can make the verdict worse, but never better: it may have been about one page."""
    row, problems = site.row(), list(_problems(site))
    stop = (latest_report and latest_report["stopped_because"]) or row.sync_stopped_because
    if not problems and latest_report and latest_report["status"] == "attention":
        problems = [str(Problem(**problem)) for problem in latest_report["problems"][:1]]
    unfinished = list(_unfinished_work(site, row))
    if stop:
        return Health("stopped", [stop, *problems, *unfinished])
    if problems:
        return Health("attention", problems + unfinished)
    if row.synced_at is None and not site.stats.indexed():
        return Health("never_run", unfinished)
    return Health("partial" if unfinished else "in_sync", unfinished)


def diversion(site: SiteState) -> str | None:
    """If temporary redirects keep most of the listed pages out, as a waiting room does."""
    diverted = site.stats.diverted()
    if not diverted or 2 * (count := sum(diverted.values())) <= site.stats.listed():
        return None
    return (
        f"Temporary redirects keep {several(count, 'listed page')} out of the index. One leads to "
        f"{max(diverted, key=diverted.__getitem__)}. Every run tries them again; if it lasts, check the site."
    )


def _problems(site: SiteState) -> Iterator[str]:
    row = site.row()
    yield from row.listing_problems or ()
    for hold, count in site.holds.counts().items():
        yield f"{several(count, 'page')} held. {hold.wording}"
    if failing := site.stats.failing():
        yield f"{several(failing, 'page')} failed. `ingest failed` says why."
    yield from filter(None, [diversion(site)])
    if records := unfinished_take_over(site):
        yield f"Another tool left {several(records, 'record')} of this site in the index. See `ingest prune`."
    yield from (f"{drift}." for drift in stored_drift(row))


def _unfinished_work(site: SiteState, row: SiteRow) -> Iterator[str]:
    if row.synced_at is None:
        yield "No run has read the whole site yet."
    for count, what in (
        (max(site.stats.outdated(row.settings_hash), row.pages_left), "to be checked or updated"),
        (site.stats.leaving(), "to be removed"),
        (site.stats.provisional(), "to be restructured"),
        (site.mirror.size(), "to be mirrored"),
    ):
        if count:
            yield f"{several(count, 'page')} {what} by a later run."
