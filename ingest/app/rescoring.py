"""Orders the first hits of a hybrid search by what their texts show, which no index can know beforehand.

The right page nearly always leads, and its chunks then differ little: the words that found the page are in
all of them. So what counts here is the rest of the question, and whether a text holds the kind of answer that
is asked for. The weights are rounded from a logistic fit on model-labelled questions.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple, Self

from ingest.core.records import Hit, Query
from ingest.stores.keywords import latin_share, question_terms, terms

RESCORED = 25
_SCORE_WEIGHTS = {"score": 0.4, "cosine": 1.3, "page score": 1.7}
_TEXT_WEIGHTS = {
    "terms": 0.2,
    "terms on one line": 0.06,
    "title repeated": -0.1,
    "kind of answer": 0.16,
    "number": 0.05,
    "length": 0.15,
    "summary": -0.16,
    "alt text": -0.03,
}
_USUAL_COSINE = 0.5
"""The cosine of a typical hit. A model with higher ones has less spread, so the text weights shrink too."""

_KINDS_OF_ANSWER = {
    re.compile(
        r"\b(?:how much|price|cost|fee|charge|pay|tuition|rate)s?\b|多少[钱錢]|[价價]格|[费費]用", re.I
    ): re.compile(r"[$€£¥￥] ?\d|\d ?(?:€|USD|EUR|元)"),
    re.compile(r"\bhow (?:long|soon|fast|quickly)|\bwhen\b|多久|多[长長][时時]", re.I): re.compile(
        r"\d[\d.+]*[ -]?(?:business |[个個])?(?:min|hour|hr|day|week|month|year|[天周月年]|小[时時]|工作日)",
        re.I,
    ),
}
_SUMMARY = re.compile(r"^- (?:Description|Keywords|简介|关键词): ", re.MULTILINE)
_ALT_TEXT = re.compile(r"\[image: [^\]\n]*\]")
_LINE_END = re.compile(r"\n|(?<=[.!?]) |(?<=[。！？])")
_DIGIT = re.compile(r"\d")
_FULL_LENGTH = 100
"""The number of distinct terms at which a text gets the whole weight for its length."""


def rescore(query: Query, hits: Sequence[Hit]) -> list[Hit]:
    """The hits in their new order. If the embedding model cannot read the question, the order is kept."""
    if not hits or (query.english_only and latin_share(query.text) < 0.5):
        return list(hits)
    first, rest = hits[:RESCORED], hits[RESCORED:]
    text_scale = min(1, (1 - median(hit.cosine for hit in first)) / (1 - _USUAL_COSINE))
    weights = _SCORE_WEIGHTS | {name: text_scale * weight for name, weight in _TEXT_WEIGHTS.items()}
    most = sum(weight for weight in weights.values() if weight > 0)
    totals = (
        sum(weights[name] * value for name, value in row.items()) for row in _signals(query.text, first)
    )
    scored = [replace(hit, score=total / most) for hit, total in zip(first, totals, strict=True)]
    scored.sort(key=lambda hit: -hit.score)
    return scored + [replace(hit, score=min(hit.score, scored[-1].score)) for hit in rest]


def _signals(question: str, hits: Sequence[Hit]) -> Iterator[dict[str, float]]:
    """Each hit's signals, under the same names as their weights. No signal is over 1."""
    asked = set(question_terms(question))
    texts = [_HitTerms.of(hit) for hit in hits]
    counts = Counter(term for text in texts for term in asked & (text.breadcrumb | text.in_body))
    rarity = {term: math.log1p(RESCORED / (count + 1)) for term, count in counts.items()}
    whole = sum(rarity.values()) or 1
    wanted = [answer for asks, answer in _KINDS_OF_ANSWER.items() if asks.search(question)]
    page_scores = {hit.url.partition("#")[0]: hit.score for hit in reversed(hits)}
    for hit, (title, breadcrumb, body, lines, in_body) in zip(hits, texts, strict=True):
        parts = (breadcrumb | in_body, *lines)
        in_all, *by_line = (sum(rarity[term] for term in part & asked - title) / whole for part in parts)
        yield {
            "score": hit.score,
            "cosine": hit.cosine,
            "page score": page_scores[hit.url.partition("#")[0]],
            "terms": in_all,
            "terms on one line": max(by_line, default=0),
            "title repeated": len(in_body & title & asked) / (len(asked) or 1),
            "kind of answer": any(answer.search(body) for answer in wanted),
            "number": bool(_DIGIT.search(body)),
            "length": min(math.log1p(len(in_body - title) / 10) / math.log1p(_FULL_LENGTH / 10), 1),
            "summary": bool(_SUMMARY.search(body)),
            "alt text": sum(map(len, _ALT_TEXT.findall(body))) / (len(body) or 1),
        }


class _HitTerms(NamedTuple):
    """A hit's body, and the terms of each of its parts."""

    title: set[str]
    breadcrumb: set[str]
    body: str
    lines: list[set[str]]
    in_body: set[str]

    @classmethod
    def of(cls, hit: Hit) -> Self:
        breadcrumb, gap, body = hit.text.partition("\n\n")
        if not gap:
            breadcrumb, body = "", breadcrumb
        lines = [set(terms(line)) for line in _LINE_END.split(body) if line]
        return cls(set(terms(hit.title)), set(terms(breadcrumb)), body, lines, set[str]().union(*lines))
