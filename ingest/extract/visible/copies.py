"""Keeps once what a page sends twice: for each screen size, and for the eye and the screen reader."""

import re
from collections import defaultdict
from functools import lru_cache, partial

from lxml.html import HtmlElement

from ingest.extract.dom import contains, is_inside
from ingest.extract.visible.elements import Elements, shown_text, words_of
from ingest.extract.visible.platforms import platforms

_NARROW = words_of("mobile wap")
_DEVICES = _NARROW | words_of("tablet desktop pc")
_WIDE = words_of("desktop pc md lg xl large")
_SIZES = _DEVICES | _WIDE | words_of("xs sm small medium phone")
_HIDING = words_of("hidden hide none")
_SHOWING = words_of("only show visible")
_DISPLAYS = words_of("block flex grid inline table")
_FEW_TERMS = 5
_LANDMARKS = ("header", "nav", "main", "aside", "footer")

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_TERM = re.compile(r"\d+(?:[.,]\d+)*|[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")
_GUIDANCE = re.compile(
    r"opens? (?:in )?(?:an? )?(?:new|external|modal|media)|external link|^\W*(?:skip|go|jump) to|"
    r"^(?:in|de)crease quantity|^(?:toggle|expand|collapse|open|close)\b|新窗口|跳[至转到]",
    re.IGNORECASE,
)
"""What a screen reader is told about the controls, which says nothing of the subject."""


def remove_screen_copies(page: Elements) -> None:
    variants = page.matching(*platforms().screen_variants)
    marks = {
        element: _screen_classes(element.get("class", ""))
        for element in page.with_word(_HIDING | _SHOWING | _DEVICES)
    }
    marks = {element: mark for element, mark in marks.items() if mark and element.tag not in ("td", "th")}
    marks |= {element: frozenset(element.get("class", "").split()) for element in variants}
    # By what they say, and then by the screens that they are for.
    groups: dict[object, dict[frozenset[str], list[HtmlElement]]] = defaultdict(lambda: defaultdict(list))
    for element in page.in_order(marks):
        if text := "".join(shown_text(element).split()):
            groups[text, next(element.iterancestors(*_LANDMARKS), None)][marks[element]].append(element)
    for group in groups.values():
        kept: list[HtmlElement] = []
        for mark in sorted(group, key=_is_narrow_only):
            copies = list(filter(page.holds, group[mark]))
            if not kept:
                kept = copies
            elif len(copies) <= len(kept) and not all(map(_is_shown_on_a_desktop, group)):
                for copy in copies:
                    if not _are_nested(copy, kept):
                        page.remove(copy)
    for element in page.in_order(element for element, mark in marks.items() if _is_narrow_only(mark)):
        beside = (element.getprevious(), element.getnext())
        wide = [e for e in beside if e is not None and e in marks and not _is_narrow_only(marks[e])]
        # Cards for a phone say what the table beside them says, in another order.
        if (
            wide
            and len(terms := _terms(element)) > _FEW_TERMS
            and any(terms <= _terms(other) for other in wide)
        ):
            page.remove(element)


def remove_spoken_copies(page: Elements) -> None:
    """Text for screen readers stays where it says what an icon or a style shows, as "Included" does."""
    # In highlighted code, `sr` marks a regular expression.
    abbreviated = [e for e in page.with_word(["sr"]) if not is_inside(e, "pre", "code")]
    for spoken in page.in_order(page.with_class(platforms().screen_reader) + abbreviated):
        text, parent = shown_text(spoken), spoken.getparent()
        if not text or parent is None:
            continue
        drawn = [e for e in (spoken.getprevious(), spoken.getnext()) if e is not None and _draws(e, spoken)]
        if drawn:
            page.remove(drawn[0])
        elif _GUIDANCE.search(text) or _repeats(spoken, text):
            page.remove(spoken)
    # What is hidden from screen readers and repeats its neighbour fills a ticker, or is a price in pieces.
    for element, value in page.values_of("aria-hidden"):
        if (
            value == "true"
            and element.tag != "svg"
            and len(element) < 9
            and len(letters := _letters(element)) > 2
        ):
            beside = (e for e in (element.getprevious(), element.getnext()) if e is not None)
            if any(_is_spoken_form(other, element, letters) for other in beside):
                page.remove(element)


@lru_cache(maxsize=4096)
def _screen_classes(classes: str) -> frozenset[str]:
    """Those that tie an element to some screen sizes."""
    switches = (
        _HIDING | _SHOWING | (_DISPLAYS if {"hidden", "d-none"} & set(classes.split()) else frozenset())
    )
    named = ((name, words_of(name)) for name in classes.split())
    return frozenset(
        name
        for name, words in named
        if words & _DEVICES
        or (words & _SIZES and words & switches and not words & {"overflow", "max", "flex"} - switches)
    )


def _is_narrow_only(mark: frozenset[str]) -> bool:
    if any(words & _WIDE and words & _DISPLAYS for words in map(words_of, mark)):
        return False
    return any(
        bool(words & _WIDE)
        if words & _HIDING
        else bool(words & _NARROW or (words & _SHOWING and "xs" in words))
        for words in map(words_of, mark)
    )


def _is_shown_on_a_desktop(mark: frozenset[str]) -> bool:
    """Blocks that are only hidden on smaller screens are all there to be seen, and so are no copies."""
    return all(words & _HIDING and words & _DEVICES - _WIDE for words in map(words_of, mark))


def _are_nested(element: HtmlElement, others: list[HtmlElement]) -> bool:
    above = set(element.iterancestors())
    return any(other in above or element in other.iterancestors() for other in others)


def _terms(element: HtmlElement) -> set[str]:
    return set(_TERM.findall(" ".join(element.itertext()).lower()))


def _letters(element: HtmlElement) -> str:
    return _NOT_A_LETTER.sub("", shown_text(element))


def _draws(element: HtmlElement, spoken: HtmlElement) -> bool:
    """Whether it sets the same text for the eye, perhaps in pieces or without its decimal mark."""
    return element.get("aria-hidden") == "true" and "" != _letters(element) in _letters(spoken)


def _is_spoken_form(other: HtmlElement, drawn: HtmlElement, letters: str) -> bool:
    if letters.isdigit():
        return not len(other) and letters in map(
            partial(_NOT_A_LETTER.sub, ""), _NUMBER.findall(shown_text(other))
        )
    return (other.tag, len(other)) == (drawn.tag, len(drawn)) and shown_text(other) == shown_text(drawn)


def _repeats(spoken: HtmlElement, text: str) -> bool:
    """As "Current price is $19" does after the price, and a product's name does after "Add to cart"."""
    before, numbers = spoken.getprevious(), set(_NUMBER.findall(text))
    if before is None:
        return False
    is_struck = contains(before, "del", "s")
    if not is_struck and re.search(r"\b(?:was|original|regular|previous)\b", text, re.IGNORECASE):
        return False
    shown = shown_text(before)
    return shown == text or (bool(numbers) and numbers <= set(_NUMBER.findall(shown)))
