"""Turns text into the terms of keyword search. Stores index them, so a change here needs a new format."""

import re
import unicodedata
from collections.abc import Iterator

from py_rust_stemmers import SnowballStemmer

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
"""Scripts whose words no space marks off: Thai, Lao, kana, Han and, for its particles, Hangul."""
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|[^\W{_UNSPACED}]+")
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD_IN_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_LONGEST_TERM = 64
_STEMMER = SnowballStemmer("english")
_ASKING_WORD = re.compile(
    r"\b(?:how|what|which|when|where|why|who|do|does|did|can|could|should|would|will|is|are|am|there"
    r"|i|me|my|we|our|you|your|a|an|the)\b(?:['’](?:s|m|t|ve|re)\b)?",
    re.IGNORECASE,
)
"""Common in questions and rare in answers, so that BM25 would take them for the point of the question."""


def terms(text: str) -> list[str]:
    """In reading order. They hold only letters and digits, so they are safe in any query language."""
    found: list[str] = []
    for token in _TOKEN.finditer(_folded(text)):
        found.extend(_bigrams(token[0]) if token[1] else _word_terms(token[0]))
    return found


def question_terms(question: str) -> list[str]:
    """Distinct, and without the words that only make it a question, unless it has no others."""
    return list(dict.fromkeys(terms(_ASKING_WORD.sub(_unless_a_name, question)) or terms(question)))


def latin_share(text: str) -> float:
    """The share of its words in Latin letters. In a script without spaces, each character is a word."""
    words = [token[0] for token in _TOKEN.finditer(_folded(text)) if not token[0].isdigit()]
    total = sum(len(word) if _UNSPACED_LETTER.match(word) else 1 for word in words)
    return sum(word[0].isascii() for word in words) / total if total else 1.0


def _unless_a_name(word: re.Match[str]) -> str:
    """Keeps `WHO`, SQL's `WHERE`, and the `A` of `vitamin A`."""
    return word[0] if word[0].isupper() and word[0] != "I" else ""


def _folded(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def _bigrams(run: str) -> Iterator[str]:
    for index, character in enumerate(run):
        yield character
        if index + 1 < len(run):
            yield run[index : index + 2]


def _word_terms(word: str) -> list[str]:
    """A name such as `shared_buffers` or `S55Pro` counts both whole and word by word."""
    words = _WORD_IN_NAME.findall(word)
    if len(words) > 1:
        words.insert(0, "".join(words))
    return [_STEMMER.stem_word(each.casefold()[:_LONGEST_TERM]) for each in words]
