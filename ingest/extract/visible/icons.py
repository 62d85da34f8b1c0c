"""Tells the icons that mean yes or no, by their names or their shapes."""

import re

from lxml.html import HtmlElement

from ingest.extract.dom import is_inside
from ingest.extract.markdown.image_address import image_address
from ingest.extract.markdown.inline import is_yes_or_no
from ingest.extract.visible.elements import Elements, shown_text, words_in, words_of
from ingest.extract.visible.shapes import CROSS, DASH, TICK, shape_of

_NAMES = {
    CROSS: words_of("cross xmark times excluded unchecked uncheck cuo"),
    TICK: words_of("check checkbox checkmark tick included dui gou"),
}
_NAMES_OF_ICONS = {
    CROSS: words_of("close cancel clear remove ban no false unavailable"),
    TICK: words_of("yes ok true done checked available"),
    DASH: words_of("minus dash"),
}
"""These name many things, so they count only for what is known to be an icon, or fills a cell."""
_ANY_NAME = frozenset().union(*_NAMES.values(), *_NAMES_OF_ICONS.values(), {"x", "material"})
_MAY_BE_A_MARK = re.compile("|".join(sorted(_ANY_NAME - {"x"})) + r"|\bx\b", re.IGNORECASE)
_ICON_WORDS = words_of("icon icons ico iconfont fa bi glyphicon dashicons material lucide")
_OTHER_ICONS = words_of(
    "twitter social shield calendar clipboard user checkbox radio badge button btn modal popup overlay menu "
    "dialog drawer search toggle accordion banner cart nav dropdown"
)
_LABEL_WORDS = words_of("check checkmark tick cross x close times")
_LOOKS = words_of(
    "icon ico mark circle a svg png gif small big filled solid outline dark light "
    "white black grey gray red green blue purple orange yellow"
)
_X = re.compile(
    r"(?:\b(?:icon|bi|lucide|ph|ti|fa|feather|tabler|bx|circle)[-_:]+|^|[\s#])x(?:-(?:mark|circle|square|lg|icon|fill))?(?![\w-])"
)
_NEGATED = re.compile(r"\b(?:not|non|un)[-_ ]?(?:included|available|supported)")
_SAYS_NO = re.compile(r"no|un|cross|[不否无✗✘✕✖❌×]", re.IGNORECASE)
_STYLES = re.compile(r"\S*[:\[]\S*|\bno-\w+")
"""Classes such as `peer-checked:block` and `no-repeat`, which name nothing."""
_NAMING_ATTRIBUTES = ("data-icon", "data-lucide", "data-feather", "data-testid", "name", "icon")
_COLOURS = {TICK: words_of("green emerald success"), CROSS: words_of("red rose danger")}
_LONGEST_LABEL = 30
_WIDEST_ICON = 48


def possible_icons(page: Elements) -> list[HtmlElement]:
    named = page.with_word(_ANY_NAME) + page.with_attribute(*_NAMING_ATTRIBUTES[:3])
    empty = [e for e in named if not len(e) and e.tag in ("i", "span", "em", "b", "div", "td")]
    return [*empty, *page.with_tag("svg", "img", "ion-icon", "iconify-icon")]


def meaning_of(icon: HtmlElement) -> str:
    """A tick, a cross or a dash. Empty for any other icon, and for one whose own label says more."""
    label = icon.get("alt") or icon.get("aria-label") or icon.get("title") or ""
    if len(label) > _LONGEST_LABEL:
        return ""
    if label and is_yes_or_no(label) and not is_inside(icon, "td", "li") and not (icon.tail or "").strip():
        return CROSS if _SAYS_NO.match(label) else TICK if label[0].isalpha() or label[0] in "✓✔✅☑" else ""
    if label and not frozenset() < words_of(label) - _LOOKS <= _LABEL_WORDS:
        return ""
    if (
        icon.tag == "img"
        and not label
        and not _MAY_BE_A_MARK.search(icon.get("data-src") or icon.get("src", ""))
    ):
        return ""
    ligature = "" if icon.tag == "svg" else shown_text(icon)
    if (ligature and "material" not in words_in(icon)) or (
        icon.tag == "img" and not (label or _is_small(icon))
    ):
        return ""
    names = [label, ligature, _STYLES.sub("", icon.get("class", "")), _file_name(icon)]
    names += [icon.get(attribute, "") for attribute in _NAMING_ATTRIBUTES]
    names += [use.get("href") or use.get("xlink:href", "") for use in icon.iter("use")]
    name = " ".join(names)
    words = words_of(name)
    if words & _OTHER_ICONS - ({"checkbox"} if "circle" in words else set()):
        return ""
    if _X.search(name.lower()) or _NEGATED.search(name):
        return CROSS
    # A drawing outranks its class, since themes call every icon of a checklist `check`.
    if icon.tag == "svg" and (shape := shape_of(icon)):
        return shape
    fills_a_cell = (icon.tag == "td" or is_inside(icon, "td")) and _cell_text(icon) == ligature
    is_icon = fills_a_cell or icon.tag not in ("span", "div") or bool(words & _ICON_WORDS)
    known = [*_NAMES.items(), *(_NAMES_OF_ICONS.items() if is_icon else ())]
    if fills_a_cell and icon.tag == "svg":
        known += _COLOURS.items()
    return next((mark for mark, its_words in known if words & its_words), "")


def _cell_text(icon: HtmlElement) -> str:
    return shown_text(icon if icon.tag == "td" else next(icon.iterancestors("td")))


def _file_name(image: HtmlElement) -> str:
    """Without the hash that site builders put before it."""
    name = (
        image_address(image, "https://host/").partition("?")[0].rpartition("/")[2]
        if image.tag == "img"
        else ""
    )
    return re.sub(r"^[0-9a-f]{12,}_|\.\w+$", "", name)


def _is_small(image: HtmlElement) -> bool:
    """A photograph may be called `check-valve.jpg`."""
    if (width := image.get("width", "")).isdecimal():
        return len(width) < 3 and int(width) <= _WIDEST_ICON
    words, is_drawing = words_of(_file_name(image)), ".svg" in image.get("src", "")
    return len(words - _LOOKS) <= 1 + is_drawing or (is_drawing and "icon" in words)
