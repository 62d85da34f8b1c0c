"""Strikes out what a style sheet does, above all the old price beside a new one."""

import re
from itertools import islice

from lxml.html import HtmlElement

from ingest.core.web import SEEN
from ingest.extract.dom import is_inside
from ingest.extract.markdown.paragraph import CURRENCIES
from ingest.extract.visible.elements import Elements, shown_text, words_in, words_of, wrap_content
from ingest.extract.visible.platforms import platforms

CURRENCY_NAMES = (*CURRENCIES, "元", "USD", "EUR")
_CURRENCY = "|".join(map(re.escape, CURRENCY_NAMES))
_AMOUNT = r"\d+(?:[.,]\d+| \d{3}(?!\d))*"
PRICE = re.compile(rf"(?:{_CURRENCY}) ?({_AMOUNT})|({_AMOUNT}) ?(?:{_CURRENCY})")

_LINE_THROUGH = re.compile(
    r"(?:^|\s)(?:text-decoration-)?line-through|text-decoration(?:-line)?\s*:[^;]*line-through"
)
_STRUCK_WORDS = words_of("strike strikethrough striked crossout crossed")
_OLD_WORDS = _STRUCK_WORDS | words_of("old oldprice was original compare")
_LIST_WORDS = words_of("regular list rrp msrp retail market previous")
"""Themes also give these names to the only price, so a lower one must stand beside it."""
_PRICE_WORDS = words_of("price prices pricing oldprice amount money")
_OLD_LABEL = re.compile(r"(?:original|regular|old|list|previous) price", re.IGNORECASE)
_OLD_WORDING = re.compile(
    r"(?:\W|[原市场吊牌划线价]|(?:\w{1,4}|regular|retail|original|compared?|price|month)\b)*+",
    re.IGNORECASE,
)
_NOT_STRUCK_WHOLE = ("body", "table", "tbody", "tr", "ul", "ol", "del", "s")
_LONGEST_PRICE = 40
_LONGEST_PAIR = 120


def write_strikes(page: Elements) -> None:
    struck = page.matching(*platforms().struck) + page.named(page.struck_by_sheet)
    struck += [e for e in page.with_word(["through"]) if _LINE_THROUGH.search(e.get("class", ""))]
    struck += [
        e for e, style in page.values_of("style") if "through" in style and _LINE_THROUGH.search(style)
    ]
    struck += filter(_is_old_price, page.with_word(_OLD_WORDS | _LIST_WORDS))
    struck += [e for e, label in page.values_of("aria-label") if _OLD_LABEL.match(label) and _is_old_price(e)]
    struck += [e for e, seen in page.values_of(SEEN) if "struck" in seen.split()]
    for element in page.in_order(struck):
        if element.tag not in _NOT_STRUCK_WHOLE and not is_inside(element, "del", "s"):
            wrap_content(element, "del")


def join_cents(page: Elements) -> None:
    """Where a builder gives them a box of their own, after the whole amount."""
    for cents in page.matching(*platforms().cents):
        for whole in cents.xpath("preceding::*[normalize-space()][1]"):
            cents.drop_tree()
            cents.tag, cents.tail = "sup", None
            whole.append(cents)


def _is_old_price(element: HtmlElement) -> bool:
    """A class such as `compare-price` also sits on wrappers, and in some themes on the new price."""
    words = words_in(element) | words_of(element.get("aria-label", "")[:_LONGEST_PRICE])
    if words.isdisjoint(_PRICE_WORDS | _STRUCK_WORDS) or len(element) > 4:
        return False
    text = shown_text(element)
    if len(text) > _LONGEST_PRICE or len(own := _amounts(text)) != 1:
        return False
    if not _OLD_WORDING.fullmatch(PRICE.sub("", text)):  # "Adults: $30" beside "Children: $15"
        return False
    for above in islice(element.iterancestors(), 3):
        around = shown_text(above)
        if len(around) <= _LONGEST_PAIR and (others := [a for a in _amounts(around) if a != own[0]]):
            # One that is under a tenth is a price for each unit or each month.
            return own[0] / 10 < others[0] < own[0] or (others[0] < own[0] and bool(words & _OLD_WORDS))
    return bool(words & _OLD_WORDS - {"original", "compare"})


def _amounts(text: str) -> list[float]:
    """Exact enough to say which is the larger."""
    written = (before or after for before, after in PRICE.findall(text))
    parts = (re.split(r"[.,](?=\d{1,2}$)", number) for number in written)
    return [float(".".join(re.sub(r"\D", "", part) for part in number)) for number in parts]
