"""Writes out what only the head says.

Dates of change, ratings and counts are left out: they move while the page does not, and each move costs.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from urllib.parse import unquote

from ingest.core.hashing import digest
from ingest.core.markdown import escape_markup
from ingest.core.text import Extracted
from ingest.extract.head.json_ld import Thing, children, name_of, text_at, texts_at
from ingest.extract.head.offers import Offer
from ingest.extract.head.questions import WordIndex, questions_of
from ingest.extract.head.tags import Head

MOST_VARIANTS = 250
_CUT = "Variants that are not listed here, but on the page: {:,}."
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
    "Suggested answer": "参考回答",
    _CUT: "另有 {:,} 个规格未在此列出，请见原页面。",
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
_PRICE_WITHHELD = re.compile(
    r" (?:log ?in|sign in|register) (?:\w+ ){0,2}(?:to see|to view|for) (?:the |our )?pric"
    r"|登 录 (?:后 )?查 看 价 格"
)
_ASCII_MARKS_AS_SPACES = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256))
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def head_facts(
    head: Head,
    things: Sequence[Thing],
    product: Thing,
    offers: Sequence[Offer],
    page: Extracted,
    template: Collection[str],
) -> str:
    own_summaries = [(label, text) for label, text in _summaries(head) if _fingerprint(text) not in template]
    offers = offers if offers or "offers" in product else _tagged_offer(head)
    questions = questions_of(things)
    if not (product or offers or own_summaries or questions):
        return ""
    words = _IN_CHINESE if page.language.startswith("zh") else {}
    said = _words(f"{page.title} {page.markdown}")
    if (
        offers
        and _PRICE_WITHHELD.search(said)
        and not any(o.amount and _is_in(o.amount, said) for o in offers)
    ):
        offers = [replace(offer, amount="") for offer in offers]
    variants = _variant_lines([offer for offer in offers if offer.name], said, words)
    lines: list[str] = []
    for label, value in [*_product_facts(product, offers), *own_summaries][:_MOST_FACTS]:
        is_prose = label in ("Description", "Product") or len(value) >= _SHORTEST_PROSE
        if len(value) <= _LONGEST_FACT and not _is_in(value if is_prose else f"{label} {value}", said):
            lines.append(f"- {words.get(label, label)}: {value}")
            said += _words(f"{label} {value}")
    blocks = list(filter(None, ("\n".join(lines + variants), *_question_blocks(questions, said, words))))
    heading = "About this page"
    return "\n\n".join([f"# {words.get(heading, heading)}", *blocks]) if blocks else ""


def summary_candidates(head: Head) -> dict[str, str]:
    """Many sites give every page the same description and keywords, which makes them template."""
    return {_fingerprint(text): text for _, text in _summaries(head)}


def _fingerprint(summary: str) -> str:
    return digest("head", summary)


def _summaries(head: Head) -> Iterator[tuple[str, str]]:
    if description := head.first("description", "og:description", "twitter:description"):
        # Some shops print it as it would stand in an address.
        is_encoded = "%20" in description and " " not in description
        yield "Description", " ".join(unquote(description).split()) if is_encoded else description
    if keywords := head.first("keywords"):
        yield "Keywords", keywords


def _tagged_offer(head: Head) -> list[Offer]:
    amount = head.first("product:sale_price:amount", "product:price:amount", "og:price:amount")
    return [Offer("", amount, head.currency)] if re.search("[1-9]", amount) else []


def _product_facts(product: Thing, offers: Sequence[Offer]) -> Iterator[tuple[str, str]]:
    if product:
        yield "Product", name_of(product)
    for label, keys in _PRODUCT_PROPERTIES.items():
        if values := [value for key in keys for value in texts_at(product, key)]:
            yield label, ", ".join(dict.fromkeys(values))
    for offer in offers:
        if offer.price and not offer.name:
            yield "Price", offer.price
        if offer.availability and not offer.name:
            yield "Availability", offer.availability
    for extra in children(product, "additionalProperty"):
        if name_of(extra) and (value := ", ".join(texts_at(extra, "value"))):
            yield name_of(extra), f"{value} {text_at(extra, 'unitText')}".strip()


def _variant_lines(variants: Sequence[Offer], said: str, words: Mapping[str, str]) -> list[str]:
    listed, lines = variants[:MOST_VARIANTS], []
    body_has_prices = all(_is_in(f"{variant.name} {variant.amount}", said) for variant in listed)
    for variant in listed:
        price = "" if body_has_prices else variant.price
        if facts := ", ".join(filter(None, (price, variant.availability))):
            label = "Price" if price else "Availability"
            lines.append(f"- {words.get(label, label)} ({variant.name}): {facts}")
    if len(variants) > MOST_VARIANTS:
        lines.append("- " + words.get(_CUT, _CUT).format(len(variants) - MOST_VARIANTS))
    return lines


def _question_blocks(
    questions: Sequence[tuple[str, str, bool]], said: str, words: Mapping[str, str]
) -> Iterator[str]:
    body = WordIndex(said.split() if questions else [])
    for question, answer, is_accepted in questions:
        sought = _CUT_OFF.sub("", answer) if len(answer) >= _SHORTEST_PROSE else f"{question} {answer}"
        if _words(sought).split() not in body:
            label = "" if is_accepted else f"{words.get('Suggested answer', 'Suggested answer')}: "
            yield f"## {question}\n\n{escape_markup(label + answer)}"


def _is_in(text: str, said: str) -> bool:
    """Descriptions are often the body's first words, cut off in the middle of one."""
    words = _words(_CUT_OFF.sub("", text))
    return words.isspace() or words in said


def _words(text: str) -> str:
    """With a space on each side of each word. The pattern is slow, and ASCII words do not need it."""
    runs = text.lower().encode(errors="replace").translate(_ASCII_MARKS_AS_SPACES).decode().split()
    words = (run if run.isascii() else " ".join(_WORD.findall(run)) for run in runs)
    return f" {' '.join(filter(None, words))} "
