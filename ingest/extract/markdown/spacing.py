"""Whether two elements that touch are one word, as a browser has it, or are set apart by a style sheet."""

import re
from functools import lru_cache

from lxml.html import HtmlElement

from ingest.core.web import SEEN
from ingest.extract.dom import HEADINGS
from ingest.extract.markdown.paragraph import APART, CURRENCIES, MAYBE_APART
from ingest.extract.visible.elements import words_of
from ingest.extract.visible.platforms import platforms

_FORMATTING = frozenset({"span", "b", "strong", "i", "em", "u", "font", "mark", "bdi", "abbr", "o:p"})
_ATTACHED = frozenset({"sup", "sub", "wbr"})
_SENTENCES = frozenset({"p", *HEADINGS, "blockquote", "figcaption"})
_OWN_BOX = re.compile(
    r"(?:^|[\s:])(?:(?:d-|display--?)?(?:block|flex|grid)|[mp][xlrse]-(?:[1-9]|0\.5|auto)\S*|float-\w+|absolute)(?:\s|$)"
    r"|display\s*:\s*(?:block|flex|grid)|float\s*:\s*[lr]|position\s*:\s*absolute"
    r"|(?:margin|padding)-(?:left|right|inline)[a-z-]*\s*:\s*(?:0?\.\d*)?[1-9]"
)
_SPREADS_CHILDREN = re.compile(
    r"(?:^|[\s:])(?:(?:gap|space-x)-|flex-col|justify-(?:content-)?(?:between|around)|grid(?:\s|$))"
    r"|gap\s*:|space-between|display\s*:\s*grid|flex-direction\s*:\s*column"
)
_ITEMS = words_of(
    "badge tag tags chip pill btn button item option swatch cell col word line sr hidden reader"
)
_PARTS = words_of(
    "label value name title key price amount count number unit date time caption desc description"
)
_TYPOGRAPHY = re.compile(
    r"(?:^|\s)(?:(?:text|font|has|ql|color|bg)[-_]\S+|bold|italic|underline|highlight|accent|[a-z]{1,2}\d{1,3})(?=\s|$)"
)


def edge_between(left: HtmlElement, right: HtmlElement, parent: HtmlElement) -> str:
    """The mark that stands where they touch. It is empty if they run on."""
    left_tag, right_tag = str(left.tag), str(right.tag)
    if left_tag in _ATTACHED or right_tag in _ATTACHED or "joined" in right.get(SEEN, ""):
        return ""
    if left_tag == right_tag == "a":
        return MAYBE_APART if len(href := left.get("href", "")) > 1 and href == right.get("href") else APART
    before, after = left.text or "", right.text or ""
    if not (before or len(left)):  # an icon or a spacer
        return APART if left.get("class") or left_tag not in _FORMATTING else ""
    if after and after[0] in CURRENCIES and before[-1:].isdigit():
        return APART
    # The items of a flex box are set side by side, but a word set letter by letter is often one too.
    parent_classes = parent.get("class", "")
    if 1 not in (len(before), len(after)) and "flex" in words_of(parent_classes):
        return APART
    return _edge(
        (left_tag, left.get("class", "")),
        (right_tag, right.get("class", "")),
        f"{parent_classes} {parent.get('style', '')}",
        parent.tag in _SENTENCES or bool((parent.text or "").strip() or (right.tail or "").strip()),
    )


@lru_cache(maxsize=8192)
def has_own_box(style: str) -> bool:
    """Whether a `class` or `style` attribute sets an inline element apart from any text beside it."""
    return bool(
        _OWN_BOX.search(style) or {"badge"} & words_of(style)
    ) or not platforms().screen_reader.isdisjoint(style.split())


@lru_cache(maxsize=4096)
def _edge(left: tuple[str, str], right: tuple[str, str], parent_style: str, in_sentence: bool) -> str:
    (left_tag, left_classes), (right_tag, right_classes) = left, right
    classes = f"{left_classes} {right_classes}"
    if not platforms().text_runs.isdisjoint(f"{classes} {parent_style}".split()):
        return ""
    words = words_of(classes)
    if (
        _SPREADS_CHILDREN.search(parent_style)
        or words & _ITEMS
        or {left_tag, right_tag} - _FORMATTING - {"a"}
    ):
        return APART
    names = [_TYPOGRAPHY.sub("", names).split() for names in (left_classes, right_classes)]
    if names[0] != names[1] and (words & _PARTS or not in_sentence):
        return APART
    if in_sentence:
        return MAYBE_APART if any(names) or "a" in (left_tag, right_tag) else ""
    if "span" not in (left_tag, right_tag) and "a" not in (left_tag, right_tag):
        return ""
    return APART if "flex" in words_of(parent_style) and left != right else MAYBE_APART
