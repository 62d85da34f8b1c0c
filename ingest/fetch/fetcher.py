"""Polite access to one site's hosts."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from w3lib.encoding import html_to_unicode

from ingest.config.schema import ExtractConfig, FetchConfig
from ingest.core.errors import PermanentError, TransientError
from ingest.core.rate_limit import RateLimiter
from ingest.core.urls import Hosts, host_of, resolve_url
from ingest.core.web import (
    READABLE_TYPES,
    Download,
    Fetched,
    FetchResult,
    KeyValueStore,
    NotFetched,
    NotFound,
    NotModified,
    Validators,
)
from ingest.fetch import media
from ingest.fetch.browser import Browser
from ingest.fetch.client import RedirectChain, SiteClient
from ingest.fetch.crawl4ai import Crawl4ai
from ingest.fetch.errors import PermanentResponseError, cut_off, status_error, too_large
from ingest.fetch.robots import Robots
from ingest.fetch.subresources import Subresources
from ingest.fetch.throttle import Throttle
from ingest.fetch.transport import MAX_PAGE_BYTES, ROBOT, HttpResponse, Moved, Transport, may_be_sitemap
from ingest.vendors.http import retry_after

if TYPE_CHECKING:
    from ingest.fetch.tab import Tab

MAX_DOCUMENT_BYTES = 50 * 2**20
MAX_LISTING_BYTES = 100 * 2**20
MAX_PICTURE_BYTES = 20 * 2**20
_PASSED_OVER = {
    "other_host": "Pictures on {host} were not read. To read them, add it to `extract.image_hosts`.",
    "robots": "Pictures on {host} were not read, because its robots.txt forbids them to `{robot}`.",
}
"""The same for all of a host's pictures, so that a report says it once."""
_FRAME_TAG = re.compile(rb"<(?i:i?frame)")
_SITEMAP_FILE = re.compile(r"sitemap[^/?]*\.(?:xml|txt)(?:\.gz)?(?:\?|$)", re.IGNORECASE)


class PoliteFetcher:
    """Every page is first got by plain HTTP, so one set of rules holds however it is rendered."""

    def __init__(
        self,
        config: FetchConfig,
        hosts: Hosts,
        limiter: RateLimiter,
        saved: KeyValueStore,
        crawl4ai_token: str | None = None,
        *,
        extract: ExtractConfig | None = None,
        picture_hosts: Hosts | None = None,
    ) -> None:
        """`extract` says which part of a page is wanted, and so which of its frames are."""
        self._hosts, self._extract = hosts, extract or ExtractConfig()
        throttle = Throttle(config, limiter)
        self._transport = Transport(config, hosts)
        self._client = SiteClient(self._transport, throttle, hosts)
        self._robots = Robots(self._client, throttle, saved)
        self._picture_client = SiteClient(self._transport, throttle, picture_hosts or hosts)
        self._other_robots = Robots(self._picture_client, throttle, saved)
        self._browser = Browser(config, Subresources(self._transport, throttle, hosts))
        self._renderer: Browser | Crawl4ai | None = None
        if config.via == "browser":
            self._renderer = self._browser
        elif config.via == "crawl4ai":
            self._renderer = Crawl4ai(config, self._transport, throttle, crawl4ai_token)

    async def fetch(self, url: str, validators: Validators | None = None) -> FetchResult:
        chain = RedirectChain(resolve_url(url))
        while True:
            # A script shell stays the same while the content that it loads changes.
            reply = await self._page(chain, None if self._renderer else validators)
            if not isinstance(reply, HttpResponse):
                return reply
            if self._renderer is None or reply.media_type != media.HTML:
                return await self._with_frames(_fetched(reply, chain))
            outcome = await self._renderer.render(reply)
            if not isinstance(outcome, Moved):
                return await self._with_frames(_fetched(reply, chain, outcome))
            chain.move(outcome.location, permanent=False)

    async def download(self, url: str) -> Download | NotFound | NotFetched:
        chain = RedirectChain(resolve_url(url))
        reply = await self._client.get(chain, lambda _: MAX_LISTING_BYTES, self._listing_refusal)
        if isinstance(reply, NotFetched):
            return reply
        if reply.status == 403:
            # Object stores answer so for a file that is not there.
            raise PermanentResponseError(str(status_error(reply.url, 403, b"")), 403, reply.body)
        if reply.status == 404 and reply.end == "whole" and may_be_sitemap(reply.body):
            return Download(reply.url, reply.body, content_type=reply.content_type, status=404)
        if gone := _gone_or_raise(reply, chain):
            return gone
        if reply.end == "too_large":
            raise too_large(reply.url, MAX_LISTING_BYTES)
        return Download(reply.url, reply.body, reply.end == "cut_off", reply.content_type)

    async def fetch_picture(self, url: str, validators: Validators | None = None) -> FetchResult:
        chain = RedirectChain(resolve_url(url))
        reply = await self._picture_client.get(
            chain, lambda _: MAX_PICTURE_BYTES, self._picture_refusal, validators
        )
        if isinstance(reply, NotFetched):
            reason = _PASSED_OVER[reply.cause].format(host=host_of(reply.url), robot=ROBOT)
            return replace(reply, reason=reason)
        if reply.status == 304 and validators and validators.url == reply.url:
            return NotModified(reply.url, chain.redirect)
        if gone := _gone_or_raise(reply, chain):
            return gone
        if reply.end == "cut_off":
            raise cut_off(reply.url)
        if reply.end == "too_large":
            raise too_large(reply.url, MAX_PICTURE_BYTES)
        return replace(_fetched(reply, chain), media_type=reply.content_type)

    async def declared_sitemaps(self, url: str) -> list[str]:
        url = resolve_url(url)
        return [] if self._client.foreign(url) else await self._robots.sitemaps(url)

    @asynccontextmanager
    async def explore(self, url: str) -> AsyncIterator["Tab"]:
        """The page in the browser, whatever `via` says, for a caller that picks its own actions."""
        reply = await self._page(RedirectChain(resolve_url(url)), None)
        if not isinstance(reply, HttpResponse) or reply.media_type != media.HTML:
            why = reply.reason if isinstance(reply, NotFetched) else "it is not an HTML page. Name another"
            raise PermanentError(f"{url} cannot be opened in the browser: {why}")
        async with self._browser.open(reply) as tab:
            tab.forbid_writes()
            yield tab

    async def close(self) -> None:
        try:
            await self._browser.close()
        finally:
            await self._transport.close()

    async def _with_frames(self, page: Fetched) -> Fetched:
        if not (page.media_type.startswith(media.HTML) and _FRAME_TAG.search(page.body)):
            return page
        from ingest.fetch import frames

        _, html = html_to_unicode(page.media_type, page.body)
        addresses = frames.frames_in(html, page.url, self._hosts.owns, self._extract)
        documents = {source: found for source, url in addresses.items() if (found := await self._frame(url))}
        if not documents:
            return page
        if len(body := frames.with_frames(html, documents).encode(errors="replace")) > MAX_PAGE_BYTES:
            raise too_large(page.url, MAX_PAGE_BYTES)
        # A frame can change while its page does not, so the page's validators prove nothing.
        return replace(page, body=body, media_type=f"{media.HTML}; charset=utf-8", validators=None)

    async def _frame(self, url: str) -> tuple[str, str] | None:
        """Its address and its HTML. None if a visitor would see an error or a file there."""
        chain = RedirectChain(url)
        try:
            reply = await self._client.get(chain, _frame_limit, self._robots.refusal)
            if (
                isinstance(reply, NotFetched)
                or _gone_or_raise(reply, chain)
                or _unreadable_or_raise(reply, chain)
            ):
                return None
        except PermanentError:
            return None
        except TransientError as error:
            raise TransientError(
                f"A frame of the page did not load: {str(error).rstrip('.')}. "
                "If the frame is not needed, add it to `extract.drop`"
            ) from None
        return reply.url, html_to_unicode(reply.content_type, reply.body)[1]

    async def _page(
        self, chain: RedirectChain, validators: Validators | None
    ) -> HttpResponse | NotModified | NotFound | NotFetched:
        while True:
            reply = await self._client.get(chain, _page_limit, self._robots.refusal, validators)
            if isinstance(reply, NotFetched):
                return reply
            if reply.status == 304 and validators and validators.url == reply.url:
                return NotModified(reply.url, chain.redirect)
            if absent := _gone_or_raise(reply, chain) or _unreadable_or_raise(reply, chain):
                return absent
            is_html = reply.media_type == media.HTML
            target = media.refresh_target(reply.body, reply.content_type) if is_html else None
            if target is None or target.startswith("#"):
                return reply
            chain.move(target, permanent=True)

    async def _picture_refusal(self, url: str) -> NotFetched | None:
        return await (self._other_robots if self._client.foreign(url) else self._robots).refusal(url)

    async def _listing_refusal(self, url: str) -> NotFetched | None:
        """A sitemap is written for robots, so a broad `Disallow` is not taken to mean it."""
        refusal = await self._robots.refusal(url)
        is_sitemap = refusal and (_SITEMAP_FILE.search(url) or url in await self.declared_sitemaps(url))
        return None if is_sitemap else refusal


