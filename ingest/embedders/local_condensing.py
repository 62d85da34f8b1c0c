"""Condenses a passage about code for the default model, whose time grows with the tokens that it reads.

Nearly half of such a passage's tokens are punctuation, filler words and repeated names, and it is found about
as often without them. Prose is found less often without them, so it is not condensed.
"""

import re
from itertools import pairwise

_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]*\)")
_NAME_IN_BREADCRUMB = re.compile(r"\w[._]\w|\w\(")
"""Of a function, a setting or a version."""
_CODE = re.compile(r"`|\w\(|[a-z]_|_[a-z]|[A-Z]_[A-Z]|[a-z]\.(?!com|org|net)[a-zA-Z]{2}")
_SECTION_NUMBER = re.compile(r"(?:^|(?<=> ))[\d.]+\. ")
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


def without_link_targets(markdown: str) -> str:
    return _LINK_TARGET.sub("", markdown)


def is_about_code(breadcrumb: str, body: str) -> bool:
    """An address or an email address is not code, although it has dots and underscores."""
    words = (word for word in f"{breadcrumb} {body}".split() if "://" not in word and "@" not in word)
    return bool(_NAME_IN_BREADCRUMB.search(breadcrumb)) or any(map(_CODE.search, words))


def condensed(breadcrumb: str, body: str) -> tuple[str, str]:
    names = _distinct_words(_OUTER_ARGUMENTS.sub("", _SECTION_NUMBER.sub("", breadcrumb)).lower())
    body = _CODE_BLOCK.sub(lambda block: _distinct_words(block[1]), body)
    words = _WORD_OR_FULL_STOP.findall(" ".join(word for word in body.split() if word not in _FILLERS))
    return names and f"{names}:", " ".join(_without_repeats(words))


def _distinct_words(text: str) -> str:
    return " ".join(dict.fromkeys(_WORD.findall(text)))


def _without_repeats(words: list[str]) -> list[str]:
    """Less each pair of words that has been said before. A single word may well be said again."""
    firsts: dict[tuple[str, str], int] = {}
    repeats = {at for at, pair in enumerate(pairwise(words)) if firsts.setdefault(pair, at) < at}
    return [word for at, word in enumerate(words) if at not in repeats and at - 1 not in repeats]
