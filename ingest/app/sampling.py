"""Reading a few of a site's pages, as politely as a run does."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from lxml.html import HtmlElement
from w3lib.encoding import html_to_unicode

from ingest.app.adapters import build_fetcher
from ingest.app.services import open_state
from ingest.config.site import Site
from ingest.core.errors import PermanentError, TransientError
from ingest.core.hashing import digest
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.text import Extracted
from ingest.core.urls import path_of
from ingest.core.web import Fetched, KeyValueStore, NotFetched, NotFound
from ingest.extract.page import ExtractOptions, extract
from ingest.extract.visible.parts import parse_page
from ingest.fetch.browser import find_chromium
from ingest.fetch.fetcher import PoliteFetcher
from ingest.state.page import Condition, Page
from ingest.sync.notes.manifest import Manifest
from ingest.sync.page_view import view_page


@dataclass(frozen=True, slots=True)
class Sample:
    address: str
    """The address as the site lists it, before any redirect."""
    response: Fetched
    text: Extracted
    """Extracted with the sampler's `options`, which by default keep links and use no selector."""

    @property
    def is_html(self) -> bool:
        return self.response.media_type.startswith("text/html")

    def tree(self) -> HtmlElement:
        """Parses the page anew at each call, since extraction changes the tree."""
        return parse_page(html_to_unicode(self.response.media_type, self.response.body)[1])

    @property
    def is_indexable(self) -> bool:
        return not (self.response.noindex or self.text.noindex or self.problem)

    @property
    def problem(self) -> str | None:
        """Why the response is not the page itself, but a sign-in form or an error page, say."""
        verdict = self.text.verdict
        return verdict.reason if verdict and verdict.certain else None

    def extract(self, options: ExtractOptions) -> Extracted:
        return extract(self.response.body, self.response.media_type, self.response.url, options)


class _InMemoryStore(dict[str, str]):
    """A `KeyValueStore` that leaves nothing in the data folder."""

    def read(self, key: str) -> str | None:
        return self.get(key)

    def write(self, key: str, text: str) -> None:
        self[key] = text


class Sampler:
    """Requests each page once. One that cannot be read is entered in `failures`."""

    def __init__(
        self, site: Site, limiter: LocalRateLimiter | None = None, memos: KeyValueStore | None = None
    ) -> None:
        fetcher = build_fetcher(site, limiter or LocalRateLimiter(), memos or _InMemoryStore())
        assert isinstance(fetcher, PoliteFetcher)
        self.fetcher, self._site = fetcher, site
        self.samples: dict[str, Sample] = {}
        self.failures: dict[str, str] = {}
        self.absent: set[str] = set()
        """The failed addresses that a run would skip too, such as dead links and what robots.txt forbids."""
        automatic = site.config.extract.model_copy(update={"selector": None})
        self.options = ExtractOptions(automatic, links=True)
        self._seconds = 0.0

    @property
    def seconds_per_page(self) -> float:
        return self._seconds / max(len(self.samples) + len(self.failures), 1)

    async def read(self, addresses: Sequence[str]) -> list[Sample]:
        started = time.monotonic()
        unread = dict.fromkeys(a for a in addresses if a not in self.samples and a not in self.failures)
        await asyncio.gather(*map(self._read, unread))
        self._seconds += time.monotonic() - started
        return [self.samples[address] for address in addresses if address in self.samples]

    def problems(self, addresses: Iterable[str]) -> list[str]:
        """A sentence for each of these pages that was tried and could not be read."""
        wrong = {address: f"{address}: {s.problem}" for address, s in self.samples.items() if s.problem}
        return sorted(filter(None, map((self.failures | wrong).get, addresses)))

    def require_browser(self) -> None:
        find_chromium(self._site.config.fetch)

    async def aclose(self) -> None:
        await self.fetcher.close()

    async def _read(self, address: str) -> None:
        try:
            page = await self.fetcher.fetch(address)
            if isinstance(page, Fetched):
                text = await asyncio.to_thread(extract, page.body, page.media_type, page.url, self.options)
                self.samples[address] = Sample(address, page, text)
            elif isinstance(page, NotFetched | NotFound):
                why = f"HTTP {page.status}. Check the address" if isinstance(page, NotFound) else page.reason
                self.failures[address] = f"{address} was not read: {why}"
                self.absent.add(address)
        except (TransientError, PermanentError) as error:
            self.failures[address] = str(error)


def spread(addresses: Iterable[str], group_of: Callable[[str], str], most: int) -> list[str]:
    """Picks up to `most` addresses: one from each group first, then more from the larger groups.

    Ordering by hash spreads the picks over a group, and gives the same ones each time.
    """
    groups = defaultdict(list)
    for address in sorted(addresses, key=lambda address: digest(path_of(address))):
        groups[group_of(address)].append(address)
    ranked = (
        (place / sqrt(len(group)), -len(group), address)
        for group in groups.values()
        for place, address in enumerate(group[:most])
    )
    return [address for *_, address in sorted(ranked)[:most]]


def last_good_texts(site: Site, most: int) -> dict[str, Extracted]:
    """The published text of some indexed HTML pages, by address."""
    with open_state(site.env, local=site.local) as state:
        if (row := state.sites.find(site.config.name, local=site.local)) is None:
            return {}
        pages, notes = state.site(row.id).pages, Manifest.load(state.site(row.id).memos).notes
        groups = {
            page.url: _group(page)
            for page in pages.indexed()
            if "html" in (page.media_type or "") and page.url not in notes
        }
        chosen = pages.among(spread(groups, groups.__getitem__, most))
        views = (view_page(state.cache, page) for page in chosen)
        return {view.page.address: view.source for view in views if view.source}


def _group(page: Page) -> str:
    """Pages that a run found damaged are a group of their own, so that the sample has some."""
    return "damaged" if page.condition == Condition.HELD or page.selector_matched is False else page.category
