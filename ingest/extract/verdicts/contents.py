"""What a page holds apart from its menus and its footer, where that is little.

The chosen body cannot tell this: on a page without text of its own, the footer is chosen.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from lxml.html import HtmlElement

from ingest.extract.dom import HEADINGS, SHORTEST_NOSCRIPT, contains, is_inside, text_of
from ingest.extract.verdicts.notices import GATES
from ingest.extract.visible.platforms import platforms

Part = Literal["menu", "sidebar", "margin", "overlay", "loader", ""]

# In characters. A page that has more is no shell and no gate, so the reading ends there.
_MOST_TEXT = 3000
_MOST_PROSE = 400
"""Of lines that are no heading, no link and no part of a gate's notice."""
_A_SENTENCE = 80
_UNSEEN = frozenset({"script", "style", "title", "svg", "option", "head"})
_INLINE = frozenset({"a", "span", "b", "strong", "i", "em", "u", "small", "font", "sup", "sub", "code"})
_MEDIA = frozenset({"img", "iframe", "frame", "video", "audio", "embed", "object", "canvas"})
_BODY_IDS = frozenset({"content", "main", "main-content", "page-content", "MainContent"})


def _words(*words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{'|'.join(words)})(?![a-z])")


# These are searched for in an element's tag, role, class and id.
_MENU = _words("header|head|masthead|banner|nav|navbar|navigation|menu|top-?bar|announcement|search")
_SIDEBAR = _words("aside|complementary|sidebar|newsletter", r"(?<![\w-])(?:bottom|btm)(?![\w-])")
_MARGIN = _words("footer|foot|contentinfo|colophon|copyright|bread-?crumbs?|skip-?links?")
_OVERLAY = _words(
    r"(?:alert)?dialog|modal|popup|drawer|overlay|cookies?|consent|gdpr|cmp|age-?(?:gate|check|verif)\w*",
    *platforms().overlays,
)
_LOADER = _words("(?:pre-?)?loader|loading|spinner|spin|skeleton|shimmer|progress-?bar", *platforms().loaders)
_ORNAMENT = _words("logo|loading|loader|spinner")
_STATE_CLASS = re.compile(
    r"(?<!\S)(?:(?:has|with|no|tag|category|overflow|border|top|bottom|align)-|\S*[:\[])\S*"
)
"""Such a class says nothing of what an element is."""


@dataclass(slots=True)
class ShownLine:
    text: str
    tag: str
    """Of the block that holds it."""
    in_main: bool
    is_control: bool
    """All of it is the label of links or buttons."""

    @property
    def is_heading(self) -> bool:
        return self.tag in HEADINGS

    @property
    def may_be_a_fact(self) -> bool:
        """A number or an address is an answer, however short, and though it be a link."""
        return any(character.isdigit() or character == "@" for character in self.text)


@dataclass(slots=True)
class Contents:
    lines: list[ShownLine] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)
    """The labels of links and buttons."""
    has_main: bool = False
    has_media: bool = False
    has_form: bool = False
    """Where the page has a `main`, only the media and the forms inside it count."""
    has_loader: bool = False
    """A spinner or a skeleton."""
    has_mount: bool = False
    """An empty element for a script to draw into."""
    menus: list[HtmlElement] = field(default_factory=list)
    """Sidebars count as menus. Their names may mislead, so a verdict looks into them."""
    overlays: list[HtmlElement] = field(default_factory=list)


def size_of(lines: Iterable[ShownLine]) -> int:
    """In bytes of UTF-8."""
    return sum(len(line.text.encode()) for line in lines)


def has_prose(root: HtmlElement) -> bool:
    """A quick test that most real pages pass, so that they need not be read from the top."""
    size = 0
    for paragraph in root.iter("p"):
        # What is inside another element may be a link, or not shown.
        own = " ".join("".join([paragraph.text or "", *(child.tail or "" for child in paragraph)]).split())
        is_prose = len(own) >= _A_SENTENCE and _is_in_the_body(paragraph)
        if is_prose and not _may_be_of_a_gate(text_of(paragraph).lower()):
            size += len(own)
            if size > _MOST_PROSE:
                return True
    return False


def read_contents(*regions: HtmlElement) -> Contents | None:
    """None if they hold much text."""
    reader = _ContentsReader()
    try:
        for region in regions:
            reader.block(region)
    except _MuchTextError:
        return None
    return reader.contents


class _MuchTextError(Exception):
    pass


