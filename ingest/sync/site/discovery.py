"""Reading the site's listings into the state, and judging what they no longer have."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ingest.core.notes import is_note_address
from ingest.core.urls import host_of
from ingest.core.web import Listing, PageRef, Route
from ingest.discover.listings import discover, hash_route_warning
from ingest.state.causes import Hold
from ingest.state.listings import ListedPage
from ingest.state.page import Origin
from ingest.sync.context import Run
from ingest.sync.scope import OFF_HOST, SiteScope, UrlFilter
from ingest.sync.site.notes import list_notes
from ingest.sync.site.safety import too_many

_BARE_SITE_DEPTH = 3
_ROWS_PER_WRITE = 2000
_MOST_PROBLEMS_KEPT = 10


def apply_url_rules(run: Run) -> None:
    """Apply changed rules to the pages that are already known."""
    if run.db.row().routing != run.scope.fingerprint:
        # A scope of its own: a rule that matches only old pages should still be reported as unused.
        run.db.listings.apply_url_rules(SiteScope(run.config).route)
        run.db.update(routing=run.scope.fingerprint)


class Discovery:
    def __init__(self, run: Run, on_route: Callable[[str, Route], None] | None = None) -> None:
        self._run, self._on_route = run, on_route
        self.urls = UrlFilter(run.scope)
        self.left_out = 0
        self.notes = self.notes_left_out = 0
        """The files in the notes folder, apart from those that replace a page."""
        self.link_depth = run.config.follow_links
        self.excluded_starts: list[str] = []
        """Start pages that are not to be indexed, though their links lead on."""
        self.lacking = 0
        self._off_host: Counter[str] = Counter()
        self._trusted: list[str] = []
        self._empty: list[str] = []
        self._complete = True
        self._problems: list[str] = []
        self._emptied: list[str] = []
        """The indexed pages of listings that are empty."""
        self.listings_read = False

    async def read_listings(self) -> None:
        await self._run.halt.unless_urgent(self._read_listings())
        self._judge_empty_listings()
        self.listings_read = True

    async def read_notes(self) -> None:
        routes = await list_notes(self._run)
        self.notes = sum(map(is_note_address, routes))
        self.notes_left_out = sum(not route.included for route in routes.values())
        if self._on_route:
            for url, route in routes.items():
                self._on_route(url, route)

    def record(self, refs: Iterable[PageRef], origin: Origin, source: str, depth: int = 0) -> int:
        """Returns how many pages are new to this run, and included."""
        entries, count = self._included(refs), 0
        while some := list(islice(entries, _ROWS_PER_WRITE)):
            self._run.db.listings.record(some, self._run.id, origin, source, depth)
            count += len(some)
        return count

    @property
    def is_complete(self) -> bool:
        return self._complete and len(self.urls) > 0

    def mark_incomplete(self) -> None:
        """The crawl was cut short, so a page that it missed may still be there."""
        self._complete = False

    def flag(self, source: str, problem: str) -> None:
        """A listing cannot be read whole. The site is not in sync until it can."""
        self._complete = False
        self._problems.append(self._run.scrub(problem if source in problem else f"{source}: {problem}"))
        self._run.flag(source, "discover", problem)

    def record_completeness(self) -> None:
        run = self._run
        run.db.update(listing_problems=self._problems[:_MOST_PROBLEMS_KEPT] or None)
        run.state.runs.update(run.id, listings_complete=self.is_complete)
        run.reload()

    async def conclude(self) -> None:
        run = self._run
        self.record_completeness()
        self.lacking = run.db.listings.judge_absence(run.id, None if self._complete else self._trusted)
        await self.read_notes()  # now, because a page that a note replaces is never absent
        run.db.listings.purge()
        if self._off_host:
            hosts = ", ".join(f"{host} ({count})" for host, count in self._off_host.most_common(5))
            run.warn(
                f"Listed pages on other hosts were not requested: {hosts}. If yours, add them to `hosts`."
            )
        if self.is_complete:
            for rule in run.scope.unused_rules():
                run.warn(f"The rule {rule} matched no URL. `ingest urls` shows what each rule does.")

    def flag_shrinkage(self, indexed_before: int) -> None:
        """For the end of the run, when the pages that were really gone have left."""
        run = self._run
        run.db.holds.place(dict.fromkeys(self._emptied, Hold.EMPTY_LISTING), instead_of=[Hold.EMPTY_LISTING])
        still = self.lacking and run.db.stats.absent()
        if too_many(still, indexed_before):
            run.flag(
                run.config.start[0],
                "discover",
                f"The listing lacks {still} of the {indexed_before} indexed pages. Check the sitemap. "
                "If those pages are meant to go, `ingest accept` shows and removes them.",
                is_new=not run.request.accept,
            )

    async def _read_listings(self) -> None:
        routes = list(self._run.config.start)
        async for listing in discover(self._run.config.start, self._run.services.fetcher):
            self._take(listing)
            routes += listing.hash_routes
        if warning := hash_route_warning(routes):
            self._run.warn(warning)

    def _take(self, listing: Listing) -> None:
        source = self._run.scrub(listing.source)
        if listing.kind == "site":
            self.link_depth = self.link_depth or _BARE_SITE_DEPTH
        if listing.kind == "feed":
            self._run.db.listings.credit_to_feed()
        origin = Origin.FEED if listing.kind == "feed" else Origin.LISTED
        if not self.record(listing.pages, origin, source) and listing.kind in ("page", "site"):
            self.excluded_starts += [ref.url for ref in listing.pages]
        if listing.problem:
            self.flag(source, listing.problem)
        elif listing.pages or listing.kind == "index":
            self._trusted.append(source)
        else:
            self._empty.append(source)

    def _judge_empty_listings(self) -> None:
        """Many sites have a child sitemap that is always empty. One that had pages is another matter."""
        run, empty = self._run, "This listing is empty, so nothing was removed. Check it."
        if not len(self.urls):
            for source in (self._empty or run.config.start[:1]) if self._complete else ():
                self.flag(source, empty)
            return
        for source in () if run.request.accept else self._empty:
            if urls := run.db.listings.still_indexed_from(source, run.id):
                self._emptied += urls
                self.flag(source, f"{empty} If its pages are meant to go, `ingest accept` removes them.")

    def _included(self, refs: Iterable[PageRef]) -> Iterator[ListedPage]:
        for entry, route in self.urls.unseen(refs):
            if self._on_route:
                self._on_route(entry.url, route)
            if route.included:
                yield entry
                continue
            self.left_out += 1
            if route is OFF_HOST:
                self._off_host[host_of(entry.url)] += 1
