"""Sitemaps, sitemap indexes, text lists, RSS and Atom, with their dates as sites spell them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from w3lib.encoding import html_to_unicode

from ingest.core.compression import inflate
from ingest.core.errors import PermanentError
from ingest.core.urls import MAX_URL_LENGTH, host_of, resolve_url, try_resolve_url
from ingest.core.web import PageRef
from ingest.discover.markup import Element, EntryReader, tag_names

MAX_BYTES = 100 * 2**20
"""Twice what the sitemap protocol allows."""
_SITEMAP_ROOTS = ("urlset", "sitemapindex")
_FEED_ROOTS = ("rss", "feed", "rdf")
_HTML_ROOTS = ("html", "head", "body")
_FEED_DATES = ("updated", "modified", "date", "pubdate", "published")
_ABSOLUTE = re.compile(r"https?://", re.IGNORECASE)
_HASH_ROUTE = re.compile(r"#(?:!/?|/)[^/\s]")
_LINE_BREAK = re.compile(r"[\r\n\t]")
# A byte that could not be decoded, an entity that only a DTD could explain, or the start of a broken tag.
_GARBLED = re.compile(r"[\ufffd<\0]|^[^?]*&\w+;")
_NEXT_COLUMN = re.compile(r"""["\t]|[,; ] *(?=\d{4}-\d\d-\d\d(?:[T ]\d|$))|[,;]$""")

_LONGEST_DATE = 64
_EPOCH = re.compile(r"([0-9]{10})(?:[0-9]{3}|\.[0-9]+)?")
_YEAR_FIRST = re.compile(r"(\d{4})(?:\s*[-/.年]\s*(\d{1,2})(?:\s*[-/.月]\s*(\d{1,2}))?)?[年月日]?(?!\d)(.*)")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(.*)")
_MONTH_NAME = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_CLOCK_SIGNS = str.maketrans({"时": ":", "点": ":", "分": ":", "秒": "", "：": ":"})


class NotASitemapError(PermanentError, ValueError):
    """The bytes are something else, such as an HTML page."""


@dataclass(frozen=True, slots=True)
class Sitemap:
    pages: list[PageRef]
    sitemaps: list[str]
    """The sitemaps that an index lists."""
    complete: bool
    """False if the file was cut off or an entry was damaged: it may have named more."""
    is_feed: bool = False
    hash_routes: Sequence[str] = ()
    """The entries that have a `#/` or `#!` route, as they were written."""


def has_hash_route(address: str) -> bool:
    return bool(_HASH_ROUTE.search(address))


def parse_sitemap(data: bytes, url: str, *, cut_off: bool = False, content_type: str = "") -> Sitemap:
    """Read what was served at `url`. `cut_off` says that the transfer is known to have ended early."""
    # Servers compress a .gz file again, and names and labels do not say how often.
    content, whole = inflate(data, "gzip, gzip, gzip", MAX_BYTES + 1, url)
    if len(content) > MAX_BYTES:
        raise PermanentError(f"{url} holds over {MAX_BYTES >> 20} MB. Split it under a sitemap index")
    text = html_to_unicode(content_type, content)[1].lstrip("\0 \t\r\n")
    found = _ListedAddresses(resolve_url(url), complete=whole and not cut_off)
    root = next((name for name in tag_names(text) if name in _SITEMAP_ROOTS + _FEED_ROOTS + _HTML_ROOTS), "")
    if root in _SITEMAP_ROOTS:
        _read_sitemap(text, root, found)
    elif root in _FEED_ROOTS:
        _read_feed(text, root, found)
    elif root or text.startswith("<") or not _read_lines(text, found):
        raise NotASitemapError(_what_it_is(text, url))
    pages, routes = list(found.pages.values()), list(found.hash_routes)
    return Sitemap(pages, list(found.sitemaps), found.complete, root in _FEED_ROOTS, routes)


