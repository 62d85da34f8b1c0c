"""Writes the ticks, crosses and strike-outs that icons and style sheets draw."""

import re
from itertools import islice

from lxml.html import HtmlElement

from ingest.extract.visible.elements import (
    Elements,
    is_inside,
    set_text,
    shown_text,
    words_in,
    words_of,
    wrap_content,
)
from ingest.extract.visible.shapes import CROSS, DASH, TICK, shape_of

MARKS = frozenset(f"{TICK}✔✅☑√{CROSS}✘✕✖❌×{DASH}")
"""Those that we write, and those that pages do."""
_TYPED_MARK = re.compile(rf"^\s*[{''.join(sorted(MARKS - {DASH}))}]\ufe0f?\s*$")

_WORDS = {
    CROSS: words_of(
        "cross times xmark close cancel clear remove ban no false excluded unavailable unchecked uncheck cuo"
    ),
    TICK: words_of("check checkmark checked tick yes true done included dui gou"),
    DASH: words_of("minus dash"),
}
_NAMING_WORDS = frozenset().union(*_WORDS.values(), {"x", "material"})
_X_ICON = re.compile(
    r"(?:\b(?:icon|bi|lucide|ph|ti|fa|feather|tabler|bx|circle)[-_]+|^|[\s/#:])x(?:-(?:mark|circle|lg|icon))?(?![\w-])"
)
_NEGATED = re.compile(r"\b(?:not|non|un)[-_ ]?(?:included|available|supported)")
_OTHER_ICONS = words_of(
    "twitter social list shield calendar clipboard user checkbox radio badge button btn lazy js"
)
_EXCLUDED_ITEM = re.compile(
    r"(?:^|[\s_-])(?:(?:not|non|un)[-_]?(?:included|available|supported)|excluded|disabled|cross(?:ed)?|no)(?:\s|$)"
)
_CONTROLS = ("a", "button", "summary", "label", "nav", "pre")
_COLOURS = {TICK: words_of("green emerald success"), CROSS: words_of("red rose danger")}
_LONGEST_FEATURE = 150
_REACH = 4


def write_marks(page: Elements) -> list[HtmlElement]:
    """Returns the elements that hold a mark and nothing else."""
    written = [
        e
        for e in page.with_text(_TYPED_MARK)
        if not len(e) and not is_inside(e, *_CONTROLS) and e.tag not in _CONTROLS
    ]
    for typed in written:
        typed.text = (typed.text or "").replace("\ufe0f", "")
    named = [e for e in page.with_word(_NAMING_WORDS) if not len(e) or e.tag == "svg"]
    named += page.with_attribute("data-icon", "data-lucide", "data-feather")
    icons = page.in_order([*named, *page.root.iter("svg", "img", "ion-icon", "iconify-icon")])
    found = {icon: mark for icon in icons if not is_inside(icon, "svg", *_CONTROLS) and (mark := _mark(icon))}
    near_a_tick = {
        above
        for icon, mark in found.items()
        if mark == TICK
        for above in islice(icon.iterancestors(), _REACH + 1)
    }
    for icon, mark in found.items():
        # Elsewhere a cross closes a box, and a dash folds one up.
        is_compared = is_inside(icon, "td", "th") or not near_a_tick.isdisjoint(
            islice(icon.iterancestors(), _REACH)
        )
        if mark == TICK or is_compared or (mark == CROSS and _leads_a_feature(icon)):
            icon.tag = icon.tag if icon.tag in ("td", "div", "li") else "span"
            icon.attrib.clear()
            set_text(icon, f" {mark} ")
            written.append(icon)
    for item in page.with_word(["not", "excluded", "unavailable", "unsupported", "disabled", "cross", "no"]):
        if _is_excluded_item(item):
            wrap_content(item, "span")
            item.text = f"{CROSS} "
    return written


def attach_marks(marks: list[HtmlElement]) -> None:
    """Puts each mark on the line of its feature, where a layout gives the two a box each."""
    moves = []
    for mark in marks:
        box, sign = mark, shown_text(mark)
        while (
            (parent := box.getparent()) is not None
            and parent.tag not in ("td", "th")
            and shown_text(parent) == sign
        ):
            box = parent
        if (
            parent is None
            or parent.tag in ("td", "th", "tr")
            or (parent.text or "").strip()
            or (box.tail or "").strip()
        ):
            continue
        leads = shown_text(parent)[0] in MARKS
        feature = next((e for e in box.itersiblings(preceding=not leads) if shown_text(e)), None)
        if feature is not None and shown_text(feature)[0] not in MARKS:
            moves.append((box, feature, sign, leads))
    for box, feature, sign, leads in moves:
        line = next((e for e in feature.iter() if (e.text or "").strip() and shown_text(e)), feature)
        set_text(box, "")
        if leads:
            line.text = f"{sign} {line.text or ''}"
        else:
            line.append(line.makeelement("span"))
            line[-1].text = f" {sign}"


