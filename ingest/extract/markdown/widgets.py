"""Rewrites scripted widgets as the plain HTML that means the same, which is all that the walk knows."""

from lxml.html import HtmlElement

from ingest.extract.dom import text_of

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TABLE_PARTS = {
    "row": "tr",
    "cell": "td",
    "gridcell": "td",
    "columnheader": "th",
    "rowheader": "th",
}
_LONGEST_QUESTION = 300


def normalize_widgets(root: HtmlElement) -> None:
    for element in root.xpath("descendant-or-self::*/@role/.."):
        role = element.get("role")
        if role in ("table", "grid"):
            _make_table(element)
        elif role == "heading" and element.tag not in _HEADINGS:
            level = f"h{element.get('aria-level')}"
            element.tag = level if level in _HEADINGS else "h2"
        elif role == "button" and element.tag in ("div", "span", "a") and element.get("aria-expanded"):
            element.tag = "button"
    for button in list(root.iterdescendants("button")):
        _make_details(button, root)


def _make_table(table: HtmlElement) -> None:
    table.tag = "table"
    for part in table.iterdescendants():
        if tag := _TABLE_PARTS.get(part.get("role", "")):
            part.tag = tag


def _make_details(button: HtmlElement, root: HtmlElement) -> None:
    """An accordion's button and the panel after it become `summary` and `details`."""
    label = text_of(button).strip()
    opens_panel = "aria-expanded" in button.attrib and len(label.split()) > 2
    if not (label.rstrip("+ \n").endswith(("?", "？")) or opens_panel) or len(label) > _LONGEST_QUESTION:
        return
    button.tag = "span"
    question = button
    while question.getnext() is None and not (question.tail or "").strip():
        parent = question.getparent()
        if parent is None or parent is root or text_of(parent).strip() != label:
            return
        question = parent
    panel = question.getnext()
    is_titled = next(question.iter(*_HEADINGS, "dt", "summary", "td", "th", "li"), None) is not None
    if panel is None or is_titled or panel.tag == "button" or (question.tail or "").strip():
        return
    details = root.makeelement("details")
    question.addprevious(details)
    question.tag = "summary"
    details.extend((question, panel))
