"""Takes the site's menus out of a page. They are a quarter of its elements, and never its body."""

from collections.abc import Collection
from itertools import islice

from lxml.html import HtmlElement

from ingest.extract.dom import contains

_FEWEST_LINKS = 6


def drop_menus(root: HtmlElement, keep: Collection[HtmlElement] = ()) -> None:
    """Leaves alone what is in or around `keep`."""
    around = {above for element in keep for above in element.iterancestors()}
    lists = (inner for margin in root.iter("header", "footer") for inner in margin.iter("ul"))
    for menu in [*root.iter("nav"), *lists]:
        above = [menu, *menu.iterancestors()]
        is_content = menu in around or any(e.tag in ("main", "article") or e in keep for e in above)
        if not is_content and _is_menu(menu):
            menu.clear(keep_tail=True)


def _is_menu(element: HtmlElement) -> bool:
    """Not a row of tabs, and not a tag that was never closed and so holds the whole page."""
    links = [a for a in islice(element.iter("a"), 3 * _FEWEST_LINKS) if a.get("href", "#")[:1] != "#"]
    return len(links) >= _FEWEST_LINKS and not contains(element, "h1", "main", "article")
