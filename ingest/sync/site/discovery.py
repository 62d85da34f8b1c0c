"""Reading the site's listings into the state, and judging what they no longer have."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from ingest.core.urls import host_of
from ingest.core.web import Listing, PageRef, Route
from ingest.discover.listings import discover
from ingest.state.listings import ListedPage
from ingest.state.page import Origin
from ingest.sync.context import Run
from ingest.sync.scope import OFF_HOST, SiteScope, UrlFilter
from ingest.sync.site.safety import too_many

_BARE_SITE_DEPTH = 3
_ROWS_PER_WRITE = 2000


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
        self.link_depth = run.config.follow_links
        self.excluded_starts: list[str] = []
        """Start pages that are not to be indexed, though their links lead on."""
        self.lacking = 0
        self._off_host: Counter[str] = Counter()
        self._trusted: list[str] = []
        self._empty: list[str] = []
        self._complete = True

    async def read_listings(self) -> None:
        async for listing in discover(self._run.config.start, self._run.services.fetcher):
            self._take(listing)
        self._judge_empty_listings()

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

    def conclude(self) -> None:
        run = self._run
        self.lacking = run.db.listings.judge_absence(run.id, None if self._complete else self._trusted)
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
        still = self.lacking and run.db.stats.absent()
        if too_many(still, indexed_before):
            run.flag(
                run.config.start[0],
                "discover",
                f"The listing lacks {still} of the {indexed_before} indexed pages. Check the sitemap. "
                "If those pages are meant to go, run with --accept; those still served go after 12 hours.",
                is_new=not run.request.accept,
            )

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
            self._complete = False
            self._run.flag(source, "discover", listing.problem)
        elif listing.pages or listing.kind == "index":
            self._trusted.append(source)
        else:
            self._empty.append(source)

    def _judge_empty_listings(self) -> None:
        """Many sites have a child sitemap that is always empty. One that had pages is another matter."""
        run, nothing_at_all = self._run, not len(self.urls)
        had_pages = run.db.stats.indexed_by("source") if self._empty else {}
        suspects: Sequence[str] = [s for s in self._empty if s in had_pages and not run.request.accept]
        if nothing_at_all and self._complete:
            suspects = self._empty or run.config.start[:1]
        for source in suspects:
            self._complete = False
            remedy = "" if nothing_at_all else " If its pages are meant to go, run with --accept."
            run.flag(source, "discover", f"This listing is empty, so nothing was removed. Check it.{remedy}")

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
