"""Condenses a passage about code for the default model, whose time grows with the tokens that it reads.

Nearly half of such a passage's tokens are punctuation, filler words and repeated names, and it is found as
often without them. Prose is found less often without them, so it is left as it is.
"""

import re
from itertools import pairwise

NAME_IN_BREADCRUMB = re.compile(r"\w[._]\w|\w\(")
"""A function's, a setting's or a version's. In a manual it is what a question is about."""
_CODE = re.compile(r"`|\w\(|[a-z]_|_[a-z]|[A-Z]_[A-Z]|[a-z]\.(?!com|org|net)[a-zA-Z]{2}")
_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]*\)")
_OUTER_ARGUMENTS = re.compile(r"\([^>]*\)(?= >)")
_CODE_BLOCK = re.compile(r"```\w*(.*?)```", re.DOTALL)
_FILLERS = frozenset(
    """a an An the The this This it It its that which and or also as at by for from in of on to with
    is are was were be been has have can may will""".split()  # noqa: SIM905
)
"""Not in capitals, as SQL writes its keywords, and not within a name such as `is_dir`."""
_WORD = re.compile(r"\d+(?:[.,:]\d+)+|(?!(?<=\w['’])s\b)[^\W_]+(?:['’]t\b)?|[$%€£¥]")
"""A number keeps its separators, and `don't` its ending, but `module's` does not."""
_WORD_OR_FULL_STOP = re.compile(rf"{_WORD.pattern}|(?<=[\w)])[.?!](?!\S)")


def condensed(breadcrumb: str, body: str) -> tuple[str, str]:
    if not (NAME_IN_BREADCRUMB.search(breadcrumb) or _has_code(f"{breadcrumb} {body}")):
        return breadcrumb, body
    names = _distinct_words(_OUTER_ARGUMENTS.sub("", breadcrumb).lower())
    body = _CODE_BLOCK.sub(lambda block: _distinct_words(block[1]), _LINK_TARGET.sub("", body))
    words = _WORD_OR_FULL_STOP.findall(" ".join(word for word in body.split() if word not in _FILLERS))
    return names and f"{names}:", " ".join(_without_repeats(words))


def _has_code(text: str) -> bool:
    return any(_CODE.search(word) and "://" not in word and "@" not in word for word in text.split())


def _distinct_words(text: str) -> str:
    return " ".join(dict.fromkeys(_WORD.findall(text)))


def _without_repeats(words: list[str]) -> list[str]:
    """Less each pair of words that has been said before. A single word may well be said again."""
    firsts: dict[tuple[str, str], int] = {}
    repeats = {at for at, pair in enumerate(pairwise(words)) if firsts.setdefault(pair, at) < at}
    return [word for at, word in enumerate(words) if at not in repeats and at - 1 not in repeats]
