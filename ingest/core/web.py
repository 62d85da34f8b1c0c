"""What discovery and fetching hand on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol

Redirect = Literal["permanent", "temporary"]
"""A chain of redirects is permanent only if every hop is."""

READABLE_TYPES = "HTML, PDF, Word, Excel, PowerPoint, Markdown or plain text"

# What the fetcher adds to a page's HTML, so that extraction can repeat its work without a request.
SEEN = "data-ingest-seen"
"""An attribute with words for what the browser saw of an element. On the root it says that a browser looked.

`hidden` and `struck`; `tick` or `cross`, if one is drawn before it; `joined` to the text before it, `apart`
from that or `raised` beside it; and `closed` off from the text after it.
"""
FRAME_URL = "data-ingest-url"
"""An attribute with the address of the document that was fetched into a frame's `srcdoc`."""


@dataclass(frozen=True, slots=True)
class PageRef:
    url: str
    """Absolute, and spelled as it was listed."""
    lastmod: datetime | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """One sitemap, feed or start address, with the pages that it names itself."""

    source: str
    kind: Literal["sitemap", "index", "feed", "page", "site"]
    """`site` is a bare site that has no sitemap: its one page is the home page, whose links lead on."""
    pages: Sequence[PageRef] = ()
    problem: str | None = None
    """Why the listing failed or is incomplete, with the remedy. Its pages are still good."""
    hash_routes: Sequence[str] = ()
    """Addresses that it names with a `#/` or `#!` route. In `pages` they have lost it."""


@dataclass(frozen=True, slots=True)
class Route:
    included: bool
    rule: str
    """The rule that kept or dropped the URL, in words."""
    category: str = "other"
    product: str | None = None


@dataclass(frozen=True, slots=True)
class Validators:
    """For a conditional GET. They are sent only to `url`, never to another hop of a redirect."""

    url: str
    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    """The last hop."""
    body: bytes
    media_type: str
    """One of `READABLE_TYPES`, with the `charset` if the server named one."""
    validators: Validators | None = None
    redirect: Redirect | None = None
    noindex: bool = False
    """From `X-Robots-Tag`."""


@dataclass(frozen=True, slots=True)
class NotModified:
    url: str
    redirect: Redirect | None = None


@dataclass(frozen=True, slots=True)
class NotFound:
    url: str
    status: Literal[404, 410]
    redirect: Redirect | None = None


@dataclass(frozen=True, slots=True)
class NotFetched:
    """Left alone on purpose."""

    url: str
    cause: Literal["robots", "other_host", "file_type"]
    reason: str
    redirect: Redirect | None = None


FetchResult = Fetched | NotModified | NotFound | NotFetched


@dataclass(frozen=True, slots=True)
class Download:
    """A listing's bytes as they were served."""

    url: str
    body: bytes
    cut_off: bool = False
    content_type: str = ""
    status: int = 200
    """WordPress sends some sitemaps with 404."""


class Fetcher(Protocol):
    """Polite access to one site's hosts. Failures are raised as transient, permanent or blocked errors."""

    async def fetch(self, url: str, validators: Validators | None = None) -> FetchResult: ...

    async def download(self, url: str) -> Download | NotFound | NotFetched:
        """A sitemap, feed or start page: always plain HTTP, whatever its type."""

    async def fetch_picture(self, url: str, validators: Validators | None = None) -> FetchResult:
        """Always plain HTTP, and also from the hosts that are listed for pictures alone."""

    async def declared_sitemaps(self, url: str) -> list[str]:
        """The `Sitemap:` lines in the robots.txt of this URL's host."""

    async def close(self) -> None: ...


class KeyValueStore(Protocol):
    """Small texts kept between runs, such as the last good robots.txt."""

    def read(self, key: str) -> str | None: ...

    def write(self, key: str, text: str) -> None: ...
