"""The variants that Shopify, WooCommerce and Squarespace put in a page for its script to show."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from typing import Any
from urllib.parse import unquote

from lxml.html import HtmlElement

from ingest.core.urls import unescape
from ingest.extract.dom import contains, text_of
from ingest.extract.head.json_ld import Thing, children, name_of, text_at
from ingest.extract.head.offers import Offer, variant_name

_ATTRIBUTES = ("data-product_variations", "data-variants", "data-product", "data-product-json")
_ATTRIBUTE = re.compile(f"({'|'.join(_ATTRIBUTES)})=")
_MAY_HAVE_VARIANTS = re.compile(r'variant|"option1"|"public_title"|"compare_at_price"')
_OTHER_PRODUCTS = re.compile(
    r"related|up-?sell|cross-?sell|recommend|complementary|recently|quick-?(?:view|add|shop)|addon"
    r"|product-?(?:card|grid|list)|card-product|cart-drawer|mini-?cart|(?<!\S)(?:products|aside)(?!\S)"
)

_SHOPIFY_KEYS = frozenset({"option1", "public_title", "compare_at_price", "inventory_management"})
_SHOPIFY_HOLDER = re.compile(r"product-?json|variant-(?:selects|radios|picker)")
_SHOPIFY_HANDLE = re.compile(r"/products/([^/?#]+)")
_SHOPIFY_CURRENCY = re.compile(
    r"""Shopify(?:\.currency\s*=\s*\{\s*"?active"?\s*:|Analytics\.meta\.currency\s*=)\s*["']([A-Z]{3})"""
)
_OPTION_SUFFIX = re.compile(
    r"\s(?:[-–—]\s|\()[^-–—]*?(?:[$€£¥₹]|\d[.,]\d\d ?(?:[A-Z]{3}|kr|$)|(?i:sold out|unavailable)).*"
)
_WOO_SYMBOLS = "//span[contains(@class, 'woocommerce-Price-currencySymbol')]"
_SHOWN_NUMBER = re.compile(r"\d+(?:[.,'\s]\d+)*")
_NO_CENTS = frozenset({"JPY", "KRW", "VND", "CLP", "ISK"})

_JSON_START = re.compile(r'(?:\[\s*)?\{\s*"')
_MOST_JSON_VALUES = 50
_MOST_HOLDERS = 100
_DEEPEST = 4
_NUMBER = re.compile(r"\d{1,12}(?:\.\d{1,20})?")
_STOCK = {"true": "in stock", "false": "out of stock"}


@dataclass(frozen=True, slots=True)
class ShopProduct:
    """One product's variants."""

    offers: Sequence[Offer]
    title: str = ""
    handle: str = ""
    """The last part of its address."""


@dataclass(frozen=True, slots=True)
class Shop:
    products: Sequence[ShopProduct] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    """What the page's own picker calls each variant, by id."""

    def offers_of(self, url: str, names: Collection[str]) -> list[Offer]:
        """Those of the page's own product, which has one of these names. Others have data here too."""
        address = _SHOPIFY_HANDLE.search(url)
        handle, titles = unquote(address[1]) if address else None, {name.casefold() for name in names if name}
        own = (
            [p for p in self.products if p.handle == handle]
            or [p for p in self.products if p.title.casefold() in titles]
            or [p for p in self.products if not (p.title or p.handle)]
        )
        if len({_identity(product) for product in own if not product.title}) > 1:
            return []
        fullest = max(own, key=lambda p: bool(p.offers[0].availability), default=ShopProduct(()))
        return list(fullest.offers)


def read_shop(root: HtmlElement, html: str) -> Shop:
    """`html` is the page's source, which is much quicker to search than its tree."""
    holders = list(islice(_data(root, html), _MOST_HOLDERS))
    active = _SHOPIFY_CURRENCY.search(html) if holders else None
    products = [
        product
        for element, text in holders
        for value in _json_values(text)
        for product in _products(value, element, active[1] if active else "")
        if product.offers and (product.handle or not _is_among_others(element))
    ]
    return Shop(products, _labels(root) if contains(root, "option", "label") and "variant=" in html else {})


def _identity(product: ShopProduct) -> tuple[tuple[str, str], ...]:
    return tuple((offer.name, offer.amount) for offer in product.offers)


def _data(root: HtmlElement, html: str) -> Iterator[tuple[HtmlElement, str]]:
    for element in root.iter("script", "textarea"):
        text = element.text or ""
        is_data = '"price"' in text and "ld+json" not in element.get("type", "")
        if is_data and (_is_shopify_holder(element) or _MAY_HAVE_VARIANTS.search(text)):
            yield element, text
    named = set(_ATTRIBUTE.findall(html))
    for name in _ATTRIBUTES:
        if name in named:
            yield from ((element, element.get(name)) for element in root.xpath(f"//@{name}/.."))


def _json_values(text: str) -> Iterator[Any]:
    """Those in a script too. Numbers stay as they are written."""
    decoder, end = json.JSONDecoder(strict=False, parse_float=str, parse_int=str), 0
    for _ in range(_MOST_JSON_VALUES):
        if not (start := _JSON_START.search(text, end)):
            return
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            end = start.end()
        else:
            yield value


def _products(value: Any, holder: HtmlElement, currency: str, depth: int = 0) -> Iterator[ShopProduct]:
    if isinstance(value, list):
        value = {"variants": value} if depth == 0 else dict(enumerate(value[:_MOST_JSON_VALUES]))
    if not isinstance(value, Mapping) or depth > _DEEPEST:
        return
    variants = children(value, "variants")
    keys = variants[0].keys() if variants else set[str]()
    if "display_price" in keys:
        yield ShopProduct(list(_woocommerce(variants, holder)))
    elif "priceMoney" in keys:
        yield ShopProduct(list(map(_squarespace, variants)))
    elif "price" in keys and "variants" not in keys:
        # Other shops have `variants` with a `price` too, and do not count it in cents.
        if keys & _SHOPIFY_KEYS or _is_shopify_holder(holder) or (currency and "handle" in value):
            title = text_at(value, "title") or _product_title(variants[0])
            yield ShopProduct(
                [_shopify(v, title, currency) for v in variants], title, text_at(value, "handle")
            )
    else:
        for inner in value.values():
            yield from _products(inner, holder, currency, depth + 1)


def _is_among_others(element: HtmlElement) -> bool:
    """Only what lies between it and the page's heading counts, since a wrapper may have any class."""
    for part in (element, *element.iterancestors()):
        if part.tag in ("main", "body") or part.find(".//h1") is not None:
            break
        if _OTHER_PRODUCTS.search(f"{part.tag!s} {part.get('class', '')} {part.get('id', '')}".lower()):
            return True
    return False


def _amount(text: str, *, per_unit: int = 1, currency: str = "") -> str:
    if not _NUMBER.fullmatch(text) or not (amount := Decimal(text) / per_unit):
        return ""
    return f"{amount:.0f}" if currency in _NO_CENTS else f"{amount:.2f}"


def _choices(picker: HtmlElement) -> Iterator[tuple[str, str, str]]:
    """Each option's field, value and label. Themes write a label as `Large - $20.00`."""
    labels = {label.get("for"): label for label in picker.iter("label") if label.get("for")}
    for choice in picker.iter("option", "input"):
        if choice.tag == "option":
            named, label = next(choice.iterancestors("select"), choice), choice
        elif choice.get("type") == "radio":
            named, label = choice, labels.get(choice.get("id"), next(choice.iterancestors("label"), choice))
        else:
            continue
        text = variant_name(_OPTION_SUFFIX.sub("", " ".join(text_of(label).split())[:200]), "")
        if text:
            yield unquote(named.get("name", "")), choice.get("value", ""), text


# Shopify


def _is_shopify_holder(element: HtmlElement) -> bool:
    parent = element.getparent()
    names = [element.get("id", ""), *map(str, element.keys()), "" if parent is None else str(parent.tag)]
    return bool(_SHOPIFY_HOLDER.search(" ".join(names).lower()))


def _product_title(variant: Thing) -> str:
    """A variant's `name` is its product's title and its own."""
    return name_of(variant).removesuffix(
        f" - {text_at(variant, 'public_title') or text_at(variant, 'title')}"
    )


def _shopify(variant: Thing, title: str, currency: str) -> Offer:
    """A whole number is in cents, even of a currency that has none."""
    price = text_at(variant, "price") if isinstance(variant.get("price"), str) else ""
    options = " / ".join(filter(None, (text_at(variant, f"option{number}") for number in (1, 2, 3))))
    name = text_at(variant, "public_title") or text_at(variant, "title") or options
    return Offer(
        variant_name(name, "") if name else variant_name(name_of(variant), title),
        _amount(price, per_unit=1 if "." in price else 100, currency=currency),
        currency,
        _STOCK.get(text_at(variant, "available"), ""),
        text_at(variant, "id"),
        text_at(variant, "sku"),
    )


def _labels(root: HtmlElement) -> dict[str, str]:
    return {value: label for _, value, label in _choices(root) if value.isdecimal()}


# WooCommerce


def _woocommerce(variations: Sequence[Thing], form: HtmlElement) -> Iterator[Offer]:
    labels = {(name.removeprefix("attribute_"), value): label for name, value, label in _choices(form)}
    symbol = _symbol_shown(form, {_digits(text_at(variation, "display_price")) for variation in variations})
    for variation in variations:
        if False in (variation.get("variation_is_visible"), variation.get("variation_is_active")):
            continue
        # An empty value stands for any.
        chosen = [
            (unquote(key).removeprefix("attribute_"), str(slug))
            for options in children(variation, "attributes")
            for key, slug in options.items()
            if slug
        ]
        names = (labels.get(choice) or unquote(choice[1]) for choice in chosen)
        offer = Offer(
            text_at({"name": " / ".join(names)}, "name")[:200],
            availability=_STOCK.get(text_at(variation, "is_in_stock"), ""),
            id=text_at(variation, "variation_id"),
            sku=text_at(variation, "sku"),
        )
        if "backorder" in str(variation.get("availability_html")):
            offer = replace(offer, availability="back order")
        amount, markup = text_at(variation, "display_price"), unescape(str(variation.get("price_html") or ""))
        # Plug-ins hide a price or convert it in the markup alone, so the number counts only if it is shown.
        if markup.strip():
            is_shown = _digits(amount) in map(
                _digits, _SHOWN_NUMBER.findall(re.sub(r"<[^<>]*>", "|", markup))
            )
        else:
            is_shown = symbol is not None and variation.get("is_purchasable") is not False
        own_symbol = re.search(r"currencySymbol[^<>]{0,50}>([^<>]{1,10})<", markup)
        currency = own_symbol[1].strip() if own_symbol else symbol or ""
        yield replace(offer, amount=_amount(amount) if is_shown else "", currency=currency)


def _symbol_shown(form: HtmlElement, amounts: Collection[str]) -> str | None:
    """The currency symbol beside one of the amounts. None if the page shows prices, but none of these."""
    symbols = form.xpath(_WOO_SYMBOLS)
    shown = {_digits(text_of(s.getparent())): text_of(s).strip()[:10] for s in reversed(symbols)}
    shown.pop("", None)  # an empty cart
    return next((symbol for digits, symbol in shown.items() if digits in amounts), None if shown else "")


def _digits(amount: str) -> str:
    """The same for 1299.9 and `1.299,90 €`."""
    return re.sub(r"\D", "", amount).strip("0")


# Squarespace


def _squarespace(variant: Thing) -> Offer:
    money = "salePriceMoney" if variant.get("onSale") is True else "priceMoney"
    values = (text_at(options, key) for options in children(variant, "attributes") for key in options)
    left = "" if variant.get("unlimited") is True else text_at(variant, "qtyInStock")
    return Offer(
        " / ".join(filter(None, values))[:200],
        _amount(text_at(variant, f"{money}.value")),
        text_at(variant, f"{money}.currency")[:10],
        "out of stock" if left == "0" else "in stock" if left or variant.get("unlimited") else "",
        sku=text_at(variant, "sku"),
    )
