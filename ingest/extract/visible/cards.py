"""Finds the cards of a list of products, so that each can be read as one line with its name first."""

import re
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from ingest.extract.markdown.paragraph import CURRENCIES
from ingest.extract.markdown.walk import CARD_TAG
from ingest.extract.visible.elements import Elements, is_inside, shown_text, words_in, words_of, wrap_content
from ingest.extract.visible.marks import MARKS

_LONGEST_CARD = 600
_LONGEST_LINE = 300
_REACH = 12
_SIGNS = (*CURRENCIES, "元", "USD", "EUR")
_WITH_A_SIGN = etree.XPath(f"body//text()[{' or '.join(f'contains(., {sign!r})' for sign in _SIGNS)}]")
_PRICE = re.compile(rf"(?:{'|'.join(map(re.escape, _SIGNS))}) ?\d|\d ?(?:{'|'.join(map(re.escape, _SIGNS))})")
_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_NAME_WORDS = words_of("title name heading")
_CARD_TAGS = ("div", "li", "article", "a", "section")
_STOCK = re.compile(r"sold|stock|unavailable|pre-?order|售罄|缺货|预售", re.IGNORECASE)


def join_cards(page: Elements) -> None:
    priced: dict[HtmlElement, None] = {}
    holders = [
        text.getparent().getparent() if text.is_tail else text.getparent() for text in _WITH_A_SIGN(page.root)
    ]
    holders = [
        e
        for e in dict.fromkeys(holders)
        if e.tag not in ("script", "style") and not is_inside(e, "table", "pre")
    ]
    for holder in holders:
        priced.update(dict.fromkeys((holder, *islice(holder.iterancestors(), _REACH))))
    judged: dict[HtmlElement, bool] = {}
    for holder in holders:
        for element in (holder, *islice(holder.iterancestors(), _REACH)):
            if element not in judged:
                judged[element] = _is_in_a_list(element, priced) and _join(page, element)
            if judged[element]:
                break


def _is_in_a_list(element: HtmlElement, priced: dict[HtmlElement, None]) -> bool:
    if element.tag not in _CARD_TAGS and "-" not in str(element.tag):
        return False
    beside = (*islice(element.itersiblings(), 2), *islice(element.itersiblings(preceding=True), 2))
    kind = element.get("class", "").split()[:1]
    return any(
        e.tag == element.tag and e in priced and e.get("class", "").split()[:1] == kind for e in beside
    )


def _join(page: Elements, card: HtmlElement) -> bool:
    """Whether the search for a card ends at this element."""
    text = shown_text(card)
    if len(text) > _LONGEST_CARD or next(card.iter(CARD_TAG, "table", "h1"), None) is not None:
        return True
    name = _name(card)
    if name is None or not _PRICE.search(text):
        return False
    # A price or a badge that comes before the name would seem to belong to the card before.
    if not text.startswith(shown_text(name)):
        name.drop_tree()
        name.tail = " "
        wrap_content(card, "div")
        card.insert(0, name)
    # A plan with its features, or a description, keeps its lines.
    is_brief = len(text) <= _LONGEST_LINE and MARKS.isdisjoint(text.replace("–", ""))
    is_linked = card.tag == "a" or any(next(card.iter(tag), None) is not None for tag in ("a", "img"))
    if is_brief and is_linked:
        for button in list(card.iter("button")):
            if not (
                _STOCK.search(label := shown_text(button)) or _PRICE.search(label) or name in button.iter()
            ):
                page.remove(button)
        wrap_content(card, CARD_TAG)
    return True


def _name(card: HtmlElement) -> HtmlElement | None:
    inside = list(card.iterdescendants())
    for candidates in (
        [e for e in inside if e.tag in _HEADINGS],
        [
            e
            for e in inside
            if words_in(e) & _NAME_WORDS and not words_in(e) & {"price", "badge", "brand", "vendor"}
        ],
        sorted(
            (e for e in inside if e.tag == "a" and not words_in(e) & {"btn", "button"}),
            key=lambda e: -len(shown_text(e)),
        ),
        [e for e in inside if not len(e) and not words_in(e) & {"badge", "label", "tag"}]
        if card.tag == "a" or card.find(".//img") is not None
        else [],
    ):
        for element in candidates:
            if (
                len(text := shown_text(element)) > 1
                and not _PRICE.search(text)
                and any(map(str.isalpha, text))
            ):
                return element
    return None
