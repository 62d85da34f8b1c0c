"""`via: crawl4ai`: pages are rendered by the user's Crawl4AI server, through its `/crawl` API."""

import asyncio
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from ingest.config.schema import FetchConfig
from ingest.core.errors import BlockedError, ConfigError, PermanentError, TransientError
from ingest.core.urls import try_resolve_url
from ingest.fetch.errors import status_error, too_large
from ingest.fetch.throttle import Throttle
from ingest.fetch.transport import MAX_PAGE_BYTES, HttpResponse, Moved, Transport
from ingest.vendors.http import quote, require_sendable, retry_after

_SERVER_OVERHEAD = 30.0
"""Seconds, for starting its browser and converting the page."""
_LONGEST_PAGE_TIMEOUT = 60.0
_SCRIPT_SECONDS = 2.0
"""For scripts to fill the loaded page. `networkidle` would fail every page that keeps a request open."""
_STEPS_PER_SCROLL = 20
"""It scrolls in steps of 600 pixels until it stays at the bottom, so a trip there is given 12,000."""
_STEP_SECONDS = 0.2
_COPIES_IN_A_REPLY = 5
"""The page also comes cleaned, and as Markdown."""


class _Result(BaseModel, defer_build=True):
    success: bool
    html: str | None = None
    status_code: int | None = None
    redirected_url: str | None = None
    redirected_status_code: int | None = None
    error_message: str | None = None
    response_headers: dict[str, str] | None = None


class _Results(BaseModel, defer_build=True):
    results: tuple[_Result]


class Crawl4ai:
    def __init__(
        self, config: FetchConfig, transport: Transport, throttle: Throttle, token: str | None
    ) -> None:
        if any(action.click for action in config.actions):
            raise ConfigError("A Crawl4AI server cannot click. Use `via: browser`, or take out that action")
        if token:
            require_sendable(token, "CRAWL4AI_TOKEN")
        self._config = config
        self._transport = transport
        self._throttle = throttle
        self._token = token
        self._endpoint = (config.base_url or "").rstrip("/").removesuffix("/crawl") + "/crawl"
        self._delay = _SCRIPT_SECONDS + sum(action.wait or 0 for action in config.actions)
        self._scroll_steps = _STEPS_PER_SCROLL * sum(action.scroll or 0 for action in config.actions)

    async def render(self, page: HttpResponse) -> str | Moved:
        async with self._throttle.turn(page.url):
            result = self._result(page.url, *await self._post(page.url))
            # `status_code` is that of the first hop, and `success` says only that some HTML came.
            status = result.redirected_status_code or result.status_code or 200
            headers = httpx.Headers(result.response_headers, encoding="utf-8")
            pause = await self._throttle.obey_retry_after(page.url, status, headers)
        if result.redirected_url and _is_elsewhere(result.redirected_url, page.url):
            return Moved(result.redirected_url)
        if status >= 400:
            raise status_error(page.url, status, (result.html or "").encode(errors="replace"), pause)
        if not (result.success and result.html):
            said = quote(result.error_message or "it gave no HTML", self._token)
            raise TransientError(f"Crawl4AI could not render {page.url}: {said}. See its log")
        return result.html

    def _request(self, url: str) -> dict[str, Any]:
        run: dict[str, Any] = {
            "page_timeout": round(min(self._config.timeout, _LONGEST_PAGE_TIMEOUT) * 1000),
            "wait_until": "load",
            "delay_before_return_html": self._delay,
        }
        if self._config.wait_for:
            run["wait_for"] = f"css:{self._config.wait_for}"
        if self._scroll_steps:
            run |= {"scan_full_page": True, "max_scroll_steps": self._scroll_steps}
        return {
            "urls": [url],
            "browser_config": {"type": "BrowserConfig", "params": {"user_agent": self._transport.user_agent}},
            "crawler_config": {"type": "CrawlerRunConfig", "params": run},
        }

    async def _post(self, url: str) -> tuple[httpx.Response, bytes]:
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        actions = self._delay + self._scroll_steps * _STEP_SECONDS
        body = bytearray()
        try:
            with self._transport.client() as client:
                async with (
                    asyncio.timeout(2 * self._config.timeout + actions + _SERVER_OVERHEAD),
                    client.stream(
                        "POST", self._endpoint, json=self._request(url), headers=headers
                    ) as response,
                ):
                    async for piece in response.aiter_bytes():
                        body += piece
                        if len(body) > _COPIES_IN_A_REPLY * MAX_PAGE_BYTES:
                            raise too_large(url, MAX_PAGE_BYTES)
        except TimeoutError:
            raise TransientError(f"Crawl4AI took too long over {url}. Raise `fetch.timeout`") from None
        except httpx.ConnectError as error:
            raise BlockedError(
                f"The Crawl4AI server cannot be reached: {quote(error)}. Start it, or check `fetch.base_url`"
            ) from None
        except httpx.HTTPError as error:
            raise TransientError(f"Crawl4AI broke off: {quote(error, self._token)}. See its log") from None
        return response, bytes(body)

    def _result(self, url: str, response: httpx.Response, body: bytes) -> _Result:
        status = response.status_code
        if status == 200:
            try:
                return _Results.model_validate_json(body).results[0]
            except ValidationError:
                raise BlockedError(
                    "`fetch.base_url` does not answer like Crawl4AI 0.9. Check the address and the version"
                ) from None
        said = f"HTTP {status}, {quote(body.decode(errors='replace'), self._token)}"
        if status in (401, 403):
            raise BlockedError(f"The Crawl4AI server refuses the token ({said}). Set CRAWL4AI_TOKEN")
        if status in (408, 429) or status >= 500:
            # With one URL in a call, a page that failed is a 500 too, with its cause hidden.
            raise TransientError(
                f"Crawl4AI could not render {url} ({said}). See its log",
                retry_after=retry_after(response.headers),
            )
        if status in (400, 422):
            raise PermanentError(
                f"Crawl4AI refuses {url} ({said}). It loads no internal address: for those use `via: browser`"
            )
        raise BlockedError(
            f"`fetch.base_url` has no Crawl4AI `/crawl` API (HTTP {status}). Check the address"
        )


def _is_elsewhere(location: str, url: str) -> bool:
    """Scripts add parameters and slashes to their own address without leaving the page."""
    return try_resolve_url(location, url).partition("?")[0].rstrip("/") != url.partition("?")[0].rstrip("/")
