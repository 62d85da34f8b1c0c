"""Pages that are asked for by name, by this run or by triggers that arrive while it works."""

from collections.abc import Sequence

from ingest.core.notes import is_note_address, note_address
from ingest.core.web import PageRef
from ingest.discover.listings import discover, looks_like_listing
from ingest.state.outcomes import Outcome
from ingest.state.page import Condition, Lane, Origin
from ingest.state.planner import Planner
from ingest.sync.context import Run, RunRequest
from ingest.sync.report import Report, abridged, add_outcomes
from ingest.sync.scope import UrlFilter


async def pages_named(run: Run) -> list[PageRef]:
    """A sitemap among the names stands for its pages."""
    sitemaps = [url for url in run.request.urls if looks_like_listing(url) and not is_note_address(url)]
    refs = [PageRef(page_named(run, url)) for url in run.request.urls if url not in sitemaps]
    if sitemaps:
        async for listing in discover(sitemaps, run.services.fetcher):
            refs += listing.pages
            if listing.problem:
                run.flag(listing.source, "discover", listing.problem)
    return refs


def page_named(run: Run, address: str) -> str:
    """The address of a note that replaces a page names that page."""
    notes = run.manifest.notes.items()
    return next((url for url, note in notes if note_address(run.config.name, note.file) == address), address)


def queue_named(run: Run, planner: Planner, refs: Sequence[PageRef], run_id: str) -> list[str]:
    """Returns the URLs that were queued. The site's filters hold for these pages too."""
    entries = []
    for entry, route in UrlFilter(run.scope).unseen(refs):
        if route.included:
            entries.append(entry)
        else:
            run.state.outcomes.add(run_id, Outcome(entry.url, "skipped", f"It is left out ({route.rule})"))
    run.db.listings.introduce(entries, Origin.NAMED)
    urls = [entry.url for entry in entries]
    planner.named(urls, run_id)
    return urls


class AttachedRuns:
    """Triggered runs for single pages. This run does their pages ahead of its own."""

    def __init__(self, run: Run, planner: Planner) -> None:
        self._run, self._planner = run, planner
        self.attached: dict[str, Sequence[str]] = {}

    def attach_waiting(self) -> None:
        run = self._run
        for row in run.state.runs.waiting(run.db.id):
            request = RunRequest(**row.request)
            if row.started_at or not request.urls or any(map(looks_like_listing, request.urls)):
                continue
            urls = [run.scope.identify(url) for url in request.urls]
            # A job under way may have fetched the page before the edit that this trigger announces.
            if any(page.claim or page.lane == Lane.NAMED for page in run.db.pages.among(urls)):
                continue
            run.state.runs.start(row.id, run.now())
            queue_named(run, self._planner, [PageRef(url) for url in request.urls], row.id)
            self.attached[row.id] = urls

    def finish(self) -> None:
        run = self._run
        for run_id, urls in list(self.attached.items()):
            if run.db.queue.size(run_id):
                continue
            del self.attached[run_id]
            if any(
                page.removal_confirmed or page.condition == Condition.HELD
                for page in run.db.pages.among(urls)
            ):
                run.state.runs.defer(run_id)  # only a run of its own applies the brakes
                continue
            report = Report(run.config.name, run_id, verdict="running")
            report.pages.discovered = len(urls)
            report.warnings.append(f"It was done within the run {run.id}, which has its tokens and cost.")
            add_outcomes(report, run.state.outcomes.of(run_id))
            run.state.runs.finish(run_id, abridged(report))

    def requeue(self) -> None:
        for run_id in self.attached:
            self._run.state.runs.defer(run_id)
        self.attached.clear()
