"""Sitemaps, sitemap indexes, text lists, RSS and Atom."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from w3lib.encoding import html_to_unicode

from ingest.core.compression import inflate
from ingest.core.errors import PermanentError
from ingest.core.urls import MAX_URL_LENGTH, InvalidUrlError, host_of, resolve_url
from ingest.core.web import PageRef
from ingest.discover.lastmod import parse_lastmod
from ingest.discover.markup import Element, SitemapOutline, tag_names

MAX_BYTES = 100 * 2**20
"""Twice what the sitemap protocol allows."""
_SITEMAP_ROOTS = ("urlset", "sitemapindex")
_FEED_ROOTS = ("rss", "feed", "rdf")
_HTML_ROOTS = ("html", "head", "body")
_FEED_DATES = ("updated", "modified", "date", "pubdate", "published")
_ABSOLUTE = re.compile(r"https?://", re.IGNORECASE)
_LINE_BREAK = re.compile(r"[\r\n\t]")
# A byte that could not be decoded, an entity that only a DTD could explain, or the start of a broken tag.
_GARBLED = re.compile(r"[\ufffd<\0]|^[^?]*&\w+;")
_NEXT_COLUMN = re.compile(r"""["\t]|[,; ] *(?=\d{4}-\d\d-\d\d(?:[T ]\d|$))|[,;]$""")


class NotASitemapError(PermanentError, ValueError):
    """The bytes are something else, such as an HTML page."""


@dataclass(frozen=True, slots=True)
class Sitemap:
    pages: list[PageRef]
    sitemaps: list[str]
    """What an index points to."""
    complete: bool
    """False if the file was cut off or an entry was damaged: it may have named more."""
    is_feed: bool = False


def parse_sitemap(data: bytes, url: str, *, cut_off: bool = False, content_type: str = "") -> Sitemap:
    """Read what was served at `url`. `cut_off` says that the transfer is known to have ended early."""
    # Servers compress a .gz file again, and names and labels do not say how often.
    content, whole = inflate(data, "gzip, gzip, gzip", MAX_BYTES + 1, url)
    if len(content) > MAX_BYTES:
        raise PermanentError(f"{url} holds over {MAX_BYTES >> 20} MB. Split it under a sitemap index")
    text = html_to_unicode(content_type, content)[1].lstrip("\0 \t\r\n")
    found = _Findings(resolve_url(url), complete=whole and not cut_off)
    root = next((name for name in tag_names(text) if name in _SITEMAP_ROOTS + _FEED_ROOTS + _HTML_ROOTS), "")
    if root in _SITEMAP_ROOTS:
        _read_sitemap(text, root, found)
    elif root in _FEED_ROOTS:
        _read_feed(text, root, found)
    elif root or text.startswith("<") or not _read_lines(text, found):
        raise NotASitemapError(_what_it_is(text, url))
    return Sitemap(list(found.pages.values()), list(found.sitemaps), found.complete, root in _FEED_ROOTS)


class _Findings:
    """Addresses in the order of their first mention, each once."""

    def __init__(self, base: str, *, complete: bool) -> None:
        self.base = base
        self.complete = complete
        self.pages: dict[str, PageRef] = {}
        self.sitemaps: dict[str, None] = {}

    def add_page(self, address: str, lastmod: datetime | None = None) -> None:
        if url := self._resolve(address):
            known = self.pages[url].lastmod if url in self.pages else None
            self.pages[url] = PageRef(url, max(known, lastmod) if known and lastmod else known or lastmod)

    def add_sitemap(self, address: str) -> None:
        if url := self._resolve(address):
            self.sitemaps[url] = None

    def _resolve(self, address: str) -> str | None:
        address = "".join(line.strip() for line in _LINE_BREAK.split(address)).strip("\ufeff\u200b")
        if not address or len(address) > MAX_URL_LENGTH:
            return None
        if _GARBLED.search(address):
            self.complete = False
            return None
        try:
            if _ABSOLUTE.match(address):
                return resolve_url(address)
            first = address.partition("/")[0].lower()
            lacks_scheme = first.removeprefix("www.") == host_of(self.base).removeprefix("www.")
            return resolve_url(f"//{address}" if lacks_scheme else address, self.base)
        except InvalidUrlError:
            return None


