"""Links that lead to no page, or to endlessly many. What a sitemap lists is never judged here."""

import re
from collections import Counter, defaultdict
from datetime import UTC, datetime
from urllib.parse import parse_qsl, unquote

from ingest.core.urls import MAX_URL_LENGTH, host_of, normalize_url, path_of

MAX_SEGMENTS = 20
MAX_PAGE_NUMBER = 500
MAX_DATES = 60
"""The most addresses to follow that differ only in a date."""
MAX_PARAMETER_SETS = 16
"""The most combinations of parameter names on one path. Filters add many, but `?id=` adds only one."""
MAX_QUERIES = 10_000
"""The most distinct queries on one path."""

_NOT_A_PAGE = re.compile(
    r"""\.(?: a?png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|heic|psd
            | mp[34]|m4[av]|mov|avi|mkv|webm|wmv|flv|wav|ogg|flac
            | zip|t?gz|bz2|xz|zst|tar|rar|7z|exe|msi|dmg|pkg|apk|deb|rpm|iso|bin|jar|whl
            | css|json|xml|rss|atom|ics|wasm|woff2?|[ot]tf|eot
            | doc|xls|ppt|od[tsp]|csv|epub )$
        | (?:\.min|/(?:js|static|assets|scripts)/.*)\.m?js$  # not every .js: /guides/node.js is a page""",
    re.IGNORECASE | re.VERBOSE,
)
_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid|sid)=[^/?;]*|/\((?:[A-Z]\(\w+\))+\)(?=/)", re.I)
# A short `sid` is often a section's or a story's number.
_SESSION_PARAMETER = re.compile(
    r"(?:phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid|sess(?:ion)?_?id)=.*"
    r"|(?:sid|sess|session)=(?=[a-z]*\d)[a-z0-9]{16,}",
    re.IGNORECASE,
)
_VIEW_PARAMETER = re.compile(
    r"sort(?:_?by|_?order)?|order_?by|filter(?:[_.\[].*)?|facets?|(?:min|max)_price|price_(?:min|max)"
    r"|per_?page|replytocom|add[-_]to[-_](?:cart|wishlist)|share|print|(?:redirect|return)_?(?:to|url)"
)
_PAGE_NUMBER = re.compile(r"(?:/page[/-]|[?&](?:page|paged|pg|page_?(?:no|num))=)(\d{1,9})(?!\w)", re.I)
_DATE = re.compile(
    r"(?<=[/=])((?:1[89]|2\d)\d\d)(?:[-/](?:0?[1-9]|1[0-2])(?:[-/][0-3]?\d)?)(?=$|[?&])"
    r"|(?<=[?&]year=)(\d{4})(?=$|&)"
    r"|(?:(?<=[?&]date=)|(?<=[?&]month=)|(?<=[?&]day=))(\d{4})\d{2,4}(?=$|&)"
)


def without_session_id(url: str) -> str:
    address, _, query = url.partition("?")
    kept = [parameter for parameter in query.split("&") if not _SESSION_PARAMETER.fullmatch(parameter)]
    return _SESSION_IN_PATH.sub("", address) + ("?" + "&".join(kept) if any(kept) else "")


class LinkGuard:
    """Judges the links of one crawl. Asking about a link again gives the same answer."""

    def __init__(self) -> None:
        self._families: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def refusal(self, url: str) -> str | None:
        """Why the link should not be followed, or None if it should."""
        if len(url) > MAX_URL_LENGTH:
            return f"an address of over {MAX_URL_LENGTH} characters"
        url = normalize_url(url)
        host, target = host_of(url), path_of(url)
        path, _, query = target.partition("?")
        return (
            _bad_path(path)
            or self._calendar(host, target)
            or _paging(target)
            or self._facets(host + path, query)
        )

    def _calendar(self, host: str, target: str) -> str | None:
        date = _DATE.search(unquote(target))
        if date is None:
            return None
        if int(date[1] or date[2] or date[3]) > datetime.now(UTC).year + 2:
            return "a calendar, years into the future"
        if not self._admits("dates", host + re.sub(r"\d+", "0", target), target, MAX_DATES):
            return f"a calendar: over {MAX_DATES} addresses differ only in their date"
        return None

    def _facets(self, address: str, query: str) -> str | None:
        if not query:
            return None
        names = [name.lower() for name, _ in parse_qsl(query, keep_blank_values=True)]
        if view := next(filter(_VIEW_PARAMETER.fullmatch, names), None):
            return f"another view of a page (`{view}`)"
        if len(set(names)) < len(names):
            return "a faceted search: a parameter is repeated"
        if not self._admits("names", address, "&".join(names), MAX_PARAMETER_SETS):
            return f"a faceted search: over {MAX_PARAMETER_SETS} combinations of parameters on one path"
        if not self._admits("queries", address, query, MAX_QUERIES):
            return f"over {MAX_QUERIES:,} queries on one path"
        return None

    def _admits(self, kind: str, family: str, member: str, most: int) -> bool:
        """Whether this is one of the first `most` members of its family that the crawl has met."""
        members = self._families[kind, family]
        if len(members) < most:
            members.add(member)
        return member in members


def _bad_path(path: str) -> str | None:
    if _NOT_A_PAGE.search(path):
        return "a file that is not a page"
    segments = path.split("/")[1:]
    if len(segments) > MAX_SEGMENTS:
        return f"a path over {MAX_SEGMENTS} folders deep"
    if max(Counter(s for s in segments if not s.isdigit()).values(), default=0) > 2:
        return "a path that repeats itself"
    return None


def _paging(target: str) -> str | None:
    number = _PAGE_NUMBER.search(target)
    return f"paging beyond page {MAX_PAGE_NUMBER}" if number and int(number[1]) > MAX_PAGE_NUMBER else None
