"""Writes the ticks and crosses that icons and style sheets draw, each on the line of its feature."""

import re
from itertools import islice

from lxml.html import HtmlElement

from ingest.extract.dom import is_inside
from ingest.extract.visible.elements import Elements, set_text, shown_text, words_in, wrap_content
from ingest.extract.visible.icons import meaning_of, possible_icons
from ingest.extract.visible.shapes import CROSS, DASH, TICK

MARKS = frozenset(f"{TICK}✔✅☑√{CROSS}✘✕✖❌×{DASH}")
"""Those that we write, and those that pages do."""

_TYPED_MARK = re.compile(rf"^\s*[{''.join(sorted(MARKS - {DASH}))}]\ufe0f?\s*$")
_EXCLUDED_WORDS = (
    "not",
    "excluded",
    "unavailable",
    "unsupported",
    "disabled",
    "cross",
    "crossed",
    "no",
    "na",
)
_EXCLUDED_CLASS = re.compile(
    r"(?:^|[\s_-])(?:(?:not|non|un)[-_]?(?:included|available|supported)|excluded|disabled|cross(?:ed)?|n[oa])(?:\s|$)"
)
_CONTROLS = ("a", "button", "summary", "label", "nav", "pre", "code", "svg")
_LONGEST_FEATURE = 300
_REACH = 6


def write_marks(page: Elements) -> list[HtmlElement]:
    """Returns the elements that hold a mark and nothing else."""
    leaves = (e for e in page.with_text(MARKS - {DASH}) if not len(e) and e.tag not in _CONTROLS)
    typed = [leaf for leaf in leaves if _TYPED_MARK.match(leaf.text or "")]
    icons = [*typed, *possible_icons(page), *page.matching("td input[checked]")]
    found = {icon: mark for icon in icons if not is_inside(icon, *_CONTROLS) and (mark := _mark(icon))}
    ticks = (icon for icon, mark in found.items() if mark in f"{TICK}✔✅☑√")
    near_a_tick = {above for icon in ticks for above in islice(icon.iterancestors(), _REACH)}
    written = [icon for icon in page.in_order(found) if _is_meant(icon, found[icon], near_a_tick)]
    for icon in written:
        icon.tag = icon.tag if icon.tag in ("td", "th", "div", "li", "p") else "span"
        for name in ("class", "aria-label", "title"):
            icon.attrib.pop(name, None)
        set_text(icon, f" {found[icon]} ")
    for box in page.matching(".task-list-item input[type=checkbox]"):
        box.tag, box.text = "span", "☑ " if "checked" in box.attrib else "☐ "
    for item in page.with_word(_EXCLUDED_WORDS):
        if _is_a_feature(item) and _EXCLUDED_CLASS.search(item.get("class", "")):
            _cross_out(item)
    return written


def attach_marks(marks: list[HtmlElement]) -> None:
    """Joins each mark to its feature, where a layout gives the two a box each."""
    moves = []
    for mark in marks:
        box, sign = mark, shown_text(mark)
        while (line := box.getparent()) is not None and line.tag != "tr" and shown_text(line) == sign:
            box = line
        if line is None or line.tag == "tr" or (line.text or "").strip() or (box.tail or "").strip():
            continue
        leads = shown_text(line)[:1] in MARKS
        beside = box.itersiblings(preceding=not leads)
        feature = next((e for e in beside if not MARKS.issuperset(shown_text(e).split())), None)
        if sign and feature is not None and shown_text(feature)[0] not in MARKS:
            words = next((e for e in feature.iter() if (e.text or "").strip() and shown_text(e)), feature)
            moves.append((box, words, sign, leads))
    for box, words, sign, leads in moves:
        set_text(box, "")
        if leads:
            words.text = f"{sign} {words.text or ''}"
        else:
            wrap_content(words, "span").tail = f" {sign}"


def _mark(icon: HtmlElement) -> str:
    if icon.tag == "input":
        return TICK if icon.get("type") == "checkbox" else ""
    return shown_text(icon)[:1] if _TYPED_MARK.match(icon.text or "") else meaning_of(icon)


def _is_meant(icon: HtmlElement, mark: str, near_a_tick: set[HtmlElement]) -> bool:
    """A cross may only close a box, and a dash fold one up. Those that compare stand in a row of features."""
    if icon.tag == "td" or is_inside(icon, "td", "th"):
        return True
    line = next((e for e in islice(icon.iterancestors(), _REACH) if shown_text(e).strip(mark)), None)
    if line is None or len(shown_text(line)) > _LONGEST_FEATURE * (3 if line in near_a_tick else 1):
        return False
    if line in near_a_tick or line.getparent() in near_a_tick:
        return True
    leads = next(e for e in line.iter() if e is icon or (e.text or "").strip()) is icon
    beside = (e for e in (line.getprevious(), line.getnext()) if e is not None)
    is_in_a_run = line.tag == "li" or any((e.tag, words_in(e)) == (line.tag, words_in(line)) for e in beside)
    is_inline = bool((icon.tail or "").strip()) and not words_in(icon) & {"close", "clear", "remove"}
    return mark != DASH and leads and (is_in_a_run or is_inline or mark == TICK)


def _is_a_feature(item: HtmlElement) -> bool:
    is_item = item.tag == "li" or (item.tag in ("div", "p") and bool(words_in(item) & {"feature", "item"}))
    is_plain = next(item.iterdescendants("a", "button", "li"), None) is None and not is_inside(item, "nav")
    is_numbered = "no" in words_in(item) and shown_text(item)[:1] == "0"
    return is_item and is_plain and not is_numbered and 0 < len(shown_text(item)) <= _LONGEST_FEATURE


def _cross_out(item: HtmlElement) -> None:
    """Where a style sheet gives it a cross, or greys out the same tick that the other features have."""
    for icon in item.iter():
        if (icon.text or "").strip() == TICK:
            icon.text = None
    if MARKS.isdisjoint(shown_text(item)[:1] + shown_text(item)[-1:]):
        wrap_content(item, "span")
        item.text = f"{CROSS} "
