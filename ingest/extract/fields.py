"""What a page's markup offers for each of the site's `fields`. Giving it a type comes later."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from lxml.html import HtmlElement

from ingest.config.schema import FieldConfig
from ingest.config.values import split_attribute
from ingest.extract.dom import select, text_of, web_address
from ingest.extract.head.json_ld import Thing, texts_at, types_of
from ingest.extract.markdown.walk import blocks_of

Texts = dict[str, tuple[str, ...]]

_MOST_MATCHES = 100
_STRUCK = ("del", "s", "strike")


def selected_texts(root: HtmlElement, fields: Mapping[str, FieldConfig], base: str) -> Texts:
    return _found(
        {name: _selected(root, spec.selector, base) for name, spec in fields.items() if spec.selector}
    )


def described_texts(things: Sequence[Thing], fields: Mapping[str, FieldConfig]) -> Texts:
    return _found({name: _described(things, spec.json_ld) for name, spec in fields.items() if spec.json_ld})


def _found(offered: Mapping[str, list[str]]) -> Texts:
    return {name: tuple(dict.fromkeys(texts))[:_MOST_MATCHES] for name, texts in offered.items() if texts}


def _selected(root: HtmlElement, selector: str, base: str) -> list[str]:
    css, attribute = split_attribute(selector)
    texts = (_value(match, attribute, base) for match in select(root, css)[:_MOST_MATCHES])
    return [text.strip() for text in texts if text.strip()]


def _value(element: HtmlElement, attribute: str | None, base: str) -> str:
    if attribute:
        value = element.get(attribute.lower(), "")
        return (web_address(value, base) or value) if attribute in ("href", "src") else value
    if element.tag == "meta":
        return element.get("content", "")
    if element.tag == "title":
        return text_of(element)
    # Read as the body is, so that $19<sup>99</sup> is $19.99. That changes elements, hence the copy.
    copy = deepcopy(element)
    for old_price in list(copy.iterdescendants(*_STRUCK)):
        old_price.clear(keep_tail=True)
    copy.tag = "span" if copy.tag in _STRUCK else copy.tag
    return "\n".join(block.text for block in blocks_of([copy], base) if block.kind != "image")


def _described(things: Sequence[Thing], path: str) -> list[str]:
    """A path may start with a type, as in `Product.name`."""
    first, _, rest = path.partition(".")
    return [text for thing in things for text in texts_at(thing, rest if first in types_of(thing) else path)]
