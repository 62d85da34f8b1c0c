"""Rewrites ARIA roles, accordions and animated letters as the plain HTML that means the same."""

import re
from itertools import islice

from lxml.html import HtmlElement

from ingest.extract.dom import HEADINGS, contains, text_of
from ingest.extract.visible.elements import Elements, words_in

_TABLE_PARTS = {"row": "tr", "cell": "td", "gridcell": "td", "columnheader": "th", "rowheader": "th"}
_INLINE = re.compile(r"display\s*:\s*inline")
_LONGEST_QUESTION = 300


def apply_roles(page: Elements) -> None:
    for element, role in page.values_of("role"):
        if role in ("table", "grid"):
            _make_table(element)
        elif role == "heading" and element.tag not in HEADINGS:
            level = f"h{element.get('aria-level')}"
            element.tag = level if level in HEADINGS else "h2"
        elif role == "button" and element.tag in ("div", "span", "a") and element.get("aria-expanded"):
            element.tag = "button"


def make_inline(page: Elements) -> None:
    """Animation libraries put each letter and each word of a heading in a `div` that is set inline."""
    inline = {e for e, style in page.values_of("style") if e.tag == "div" and _INLINE.search(style)}
    for letter in (e for e in (*inline, *page.with_class(["char"])) if len(e.text or "") == 1 and not len(e)):
        for piece in (letter, *islice(letter.iterancestors(), 1)):
            if piece is letter or piece in inline or "word" in words_in(piece):
                piece.tag = "span"


def bind_accordions(page: Elements) -> None:
    for button in page.in_order(page.with_tag("button") + page.with_attribute("aria-expanded")):
        if button.tag == "button":
            _make_details(button)


def _make_table(table: HtmlElement) -> None:
    table.tag = "table"
    for part in table.iterdescendants():
        if tag := _TABLE_PARTS.get(part.get("role", "")):
            part.tag = tag
    for row in table.iter("tr"):
        if not contains(row, "td", "th"):  # only the rows were given a role
            for cell in row:
                cell.tag = "td"


def _make_details(button: HtmlElement) -> None:
    """An accordion's button and the panel after it become `summary` and `details`."""
    label = text_of(button).strip()
    opens_panel = "aria-expanded" in button.attrib and (
        len(label.split()) > 2 or "accordion" in words_in(button)
    )
    opens_panel |= "=!" in button.get("@click", "").replace(" ", "")
    if not (label.rstrip("+ \n").endswith(("?", "？")) or opens_panel) or len(label) > _LONGEST_QUESTION:
        return
    button.tag = "span"
    question = button
    while question.getnext() is None and not (question.tail or "").strip():
        parent = question.getparent()
        if parent is None or text_of(parent).strip() != label:
            return
        question = parent
    panel = question.getnext()
    is_titled = contains(question, *HEADINGS, "dt", "summary", "td", "th", "li")
    if panel is None or is_titled or panel.tag == "button" or (question.tail or "").strip():
        return
    details = button.makeelement("details")
    question.addprevious(details)
    question.tag = "summary"
    details.extend((question, panel))
