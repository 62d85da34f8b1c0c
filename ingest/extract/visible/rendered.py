"""Writes out what the browser saw of a page's spacing and its drawn marks, if one fetched the page."""

from ingest.core.web import SEEN
from ingest.extract.visible.elements import Elements, shown_text
from ingest.extract.visible.marks import MARKS
from ingest.extract.visible.shapes import CROSS, TICK

_DRAWN = {"tick": TICK, "cross": CROSS}


def apply_rendering(page: Elements) -> None:
    for element, value in page.values_of(SEEN):
        seen = value.split()
        if "raised" in seen:
            element.tag = "sup"
        if "apart" in seen:
            element.text = f" {element.text or ''}"
        if "closed" in seen:
            element.tail = f" {element.tail or ''}"
        for name in _DRAWN.keys() & seen:
            if shown_text(element)[:1] not in MARKS:
                element.text = f"{_DRAWN[name]} {element.text or ''}"
