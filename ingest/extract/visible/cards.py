"""Keeps each card of a list of products or plans whole, with its name first."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile
from statistics import median

from lxml.html import HtmlElement

from ingest.extract.dom import HEADINGS, contains
from ingest.extract.markdown.walk import CARD_TAG
from ingest.extract.visible.elements import Elements, shown_text, words_in, words_of, wrap_content
from ingest.extract.visible.prices import CURRENCY_NAMES, PRICE
from ingest.extract.visible.shapes import CROSS, TICK

_LONGEST_CARD = 1000
_USUAL_LINE = 350
_REACH = 12
_SUBHEADINGS = HEADINGS[1:]
_CARD_TAGS = frozenset({"div", "li", "article", "a", "section"})
_NAME_WORDS = words_of("title name heading")
_NOT_NAME_WORDS = words_of("price badge brand vendor btn button label tag sku")
_STOCK = re.compile(r"sold|stock|unavailable|pre-?order|售罄|缺货|预售", re.IGNORECASE)


def join_cards(page: Elements) -> None:
    done: set[HtmlElement] = set()
    for priced in _priced_siblings(page):
        if any(card in done for card in priced) or not page.holds(priced[0]):
            continue
        names = _names([card for card in priced if PRICE.search(shown_text(card))])
        if len(names) < 2 or 2 * len(names) < len(priced):
            continue
        done.update(priced[0].iterancestors())
        siblings = (*priced[0].itersiblings(preceding=True), *priced[0].itersiblings())
        cards = [priced[0], *(e for e in siblings if _kind(e) == _kind(priced[0]))]
        texts = {card: shown_text(card) for card in cards}
        if max(map(len, texts.values())) > _LONGEST_CARD or any(
            card.find(".//h1") is not None for card in cards
        ):
            continue
        # All or none: a line that followed a card with a heading would seem to be under that heading.
        as_lines = median(map(len, texts.values())) <= _USUAL_LINE and all(map(_is_teaser, names))
        names |= _names([card for card in cards if card not in priced])
        for card, name in names.items():
            if not texts[card].startswith(shown_text(name)):
                (_start_at if as_lines else _put_first)(name, card)
        for card in cards if as_lines else ():
            _make_line(page, card, names.get(card))


def _priced_siblings(page: Elements) -> list[list[HtmlElement]]:
    """Groups of like siblings that each hold a price, the innermost first."""
    groups: dict[object, list[HtmlElement]] = defaultdict(list)
    seen = set()
    for holder in page.with_text(CURRENCY_NAMES):
        for element in (holder, *islice(holder.iterancestors(), _REACH)):
            if element in seen or element.tag in ("td", "th", "pre"):
                break
            seen.add(element)
            if element.tag in _CARD_TAGS or "-" in str(element.tag):
                groups[element.getparent(), _kind(element)].append(element)
    lists = (group for group in groups.values() if len(group) > 1)
    return sorted(lists, key=lambda group: -len(list(group[0].iterancestors())))


def _kind(element: HtmlElement) -> tuple[object, ...]:
    return element.tag, *element.get("class", "").split()[:1]


def _names(cards: list[HtmlElement]) -> dict[HtmlElement, HtmlElement]:
    found = ((card, next(filter(_is_a_name, _possible_names(card)), None)) for card in cards)
    return {card: name for card, name in found if name is not None}


def _is_a_name(element: HtmlElement) -> bool:
    text = shown_text(element)
    return len(text) > 1 and not PRICE.search(text) and any(map(str.isalpha, text))


def _possible_names(card: HtmlElement) -> Iterator[HtmlElement]:
    """The likeliest first."""
    yield from (e for e in card.iterdescendants(*_SUBHEADINGS) if "sku" not in words_in(e))
    plain = [e for e in card.iterdescendants() if words_in(e).isdisjoint(_NOT_NAME_WORDS)]
    yield from (e for e in plain if words_in(e) & _NAME_WORDS)
    if card.tag == "a" or contains(card, "a", "img"):
        links = [e for e in plain if e.tag == "a"]
        leaves = [e for e in plain if not len(e) and e.tag not in ("button", "option")]
        yield from sorted(links, key=lambda e: -len(shown_text(e)))
        yield from (
            sorted(leaves, key=lambda e: -len(shown_text(e)))[:1]
            if card.find(".//img") is not None or card.tag == "a"
            else ()
        )


def _is_teaser(card: HtmlElement) -> bool:
    """Rather than a plan, whose features each keep their line."""
    features = [
        item
        for item in card.iterdescendants("li")
        if len(shown_text(item).split()) > 1 and item.find(".//a") is None
    ]
    text = shown_text(card)
    if text.count(TICK) + text.count(CROSS) > 1 or card.find(".//table") is not None:
        return False
    if card.find(".//img") is not None:
        return True
    return not features and contains(card, "a") and len(list(card.iter("p"))) < 4


def _put_first(name: HtmlElement, card: HtmlElement) -> None:
    """A price or a badge that came before the name would seem to belong to the card before."""
    name.drop_tree()
    name.tail = " "
    wrap_content(card, "div")
    card.insert(0, name)


def _start_at(name: HtmlElement, card: HtmlElement) -> None:
    """Moves what stands before the name to the end, so that no badge comes between the name and its price."""
    earlier = card.makeelement("div")
    for inner in (name, *takewhile(lambda above: above is not card, name.iterancestors())):
        parent, box = next(inner.iterancestors()), card.makeelement("div")
        box.text, parent.text = parent.text, None
        box.extend(parent[: parent.index(inner)])
        earlier.insert(0, box)
    card.append(earlier)


def _make_line(page: Elements, card: HtmlElement, name: HtmlElement | None) -> None:
    for button in list(card.iter("button")):
        label = shown_text(button)
        if not (_STOCK.search(label) or PRICE.search(label) or any(e is name for e in button.iter())):
            page.remove(button)
    wrap_content(card, CARD_TAG)