def _mark(icon: HtmlElement) -> str:
    """Empty if it is another icon, or has a label of its own that says more."""
    label = icon.get("alt") or icon.get("aria-label") or icon.get("title") or icon.findtext("title") or ""
    label_words = words_of(label) - {
        "icon",
        "mark",
        "circle",
        "green",
        "red",
        "grey",
        "gray",
        "a",
        "svg",
        "png",
    }
    if label and not (
        label_words and label_words <= {"check", "checkmark", "tick", "cross", "x", "close", "times"}
    ):
        return ""
    ligature = "" if icon.tag == "svg" else shown_text(icon)
    if ligature and "material" not in words_in(icon):
        return ""
    if icon.tag == "img" and not label and not _is_small(icon):
        return ""
    names = [
        label,
        ligature,
        *(
            icon.get(name, "")
            for name in ("class", "name", "icon", "data-icon", "data-lucide", "data-feather", "data-testid")
        ),
    ]
    names.append(icon.get("src", "").partition("?")[0].rpartition("/")[2].rpartition(".")[0])
    names += [use.get("href") or use.get("xlink:href", "") for use in icon.iter("use")]
    # A class such as `peer-checked:block` or `no-repeat` is a style, and names nothing.
    name = re.sub(r"\S+:\S*(?<!check)(?<!close)(?<!-x)(?=\s|$)|\bno-\w+", " ", " ".join(names))
    words = words_of(name)
    if words & _OTHER_ICONS or (icon.tag in ("div", "span") and words == {"clear"}):
        return ""
    if _X_ICON.search(name.lower()) or _NEGATED.search(name):
        return CROSS
    # A drawing outranks its class, since themes call every icon of a checklist `check`.
    drawn = shape_of(icon) if icon.tag == "svg" else ""
    if mark := drawn or next((mark for mark, known in _WORDS.items() if words & known), ""):
        return mark
    parent = icon.getparent()
    if (
        icon.tag != "svg"
        or parent is None
        or not is_inside(icon, "td")
        or shown_text(next(icon.iterancestors("td")))
    ):
        return ""
    return next((mark for mark, known in _COLOURS.items() if (words | words_in(parent)) & known), "")


def _is_small(image: HtmlElement) -> bool:
    """A photograph's file may be called `check-valve.jpg`."""
    if (width := image.get("width", "")).isdecimal():
        return len(width) < 3 and int(width) <= 48
    name = image.get("src", "").partition("?")[0].rpartition("/")[2]
    return (
        name.endswith(".svg")
        or len(words_of(name.rpartition("_")[2]) - {"icon", "ico", "green", "red", "mark"}) <= 2
    )


def _leads_a_feature(icon: HtmlElement) -> bool:
    """Whether a short line starts with it, in a run of such lines."""
    for line in islice(icon.iterancestors(), _REACH - 1):
        if text := shown_text(line):
            first = next(e for e in line.iter() if e is icon or (e.text or "").strip())
            beside = (e for e in (line.getprevious(), line.getnext()) if e is not None)
            is_in_a_run = line.tag == "li" or any(e.tag == line.tag for e in beside)
            return first is icon and len(text) <= _LONGEST_FEATURE and is_in_a_run
    return False


def _is_excluded_item(item: HtmlElement) -> bool:
    """A line of a plan's features, which a style sheet greys out or gives a cross."""
    if not (item.tag == "li" or (item.tag in ("div", "p") and words_in(item) & {"feature", "item"})):
        return False
    if (
        not _EXCLUDED_ITEM.search(item.get("class", ""))
        or next(item.iter("a", "button", "li" if item.tag != "li" else "ul"), None) is not None
    ):
        return False
    text = shown_text(item)
    if text.startswith(TICK):  # the same icon as the others, in grey
        for icon in item.iter("span"):
            icon.text = None if (icon.text or "").strip() == TICK else icon.text
        text = shown_text(item)
    return 0 < len(text) <= _LONGEST_FEATURE and MARKS.isdisjoint(text) and not is_inside(item, "nav")