def _read_sitemap(text: str, root: str, found: _Findings) -> None:
    outline = SitemapOutline(text, _SITEMAP_ROOTS, entries=("url", "sitemap", "loc"))
    for entry in outline:
        if entry.prefix not in ("image", "video"):
            _read_entry(entry, root, found)
    found.complete &= outline.whole


def _read_entry(entry: Element, root: str, found: _Findings) -> None:
    # Extensions have a `loc` too, but under their own prefix or inside their own element.
    own = [child for child in entry.children if child.prefix in ("", entry.prefix)]
    locs = [child for child in own if child.name == "loc"]
    if not locs and (entry.name == "loc" or _ABSOLUTE.match(entry.text.lstrip())):
        locs = [replace(entry, children=[])]
    lastmod = _first_date(own, ("lastmod",))
    for loc in locs:
        if not loc.closed or (loc.children and loc.text.strip()):
            found.complete = False
        elif entry.name == "sitemap" or (entry.name == "loc" and root == "sitemapindex"):
            found.add_sitemap(loc.all_text())
        else:
            found.add_page(loc.all_text(), lastmod)
    for child in own:
        if child.name in ("url", "sitemap"):  # the end tag before it was forgotten
            _read_entry(child, root, found)


def _read_feed(text: str, root: str, found: _Findings) -> None:
    outline = SitemapOutline(text, (root,), entries=("item", "entry"))
    for entry in outline:
        if address := next(filter(None, _feed_addresses(entry)), None):
            found.add_page(address, _first_date(entry.children, _FEED_DATES))
    found.complete &= outline.whole


def _feed_addresses(entry: Element) -> Iterator[str]:
    """Best first."""
    children = [child for child in entry.children if child.closed]
    # FeedBurner replaces `link` with its own redirect.
    yield from (child.all_text() for child in children if child.name == "origlink")
    for child in children:
        if child.name == "link" and child.attribute("rel") in (None, "alternate"):
            yield child.attribute("href") or child.all_text()
    for child in children:
        is_permalink = child.name == "guid" and child.attribute("ispermalink") != "false"
        if is_permalink and _ABSOLUTE.match(child.all_text()):
            yield child.all_text()


def _first_date(elements: list[Element], names: Iterable[str]) -> datetime | None:
    for name in names:
        for element in elements:
            if element.name == name and element.closed and (date := parse_lastmod(element.all_text())):
                return date
    return None


def _read_lines(text: str, found: _Findings) -> bool:
    """Whether the text is a list of URLs, one a line."""
    if not found.complete:
        text = text[: max(text.rfind("\n"), text.rfind("\r"), 0)]
    lines = [line for raw in text.splitlines() if (line := raw.strip().lstrip('"')) and line[0] != "#"]
    if lines and lines[0].rstrip('"').isalpha():
        del lines[0]  # a spreadsheet's heading
    addresses = [line for line in lines if _ABSOLUTE.match(line) or line.startswith(("/", "www."))]
    if 2 * len(addresses) < len(lines) or not any(map(_ABSOLUTE.match, addresses)):
        return False
    for line in addresses:
        found.add_page(_NEXT_COLUMN.split(line, maxsplit=1)[0])
    found.complete &= len(addresses) == len(lines)
    return True


def _what_it_is(text: str, url: str) -> str:
    if not text:
        return f"{url} is empty, so it is no sitemap. Check the program that writes it"
    if re.search(r"<(?:!doctype html|html|head|body|title|div|p|h1|script)\b", text[:4096], re.IGNORECASE):
        return (
            f"{url} is an HTML page, not a sitemap: perhaps an error page, a login or a bot challenge. "
            "Open it in a browser, or give the site's bare address as `start`"
        )
    return f"{url} is not a sitemap, a feed or a list of URLs. Give the site's bare address as `start`"
