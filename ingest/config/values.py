"""Single values as people type them. No message repeats a value, because it may have come from a secret."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from ingest.core.hashing import digest
from ingest.core.urls import try_resolve_url

_UNITS = {
    **dict.fromkeys(("ms", "millisecond", "milliseconds"), 0.001),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "秒"), 1.0),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "分钟"), 60.0),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "小时"), 3600.0),
    **dict.fromkeys(("d", "day", "days", "天"), 86400.0),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 86400.0),
}
_SPAN = re.compile(r"(\d+(?:\.\d+)?|\.\d+)\s*([^\W\d]+)\s*")
_GROUPED = re.compile(r"\d{1,3}(?:[,_ ]\d{3})+")
_LOOPBACK = re.compile(r"(?:localhost|127(?:\.\d+){3}|\[::1\])(?:[:/]|$)", re.IGNORECASE)
_DRIVE_FOLDER = re.compile(r"(?:https?://)?drive\.google\.com/\S*?(?:folders/|[?&]id=)([\w-]+)")
_ATTRIBUTE = re.compile(r"(.+?)\s*@([\w:-]+)", re.DOTALL)
_PINECONE_NAME_LENGTH = 45


def word(value: object) -> object:
    """One of a fixed set of words, in any case or width, and with either kind of dash."""
    return re.sub(r"[\s-]+", "_", _plain(value)) if isinstance(value, str) else value


def is_off(value: object) -> bool:
    return value is False or word(value) in ("", "none", "null", "off", "no", "false")


def is_on(value: object) -> bool:
    return value is True or word(value) in ("on", "yes", "true", "all")


def split_attribute(selector: str) -> tuple[str, str | None]:
    """`meta[name=sku]@content` as its CSS and its attribute."""
    match = _ATTRIBUTE.fullmatch(selector)
    return (match[1], match[2]) if match else (selector, None)


def drive_folder_id(folder: str) -> str | None:
    """The id in a pasted Drive folder URL."""
    match = _DRIVE_FOLDER.match(folder)
    return match[1] if match else None


def index_name(site: str) -> str:
    """A name that Pinecone accepts. A hash keeps sites apart where letters had to go."""
    slug = re.sub(r"[^a-z0-9]+", "-", site.lower()).strip("-")
    if slug and site.isascii() and len(slug) <= _PINECONE_NAME_LENGTH:
        return slug
    return f"{slug[: _PINECONE_NAME_LENGTH - 9].rstrip('-') or 'site'}-{digest(site)[:8]}"


def with_scheme(address: str) -> str:
    if "://" in address:
        return address
    address = address.removeprefix("//")
    return f"http://{address}" if _LOOPBACK.match(address) else f"https://{address}"


def _plain(text: str) -> str:
    """A Chinese keyboard types letters and digits in full width."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def _one_or_many(value: object) -> list[object]:
    if value is None or value == "":
        return []
    return [item for item in value if item is not None] if isinstance(value, list | tuple) else [value]


def _comma_separated(value: object) -> object:
    """A list whose brackets were left out. A bare comma may be part of a URL or a glob, so it stays."""
    if isinstance(value, str) and not value.startswith("re:"):
        value = [item for item in re.split(r",\s+|\n", value) if item.strip()]
    return [part for item in _one_or_many(value) for part in _at_chinese_commas(item)]


def _at_chinese_commas(item: object) -> list[object]:
    """YAML does not part a list at these. In a path they part it only where another path starts."""
    if not isinstance(item, str) or item.startswith("re:"):
        return [item]
    comma = r"[，、]\s*(?=/|https?://|$)" if "/" in item else r"[，、]\s*"
    return [part for part in re.split(comma, item) if part] or [item]


