"""Whether a site is in sync, judged from its state. Every front end shows this one verdict."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ingest.core.wording import several
from ingest.state.sites import SiteRow
from ingest.state.state import SiteState
from ingest.sync.leftovers import unfinished_take_over
from ingest.sync.missing import MissingPages
from ingest.sync.notes.manifest import Manifest
from ingest.sync.report import Problem, Verdict
from ingest.sync.site.drift import stored_drift


class Health(NamedTuple):
    verdict: Verdict
    concerns: list[str]
    """What keeps the site from being in sync, the worst first."""


def assess(site: SiteState, latest_report: Mapping[str, Any] | None) -> Health:
    """The latest run can make the verdict worse, but never better: it may have been about one page."""
    row, missing = site.row(), MissingPages.of(site)
    problems, unfinished = list(_problems(site, row)), list(_unfinished_work(site, row))
    if missing.concern:
        (problems if missing.needs_attention else unfinished).append(missing.concern)
    stop = (latest_report and latest_report["stopped_because"]) or row.sync_stopped_because
    if not problems and latest_report and latest_report["status"] == "attention":
        # What a removal leaves undone is in the state, and a mistyped address says nothing of the site.
        problems = [str(Problem(**p)) for p in latest_report["problems"] if p["step"] != "remove"][:1]
    if stop:
        return Health("stopped", [stop, *problems, *unfinished])
    if problems:
        return Health("attention", problems + unfinished)
    if row.synced_at is None and not site.stats.indexed():
        return Health("never_run", unfinished)
    return Health("partial" if unfinished else "in_sync", unfinished)


def _problems(site: SiteState, row: SiteRow) -> Iterator[str]:
    yield from row.listing_problems or ()
    yield from Manifest.load(site.memos).problems
    for hold, count in site.holds.counts().items():
        yield f"{several(count, 'page')} held. {hold.wording}"
    if failing := site.stats.failing():
        yield f"{several(failing, 'page')} failed. `ingest failed` says why."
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