class _ContentsReader:
    def __init__(self) -> None:
        self.contents = Contents()
        self._pieces: list[str] = []
        self._size = self._prose = 0
        self._tag = ""
        self._in_main = self._in_control = self._has_plain_text = False

    def block(self, element: HtmlElement) -> None:
        self._end_line()
        outer = self._tag, self._in_main
        if self._tag not in HEADINGS:
            self._tag = str(element.tag)
        if element.tag == "main" or element.get("role") == "main":
            if not self.contents.has_main:
                self.contents.has_media = self.contents.has_form = False
            self._in_main = self.contents.has_main = True
        self._children(element)
        self._end_line()
        self._tag, self._in_main = outer

    def _children(self, element: HtmlElement) -> None:
        self._add(element.text)
        for child in element[:]:
            if child.tag not in _UNSEEN:
                self._element(child)
            self._add(child.tail)

    def _element(self, element: HtmlElement) -> None:
        tag, found = str(element.tag), self.contents
        part = _part_of(element)
        if part == "loader" or element.get("aria-busy") == "true":
            found.has_loader |= not is_inside(element, "form", "button")
        elif part and not _holds_the_page(element):
            if part != "margin":
                (found.overlays if part == "overlay" else found.menus).append(element)
            return
        if not (element.text or "").strip() and _is_mount(element) and not text_of(element).strip():
            found.has_mount = True
        counts = self._in_main or not found.has_main
        if tag in _MEDIA:
            found.has_media |= counts and part != "loader" and not _is_ornament(element)
        elif tag in ("input", "textarea", "select"):
            kind = element.get("type", "").lower()
            found.has_form |= counts and kind not in ("hidden", "search", "submit", "button", "checkbox")
            found.controls += [element.get("value", "")] if kind in ("submit", "button") else []
        elif tag in ("a", "button") or element.get("role") == "button":
            found.controls.append(" ".join(text_of(element).split()))
            outer, self._in_control = self._in_control, True
            self._children(element)
            self._in_control = outer
        elif tag in _INLINE:
            self._children(element)
        elif _is_drawn(element):
            self.block(element)

    def _add(self, text: str | None) -> None:
        if not text:
            return
        self._pieces.append(text)
        if words := text.strip():
            self._has_plain_text |= not self._in_control and any(map(str.isalnum, words))
            self._size += len(words)
            if self._size > _MOST_TEXT:
                raise _MuchTextError

    def _end_line(self) -> None:
        if not self._pieces:
            return
        text = " ".join("".join(self._pieces).split())
        if any(map(str.isalnum, text)):
            self.contents.lines.append(ShownLine(text, self._tag, self._in_main, not self._has_plain_text))
            if self._has_plain_text and self._tag not in HEADINGS and not _may_be_of_a_gate(text.lower()):
                self._prose += len(text)
                if self._prose > _MOST_PROSE:
                    raise _MuchTextError
        self._pieces.clear()
        self._has_plain_text = False


def _is_in_the_body(element: HtmlElement) -> bool:
    around = takewhile(lambda e: e.tag not in ("main", "body"), (element, *element.iterancestors()))
    return not any(e.tag in ("template", "noscript") or _part_of(e) for e in around)


def _may_be_of_a_gate(line: str) -> bool:
    return any(gate.topic.search(line) for gate in GATES)


def _part_of(element: HtmlElement) -> Part:
    get = element.get
    return _part(str(element.tag), get("role", ""), f"{get('class', '')} {get('id', '')}")


@lru_cache(maxsize=4096)
def _part(tag: str, role: str, names: str) -> Part:
    if tag in HEADINGS or "main" in (tag, role):
        return ""
    words = _STATE_CLASS.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", f"{tag} {role} {names}").lower())
    if _OVERLAY.search(words):
        return "loader" if _LOADER.search(words) else "overlay"
    if _MARGIN.search(words):
        return "margin"
    if _SIDEBAR.search(words):
        return "sidebar"
    return "menu" if _MENU.search(words) else "loader" if _LOADER.search(words) else ""


def _is_mount(element: HtmlElement) -> bool:
    tag, id_ = element.tag, element.get("id")
    names = (tag, f"#{id_}", *map("[{}]".format, element.keys()))
    return not platforms().mounts.isdisjoint(names) or (tag == "div" and id_ in _BODY_IDS)


def _holds_the_page(element: HtmlElement) -> bool:
    """A wrapper may have any class, and a tag that is never closed takes in all that follows."""
    if contains(element, "main"):
        return True
    is_named_only = element.tag not in ("header", "nav", "footer", "dialog") and not element.get("role")
    is_beside = _part_of(element) in ("margin", "sidebar")
    return is_named_only and is_beside and contains(element, "h1")


def _is_drawn(element: HtmlElement) -> bool:
    if element.tag == "template":
        return element.get("shadowrootmode") is not None
    return element.tag != "noscript" or len(text_of(element).strip()) >= SHORTEST_NOSCRIPT


def _is_ornament(media: HtmlElement) -> bool:
    if media.get("width") in ("0", "1"):
        return True
    names = f"{media.get('src', '')[-60:].rpartition('/')[2]} {media.get('alt', '')} {media.get('class', '')}"
    is_lazy = any(str(name).startswith("data-") for name in media.attrib)
    return media.tag == "img" and not is_lazy and bool(_ORNAMENT.search(names.lower()))