def _seconds(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _plain(value)
    spans = _SPAN.findall(text)
    if spans and not _SPAN.sub("", text) and all(unit in _UNITS for _, unit in spans):
        return sum(float(amount) * _UNITS[unit] for amount, unit in spans)
    try:
        return float(text)
    except ValueError:
        raise ValueError(
            "is not a time. Write seconds (1.5) or add a unit (500ms, 30s, 5m, 2h, 7d)"
        ) from None


def _count(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _plain(value)
    if re.fullmatch(r"\d{1,3}(?:\.\d{3})+", text):
        raise ValueError("must be a whole number, and its dot could mean two things. Write it like 1000")
    return re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text


def _dollars(value: object) -> object:
    return value.strip().removeprefix("$") if isinstance(value, str) else value


def _address(value: str) -> str:
    address = with_scheme(value.strip())
    is_mistyped = re.match(r"[/.][^/]|https?[:/;]+(?<!://)\w|.*\shttps?://", value.strip())
    if is_mistyped or not try_resolve_url(address):
        raise ValueError("is not one http(s) address. Write it like https://example.com/sitemap.xml")
    return address


def _site_address(value: str) -> str:
    address = _address(value)
    if re.match(r"\w+://[^/?#]*@", address):
        raise ValueError("holds a user name or password. Send them as Authorization in fetch.headers")
    return address


def _host(value: str) -> str:
    if "*" in value:
        raise ValueError("takes no wildcard. List each host, like docs.example.com")
    _site_address(value)
    return value.strip()


def _rule(value: str) -> str:
    rule = value.strip()
    if not rule.removeprefix("re:"):
        raise ValueError("is empty. Write a glob like /blog/**")
    if rule.startswith("re:"):
        try:
            re.compile(rule.removeprefix("re:"))
        except (re.error, OverflowError) as error:
            raise ValueError(f"is not a regular expression ({error}). For a glob, leave out `re:`") from None
    return rule


def _selector(value: str, *, for_browser: bool = False) -> str:
    import cssselect

    # A browser knows more pseudo-classes than XPath can express, so there only the syntax is checked.
    check = cssselect.parse if for_browser else cssselect.HTMLTranslator().css_to_xpath
    try:
        check(value)
    except cssselect.SelectorError:
        raise ValueError(
            'is not a CSS selector that can be used. Write it like "#main" or ".price"'
        ) from None
    return value.strip()


def _field_selector(value: str) -> str:
    _selector(split_attribute(value.strip())[0])
    return value.strip()


def _site_name(value: str) -> str:
    name = unicodedata.normalize("NFC", value.strip())  # macOS decomposes the accents in file names
    if not (re.fullmatch(r'[^./\\<>"|?*-][^/\\<>"|?*]{0,99}', name) and name.isprintable()):
        raise ValueError("must be a short name without slashes, like acme or docs.example.com")
    return name


def _header_name(value: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+", value):
        raise ValueError("is not a header's name. Write it like X-Staging-Token: ${TOKEN}")
    return value


def _header_value(value: str) -> str:
    if not re.fullmatch(r"[ -~]*", value.strip()):
        raise ValueError("must be one line of ASCII, as it is sent in a header")
    return value.strip()


Word = BeforeValidator(word)
OneOrMany = BeforeValidator(_one_or_many)
CommaSeparated = BeforeValidator(_comma_separated)

Seconds = Annotated[float, BeforeValidator(_seconds)]
Count = Annotated[int, BeforeValidator(_count)]
Dollars = Annotated[float, BeforeValidator(_dollars)]
Address = Annotated[str, AfterValidator(_address)]
SiteAddress = Annotated[str, AfterValidator(_site_address)]
Host = Annotated[str, AfterValidator(_host)]
SiteName = Annotated[str, AfterValidator(_site_name)]
Selector = Annotated[str, AfterValidator(lambda value: _selector(value))]
BrowserSelector = Annotated[str, AfterValidator(lambda value: _selector(value, for_browser=True))]
FieldSelector = Annotated[str, AfterValidator(_field_selector)]
HeaderName = Annotated[str, AfterValidator(_header_name)]
HeaderValue = Annotated[str, AfterValidator(_header_value)]
Words = Annotated[list[str], CommaSeparated]
Rules = Annotated[list[Annotated[str, AfterValidator(_rule)]], CommaSeparated]
Waits = Annotated[list[Annotated[Seconds, Field(ge=0)]], CommaSeparated]
