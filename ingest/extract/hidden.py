"""Removes text that is styled so that no visitor can ever read it: planted keywords, and orders for a model.

`hidden`, `display: none` and `opacity: 0` are not that. Tabs, accordions and animations start out so.
"""

import re

from lxml.html import HtmlElement

_SUSPECT = re.compile(r"font-size\s*:\s*[01.]|:\s*-\d{3}|background", re.IGNORECASE)
_TINY = re.compile(r"0*\.?0+[a-z%]*|(?:1|0?\.\d+)p[xt]")
_FAR_AWAY = re.compile(r"-(?:[5-9]\d{3}|\d{5,})px|-\d{3,}r?em")
_PLAIN_TAGS = frozenset({"b", "br", "em", "i", "strong", "u"})


def drop_concealed(root: HtmlElement) -> None:
    for element in root.xpath("body//@style/.."):
        style = element.get("style", "")
        if _SUSPECT.search(style) and _is_concealed(element, _declarations(style)):
            element.clear(keep_tail=True)


def _declarations(style: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in style.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _is_concealed(element: HtmlElement, style: dict[str, str]) -> bool:
    # A slide waits a screen or two away, not thousands of pixels.
    is_far = any(_FAR_AWAY.fullmatch(style.get(side, "")) for side in ("left", "right", "top"))
    if is_far and style.get("position") in ("absolute", "fixed") and element.get("role") != "tabpanel":
        return True
    background = style.get("background-color") or style.get("background")
    blends_in = background not in (None, "inherit", "initial", "unset") and style.get("color") == background
    if not (blends_in or _TINY.fullmatch(style.get("font-size", ""))):
        return False
    # Both are inherited, and layouts set `font-size: 0` on a row whose cells set their own.
    return all(inner.tag in _PLAIN_TAGS and not inner.attrib for inner in element.iterdescendants())
