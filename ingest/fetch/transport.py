"""One HTTP request, bounded in time and size."""

import asyncio
import ipaddress
import socket
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Literal
from urllib.parse import urlsplit

import httpx

from ingest.config.schema import FetchConfig
from ingest.core.compression import inflate
from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.core.urls import Hosts, host_of
from ingest.fetch import media
from ingest.fetch.errors import ConnectionFailedError
from ingest.vendors.http import quote, tls_context

ROBOT = "ingest"
"""Our name in robots.txt and `X-Robots-Tag`."""
MAX_PAGE_BYTES = 20 * 2**20
_EVIDENCE_BYTES = 256 * 2**10
_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

End = Literal["whole", "cut_off", "too_large"]
SizeLimit = Callable[[str | None], int]
"""The most bytes to take of a media type. None stands for every type that is not ingested."""

_CARRY_IPV4 = (ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::/96"))


@dataclass(frozen=True, slots=True)
class HttpResponse:
    url: str
    status: int
    headers: httpx.Headers
    body: bytes
    media_type: str | None
    end: End
    latency: float
    """Seconds until the headers came."""

    @property
    def content_type(self) -> str:
        return str(self.headers.get("content-type", ""))

    @property
    def location(self) -> str | None:
        is_redirect = self.status in (301, 302, 303, 307, 308) and "location" in self.headers
        return self.headers.get_list("location")[0] if is_redirect else None


@dataclass(frozen=True, slots=True)
class Moved:
    """A script sent the visitor on. The new address has yet to pass the host rule and robots.txt."""

    location: str


class Transport:
    """Follows no redirect. Only the site's hosts get `fetch.headers`, and all others must be public."""

    def __init__(self, config: FetchConfig, hosts: Hosts) -> None:
        self._config = config
        self._hosts = hosts
        self.user_agent = config.user_agent or f"{ROBOT}/{version('ingest')} (knowledge base crawler)"
        self._idle: list[httpx.AsyncClient] = []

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
            return httpx.AsyncClient(
                timeout=None, verify=tls_context(), event_hooks={"response": [_hide_location]}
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
                    started = time.monotonic()
                    async with aclosing(await client.send(request, stream=True)) as response:
                        if cookies is not None and "set-cookie" in response.headers:
                            cookies.extract_cookies(response)
                        return await _read(url, response, limit, time.monotonic() - started)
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


async def _hide_location(response: httpx.Response) -> None:
    """httpx prepares the next hop even when it is not to follow it, and fails on what browsers accept."""
    if "location" in response.headers:
        response.extensions["location"] = response.headers.get_list("location")[0]
        del response.headers["location"]


async def _read(url: str, response: httpx.Response, limit: SizeLimit, latency: float) -> HttpResponse:
    headers, raw, pieces = response.headers, bytearray(), response.aiter_raw()
    if "location" in response.extensions:
        headers["location"] = response.extensions["location"]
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
    is_wanted = response.is_success or (response.status_code == 404 and may_be_sitemap(start))
    most = limit(media_type) if is_wanted else _EVIDENCE_BYTES
    await read_beyond(most)
    body, whole = inflate(bytes(raw), encoding, most + 1, url)
    end: End = "too_large" if max(len(raw), len(body)) > most else "whole" if whole and arrived else "cut_off"
    return HttpResponse(url, response.status_code, headers, body[:most], media_type, end, latency)


def may_be_sitemap(start: bytes) -> bool:
    """Whether a body begins as XML or gzip does, and so is no usual error page."""
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(
        (b"<?xml", b"<urlset", b"<sitemapindex", b"\x1f\x8b")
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


class PrivateAddressError(PermanentError):
    def __init__(self, host: str) -> None:
        super().__init__(f"{host} has no public address. Add it to `hosts` if it is part of the site")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.is_site_local:
            return False
        if any(ip in network for network in _CARRY_IPV4):
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        ip = ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


class AddressGuard:
    """Keeps a request to another host out of this machine's network: `check_name` before it, then `trace`.

    A site's own hosts are not checked: the user named them, and an intranet is a fair thing to index.
    """

    def __init__(self, url: str) -> None:
        self._host = urlsplit(url).hostname or ""
        self._is_direct = True

    async def check_name(self) -> None:
        try:
            found = await asyncio.get_running_loop().getaddrinfo(self._host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise PrivateAddressError(self._host) from None
        if not all(is_public(str(address[0])) for *_, address in found):
            raise PrivateAddressError(self._host)

    async def trace(self, event: str, details: dict[str, Any]) -> None:
        """A name may resolve differently the second time, so the peer is checked before a byte is sent."""
        if event.endswith("connect_tcp.started"):
            self._is_direct = details["host"] == self._host  # otherwise it is the user's proxy
        elif event.endswith("connect_tcp.complete") and self._is_direct:
            stream = details["return_value"]
            if not is_public(stream.get_extra_info("server_addr")[0]):
                await stream.aclose()
                raise PrivateAddressError(self._host)
