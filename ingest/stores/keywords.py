"""Turns text into the terms of keyword search. Two stores keep them, so a change needs a new `FORMAT`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from py_rust_stemmers import SnowballStemmer

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
"""Scripts with no spaces between words: Thai, Lao, kana and Han. Hangul too, which attaches its particles."""
_UNSPACED_RUN = re.compile(rf"[{_UNSPACED}]+")
_TOKEN = re.compile(rf"{_UNSPACED_RUN.pattern}|[^\W{_UNSPACED}]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD_IN_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_SYMBOL = re.compile(r"(?<![\w-])(?:[-%\\]{1,2}[A-Za-z][\w-]{0,29}|[A-Za-z](?:\+\+|#))", re.ASCII)
"""A name that means little without its punctuation and case: `-E`, `--no-sync`, `%c`, `C++`."""
_ASKING_WORD = re.compile(
    r"\b(?:how|what|which|when|where|why|who|do|does|did|can|could|should|would|will|is|are|am|there"
    r"|i|me|my|we|our|you|your|a|an|the)\b(?:['’](?:s|m|t|ve|re)\b)?",
    re.IGNORECASE,
)
"""Common in questions and rarer in answers, so that BM25 could take them for the point of the question."""
_LONGEST_TERM = 64
_STEMMER = SnowballStemmer("english")


def terms(text: str) -> list[str]:
    """They hold no punctuation, so they are safe in any query language.

    Each is listed once. In text as short as a chunk, a repeat is mostly its heading or its code again.
    """
    text = _folded(text)
    return list(dict.fromkeys([*_words(text), *_symbols(text)]))


def question_terms(question: str) -> list[str]:
    """Without the words that only make it a question, unless it has no others."""
    text = _folded(question)
    subject = _ASKING_WORD.sub(_if_a_name, text)
    return list(dict.fromkeys([*_words(subject), *_symbols(text)])) or terms(text)


def latin_share(text: str) -> float:
    """The share of its words in Latin letters. In a script without spaces, each character is a word."""
    tokens = [token for token in _TOKEN.findall(_folded(text)) if not token.isdigit()]
    total = sum(len(token) if _UNSPACED_RUN.match(token) else 1 for token in tokens)
    return sum(token[0].isascii() for token in tokens) / total if total else 1.0


def _if_a_name(word: re.Match[str]) -> str:
    """Keeps `WHO`, SQL's `WHERE`, and the `A` of `vitamin A`."""
    return word[0] if word[0].isupper() and word[0] != "I" else ""


def _folded(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def _words(text: str) -> Iterator[str]:
    return chain.from_iterable(map(_terms_of, _TOKEN.findall(text)))


@lru_cache(maxsize=1 << 14)  # A few thousand words make up nearly all of any text.
def _terms_of(token: str) -> tuple[str, ...]:
    return tuple(_characters_and_pairs(token) if _UNSPACED_RUN.match(token) else _stems(token))


def _symbols(text: str) -> Iterator[str]:
    return (f"0x{symbol.encode().hex()}" for symbol in _SYMBOL.findall(text))


def _characters_and_pairs(run: str) -> Iterator[str]:
    for index, character in enumerate(run):
        yield character
        if index + 1 < len(run):
            yield run[index : index + 2]


def _stems(word: str) -> list[str]:
    """A name such as `shared_buffers` or `S55Pro` counts both whole and word by word."""
    words = _WORD_IN_NAME.findall(word)
    if len(words) > 1:
        words.insert(0, "".join(words))
    return [_STEMMER.stem_word(each.casefold()[:_LONGEST_TERM]) for each in words]
