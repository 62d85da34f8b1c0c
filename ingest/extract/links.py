"""The addresses that a page leads to. Which of them belong to the site is for discovery to say."""

from collections.abc import Iterable

from lxml.html import HtmlElement

from ingest.core.urls import MAX_URL_LENGTH, try_resolve_url
from ingest.extract.head.tags import Head

MOST_LINKS = 10_000
_TARGETS = {"a": "href", "area": "href", "frame": "src", "link": "href"}


def links_of(root: HtmlElement, base: str, head: Head) -> tuple[str, ...]:
    """From the whole page, since menus are how most pages are reached."""
    if head.nofollow:
        return ()
    references = (e.get(_TARGETS[str(e.tag)], "") for e in root.iter(*_TARGETS) if _is_followed(e))
    return addresses([head.refresh, *references], base)


def addresses(references: Iterable[str], base: str) -> tuple[str, ...]:
    """Absolute, without fragments, each once and in the page's order."""
    found: dict[str, None] = {}
    for reference in dict.fromkeys(reference.partition("#")[0].strip() for reference in references):
        if len(found) == MOST_LINKS:
            break
        if len(reference) <= MAX_URL_LENGTH and (url := try_resolve_url(reference, base)):
            found[url] = None
    return tuple(found)


def _is_followed(element: HtmlElement) -> bool:
    relations = element.get("rel", "").lower().split()
    return "next" in relations if element.tag == "link" else "nofollow" not in relations