class _ListedAddresses:
    """Addresses in the order of their first mention, each once."""

    def __init__(self, base: str, *, complete: bool) -> None:
        self.base = base
        self.complete = complete
        self.pages: dict[str, PageRef] = {}
        self.sitemaps: dict[str, None] = {}
        self.hash_routes: dict[str, None] = {}

    def add_page(self, address: str, lastmod: datetime | None = None) -> None:
        if url := self._resolve(address):
            known = self.pages[url].lastmod if url in self.pages else None
            self.pages[url] = PageRef(url, max(known, lastmod) if known and lastmod else known or lastmod)
            if has_hash_route(address):
                self.hash_routes[f"{url}#{address.partition('#')[2].split()[0]}"] = None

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
        if _ABSOLUTE.match(address):
            return try_resolve_url(address)
        first = address.partition("/")[0].lower()
        lacks_scheme = first.removeprefix("www.") == host_of(self.base).removeprefix("www.")
        return try_resolve_url(f"//{address}" if lacks_scheme else address, self.base)


def _read_sitemap(text: str, root: str, found: _ListedAddresses) -> None:
    reader = EntryReader(text, _SITEMAP_ROOTS, entries=("url", "sitemap", "loc"))
    for entry in reader:
        if entry.prefix not in ("image", "video"):
            _read_entry(entry, root, found)
    found.complete &= reader.whole


def _read_entry(entry: Element, root: str, found: _ListedAddresses) -> None:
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


def _read_feed(text: str, root: str, found: _ListedAddresses) -> None:
    reader = EntryReader(text, (root,), entries=("item", "entry"))
    for entry in reader:
        if address := next(filter(None, _feed_addresses(entry)), None):
            found.add_page(address, _first_date(entry.children, _FEED_DATES))
    found.complete &= reader.whole


def _feed_addresses(entry: Element) -> Iterator[str]:
    """The addresses that a feed's entry gives for its page, best first."""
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


def _read_lines(text: str, found: _ListedAddresses) -> bool:
    """Reads the text as a list of URLs, one a line. Returns False if it is not such a list."""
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


def parse_lastmod(text: str) -> datetime | None:
    """The moment in UTC, or None for anything unclear, such as 01/02/2024. No zone means UTC."""
    text = text.strip()
    if not text or len(text) > _LONGEST_DATE:
        return None
    try:
        moment = _read_date(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, ArithmeticError):
        return None
    # 0001-01-01 and 1970-01-01 are how programs print a date that was never set.
    return moment if moment.year > 1970 else None


def _read_date(text: str) -> datetime:
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1]), UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _read_loose_date(_with_clear_date(text))


def _with_clear_date(text: str) -> str:
    if _MONTH_NAME.search(text) and re.search(r"\d{4}|\d:\d", text):
        return text
    if re.fullmatch(r"\d{12}|\d{14}", text):
        return text
    if date := _YEAR_FIRST.fullmatch(text):
        year, month, day, clock = date.groups("1")
    elif date := _YEAR_LAST.fullmatch(text):
        first, second, year, clock = date.groups()
        month, day = sorted((first, second), key=int)
        if int(month) < int(day) <= 12:
            raise ValueError("day and month could be either way round")
    else:
        raise ValueError("no date")
    clock = clock.translate(_CLOCK_SIGNS).lstrip("T ,").rstrip(":")
    clock = re.sub(r"([上下])午(.+)", lambda m: m[2] + (" AM" if m[1] == "上" else " PM"), clock)
    return f"{datetime(int(year), int(month), int(day)):%Y-%m-%d} {clock}"


def _read_loose_date(text: str) -> datetime:
    from dateutil import parser

    # In `GMT+8` sites mean east of Greenwich, where dateutil would follow POSIX and go west.
    text = re.sub(r"(?:GMT|UTC)(?=[+-])", "", text)
    moment: datetime = parser.parse(text, default=datetime(1, 1, 1), tzinfos=_zone_offset)
    return moment


def _zone_offset(name: str | None, seconds: int | None) -> int:
    return _ZONE_HOURS.get(name or "", 0) * 3600 if seconds is None else seconds
