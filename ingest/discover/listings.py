"""From a site's start addresses to the pages that it lists."""

import asyncio
import re
from collections import deque
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress

from ingest.core.errors import PermanentError, TransientError
from ingest.core.urls import path_of, resolve_url
from ingest.core.web import Download, Fetcher, Listing, NotFetched, PageRef
from ingest.discover.sitemaps import NotASitemapError, Sitemap, has_hash_route, parse_sitemap

MAX_DEPTH = 8
"""How deep sitemap indexes may be nested."""
MAX_SITEMAPS = 50_000
USUAL_PATHS = ("/sitemap.xml", "/sitemap_index.xml", "/sitemap-index.xml", "/wp-sitemap.xml", "/sitemap.txt")

_LISTING = re.compile(
    r"\.(?:xml|xml\.gz|txt\.gz|rss|atom|rdf)$|sitemap[^/]*\.(?:txt|gz|php|aspx?|ashx)$|/(?:feed|rss|atom)/?$",
    re.IGNORECASE,
)
_PAGE = re.compile(r"\.(?:x?html?|pdf|docx|xlsx|pptx|md)$", re.IGNORECASE)
_MISFILED_SITEMAP = re.compile(r"sitemap[^/]*\.xml(?:\.gz)?$", re.IGNORECASE)


def looks_like_listing(url: str) -> bool:
    """Whether the address alone says that this is a sitemap or a feed."""
    path, _, query = path_of(resolve_url(url)).partition("?")
    return bool(_LISTING.search(path) or re.match(r"(?:feed|sitemap)=", query))


def hash_route_warning(addresses: Iterable[str]) -> str | None:
    """A warning about the addresses that have a route after `#`, or None if none has."""
    if not (routes := list(dict.fromkeys(filter(has_hash_route, addresses)))):
        return None
    return (
        f"Listed addresses with a route after `#` ({len(routes):,}), such as {routes[0]}, are not read as "
        "pages of their own: a server never sees that part, so only the address before it is indexed. "
        "Give each a real path (the router's history mode), and list those."
    )


async def discover(starts: Sequence[str], fetcher: Fetcher) -> AsyncIterator[Listing]:
    """Yields each listing once. One that fails says why in `problem`, and the others are still read."""
    reader = _ListingReader(fetcher)
    for start in dict.fromkeys(map(resolve_url, starts)):
        async for listing in reader.site(start) if path_of(start) == "/" else reader.address(start):
            yield listing


class _ListingReader:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._seen: set[str] = set()

    async def address(self, url: str) -> AsyncIterator[Listing]:
        sitemap = problem = None
        if not looks_like_listing(url):
            try:
                sitemap = None if _PAGE.search(url) else await self._read(url)
            except NotASitemapError:
                pass
            except (TransientError, PermanentError) as error:
                # It may be a sitemap with an odd name, whose pages must not look as if they had left.
                problem = str(error)
            if sitemap is None:
                yield Listing(url, "page", [PageRef(url)], problem)
                return
        async for listing in self._tree(url, sitemap):
            yield listing

    async def site(self, home: str) -> AsyncIterator[Listing]:
        try:
            declared = await self._fetcher.declared_sitemaps(home)
        except (TransientError, PermanentError) as error:
            yield Listing(home, "sitemap", problem=str(error))
            return
        found = not self._seen.isdisjoint(declared)
        for url in declared:
            async for listing in self._tree(url):
                found |= listing.problem is None or bool(listing.pages)
                yield listing
        if not found:
            async for listing in self._default_paths(home, declared):
                yield listing

    async def _default_paths(self, home: str, failed: Sequence[str]) -> AsyncIterator[Listing]:
        for url in (resolve_url(path, home) for path in USUAL_PATHS):
            if url in failed:
                continue
            try:
                sitemap = await self._read(url)
            except PermanentError:
                continue
            except TransientError as error:
                yield Listing(url, "sitemap", problem=str(error))
                return
            async for listing in self._tree(url, sitemap):
                yield listing
            return
        yield Listing(home, "site", [PageRef(home)])

    async def _tree(self, root: str, already_read: Sitemap | None = None) -> AsyncIterator[Listing]:
        if root in self._seen:
            return
        self._seen.add(root)
        waiting = deque([(root, 0)])
        while waiting:
            url, depth = waiting.popleft()
            try:
                sitemap = already_read if already_read and url == root else await self._read(url)
            except (TransientError, PermanentError) as error:
                yield Listing(url, "sitemap", problem=str(error))
                continue
            pages, children = _pages_and_children(sitemap)
            unseen = [child for child in children if child not in self._seen]
            refusal = self._refusal(url, unseen, depth)
            if refusal is None:
                self._seen.update(unseen)
                waiting.extend((child, depth + 1) for child in unseen)
            damage = f"{url} is cut off or damaged, so it may lack pages. Check the program that writes it"
            yield Listing(
                url,
                "feed" if sitemap.is_feed else "index" if children and not pages else "sitemap",
                pages,
                refusal or (None if sitemap.complete else damage),
                sitemap.hash_routes,
            )

    def _refusal(self, url: str, children: Sequence[str], depth: int) -> str | None:
        if children and depth >= MAX_DEPTH:
            return f"{url} is an index nested over {MAX_DEPTH} deep. List its sitemaps in `start`"
        if len(self._seen) + len(children) > MAX_SITEMAPS:
            return f"{url} brings the site to over {MAX_SITEMAPS:,} sitemaps. List those you need in `start`"
        return None

    async def _read(self, url: str) -> Sitemap:
        result = await self._fetcher.download(url)
        if isinstance(result, NotFetched):
            raise PermanentError(f"{url} was not read: {result.reason}")
        if isinstance(result, Download):
            if result.status != 404:
                return await _parse(result)
            with suppress(PermanentError):
                sitemap = await _parse(result)
                if sitemap.complete and not sitemap.is_feed and (sitemap.pages or sitemap.sitemaps):
                    return sitemap
        raise PermanentError(f"{url} answered HTTP {result.status}. Correct the address where it is named")


async def _parse(file: Download) -> Sitemap:
    return await asyncio.to_thread(
        parse_sitemap, file.body, file.url, cut_off=file.cut_off, content_type=file.content_type
    )


def _pages_and_children(sitemap: Sitemap) -> tuple[list[PageRef], list[str]]:
    """The sitemap's pages and its child sitemaps.

    Some generators list child sitemaps as if they were pages.
    """
    misfiled = dict.fromkeys(page.url for page in sitemap.pages if _MISFILED_SITEMAP.search(page.url))
    pages = [page for page in sitemap.pages if page.url not in misfiled]
    return pages, list(dict.fromkeys([*sitemap.sitemaps, *misfiled]))
