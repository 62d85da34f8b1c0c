"""What small elements mean: icons, links, raised and struck-out text."""

import re
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from lxml.html import HtmlElement

from ingest.extract.dom import contains, is_inside, text_of, web_address
from ingest.extract.markdown.paragraph import APART, decimal_mark
from ingest.extract.markdown.spacing import has_own_box

_Look = Literal["icon", "raised", "small"] | None

PERMALINK_MARKS = frozenset({"¶", "#", "§", "🔗", "⚓", "↩", "↩︎"})

_LONGEST_LINK = 80
_YES_OR_NO = re.compile(
    r"(?:not? |un)?(?:yes|no|included|available|supported|check(?:ed| ?mark)?|tick|cross)(?: icon)?"
    r"|不?(?:支持|包含)|[是否有无]|[^\w\s]{1,4}",
    re.IGNORECASE,
)
_ICON_FONT = re.compile(r"material-(?:icons|symbols)")
_RAISED = re.compile(
    r"(?<![a-z])(?:cents?|fraction|decimals?|sup|super(?:script)?|align-top|self-start)(?![a-z])"
    r"|Cents|Fraction|Decimal|vertical-align"
)
_SMALL = re.compile(r"\b(?:text-(?:xs|sm|base)|small|font-size)\b")
_FONT_SIZE = re.compile(r"font-size\s*:\s*(\d*\.?\d+)(px|pt|r?em|%)")
_PIXELS = {"px": 1.0, "pt": 4 / 3, "em": 16.0, "rem": 16.0, "%": 0.16}
_POINTING = re.compile(
    r"\b(?:here|th(?:is|e following) (?:link|page|form|guide|article|survey))\W*$|^(?:click|tap|download)\b"
    r"|^下载|点击|點擊|[这這][里裡]|此[处處]|点此",
    re.IGNORECASE,
)
"""A link's text that says nothing without its address."""
_MAY_POINT = re.compile("here|this|following|click|tap|download|下|点|點|这|這|此")
"""Every such text has one of these, which are much quicker to look for."""
_ACTIONS = (
    *("visit", "go to", "head to", "head over to", "click", "click on", "fill in", "fill out", "complete"),
    *("submit", "follow", "refer to", "see", "open", "use", "download"),
    *(
        f"{action} {preposition}"
        for action in (
            "apply",
            "register",
            "book",
            "sign up",
            "sign in",
            "log in",
            "available",
            "found",
            "online",
        )
        for preposition in ("at", "on", "to", "via", "through")
    ),
)
"""The words before a link that tell the reader to follow it."""
_ENDS_IN_AN_ACTION = re.compile(rf"\b(?:{'|'.join(_ACTIONS)})$")
_ENDS_IN_A_CHINESE_ACTION = re.compile(r"(?:访问|前往|点击|填写|详见|参见|登录|进入)(?:\W|\s*)$")
_DETERMINERS = frozenset({"the", "our", "this", "your", "a", "an"})
_DOWNLOAD = re.compile(
    r"\.(?:pdf|zip|gz|rar|7z|dmg|pkg|exe|msi|apk|deb|rpm|docx?|xlsx?|pptx?|csv)(?:$|[?#])", re.IGNORECASE
)


def icon_label(icon: HtmlElement, *, in_cell: bool) -> str:
    """What an element without text says. In a table any label counts; elsewhere most are decoration."""
    label = " ".join((icon.get("aria-label") or icon.get("title") or icon.findtext("title") or "").split())
    counts = label and (
        in_cell or is_yes_or_no(label) or (icon.get("role") == "img" and re.search(r"\d", label))
    )
    return label if counts else ""


def wordless_cell(cell: HtmlElement) -> str:
    """A drawing that could not be read still sets its cell apart from an empty one."""
    has_drawing = cell.tag == "td" and cell.find(".//svg") is not None and not contains(cell, "a", "button")
    return icon_label(cell, in_cell=True) or ("(icon)" if has_drawing else "")


