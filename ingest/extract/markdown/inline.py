"""What small elements mean: icons, links, raised and struck-out text."""

import re
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from lxml.html import HtmlElement

from ingest.extract.dom import text_of, web_address
from ingest.extract.markdown.paragraph import CURRENCIES, decimal_mark

PERMALINK_MARKS = frozenset({"¶", "#", "§", "🔗", "⚓", "↩", "↩︎"})

_YES_OR_NO = re.compile(
    r"(?:not? |un)?(?:yes|no|included|available|supported|check(?:ed| ?mark)?|tick|cross)(?: icon)?"
    r"|不?(?:支持|包含)|[是否有无]|[^\w\s]{1,4}",
    re.IGNORECASE,
)
_TICK = re.compile(r"(?<![a-z])(?:check(?:mark)?|tick|yes)(?![a-z])")
_CROSS = re.compile(r"(?<![a-z])(?:cross|times|xmark|close|(?:icon|bi|lucide)-x|icon-no)(?![a-z])")
_ICON_FONT = re.compile(r"material-(?:icons|symbols)")
_STRUCK = re.compile(
    r"line-through|strike|(?:old|was|original|compare(?:[-_]?at)?)[-_]*price|price[-_]*(?:old|was|compare)",
    re.IGNORECASE,
)
_DOWNLOAD = re.compile(
    r"\.(?:pdf|zip|gz|rar|7z|dmg|pkg|exe|msi|apk|deb|rpm|docx?|xlsx?|pptx?|csv)(?:$|[?#])", re.IGNORECASE
)
_PRICE = re.compile(rf"\D{{0,20}}?(?:[{CURRENCIES}] ?\d[\d,.\s]*|\d[\d,.\s]*[{CURRENCIES}元])\D{{0,10}}")


def icon_text(icon: HtmlElement, *, in_cell: bool, in_item: bool) -> str:
    """What an element without text says. In a table any label counts; elsewhere most are decoration."""
    label = " ".join((icon.get("aria-label") or icon.get("title") or icon.findtext("title") or "").split())
    if label and (in_cell or is_yes_or_no(label) or (icon.get("role") == "img" and re.search(r"\d", label))):
        return label
    if not (in_cell or in_item):
        return ""
    names = [icon.get("class", ""), icon.get("data-icon", ""), icon.get("src", "").rpartition("/")[2]]
    names += [use.get("href") or use.get("xlink:href", "") for use in icon.iter("use")]
    name = " ".join([*names, icon.text or ""]).lower()
    return "✓" if _TICK.search(name) else "✗" if _CROSS.search(name) else ""


def is_labelled_icon(wrapper: HtmlElement) -> bool:
    """The label often sits on an element around the drawing."""
    return bool(wrapper.get("aria-label") or wrapper.get("title")) and not text_of(wrapper).strip()


def is_yes_or_no(label: str) -> bool:
    """Whether it says yes or no, or is an emoji."""
    return _YES_OR_NO.fullmatch(label) is not None


@lru_cache(maxsize=4096)
def styled_as(style: str) -> Literal["icon", "struck"] | None:
    """What a `class` or `style` attribute makes of the text."""
    return "icon" if _ICON_FONT.search(style) else "struck" if _STRUCK.search(style) else None


def is_one_price(element: HtmlElement) -> bool:
    """A class such as `compare-price` also sits on wrappers that hold the current price."""
    return _PRICE.fullmatch(" ".join(text_of(element).split())) is not None


def link_target(href: str, text: str, base: str) -> str:
    """The target, where it is itself an answer and the text does not already give it."""
    if href.startswith(("mailto:", "tel:")):
        target = " ".join(unquote(href.partition(":")[2].partition("?")[0]).split())
        return "" if re.sub(r"\W", "", target)[-7:] in re.sub(r"\W", "", text) else target
    address = web_address(href, base) if _DOWNLOAD.search(href) else ""
    return "" if address in text else address


def raised(element: HtmlElement, before: str) -> str:
    """The text of a `sup`, kept from running into the number or word before it."""
    text = " ".join(text_of(element).split())
    if mark := len(text) == 2 and decimal_mark(before.rstrip(), text):
        return mark + text
    if text.isalnum() and (
        element.find("a") is not None or next(element.iterancestors("a"), None) is not None
    ):
        return f"[{text}]"
    if not before[-1:].isalnum() or text in ("st", "nd", "rd", "th", "TM", "SM"):
        return text
    return f"^{text}" if re.match(r"[-−+]?\w", text) else text
