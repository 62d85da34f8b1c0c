"""Fences a `pre` element, with its text unchanged."""

import re
from itertools import islice

from lxml.html import HtmlElement

from ingest.extract.dom import contains, text_of

_LANGUAGE = re.compile(r"(?:^|\s)(?:language|lang|highlight)-(?!default|none)([\w+#]+)")
_NOT_PLAIN = ("br", "div", "button", "script", "style", "svg")
_LINE = re.compile(r"(?:^|[\s_-])line(?:$|\s)")
_LINE_NUMBERS = re.compile(r"(?:^|[\s_-])(?:linenos?|line-?numbers?-rows|gutter|lnt?)(?:$|\s)")


def fenced(pre: HtmlElement) -> str:
    """Empty if there is no code."""
    plain = not contains(pre, *_NOT_PLAIN) and not _has_marked_lines(pre)
    code = (text_of(pre) if plain else "".join(_pieces(pre, []))).strip("\n")
    if not code.strip():
        return ""
    longest = max(map(len, re.findall("`+", code))) if "```" in code else 2
    fence = "`" * (longest + 1)
    return f"{fence}{_language(pre)}\n{code}\n{fence}"


def is_line_number(element: HtmlElement) -> bool:
    return _LINE_NUMBERS.search(element.get("class", "")) is not None


def _is_line(element: HtmlElement) -> bool:
    return element.tag == "div" or _LINE.search(element.get("class", "")) is not None


def _has_marked_lines(pre: HtmlElement) -> bool:
    return any(is_line_number(span) or _is_line(span) for span in islice(pre.iter("span"), 2))


def _pieces(element: HtmlElement, pieces: list[str]) -> list[str]:
    """For highlighters that end lines with markup instead of newlines, or put controls among them."""
    pieces.append(element.text or "")
    for child in element:
        if child.tag == "br":
            pieces.append("\n")
        elif child.tag not in ("button", "script", "style", "svg") and not is_line_number(child):
            _pieces(child, pieces)
            ended = next(filter(None, reversed(pieces)), "\n").endswith("\n")
            if _is_line(child) and not ended and not (child.tail or "").startswith("\n"):
                pieces.append("\n")
        pieces.append(child.tail or "")
    return pieces


def _language(pre: HtmlElement) -> str:
    for element in (*pre[:1], pre, *islice(pre.iterancestors(), 2)):
        if match := _LANGUAGE.search(element.get("class", "")):
            return match[1]
    return ""
