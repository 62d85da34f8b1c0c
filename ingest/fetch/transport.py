"""One HTTP request, bounded in time and size."""

import asyncio
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Literal

import httpx

from ingest.config.schema import FetchConfig
from ingest.core.compression import inflate
from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.core.urls import Hosts, host_of
from ingest.fetch import media
from ingest.fetch.addresses import AddressGuard
from ingest.fetch.errors import ConnectionFailedError
from ingest.vendors.http import quote

ROBOT = "ingest"
"""Our name in robots.txt and `X-Robots-Tag`."""
_EVIDENCE_BYTES = 256 * 2**10
_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

SizeLimit = Callable[[str | None], int]
"""The most bytes to take of a media type. None stands for every type that is not ingested."""


@dataclass(frozen=True, slots=True)
class HttpResponse:
    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    media_type: str | None
    end: Literal["whole", "cut_off", "too_large"]
    latency: float
    """Seconds until the headers came."""

    @property
    def content_type(self) -> str:
        return str(self.headers.get("content-type", ""))

    @property
    def location(self) -> str | None:
        is_redirect = self.status in (301, 302, 303, 307, 308) and "location" in self.headers
        return self.headers.get_list("location")[0] if is_redirect else None


class Transport:
    """Follows no redirect. Only the site's hosts get `fetch.headers`, and all others must be public."""

    def __init__(self, config: FetchConfig, hosts: Hosts) -> None:
        self._config = config
        self._hosts = hosts
        self.user_agent = config.user_agent or f"{ROBOT}/{version('ingest')} (knowledge base crawler)"
        self._idle: list[httpx.AsyncClient] = []
        self._tls: ssl.SSLContext | None = None

    @contextmanager
    def client(self) -> Iterator[httpx.AsyncClient]:
        """One for each request in flight: a shared client polls all its connections at every request."""
        client = self._idle.pop() if self._idle else self._new_client()
        try:
            yield client
        finally:
            self._idle.append(client)

    def _new_client(self) -> httpx.AsyncClient:
        try:
            self._tls = self._tls or httpx.create_ssl_context()
            return httpx.AsyncClient(
                timeout=None, verify=self._tls, event_hooks={"response": [_hide_location]}
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            # The library's own words may hold the proxy's password.
            raise BlockedError(
                f"HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY or SSL_CERT_FILE cannot be used "
                f'({type(error).__name__}). Correct it. A SOCKS proxy needs: pip install "httpx[socks]"'
            ) from None

    async def send(
        self,
        url: str,
        limit: SizeLimit,
        headers: Mapping[str, str],
        *,
        cookies: httpx.Cookies | None = None,
        method: str = "GET",
        content: bytes | None = None,
    ) -> HttpResponse:
        try:
            async with asyncio.timeout(self._config.timeout):
                request = httpx.Request(
                    method, url, headers=self._headers(url, headers), cookies=cookies, content=content
                )
                if not self._hosts.owns(url):
                    guard = AddressGuard(url)
                    await guard.check_name()
                    request.extensions["trace"] = guard.trace
                with self.client() as client:
                    return await _exchange(client, url, request, limit, cookies)
        except TimeoutError:
            raise TransientError(
                f"{url} took over {self._config.timeout:g} s. If the site is slow, raise `fetch.timeout`"
            ) from None
        except (httpx.InvalidURL, UnicodeError) as error:
            raise PermanentError(f"{url} cannot be requested: {quote(error)}. Exclude it") from None
        except (httpx.HTTPError, OSError) as error:
            raise _no_answer(url, error) from None

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().aclose()

    def _headers(self, url: str, extra: Mapping[str, str]) -> httpx.Headers:
        headers = httpx.Headers({"User-Agent": self.user_agent, "Accept": _ACCEPT}, encoding="utf-8")
        headers.update(extra)
        if self._hosts.owns(url):
            headers.update(self._config.headers)
        headers["Accept-Encoding"] = "gzip, deflate"
        return headers


async def _exchange(
    client: httpx.AsyncClient,
    url: str,
    request: httpx.Request,
    limit: SizeLimit,
    cookies: httpx.Cookies | None,
) -> HttpResponse:
    started = time.monotonic()
    response = await client.send(request, stream=True)
    try:
        if "location" in response.extensions:
            response.headers["location"] = response.extensions["location"]
        if cookies is not None and "set-cookie" in response.headers:
            cookies.extract_cookies(response)
        return await _read(url, response, limit, time.monotonic() - started)
    finally:
        await response.aclose()


async def _hide_location(response: httpx.Response) -> None:
    """httpx prepares the next hop even when it is not to follow it, and fails on what browsers accept."""
    if "location" in response.headers:
        response.extensions["location"] = response.headers.get_list("location")[0]
        del response.headers["location"]


async def _read(url: str, response: httpx.Response, limit: SizeLimit, latency: float) -> HttpResponse:
    headers, raw, pieces = response.headers, bytearray(), response.aiter_raw()
    encoding = headers.get("content-encoding", "")
    arrived = True

    async def read_beyond(size: int) -> None:
        nonlocal arrived
        try:
            while len(raw) <= size and (piece := await anext(pieces, None)) is not None:
                raw.extend(piece)
        except httpx.TransportError:
            arrived = False

    await read_beyond(media.SNIFFED_BYTES)
    start, _ = inflate(bytes(raw), encoding, media.SNIFFED_BYTES, url)
    media_type = media.media_type(headers.get("content-type", ""), url, start)
    most = limit(media_type) if response.is_success else _EVIDENCE_BYTES
    await read_beyond(most)
    body, whole = inflate(bytes(raw), encoding, most + 1, url)
    if max(len(raw), len(body)) > most:
        return HttpResponse(url, response.status_code, headers, body[:most], media_type, "too_large", latency)
    return HttpResponse(
        url,
        response.status_code,
        headers,
        body,
        media_type,
        "whole" if whole and arrived else "cut_off",
        latency,
    )


def _no_answer(url: str, error: Exception) -> TransientError:
    host = host_of(url)
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return TransientError(
            f"The certificate of {host} is not trusted: {quote(error)}. "
            "Renew it, or name your own authority's file in SSL_CERT_FILE"
        )
    return ConnectionFailedError(f"No answer from {host}: {quote(error)}. Check the address and the network")
