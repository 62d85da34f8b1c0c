"""A page's file name: readable, the same on every run, and valid on Windows, macOS and Linux."""

import re
import unicodedata
from urllib.parse import quote, unquote

from ingest.core.urls import normalize_url, path_of

_HOME = "index"
_LONGEST_STEM = 120  # bytes; Windows allows 260 characters for the whole path
_UNSAFE = re.compile(r"[^\w.-]+")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_names(url: str, doc_id: str) -> tuple[str, ...]:
    """The names that a page's file may have, best first. The last, with the docId, is this page's alone.

    `/blog/ideas` is `blog_ideas.txt`. The short name is offered only if the path can be read back from
    it on a disk that ignores case, so two paths of one host never compete for it.
    """
    path = path_of(normalize_url(url))
    stem = _stem(path)
    spelled_out = "/" if stem == _HOME else "/" + quote(stem.casefold().replace("_", "/"))
    unique = f"{stem}~{doc_id}.txt"
    return (f"{stem}.txt", unique) if spelled_out == path and stem[0] != "_" else (unique,)


def adoptable_names(url: str) -> list[str]:
    """What another tool, such as an n8n workflow, is likely to have called this page's file."""
    path = path_of(normalize_url(url))
    if "?" in path:  # a file that is named after the path alone is the plain page's
        return []
    if path == "/":
        return [f"{stem}.txt" for stem in (_HOME, "home", "homepage", "/", "_", "-", "")]
    names = (
        f"{trimmed.replace('/', separator)}.txt"
        for spelling in (unquote(path), path)
        for trimmed in (spelling[1:], spelling, spelling[1:] + "/", spelling + "/")
        for separator in "_-/"
    )
    return list(dict.fromkeys(names))


def _stem(path: str) -> str:
    readable = unicodedata.normalize("NFKC", unquote(path)).strip("/").replace("/", "_")
    stem = _UNSAFE.sub("-", readable).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(".-") or _HOME
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem
