"""Finds the frames in which a page shows other documents, and puts those documents into them."""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape

import lxml.html
from lxml.html import HtmlElement

from ingest.config.schema import ExtractConfig
from ingest.core.urls import InvalidUrlError, resolve_url
from ingest.core.web import FRAME_URL, SEEN

MAX_FRAMES = 5

_FRAME = re.compile(r"(<i?frame)(\s[^<>]*)", re.IGNORECASE)
_SOURCE = re.compile(r"""src\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'\\]+))""", re.IGNORECASE)
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])(?:width|height)\s*:\s*[01](?![\d.])"
)
_NOT_CONTENT = ("noscript", "template", "nav", "header", "footer", "aside")


def frames_in(html: str, url: str, is_own: Callable[[str], bool], config: ExtractConfig) -> dict[str, str]:
    """The address of each frame of the site's own that would be indexed, by its `src`."""
    # Most frames hold another site's video or tracker, and parsing costs far more than this test.
    addresses = (_address(source, url) for tag in _FRAME.finditer(html) for source in _sources(tag[2]))
    if not any(address and is_own(address) for address in addresses):
        return {}
    root = lxml.html.document_fromstring(
        html.encode(errors="replace"), lxml.html.HTMLParser(encoding="utf-8")
    )
    wanted = set(root.cssselect(config.selector)) if config.selector else set()
    dropped = {element for selector in config.drop for element in root.cssselect(selector)}
    base = next((_address(tag.get("href", ""), url) for tag in root.iterfind("head/base[@href]")), "") or url
    found: dict[str, str] = {}
    for frame in root.iter("iframe", "frame"):
        source, around = frame.get("data-src") or frame.get("src", ""), {frame, *frame.iterancestors()}
        is_content = bool(around & wanted) if wanted else not any(e.tag in _NOT_CONTENT for e in around)
        if is_content and not around & dropped and _is_shown(frame) and not frame.get("srcdoc"):
            address = _address(source, base)
            if address and address.partition("#")[0] != url and is_own(address) and len(found) < MAX_FRAMES:
                found[source] = address
    return found


def with_frames(html: str, documents: Mapping[str, tuple[str, str]]) -> str:
    """`documents` has the address and the HTML of each frame, by its `src`."""

    def filled(tag: re.Match[str]) -> str:
        for source in documents.keys() & _sources(tag[2]):
            url, document = map(escape, documents[source])
            return f'{tag[1]} {FRAME_URL}="{url}" srcdoc="{document}"{tag[2]}'
        return tag[0]

    return _FRAME.sub(filled, html)


def _sources(attributes: str) -> list[str]:
    return [unescape("".join(forms)) for forms in _SOURCE.findall(attributes)]


def _address(source: str, base: str) -> str:
    try:
        return resolve_url(source, base) if source.strip() else ""
    except InvalidUrlError:
        return ""


def _is_shown(frame: HtmlElement) -> bool:
    return not (
        "hidden" in frame.attrib
        or "hidden" in frame.get(SEEN, "")
        or frame.get("aria-hidden") == "true"
        or {frame.get("width"), frame.get("height")} & {"0", "1"}
        or _HIDING_STYLE.search(frame.get("style", ""))
        or next(frame.iterancestors("noscript"), None) is not None
    )