def is_labelled_icon(wrapper: HtmlElement) -> bool:
    """The label often sits on an element around the drawing."""
    return bool(wrapper.get("aria-label") or wrapper.get("title")) and not text_of(wrapper).strip()


def is_yes_or_no(label: str) -> bool:
    """Whether it says yes or no, or is an emoji."""
    return _YES_OR_NO.fullmatch(label) is not None


@lru_cache(maxsize=4096)
def styling(classes: str, style: str) -> tuple[_Look, bool]:
    """What these attributes make of an element's text, and whether they set it apart from its neighbours."""
    return _look(classes) or _look(style), has_own_box(classes) or has_own_box(style)


def _look(style: str) -> _Look:
    if _ICON_FONT.search(style):
        return "icon"
    return "raised" if _RAISED.search(style) else "small" if _SMALL.search(style) else None


def link_target(href: str, text: str, base: str) -> str:
    """The target, where it is itself an answer and the text does not already give it."""
    if href.startswith(("mailto:", "tel:")):
        target = " ".join(unquote(href.partition(":")[2].partition("?")[0]).split())
        return "" if re.sub(r"\W", "", target)[-7:] in re.sub(r"\W", "", text) else target
    address = download_address(href, base)
    return "" if address in text else address


def download_address(reference: str, base: str) -> str:
    return web_address(reference, base) if _DOWNLOAD.search(reference) else ""


def followed_address(link: HtmlElement, href: str, text: str, before: str, base: str) -> str:
    """The address of a link that the reader is told to follow, by its own text or by the words before it."""
    if not 0 < len(text) <= _LONGEST_LINK or href.startswith("#") or "]" in text or "[" in text:
        return ""
    # In a manual, "see `open()`" refers to a name, which the reader can look up.
    if not (_is_pointing(text) or (_ends_in_an_action(before[-40:]) and not contains(link, "code"))):
        return ""
    address = web_address(href, base)
    return "" if address.partition("://")[2].rstrip("/") in text else address


def _is_pointing(text: str) -> bool:
    return bool(_MAY_POINT.search(text.lower()) and _POINTING.search(text))


def _ends_in_an_action(text: str) -> bool:
    if not text.isascii() and _ENDS_IN_A_CHINESE_ACTION.search(text):
        return True
    if not text[-1:].isspace():
        return False
    words = text.lower().split()
    phrase = " ".join(words[:-1] if words and words[-1] in _DETERMINERS else words)
    return phrase.endswith(_ACTIONS) and _ENDS_IN_AN_ACTION.search(phrase) is not None


def is_smaller(element: HtmlElement) -> bool:
    """Clearly so, beside the element before it. Pasted text gives a size to every piece of a word."""
    before = element.getprevious()
    if before is not None and (before.tag, before.items()) == (element.tag, element.items()):
        return False
    styles = (element.get("style", ""), "" if before is None else before.get("style", ""))
    own, other = (size and float(size[1]) * _PIXELS[size[2]] for size in map(_FONT_SIZE.search, styles))
    return not own or own < 0.72 * (other or _PIXELS["em"])


def cents(element: HtmlElement, before: str) -> str:
    """Two digits that are set as the cents of the price before them, with their decimal mark."""
    text = text_of(element).strip()
    mark = decimal_mark(before.rstrip(), text) if len(text) == 2 else ""
    return mark and mark + text


def raised(element: HtmlElement, before: str) -> str:
    """The text of a `sup`, kept from running into the number or word before it."""
    text = " ".join(text_of(element).split())
    after = element.getnext()
    if (element.tail or "").strip() in ("/", "⁄") and after is not None and after.tag == "sub":
        return f"{APART}{text}"  # a fraction
    if in_cents := cents(element, before):
        return in_cents
    if text.isalnum() and (element.find("a") is not None or is_inside(element, "a")):
        return f"[{text}]"
    if not before[-1:].isalnum() or text in ("st", "nd", "rd", "th", "TM", "SM"):
        return text
    return f"^{text}" if re.match(r"[-−+]?\w", text) else text
