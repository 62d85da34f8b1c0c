"""URL identity: what makes two addresses one page, and which hosts are a site's own."""

import html
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from html.entities import html5
from urllib.parse import unquote

import ada_url

from ingest.core.errors import PermanentError

MAX_URL_LENGTH = 2048
_CLICK_IDS = frozenset({"gclid", "fbclid", "msclkid", "srsltid"})
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{1,32});")
_PARTS = re.compile(r"(https?://)(?:[^/]*@)?([^/]+)([^?#]*)(?:\?([^#]*))?")


class InvalidUrlError(PermanentError, ValueError):
    """Not an http(s) address."""


def resolve_url(url: str, base: str | None = None) -> str:
    """The absolute http(s) address as a browser would request it: no fragment and no credentials."""
    origin, path, query = _split(url, base)
    return f"{origin}{path}?{query}" if query else origin + path


def try_resolve_url(url: str, base: str | None = None) -> str:
    """Empty for what is no http(s) address, such as `mailto:` or a blank."""
    try:
        return resolve_url(url, base) if url.strip() else ""
    except InvalidUrlError:
        return ""


def public_url(url: str, ignore_params: Collection[str] = ()) -> str:
    """The address to show people: as served, less its fragment and tracking parameters."""
    origin, path, query = _split(url)
    return _join(origin + path, _real_parameters(query, ignore_params))


def normalize_url(url: str, ignore_params: Collection[str] = ()) -> str:
    """The one spelling that identifies a page. Frozen, because the docId is its hash."""
    origin, path, query = _split(url)
    parameters = sorted(_real_parameters(_upper_escapes(query), ignore_params), key=_parameter_name)
    return _join(origin + (_upper_escapes(path).rstrip("/") or "/"), parameters)


def doc_id(url: str) -> str:
    """FNV-1a 64 of the normalized URL, as 16 hex digits. Frozen."""
    value = 0xCBF29CE484222325
    for byte in normalize_url(url).encode():
        value = (value ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    return f"{value:016x}"


def unescape(text: str) -> str:
    """Undoes character references. Each needs its semicolon, so that `&region=` does not become `®ion=`."""
    return _REFERENCE.sub(
        lambda m: html.unescape(m[0]) if m[0][1] == "#" else html5.get(m[0][1:], m[0]), text
    )


def host_of(url: str) -> str:
    """Host and port of an already resolved URL."""
    return url.split("/", 3)[2]


def path_of(url: str) -> str:
    """Path and query of an already resolved URL."""
    return "/" + url.split("/", 3)[3]


def twin_key(url: str) -> str:
    """Equal for the http, https and www spellings of one normalized URL."""
    return url.partition("://")[2].removeprefix("www.")


def twins_of(url: str) -> list[str]:
    """Those spellings, with this one first."""
    every = (f"{scheme}://{www}{twin_key(url)}" for scheme in ("https", "http") for www in ("", "www."))
    return list(dict.fromkeys([url, *every]))


@dataclass(frozen=True, slots=True)
class Hosts:
    """A site's own hosts, each with its port and without `www.`. Nothing else is ever requested."""

    names: frozenset[str]

    @classmethod
    def of(cls, addresses: Iterable[str]) -> "Hosts":
        urls = (resolve_url(a if "://" in a else f"https://{a}") for a in addresses)
        return cls(frozenset(host_of(url).removeprefix("www.") for url in urls))

    def owns(self, url: str) -> bool:
        """Whether an already resolved URL is on one of these hosts or its www twin."""
        return host_of(url).removeprefix("www.") in self.names


def _split(url: str, base: str | None = None) -> tuple[str, str, str]:
    try:
        parts = _PARTS.match(ada_url.normalize_url(url) if base is None else ada_url.join_url(base, url))
    except ValueError:
        parts = None
    if parts is None:
        raise InvalidUrlError(f"{url[:200]!r} is not an http(s) URL. Write it like https://example.com/page")
    return parts[1] + parts[2], parts[3], parts[4] or ""


def _join(address: str, parameters: list[str]) -> str:
    return f"{address}?{'&'.join(parameters)}" if parameters else address


def _upper_escapes(text: str) -> str:
    return _ESCAPE.sub(lambda escape: escape[0].upper(), text) if "%" in text else text


def _parameter_name(parameter: str) -> str:
    return parameter.partition("=")[0]


def _real_parameters(query: str, ignore: Collection[str]) -> list[str]:
    return [p for p in query.split("&") if p and not _is_ignored(unquote(_parameter_name(p)).lower(), ignore)]


def _is_ignored(name: str, ignore: Collection[str]) -> bool:
    return name.startswith("utm_") or name in _CLICK_IDS or any(fnmatchcase(name, p.lower()) for p in ignore)
