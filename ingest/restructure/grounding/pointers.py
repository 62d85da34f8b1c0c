"""Recognizes a sentence that only sends the reader elsewhere, which means nothing in a chunk."""

import re

from ingest.restructure.grounding.words import is_negated

_PLACE = re.compile(
    r"\b(?:here|below|above)\b(?! ?(?:[$€£¥\d]|is\b|are\b|at\b|the\b|an?\b|'s))|\b(?:this|the) link\b"
    r"|\b(?:next|following) (?:section|table)|这里|此处|[上下](?:表|图|文|方)",
    re.IGNORECASE,
)
_POINTING = re.compile(
    r"\b(?:find|learn|read|see|check|click|tap|look|view|watch|browse|explore|dive|discuss|explain|scroll"
    r"|compar(?:e|es|ison)|shows?|shown|lists?|listed|details?)\b|点击|[详参请]见|[请查]看|了解|参[考阅]|所示",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?:read on|keep reading|let's (?:take a|look|dive|get started)|(?:to learn more|for more \w+),"
    r" (?:see|read|visit|check))\b",
    re.IGNORECASE,
)


def is_pointer(sentence: str) -> bool:
    points = _OPENING.match(sentence) or (_PLACE.search(sentence) and _POINTING.search(sentence))
    return bool(points) and not is_negated(sentence)
