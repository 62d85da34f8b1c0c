"""Writes out what only the head says.

Dates of change, ratings and counts are left out: they move while the page does not, and each move costs.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from ingest.core.hashing import digest
from ingest.core.markdown import escape_markup
from ingest.core.text import Extracted
from ingest.extract.head.json_ld import Thing, children, name_of, text_at, texts_at, types_of
from ingest.extract.head.tags import Head

_IN_CHINESE = {
    "About this page": "页面信息",
    "Description": "简介",
    "Keywords": "关键词",
    "Product": "产品",
    "Brand": "品牌",
    "Model": "型号",
    "Colour": "颜色",
    "Material": "材质",
    "Price": "价格",
    "Availability": "供货情况",
}
_PRODUCT_PROPERTIES = {
    "Description": ("description",),
    "Brand": ("brand",),
    "Model": ("model",),
    "SKU": ("sku",),
    "MPN": ("mpn",),
    "GTIN": ("gtin", "gtin13", "gtin12", "gtin14", "gtin8"),
    "Colour": ("color",),
    "Material": ("material",),
}
_MOST_FACTS = 100
_LONGEST_FACT = 5000
_SHORTEST_PROSE = 40
"""A shorter value can be in the body by chance, or without the label that gives it meaning."""
_CUT_OFF = re.compile(r"[A-Za-z]{0,20}\W{0,2}(?:\.\.\.|…)\W?$")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def head_facts(
    head: Head, things: Sequence[Thing], product: Thing, page: Extracted, template: Collection[str]
) -> str:
    own_summaries = [(label, text) for label, text in _summaries(head) if _fingerprint(text) not in template]
    labelled = [
        *_product_facts(product),
        *([] if "offers" in product else _tagged_price(head)),
        *own_summaries,
    ]
    questions = list(_questions(things))[:_MOST_FACTS]
    if not (labelled or questions):
        return ""
    words = _IN_CHINESE if page.language.startswith("zh") else {}
    said = _words(f"{page.title} {page.markdown}")
    lines: list[str] = []
    for label, value in labelled[:_MOST_FACTS]:
        is_prose = label in ("Description", "Product") or len(value) >= _SHORTEST_PROSE
        if len(value) <= _LONGEST_FACT and not _is_in(value if is_prose else f"{label} {value}", said):
            lines.append(f"- {words.get(label, label)}: {value}")
            said += _words(f"{label} {value}")
    blocks = ["\n".join(lines)] if lines else []
    blocks += [
        f"## {question}\n\n{escape_markup(answer)}"
        for question, answer in questions
        if not _is_in(answer, said)
    ]
    heading = "About this page"
    return "\n\n".join([f"# {words.get(heading, heading)}", *blocks]) if blocks else ""


def summary_candidates(head: Head) -> dict[str, str]:
    """Many sites give every page the same description and keywords, which makes them template."""
    return {_fingerprint(text): text for _, text in _summaries(head)}


def _fingerprint(summary: str) -> str:
    return digest("head", summary)


def _summaries(head: Head) -> Iterator[tuple[str, str]]:
    if description := head.first("description", "og:description", "twitter:description"):
        yield "Description", description
    if keywords := head.first("keywords"):
        yield "Keywords", keywords


def _tagged_price(head: Head) -> Iterator[tuple[str, str]]:
    if re.search("[1-9]", amount := head.first("product:price:amount", "og:price:amount")):
        yield "Price", f"{amount} {head.first('product:price:currency', 'og:price:currency')}".strip()


def _product_facts(product: Thing) -> Iterator[tuple[str, str]]:
    if not product:
        return
    yield "Product", name_of(product)
    for label, keys in _PRODUCT_PROPERTIES.items():
        if values := [value for key in keys for value in texts_at(product, key)]:
            yield label, ", ".join(dict.fromkeys(values))
    offers = [(offer, name_of(offer) or text_at(offer, "sku")) for offer in children(product, "offers")]
    if len(offers) == 1:
        offers = [(offers[0][0], "")]
    for variant in children(product, "hasVariant"):
        offers += [
            (offer, name_of(variant) or text_at(variant, "sku")) for offer in children(variant, "offers")
        ]
    for offer, name in offers:
        variant_name = f" ({name})" if name else ""
        if price := _price(offer):
            yield "Price", price + variant_name
        if availability := text_at(offer, "availability").rpartition("/")[2]:
            yield "Availability", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", availability).lower() + variant_name
    for extra in children(product, "additionalProperty"):
        if name_of(extra) and (value := ", ".join(texts_at(extra, "value"))):
            yield name_of(extra), f"{value} {text_at(extra, 'unitText')}".strip()


def _price(offer: Thing) -> str:
    # A specification that has a type is a list price or a struck-out one.
    for source in (offer, *(s for s in children(offer, "priceSpecification") if "priceType" not in s)):
        bounds = filter(None, (text_at(source, "lowPrice"), text_at(source, "highPrice")))
        amount = text_at(source, "price") or " – ".join(dict.fromkeys(bounds))
        # Shops write 0 for "price on request".
        if re.search("[1-9]", amount):
            return f"{amount} {text_at(source, 'priceCurrency') or text_at(offer, 'priceCurrency')}".strip()
    return ""


def _questions(things: Sequence[Thing]) -> Iterator[tuple[str, str]]:
    asked = set()
    for thing in things:
        question, answer = text_at(thing, "name"), text_at(thing, "acceptedAnswer.text")
        if "Question" in types_of(thing) and question and answer and question not in asked:
            asked.add(question)
            yield question, answer


def _is_in(text: str, said: str) -> bool:
    """Descriptions are often the body's first words, cut off in the middle of one."""
    words = _words(_CUT_OFF.sub("", text))
    return words.isspace() or words in said


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "
