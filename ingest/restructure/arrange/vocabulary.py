"""Looks words up in the lists of `vocabulary.toml`."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ingest.restructure.grounding.words import words_of

_ORDINARY_ENDING = re.compile(
    r"[a-z]{3,}(?:ing|tions?|sions?|ments?|ity|ities|ness|[ae]nces?|able|ical|ship|ed)"
)


@dataclass(frozen=True, slots=True)
class _Vocabulary:
    claims: dict[str, re.Pattern[str]]
    literal_claims: re.Pattern[str]
    names: re.Pattern[str]
    attributions: re.Pattern[str]
    synonyms: tuple[tuple[re.Pattern[str], frozenset[str]], ...]
    generic: frozenset[str]
    attributes: frozenset[str]
    ordinary: frozenset[str]


def claims_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each claim, under a name that all of its spellings share."""
    for name, pattern in _vocabulary().claims.items():
        yield from ((name, match) for match in pattern.finditer(text))
    for match in _vocabulary().literal_claims.finditer(text):
        yield re.sub(r"[- ]", "", match[0].casefold()), match


def names_in(text: str) -> list[str]:
    """The names that capitals would not show: well-known ones, and Chinese ones by their form."""
    return _vocabulary().names.findall(text)


def is_attribution(heading: str) -> bool:
    """Whether it says that the text is a customer's, or about another product."""
    return _vocabulary().attributions.search(heading) is not None


def synonyms_for(text: str) -> set[str]:
    """The clues of `excerpts.clues_in` that a page would have for what a customer's words ask about."""
    return {clue for words, clues in _vocabulary().synonyms if words.search(text) for clue in clues}


def is_topic(heading: str) -> bool:
    """Whether it is made of ordinary words alone, as "Shipping and returns" is, and "Great kettle" is not."""
    words = re.findall(r"[^\W\d_]+", heading)
    return all(is_ordinary(word) if word.isascii() else not without_topics(word).strip() for word in words)


def is_generic(term: str) -> bool:
    """Whether a term of `words_of`, such as "items", names nothing in particular."""
    return term in _vocabulary().generic


def is_attribute(label: str) -> bool:
    """Whether it names a property, as the labels of a datasheet do."""
    words = label.casefold().rstrip(": ").split()
    return 0 < len(words) <= 2 and not {words[-1], words[-1][-2:]}.isdisjoint(_vocabulary().attributes)


def is_ordinary(word: str) -> bool:
    """Whether an English word is known to be no name."""
    word = word.casefold()
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    is_listed = not _vocabulary().ordinary.isdisjoint(forms)
    return is_listed or not words_of(word) or _ORDINARY_ENDING.fullmatch(word) is not None


def without_topics(han: str) -> str:
    """With a space for each character that is part of an ordinary word."""
    spans = ((start, start + size) for size in (1, 2, 3) for start in range(len(han)))
    known = {
        at for start, end in spans if han[start:end] in _vocabulary().ordinary for at in range(start, end)
    }
    return "".join(" " if at in known else character for at, character in enumerate(han))


@cache
def _vocabulary() -> _Vocabulary:
    data = tomllib.loads(
        (files("ingest.restructure.arrange") / "vocabulary.toml").read_text(encoding="utf-8")
    )
    return _Vocabulary(
        claims={name: _any_of(patterns) for name, patterns in data["claims"].items()},
        literal_claims=_any_of(data["literal_claims"]),
        names=_any_of(data["names"]),
        attributions=_any_of(data["attributions"]),
        synonyms=tuple(
            (_any_of(entry["asked"]), frozenset([*words_of(entry["said"]), *entry.get("kinds", [])]))
            for entry in data["synonyms"]
        ),
        generic=frozenset(words_of(data["generic"])),
        attributes=frozenset(data["attributes"].split()),
        ordinary=frozenset(" ".join(data[key] for key in ("generic", "attributes", "topics")).split()),
    )


def _any_of(patterns: str) -> re.Pattern[str]:
    """A pattern in Latin letters matches whole words only."""
    whole = (
        rf"(?<![a-z-])(?:{pattern.replace('_', '[- ]')})(?![a-z])"
        if pattern.isascii() and pattern[0] != "/"
        else pattern
        for pattern in patterns.split()
    )
    return re.compile("|".join(whole), re.IGNORECASE)
