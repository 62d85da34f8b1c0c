"""What a page's markup offers for each of the site's `fields`. Giving it a type comes later."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from lxml.html import HtmlElement

from ingest.config.schema import FieldConfig
from ingest.config.values import split_attribute
from ingest.extract.dom import select, text_of, web_address
from ingest.extract.head.json_ld import Thing, texts_at, types_of
from ingest.extract.markdown.walk import blocks_of
from ingest.extract.visible.elements import shown_text
from ingest.extract.visible.show import show_as_seen

Texts = dict[str, tuple[str, ...]]

_MOST_MATCHES = 100
_STRUCK = ("del", "s", "strike")


def selected_texts(root: HtmlElement, fields: Mapping[str, FieldConfig], base: str) -> Texts:
    """From a copy of the page, since a field may lie in what `extract.drop` leaves out of the body."""
    selectors = {name: split_attribute(spec.selector) for name, spec in fields.items() if spec.selector}
    if not selectors:
        return {}
    page = deepcopy(root)
    matches = {name: select(page, css)[:_MOST_MATCHES] for name, (css, _) in selectors.items()}
    attributes = {
        name: [_attribute(match, attribute, base) for match in matches[name]]
        for name, (_, attribute) in selectors.items()
        if attribute
    }
    # Of several matches the hidden ones go. A lone match is what the owner asked for, hidden or not.
    show_as_seen(page, keep=[found[0] for found in matches.values() if len(found) == 1])
    offered = {
        name: attributes[name] if name in attributes else _texts(page, found, base)
        for name, found in matches.items()
    }
    return _found({name: [text.strip() for text in texts if text.strip()] for name, texts in offered.items()})


def described_texts(things: Sequence[Thing], fields: Mapping[str, FieldConfig]) -> Texts:
    return _found({name: _described(things, spec.json_ld) for name, spec in fields.items() if spec.json_ld})


def _found(offered: Mapping[str, list[str]]) -> Texts:
    return {name: tuple(dict.fromkeys(texts))[:_MOST_MATCHES] for name, texts in offered.items() if texts}


def _attribute(element: HtmlElement, name: str, base: str) -> str:
    value = element.get(name.lower(), "")
    return (web_address(value, base) or value) if name in ("href", "src") else value


def _texts(page: HtmlElement, matches: list[HtmlElement], base: str) -> list[str]:
    shown = [match for match in matches if page in (match, *match.iterancestors())]
    return [_text(match, base) for match in shown or matches]


def _text(element: HtmlElement, base: str) -> str:
    if element.tag == "meta":
        return element.get("content", "")
    if element.tag == "title":
        return text_of(element)
    # Read as the body is, so that $19<sup>99</sup> is $19.99. That changes elements, hence the copy.
    copy = deepcopy(element)
    old_prices = list(copy.iterdescendants(*_STRUCK))
    is_all_struck = bool(old_prices) and shown_text(old_prices[0]) == shown_text(copy)
    for old_price in (copy, *old_prices):
        if old_price is not copy and not is_all_struck:
            old_price.clear(keep_tail=True)
        elif old_price.tag in _STRUCK:
            old_price.tag = "span"
    return "\n".join(block.text for block in blocks_of([copy], base) if block.kind != "image")


def _described(things: Sequence[Thing], path: str) -> list[str]:
    """A path may start with a type, as in `Product.name`."""
    first, _, rest = path.partition(".")
    return [text for thing in things for text in texts_at(thing, rest if first in types_of(thing) else path)]
