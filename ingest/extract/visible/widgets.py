"""Rewrites ARIA roles and accordions as the plain HTML that means the same."""

from lxml.html import HtmlElement

from ingest.extract.dom import text_of
from ingest.extract.visible.elements import Elements

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TABLE_PARTS = {"row": "tr", "cell": "td", "gridcell": "td", "columnheader": "th", "rowheader": "th"}
_LONGEST_QUESTION = 300


def apply_roles(page: Elements) -> None:
    for element, role in page.values_of("role"):
        if role in ("table", "grid"):
            _make_table(element)
        elif role == "heading" and element.tag not in _HEADINGS:
            level = f"h{element.get('aria-level')}"
            element.tag = level if level in _HEADINGS else "h2"
        elif role == "button" and element.tag in ("div", "span", "a") and element.get("aria-expanded"):
            element.tag = "button"


def bind_accordions(page: Elements) -> None:
    for button in list(page.root.iter("button")):
        _make_details(button)


def _make_table(table: HtmlElement) -> None:
    table.tag = "table"
    for part in table.iterdescendants():
        if tag := _TABLE_PARTS.get(part.get("role", "")):
            part.tag = tag
    for row in table.iter("tr"):
        if next(row.iter("td", "th"), None) is None:  # only the rows were given a role
            for cell in row:
                cell.tag = "td"


def _make_details(button: HtmlElement) -> None:
    """An accordion's button and the panel after it become `summary` and `details`."""
    label = text_of(button).strip()
    opens_panel = "aria-expanded" in button.attrib and len(label.split()) > 2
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
    is_titled = next(question.iter(*_HEADINGS, "dt", "summary", "td", "th", "li"), None) is not None
    if panel is None or is_titled or panel.tag == "button" or (question.tail or "").strip():
        return
    details = button.makeelement("details")
    question.addprevious(details)
    question.tag = "summary"
    details.extend((question, panel))
