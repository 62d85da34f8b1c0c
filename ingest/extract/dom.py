"""Parses HTML into an lxml tree that holds all that a browser would show, selects from it and prunes it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import cast
from urllib.parse import quote, urljoin

from cssselect import HTMLTranslator, SelectorError
from lxml import etree
from lxml.html import HtmlElement

from ingest.core.errors import ConfigError, PermanentError

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
SHORTEST_NOSCRIPT = 400
"""A shorter `noscript` only asks for JavaScript. A longer one is the page, as served to crawlers."""
MAX_DEPTH = 2048
"""libxml2 stops reading here."""

# Deeper trees are flattened to the sum of these two, so that code may recurse over any tree.
_KEPT_TOP_LEVELS = 150
_KEPT_BOTTOM_LEVELS = 50

# libxml2 drops what follows these end tags, where browsers read on.
_DOCUMENT_END = re.compile(rb"</[bBhH](?i:(?<=b)ody|(?<=h)tml)\s*>")
# lxml reads these characters, but refuses to move a text that holds one.
_CONTROLS = bytes([*range(9), *range(0x0E, 0x20)])
_AS_SPACES = bytes.maketrans(b"\v\f", b"  ")
_NONCHARACTERS = re.compile(rb"\xef\xbf[\xbe\xbf]")  # U+FFFE and U+FFFF
_CONTROL_REFERENCE = re.compile(
    rb"&#(?i:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?"
)
_PLAIN_ADDRESS = re.compile(r"https?://[\w.-]+/[\w./%@,:~+-]*(?:\?[\w./%@,:~+=&-]+)?", re.ASCII)
_UNSAFE_IN_MARKDOWN = re.compile(r"[\s()]")
_HEAD_TAGS = frozenset({"base", "link", "meta", "noscript", "script", "style", "template", "title"})


def parse_html(html: str, *, comments: bool = False) -> HtmlElement:
    """The `html` element, which always has a `body`."""
    data = _NONCHARACTERS.sub(b"", html.encode(errors="replace"))
    data = _DOCUMENT_END.sub(b"", _CONTROL_REFERENCE.sub(b" ", data.translate(_AS_SPACES, _CONTROLS)))
    root = _parse(data, comments, huge=False)
    if root is None:
        root = _parse(data, comments, huge=True)
        if root is None:
            raise PermanentError(
                f"The page nests its elements more than {MAX_DEPTH} deep, so it cannot be read whole. "
                "Look for a tag that is opened again and again and never closed."
            )
        limit_depth(root)
    _complete_body(root)
    return root


def select(root: HtmlElement, css: str) -> list[HtmlElement]:
    """The matches in document order."""
    try:
        matches: list[HtmlElement] = root.xpath(_to_xpath(css))
    except (SelectorError, etree.XPathError) as error:
        raise ConfigError(f"`{css}` is not a CSS selector that can be used: {error}") from error
    return matches


def text_of(element: HtmlElement) -> str:
    """All the text inside, as it is in the source."""
    if not len(element):
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def by_tag(elements: Iterable[HtmlElement]) -> dict[object, list[HtmlElement]]:
    """Empty for any other tag. It lets one pass over a tree serve several searches."""
    found: dict[object, list[HtmlElement]] = defaultdict(list)
    for element in elements:
        found[element.tag].append(element)
    return found


def is_inside(element: HtmlElement, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def contains(element: HtmlElement, *tags: str) -> bool:
    """Whether it has one of these tags, or an element inside it does."""
    return next(element.iter(*tags), None) is not None


def drop_matches(root: HtmlElement, selectors: Sequence[str]) -> None:
    for element in [match for selector in selectors for match in select(root, selector)]:
        element.clear(keep_tail=True)


def base_address(root: HtmlElement, url: str) -> str:
    base = root.find("head/base[@href]")
    return url if base is None else web_address(base.get("href", ""), url) or url


def web_address(reference: str, base: str) -> str:
    """Absolute, and safe to write in Markdown. Empty if it is no address on the web."""
    if _PLAIN_ADDRESS.fullmatch(reference):  # as most images have, and `urljoin` is slow
        return reference
    try:
        address = urljoin(base, reference.strip()) if reference.strip() else ""
    except ValueError:
        return ""
    if not address.startswith(("http://", "https://")):
        return ""
    return _UNSAFE_IN_MARKDOWN.sub(lambda match: quote(match[0]), address)


@lru_cache(maxsize=256)
def _to_xpath(css: str) -> str:
    return HTMLTranslator().css_to_xpath(css)


def _parse(data: bytes, comments: bool, *, huge: bool) -> HtmlElement | None:
    """None if libxml2 met a limit, at which it would hand back the first part as if it were all."""
    # A parser serves one thread at a time, and costs little to make.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=not comments, remove_pis=True, collect_ids=False, huge_tree=huge
    )
    # lxml.html's own lookup would call into Python for every element that is touched.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))
    root = etree.fromstring(data, parser) if data else None
    if parser.error_log.filter_from_fatals():
        return None
    return cast(HtmlElement, parser.makeelement("html") if root is None else root)


def limit_depth(root: HtmlElement) -> None:
    """Unwraps the middle of very long chains of elements, which unclosed tags leave behind."""
    heights = [0]
    for event, element in list(etree.iterwalk(root, events=("start", "end"))):
        if event == "start":
            heights.append(0)
            continue
        height = heights.pop() + 1
        heights[-1] = max(heights[-1], height)
        if len(heights) > _KEPT_TOP_LEVELS and height > _KEPT_BOTTOM_LEVELS:
            element.addprevious(root.makeelement("br"))
            element.tag = "unwrapped"
    etree.strip_tags(root, "unwrapped")


def _complete_body(root: HtmlElement) -> None:
    """Where `<body>` is left out, libxml2 takes tags newer than HTML 4 for part of the head."""
    body = root.find("body")
    if body is None:
        body = etree.SubElement(root, "body")
    body[:0] = [element for element in root.iterfind("head/*") if element.tag not in _HEAD_TAGS]
    body.extend(list(body.itersiblings()))
