"""Following links, one depth at a time. A page that has not changed gives the links that it had."""

from collections.abc import Container, Iterable, Iterator

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import InvalidUrlError, resolve_url
from ingest.core.web import Fetched, PageRef
from ingest.discover.traps import LinkGuard, without_session_id
from ingest.state.page import Origin, Task
from ingest.sync.context import Run
from ingest.sync.site.discovery import Discovery
from ingest.sync.site.scheduler import Scheduler

MOST_LINKED_PAGES = 50_000


class Crawl:
    def __init__(self, run: Run, discovery: Discovery, scheduler: Scheduler) -> None:
        self._run, self._discovery, self._scheduler = run, discovery, scheduler
        self._guard = LinkGuard()
        self._texts: set[str] = set()
        self._links: set[str] = set()
        self._lost: list[str] = []
        """Pages whose stored links are damaged."""

    async def follow(self) -> None:
        run, discovery = self._run, self._discovery
        found = 0
        for depth in range(discovery.link_depth):
            self._scheduler.plan_fetches(Task.READ, depth=depth)
            await self._scheduler.drain("following links")
            before = found
            extra = await run.halt.unless_urgent(self._links_of_excluded_starts()) if depth == 0 else []
            for links in (extra, self._links_at(depth)):
                found += discovery.record(self._worth_following(links), Origin.LINK, "links", depth + 1)
            if lost := self._lost:
                run.db.listings.forget_links(lost)
                await self._scheduler.do(Task.READ, lost, "following links")
                self._lost, again = [], self._links_at(depth, only=set(lost))
                found += discovery.record(self._worth_following(again), Origin.LINK, "links", depth + 1)
            if self._scheduler.left or run.db.listings.has_unread_links(run.id, depth):
                discovery.mark_incomplete()
            if len(self._links) >= MOST_LINKED_PAGES:
                discovery.mark_incomplete()
                run.warn(f"The crawl ended at {MOST_LINKED_PAGES:,} links. Narrow it with `exclude`.")
                return
            if found == before:
                return

    def _links_at(self, depth: int, only: Container[str] | None = None) -> Iterator[str]:
        for row in self._run.db.listings.links_at(self._run.id, depth):
            # Endless paging and calendars show the same text under ever new addresses.
            if (only and row.url not in only) or (row.text_hash and row.text_hash in self._texts):
                continue
            if (links := self._run.cache.load(list[str], row.links)) is None:
                self._lost.append(row.url)
            else:
                self._texts.add(row.text_hash)
                yield from links

    async def _links_of_excluded_starts(self) -> list[str]:
        from ingest.sync.page.extract import extract_text

        links: list[str] = []
        for address in self._discovery.excluded_starts:
            try:
                page = await self._run.services.fetcher.fetch(address)
                if isinstance(page, Fetched):
                    text = await extract_text(self._run, page.body, page.media_type, page.url, links=True)
                    links += text.links
            except (TransientError, PermanentError) as error:
                self._discovery.flag(address, str(error))
        return links

    def _worth_following(self, links: Iterable[str]) -> Iterator[PageRef]:
        for link in links:
            try:
                address = without_session_id(resolve_url(link))
            except InvalidUrlError:
                continue
            if address in self._links or not self._run.scope.hosts.owns(address):
                continue
            if len(self._links) < MOST_LINKED_PAGES and self._guard.refusal(address) is None:
                self._links.add(address)
                yield PageRef(address)
