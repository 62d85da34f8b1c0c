"""Finds the fragment that leads to a heading or a term."""

import re

from lxml.html import HtmlElement

# Such an id changes with every build or request, so a link to it would break.
_GENERATED = re.compile(
    r"""
      (?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{8}         # a hash or a UUID
    | \d{9}                                       # a timestamp
    | ^[:«_][rR][\w-]*[:»_]$                      # React's useId
    | ^(?:radix|headlessui|react-aria|mui|ember|yui|ext-gen|svelte)[-_:\d]
    | ^(?:id|index)-?[\d.]+$                      # a running number
    """,
    re.VERBOSE,
)
_WRAPPER_LEVELS = 5


def own_anchor(element: HtmlElement) -> str:
    """From the element's id, or a named anchor inside it or just before it."""
    if anchor := _stable_name(element):
        return anchor
    for inner in element.iter("a", "span"):
        if anchor := _stable_name(inner):
            return anchor
    before = element.getprevious()
    return _stable_name(before) if before is not None and _is_blank(before) else ""


def heading_anchor(heading: HtmlElement) -> str:
    """Its own, or else that of a section which it opens."""
    if anchor := own_anchor(heading):
        return anchor
    element = heading
    for _ in range(_WRAPPER_LEVELS):
        parent = element.getparent()
        if parent is None or parent.tag in ("body", "main") or not _comes_first(element, parent):
            break
        # A plain wrapper around the page's title is the page, not a place in it.
        if (anchor := _stable_name(parent)) and (heading.tag != "h1" or parent.tag == "section"):
            return anchor
        element = parent
    return ""


def _stable_name(element: HtmlElement) -> str:
    name = element.get("id") or (element.get("name") if element.tag == "a" else None)
    return name if name and not _GENERATED.search(name) else ""


def _comes_first(element: HtmlElement, parent: HtmlElement) -> bool:
    return not (parent.text or "").strip() and all(map(_is_blank, element.itersiblings(preceding=True)))


def _is_blank(element: HtmlElement) -> bool:
    return element.tag in ("a", "span") and not (
        len(element) or (element.text or "").strip() or (element.tail or "").strip()
    )
