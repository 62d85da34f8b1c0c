"""The things that a page describes in JSON-LD, read as leniently as search engines read them."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lxml.html import HtmlElement

from ingest.core.urls import normalize_url, try_resolve_url, unescape

Thing = Mapping[str, Any]

_PRODUCT_TYPES = frozenset(
    {"Product", "ProductGroup", "ProductModel", "IndividualProduct"}
    | {"SoftwareApplication", "WebApplication", "MobileApplication"}
)
_WRAPPER = re.compile(r"\A[^\[{]*")
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*[\]}])', re.DOTALL)
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|[uo]l|t[rdh]|table|h[1-6])\b[^<>]*>", re.IGNORECASE)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|img|su[bp]|code|tbody|thead)\b[^<>]*>", re.IGNORECASE
)
_DEEPEST = 8


def read_json_ld(root: HtmlElement) -> list[Thing]:
    """The top-level things and each one's `mainEntity`. What they merely mention stays nested."""
    scripts = (s for s in root.iter("script") if "ld+json" in s.get("type", "").lower())
    things = [thing for script in scripts for thing in _things(_parse(script.text or ""))]
    known = {thing["@id"]: thing for thing in things if isinstance(thing.get("@id"), str) and len(thing) > 1}
    return [{key: _resolved(value, known) for key, value in thing.items()} for thing in things]


def types_of(thing: Thing) -> set[str]:
    return {re.split("[/:]", name)[-1] for name in as_list(thing.get("@type")) if isinstance(name, str)}


def main_product(things: Sequence[Thing], url: str, title: str) -> Thing:
    """The product that the page is about. Empty for a page that lists several and is none of them."""
    products = _grouped([thing for thing in things if types_of(thing) & _PRODUCT_TYPES and name_of(thing)])
    if len(set(map(name_of, products))) > 1:
        named = [product for product in products if name_of(product).casefold() in title.casefold()]
        named.sort(key=lambda product: -len(name_of(product)))
        products = [product for product in products if _is_at(product, url)] or named
    # A shop's theme and its review plug-in each describe the same product in part.
    same = [product for product in products if name_of(product) == name_of(products[0])]
    if len({(text_at(product, "color"), text_at(product, "size")) for product in same} - {("", "")}) > 1:
        return {**{k: v for k, v in same[0].items() if all(v == p.get(k) for p in same)}, "hasVariant": same}
    return {key: value for product in reversed(same) for key, value in product.items() if value}


def about_the_page(things: Sequence[Thing], product: Thing) -> list[Thing]:
    """Its own product first, and no other."""
    return [product, *(thing for thing in things if not types_of(thing) & _PRODUCT_TYPES)]


def name_of(thing: Thing) -> str:
    return text_at(thing, "name")[:200]


def text_at(thing: Thing, path: str) -> str:
    return next(iter(texts_at(thing, path)), "")


def texts_at(thing: Thing, path: str) -> list[str]:
    """The values at a dotted path, as plain text. A list is searched whole, unless a number picks from it."""
    values: list[Any] = [thing]
    for step in re.findall(r"[^.\[\]$]+", path):
        if step.isdecimal():
            values = values[int(step) : int(step) + 1]
        else:
            values = [
                item for value in values if isinstance(value, Mapping) for item in as_list(value.get(step))
            ]
    return [text for value in values if (text := _plain(value))]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def children(thing: Thing, key: str) -> list[Thing]:
    return [child for child in as_list(thing.get(key)) if isinstance(child, Mapping)]


def _grouped(products: list[Thing]) -> list[Thing]:
    """Variants may stand beside their group, and point to it."""
    groups = [product for product in products if "ProductGroup" in types_of(product)]
    if len(groups) != 1:
        return products
    ids = {text_at(groups[0], "@id"), text_at(groups[0], "productGroupID")} - {""}
    members: list[Thing] = []
    others: list[Thing] = []
    for product in products:
        named = {text_at(product, "isVariantOf.@id"), text_at(product, "inProductGroupWithID")}
        if product is not groups[0]:
            (members if named & ids else others).append(product)
    return [{"hasVariant": members, **groups[0]}, *others] if members else products


def _parse(script: str) -> Any:
    """Numbers stay as they are written, so that a price of 19.90 keeps its zero."""
    decoder = json.JSONDecoder(strict=False, parse_float=str, parse_int=str, parse_constant=lambda _: None)
    text = _WRAPPER.sub("", script.replace("<![CDATA[", ""))
    for mended in (False, True):
        try:
            return decoder.raw_decode(_STRING_OR_TRAILING_COMMA.sub(r"\1", text) if mended else text)[0]
        except (ValueError, RecursionError):
            continue
    return None


def _things(data: Any, depth: int = 0) -> Iterator[Thing]:
    for item in as_list(data) if depth < _DEEPEST else ():
        if isinstance(item, Mapping):
            yield item
            yield from _things(item.get("@graph"), depth + 1)
            yield from _things(item.get("mainEntity"), depth + 1)
        elif isinstance(item, list):
            yield from _things(item, depth + 1)


def _resolved(value: Any, known: Mapping[str, Thing]) -> Any:
    """With `{"@id": ...}` replaced by the thing that it names."""
    items = [
        known.get(str(item["@id"]), item) if isinstance(item, Mapping) and list(item) == ["@id"] else item
        for item in as_list(value)
    ]
    return items if isinstance(value, list) else next(iter(items), None)


def _is_at(thing: Thing, url: str) -> bool:
    addresses = filter(None, (try_resolve_url(own, url) for own in texts_at(thing, "url")))
    return any(normalize_url(address) == normalize_url(url) for address in addresses)


def _plain(value: Any) -> str:
    if isinstance(value, Mapping):
        value = value.get("@value", value.get("name"))
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return ""
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", unescape(value)))
    return " ".join(text.encode(errors="ignore").decode().split())