def _page_limit(media_type: str | None) -> int:
    if media_type is None:
        return 0
    return MAX_DOCUMENT_BYTES if media_type in (media.PDF, media.OFFICE) else MAX_PAGE_BYTES


def _frame_limit(media_type: str | None) -> int:
    return MAX_PAGE_BYTES if media_type == media.HTML else 0


def _gone_or_raise(reply: HttpResponse, chain: RedirectChain) -> NotFound | None:
    if reply.status in (404, 410):
        return NotFound(reply.url, 404 if reply.status == 404 else 410, chain.redirect)
    if reply.status not in (200, 203):
        raise status_error(reply.url, reply.status, reply.body, retry_after(reply.headers))
    return None


def _unreadable_or_raise(reply: HttpResponse, chain: RedirectChain) -> NotFetched | None:
    if reply.end == "cut_off":
        raise cut_off(reply.url)
    if reply.media_type is None or (reply.media_type == media.OFFICE and media.is_other_archive(reply.body)):
        label = reply.headers.get("content-type", "no type")[:80]
        reason = f"it is not {READABLE_TYPES} (sent as {label})"
        if media.is_old_office(reply.content_type, reply.url):
            reason = "it is in an old binary format of Office. Save it as .docx, .xlsx or .pptx"
        return NotFetched(reply.url, "file_type", reason, chain.redirect)
    if reply.end == "too_large":
        raise too_large(reply.url, _page_limit(reply.media_type))
    return None


def _fetched(reply: HttpResponse, chain: RedirectChain, rendered: str | None = None) -> Fetched:
    noindex = media.says_noindex(reply.headers.get_list("x-robots-tag"), ROBOT)
    if rendered is not None:
        if len(html := rendered.encode(errors="replace")) > MAX_PAGE_BYTES:
            raise too_large(reply.url, MAX_PAGE_BYTES)
        return Fetched(reply.url, html, f"{media.HTML}; charset=utf-8", None, chain.redirect, noindex)
    etag, modified = reply.headers.get("etag"), reply.headers.get("last-modified")
    validators = Validators(reply.url, etag, modified) if etag or modified else None
    media_type = media.with_charset(reply.media_type or media.HTML, reply.content_type)
    return Fetched(reply.url, reply.body, media_type, validators, chain.redirect, noindex)
