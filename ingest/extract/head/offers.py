"""What a page sells and at what price: one offer for each variant, from JSON-LD and the shop's own data."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from urllib.parse import parse_qsl

from ingest.extract.head.json_ld import Thing, children, name_of, text_at

_TRAITS = ("color", "size", "material", "pattern")
_TRAIT_PARAMETER = re.compile(r"attribute_.*|colou?r|size")
_ID_PARAMETERS = ("variant", "variation_id", "variant_id")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_JOINERS = " -–—,:|/"
_NO_NAME = "default title"
"""What Shopify calls the variant of a product that has no options."""


@dataclass(frozen=True, slots=True)
class Offer:
    name: str = ""
    """Of the variant, without the product's."""
    amount: str = ""
    currency: str = ""
    """A code or a symbol."""
    availability: str = ""
    id: str = ""
    """The shop's number for the variant."""
    sku: str = ""

    @property
    def price(self) -> str:
        if self.amount and self.currency and not self.currency[-1].isalpha():
            return self.currency + self.amount
        return f"{self.amount} {self.currency}".strip() if self.amount else ""


def choose_offers(
    product: Thing, sold: Sequence[Offer], labels: Mapping[str, str], currency: str
) -> list[Offer]:
    """Named offers, or else the product's one price. `sold` is the shop's own data, which its page shows.

    `labels` names variants by their ids, and `currency` is the one that the page's tags give.
    """
    described = [replace(o, name=o.name or labels.get(o.id, "")) for o in _described(product)]
    if any(offer.currency == currency for offer in described):
        described = [offer for offer in described if offer.currency in (currency, "")]
    offers = _completed(sold, described, currency) if len(sold) > 1 or not described else described
    offers = [offer for offer in offers if offer.amount or offer.availability]
    if len(offers) == 1 and not (len(sold) > 1 or len(children(product, "hasVariant")) > 1):
        return [replace(offers[0], name="")]
    return _named(offers) or _shared(offers) or _ranges(product)


def variant_name(name: str, product_name: str) -> str:
    """`Headset - Sand` is `Sand`."""
    if product_name and name.casefold().startswith(product_name.casefold()):
        rest = name[len(product_name) :]
        if not rest or rest[0] in _JOINERS:
            name = rest.strip(_JOINERS)
    return "" if name.casefold() == _NO_NAME else name[:200]


def _described(product: Thing) -> Iterator[Offer]:
    variants = [(v, offer) for v in children(product, "hasVariant") for offer in _single_offers(v)]
    nameless: Thing = {}
    for variant, offer in variants or [(nameless, offer) for offer in _single_offers(product)]:
        sources = (variant, *children(offer, "itemOffered"), offer)
        query = dict(pair for source in sources for pair in _query_of(source))
        amount, currency = _price(offer)
        availability = re.split("[/:]", text_at(offer, "availability"))[-1]
        yield Offer(
            _name(sources, query, name_of(product)),
            amount,
            currency,
            re.sub(r"(?<=[a-z])(?=[A-Z])", " ", availability).lower(),
            next((query[key] for key in _ID_PARAMETERS if key in query), ""),
            next(filter(None, (text_at(source, "sku") for source in sources)), ""),
        )


def _single_offers(thing: Thing) -> Iterator[Thing]:
    for offer in children(thing, "offers"):
        inherited = {"priceCurrency": offer.get("priceCurrency")}
        inner: list[Thing] = [{**inherited, **each} for each in children(offer, "offers")]
        yield from inner or [offer]


def _query_of(thing: Thing) -> list[tuple[str, str]]:
    address = text_at(thing, "url") or text_at(thing, "@id")
    return parse_qsl(address.partition("#")[0].partition("?")[2])


def _name(sources: Sequence[Thing], query: Mapping[str, str], product_name: str) -> str:
    name = next(filter(None, (variant_name(name_of(source), product_name) for source in sources)), "")
    traits = [variant_name(text_at(source, key), product_name) for source in sources for key in _TRAITS]
    said = set(_WORD.findall(name.casefold()))
    unsaid = [trait for trait in traits if not said.issuperset(_WORD.findall(trait.casefold()))]
    words = (
        [name, *unsaid] if name or unsaid else [v for k, v in query.items() if _TRAIT_PARAMETER.fullmatch(k)]
    )
    return " / ".join(dict.fromkeys(filter(None, words)))


def _price(offer: Thing) -> tuple[str, str]:
    for source in (offer, *filter(_is_what_everyone_pays, children(offer, "priceSpecification"))):
        bounds = dict.fromkeys(filter(None, (text_at(source, "lowPrice"), text_at(source, "highPrice"))))
        amount = " – ".join(bounds) if len(bounds) > 1 else text_at(source, "price") or "".join(bounds)
        # Shops write 0 for "price on request".
        if re.search("[1-9]", amount):
            return amount[:60], (text_at(source, "priceCurrency") or text_at(offer, "priceCurrency"))[:10]
    return "", ""


def _is_what_everyone_pays(specification: Thing) -> bool:
    """Not a list price, a struck-out one or a member's."""
    kind = text_at(specification, "priceType")
    return (not kind or kind.endswith("SalePrice")) and "validForMemberTier" not in specification


def _completed(sold: Sequence[Offer], described: Sequence[Offer], currency: str) -> list[Offer]:
    """With what only JSON-LD says. `$` gives way to a code, which says whose dollar it is."""
    code = currency or next((offer.currency for offer in described if offer.currency), "")
    by_id = {offer.id: offer for offer in described if offer.id}
    by_name = {offer.name: offer for offer in described if offer.name}
    completed = []
    for offer in sold:
        twin = by_id.get(offer.id) or by_name.get(offer.name) or offer
        is_vague = offer.currency in ("", "$", "¥", "kr")
        completed.append(
            replace(
                offer,
                name=offer.name or twin.name,
                currency=(is_vague and code) or offer.currency,
                availability=offer.availability or twin.availability,
            )
        )
    return completed


def _named(offers: Sequence[Offer]) -> list[Offer]:
    """Each once. A name that would stand for two prices takes the SKU, or else is left out."""
    if not any(offer.name for offer in offers) and _shared(offers):
        return []
    groups: dict[tuple[str, str], list[Offer]] = defaultdict(list)
    for offer in offers:
        groups[offer.name, offer.currency].append(offer)
    named = []
    for (name, _), group in groups.items():
        if name and len({_value(offer) for offer in group}) == 1:
            named.append(_common(group))
        elif len({offer.sku for offer in group} - {""}) == len(group):
            named += [replace(offer, name=f"{name} SKU {offer.sku}".strip()) for offer in group]
    return named


def _shared(offers: Sequence[Offer]) -> list[Offer]:
    """The one price in each currency, if all variants cost the same."""
    groups: dict[str, list[Offer]] = defaultdict(list)
    for offer in offers:
        groups[offer.currency].append(offer)
    if any(len({_value(offer) for offer in group}) > 1 for group in groups.values()):
        return []
    return [replace(_common(group), name="") for group in groups.values()]


def _ranges(product: Thing) -> list[Offer]:
    ranges = (offer for offer in children(product, "offers") if "lowPrice" in offer)
    return [Offer("", *_price(offer)) for offer in ranges][:1]


def _common(offers: Sequence[Offer]) -> Offer:
    said = {offer.availability for offer in offers} - {""}
    return replace(offers[0], availability=said.pop() if len(said) == 1 else "")


def _value(offer: Offer) -> Decimal | str:
    """So that 5 and 5.00 are one price."""
    return Decimal(offer.amount) if re.fullmatch(r"\d+(?:\.\d+)?", offer.amount) else offer.amount
