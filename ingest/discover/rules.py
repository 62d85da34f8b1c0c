"""One rule of a site file: a glob on path and query, or `re:` and a regular expression."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from ingest.core.urls import host_of, normalize_url, path_of

_WITH_HOST = re.compile(r"https?://([^/]+)(.*)", re.IGNORECASE)
_SYNTAX = re.compile(r"/\*{2,}(?=/|$)|\*+|\[!?(?:\w-\w|\w)+\]|\{[^{}]*,[^{}]*\}|.", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Target:
    """A URL in the spellings that a rule may have been written for."""

    host: str
    path: str
    """Decoded, and without a trailing slash."""
    path_and_query: str
    spellings: frozenset[str]
    """For regular expressions: also encoded, and with the trailing slash that it was listed with."""

    @classmethod
    def of(cls, url: str, ignore_params: list[str]) -> "Target":
        normal = normalize_url(url, ignore_params)
        path, mark, query = path_of(normal).partition("?")
        encoded = [path + mark + query]
        if url.partition("#")[0].partition("?")[0].endswith("/") and path != "/":
            encoded.append(f"{path}/{mark}{query}")
        spellings = frozenset([*encoded, *map(unquote, encoded)])
        return cls(host_of(normal).removeprefix("www."), unquote(path), unquote(encoded[0]), spellings)


class Rule:
    def __init__(self, text: str) -> None:
        self.text = text
        self._host: str | None = None
        self._is_regex = text.startswith("re:")
        if self._is_regex:
            self._pattern = re.compile(text.removeprefix("re:"))
            return
        if pasted := _WITH_HOST.fullmatch(text):
            self._host, text = pasted[1].lower().removeprefix("www."), pasted[2] or "/"
        self._pattern = re.compile(_translate(_anchored(unquote(text))), re.DOTALL)

    def matches(self, target: Target) -> bool:
        if self._is_regex:
            return any(map(self._pattern.search, target.spellings))
        if self._host not in (None, target.host):
            return False
        return any(map(self._pattern.fullmatch, (target.path, target.path_and_query)))


def _anchored(glob: str) -> str:
    """`blog/**` starts at the root, and `*.pdf` or `?page=*` anywhere."""
    if glob.startswith(("*", "?")):
        glob = "**" + glob.lstrip("*")
    elif not glob.startswith("/"):
        glob = "/" + glob
    return glob.rstrip("/") or "/"


def _translate(glob: str) -> str:
    """`?` is no wildcard, because in a URL it starts the query."""
    path, mark, query = glob.partition("?")
    # In a query a slash separates nothing.
    return "".join(map(_piece, _SYNTAX.findall(path + mark + query.replace("*", "**"))))


def _piece(syntax: str) -> str:
    if syntax == "*":
        return "[^/]*"
    if len(syntax) == 1:
        return re.escape(syntax)
    if syntax[0] == "/":
        return "(?:/.*)?"
    if syntax[0] == "*":
        return ".*"
    if syntax[0] == "{":
        return "(?:" + "|".join(_translate(choice.strip()) for choice in syntax[1:-1].split(",")) + ")"
    if any(low > high for low, high in re.findall(r"(\w)-(\w)", syntax)):
        return re.escape(syntax)
    return syntax.replace("[!", "[^/")
