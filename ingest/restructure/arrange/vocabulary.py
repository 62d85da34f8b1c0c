"""Looks words up in the lists of `vocabulary.toml`."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files

from ingest.restructure.grounding.words import words_of

_ORDINARY_ENDING = re.compile(
    r"[a-z]{3,}(?:ing|tions?|sions?|ments?|ity|ities|ness|[ae]nces?|able|ical|ship|ed)"
)


def _any_of(patterns: str) -> re.Pattern[str]:
    """One regex for the space-separated patterns. A pattern in Latin letters matches whole words only."""
    whole = (
        rf"(?<![a-z-])(?:{pattern.replace('_', '[- ]')})(?![a-z])"
        if pattern.isascii() and pattern[0] != "/"
        else pattern
        for pattern in patterns.split()
    )
    return re.compile("|".join(whole), re.IGNORECASE)


_LISTS = tomllib.loads((files("ingest.restructure.arrange") / "vocabulary.toml").read_text(encoding="utf-8"))
_CLAIMS = {name: _any_of(patterns) for name, patterns in _LISTS["claims"].items()}
_LITERAL_CLAIMS = _any_of(_LISTS["literal_claims"])
_NAMES = _any_of(_LISTS["names"])
_ATTRIBUTIONS = _any_of(_LISTS["attributions"])
_SYNONYMS = tuple(
    (_any_of(entry["asked"]), frozenset([*words_of(entry["said"]), *entry.get("kinds", [])]))
    for entry in _LISTS["synonyms"]
)
_GENERIC = frozenset(words_of(_LISTS["generic"]))
_ATTRIBUTES = frozenset(_LISTS["attributes"].split())
_ORDINARY = frozenset(" ".join(_LISTS[key] for key in ("generic", "attributes", "topics")).split())


def claims_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each claim, under a name that all of its spellings share."""
    for name, pattern in _CLAIMS.items():
        yield from ((name, match) for match in pattern.finditer(text))
    for match in _LITERAL_CLAIMS.finditer(text):
        yield re.sub(r"[- ]", "", match[0].casefold()), match


def names_in(text: str) -> list[str]:
    """The names that capitals would not show: well-known ones, and Chinese ones by their form."""
    return _NAMES.findall(text)


def is_attribution(heading: str) -> bool:
    """Whether it says that the text is a customer's, or about another product."""
    return _ATTRIBUTIONS.search(heading) is not None


def synonyms_for(text: str) -> set[str]:
    """The terms of `excerpts.terms_in` that a page would have for what a customer's words ask about."""
    return {term for words, terms in _SYNONYMS if words.search(text) for term in terms}


def is_topic(heading: str) -> bool:
    """Whether it is made of ordinary words alone, as "Shipping and returns" is, and "Great kettle" is not."""
    words = re.findall(r"[^\W\d_]+", heading)
    return all(is_ordinary(word) if word.isascii() else not without_topics(word).strip() for word in words)


def is_generic(term: str) -> bool:
    """Whether a term of `words_of`, such as "items", names nothing in particular."""
    return term in _GENERIC


def is_attribute(label: str) -> bool:
    """Whether it names a property, as the labels of a datasheet do."""
    words = label.casefold().rstrip(": ").split()
    return 0 < len(words) <= 2 and not {words[-1], words[-1][-2:]}.isdisjoint(_ATTRIBUTES)


def is_ordinary(word: str) -> bool:
    """Whether an English word is known to be no name."""
    word = word.casefold()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    is_listed = not _ORDINARY.isdisjoint(forms)
    return is_listed or not words_of(word) or _ORDINARY_ENDING.fullmatch(word) is not None


def without_topics(han: str) -> str:
    """The Chinese text with a space in place of each character that is part of an ordinary word."""
    spans = ((start, start + size) for size in (1, 2, 3) for start in range(len(han)))
    known = {at for start, end in spans if han[start:end] in _ORDINARY for at in range(start, end)}
    return "".join(" " if at in known else character for at, character in enumerate(han))
