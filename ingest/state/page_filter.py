"""Matching what a person types against a page's address and title.

It is done here and not in SQL: addresses are stored percent-encoded, and SQLite knows only ASCII's cases.
"""

import re
import unicodedata
from collections.abc import Collection
from urllib.parse import unquote

from ada_url import idna

from ingest.core.urls import host_of, normalize_url, path_of, try_resolve_url, twin_key

_ACCENTS = re.compile("[\u0300-\u036f]")
_ANY_HOST = "host/"


class PageFilter:
    """Each word must be in the address or the title, in any order and case, with or without its accents."""

    def __init__(self, typed: str, ignore_params: Collection[str] = ()) -> None:
        words = typed.split()
        if "/" in typed:  # an address, which may have spaces in it
            words = [part for word in words for part in _identifying_parts(word, ignore_params)]
        self._words = list(map(_folded, words))
        # `%41` may be an escape that was pasted, or just what is shown.
        self._decoded_words = [_folded(_decoded(word)) for word in words]

    def matches(self, url: str, title: str) -> bool:
        shown = _folded(f"{_decoded(path_of(url))} {title}")
        # Most pages share their host, so only a word that looks like an address is looked for in it.
        return all(
            word in shown or decoded in shown or (re.search("[.:/]", word) and decoded in _with_host(url))
            for word, decoded in zip(self._words, self._decoded_words, strict=True)
        )


def _with_host(url: str) -> str:
    """An international host is there in both of its spellings."""
    host = host_of(url)
    in_unicode = idna.decode(host) + path_of(url) if "xn--" in host else ""
    return _folded(_decoded(f"{url} {in_unicode}"))


def _identifying_parts(address: str, ignore_params: Collection[str]) -> list[str]:
    """What is left of it in a page's normalized URL: the host with the path, and each parameter."""
    if url := try_resolve_url(address):
        kept = twin_key(normalize_url(url, ignore_params))
    else:
        url = try_resolve_url(f"http://{_ANY_HOST}{address}") or f"http://{_ANY_HOST}"
        kept = twin_key(normalize_url(url, ignore_params)).removeprefix(_ANY_HOST).removeprefix("www.")
    return re.split("[?&]", kept)


def _decoded(text: str) -> str:
    return unquote(text, errors="surrogateescape")


def _folded(text: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold()
