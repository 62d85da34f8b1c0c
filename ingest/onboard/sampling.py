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
from ingest.config.site import Site
from ingest.core.errors import PermanentError, TransientError
from ingest.core.hashing import digest
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.text import Extracted
from ingest.core.urls import path_of
from ingest.core.web import Fetched, NotFetched, NotFound
from ingest.extract.dom import parse_html
from ingest.extract.page import ExtractOptions, extract
from ingest.fetch.fetcher import PoliteFetcher


@dataclass(frozen=True, slots=True)
class Sample:
    address: str
    """As listed."""
    response: Fetched
    text: Extracted
    """With the body found automatically, and with the page's links."""

    @property
    def is_html(self) -> bool:
        return self.response.media_type.startswith("text/html")

    def tree(self) -> HtmlElement:
        """A new one each time, as reading takes it apart."""
        return parse_html(html_to_unicode(self.response.media_type, self.response.body)[1])

    @property
    def is_indexable(self) -> bool:
        return not (self.response.noindex or self.text.noindex or self.objection)

    @property
    def objection(self) -> str | None:
        """Why this is not the page itself."""
        verdict = self.text.verdict
        return verdict.reason if verdict and verdict.certain else None

    def read(self, options: ExtractOptions) -> Extracted:
        return extract(self.response.body, self.response.media_type, self.response.url, options)


class _Notes(dict[str, str]):
    """A `KeyValueStore` that leaves nothing in the data folder."""

    def read(self, key: str) -> str | None:
        return self.get(key)

    def write(self, key: str, text: str) -> None:
        self[key] = text


class Sampler:
    """Requests each page once. One that cannot be read is entered in `failures`."""

    def __init__(self, site: Site, limiter: LocalRateLimiter | None = None) -> None:
        web = build_fetcher(site, limiter or LocalRateLimiter(), _Notes())
        assert isinstance(web, PoliteFetcher)
        self.web = web
        self.samples: dict[str, Sample] = {}
        self.failures: dict[str, str] = {}
        self.absent: set[str] = set()
        """The failures that a run would skip, too: dead links, other files, what robots.txt forbids."""
        automatic = site.config.extract.model_copy(update={"selector": None})
        self._options = ExtractOptions(automatic, links=True)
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

    async def close(self) -> None:
        await self.web.close()

    async def _read(self, address: str) -> None:
        try:
            page = await self.web.fetch(address)
            if isinstance(page, Fetched):
                text = await asyncio.to_thread(extract, page.body, page.media_type, page.url, self._options)
                self.samples[address] = Sample(address, page, text)
            elif isinstance(page, NotFetched | NotFound):
                why = (
                    page.reason if isinstance(page, NotFetched) else f"HTTP {page.status}. Check the address"
                )
                self.failures[address] = f"{address} was not read: {why}"
                self.absent.add(address)
        except (TransientError, PermanentError) as error:
            self.failures[address] = str(error)


def spread(addresses: Iterable[str], group_of: Callable[[str], str], most: int) -> list[str]:
    """One of each group, then more of the larger. Hashes scatter the picks, and keep them the same."""
    groups = defaultdict(list)
    for address in sorted(addresses, key=lambda address: digest(path_of(address))):
        groups[group_of(address)].append(address)
    ranked = (
        (place / sqrt(len(group)), -len(group), address)
        for group in groups.values()
        for place, address in enumerate(group[:most])
    )
    return [address for *_, address in sorted(ranked)[:most]]
