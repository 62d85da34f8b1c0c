"""Turns text into the terms of keyword search. Stores index them, so a change here needs a new format."""

import re
import unicodedata
from collections.abc import Iterator

from py_rust_stemmers import SnowballStemmer

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
"""Scripts whose words no space marks off: Thai, Lao, kana, Han and, for its particles, Hangul."""
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|[^\W{_UNSPACED}]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD_IN_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_LONGEST_TERM = 64
_STEMMER = SnowballStemmer("english")


def terms(text: str) -> list[str]:
    """In reading order. They hold only letters and digits, so they are safe in any query language."""
    found: list[str] = []
    for token in _TOKEN.finditer(_folded(text)):
        found.extend(_bigrams(token[0]) if token[1] else _word_terms(token[0]))
    return found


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
