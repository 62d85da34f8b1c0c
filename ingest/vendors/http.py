"""What HTTP services have in common: certificates, proxies, when to try again, and quoting them safely."""

import math
import os
import ssl
import time
from collections.abc import Mapping
from functools import cache

from ingest.core.errors import BlockedError, OverloadedError, ThrottledError, TransientError

_LONGEST_QUOTATION = 400


def is_transient(status: int) -> bool:
    return status in (408, 429, 499) or status >= 500


def transient_error(status: int, message: str, delay: float | None) -> TransientError:
    family = {429: ThrottledError, 503: OverloadedError}.get(status, TransientError)
    return family(message, retry_after=delay)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """`Retry-After` in seconds, whether it was given as a delay or as a date."""
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        from email.utils import mktime_tz, parsedate_tz

        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else math.nan
    return max(seconds, 0.0) if math.isfinite(seconds) else None


def quote(said: object, secret: str | None = None) -> str:
    """A service's or a library's words as one short line. Some of them repeat the key that they got."""
    text = str(said) or type(said).__name__
    text = " ".join((text.replace(secret, "***") if secret else text).split()).rstrip(".?")
    return text if len(text) <= _LONGEST_QUOTATION else text[:_LONGEST_QUOTATION] + "…"


def tls_context() -> ssl.SSLContext:
    """Loading the certificates takes longer than most requests, so all clients and sites share them."""
    return _tls_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _tls_context(*_variables_that_httpx_reads: str | None) -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


def proxy_for(url: str) -> str | None:
    """The proxy that the environment names for this address."""
    from urllib.parse import urlsplit
    from urllib.request import getproxies, proxy_bypass

    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc):
        return None
    scheme, separator, _ = proxy.partition("://")
    if separator and scheme not in ("http", "https", "socks5", "socks5h"):
        raise unusable_proxy()
    return proxy if separator else f"http://{proxy}"


def unusable_proxy() -> BlockedError:
    """The libraries' own complaint would show the proxy's password."""
    return BlockedError(
        "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is no usable address. "
        "Write it like http://host:port or socks5://host:port"
    )


def require_sendable(key: str, variable: str) -> None:
    """HTTP libraries refuse such a key too, but they print it."""
    if not (key and key.isascii() and key.isprintable() and key == key.strip()):
        raise BlockedError(f"{variable} is empty, or holds a character that no key has. Copy the key again.")
