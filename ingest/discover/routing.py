"""Which URLs a site wants, and what it calls them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from ingest.config.schema import SiteConfig
from ingest.core.urls import host_of, normalize_url, path_of, try_resolve_url
from ingest.core.web import Route

_WITH_HOST = re.compile(r"https?://([^/]+)(.*)", re.IGNORECASE)
_SYNTAX = re.compile(r"/\*{2,}(?=/|$)|\*+|\[!?(?:\w-\w|\w)+\]|\{[^{}]*,[^{}]*\}|.", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Target:
    """A URL in the spellings that a rule may have been written for."""

    host: str
    path: str
    """The path, decoded and without a trailing slash."""
    path_and_query: str
    spellings: frozenset[str]
    """What regular expressions are tried on: encoded and decoded, and with any trailing slash as listed."""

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
    """A glob on path and query, or `re:` and a regular expression."""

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


class _RuleList:
    """Rules that remember whether they ever matched, even where an earlier one won."""

    def __init__(self, key: str, rules: Sequence[str]) -> None:
        self._key = key
        self._rules = [Rule(rule) for rule in rules]
        self._unused = set(self._rules)

    def first_match(self, target: Target) -> str | None:
        matches = [rule for rule in self._rules if rule.matches(target)]
        self._unused.difference_update(matches)
        return self._describe(matches[0]) if matches else None

    def unused(self) -> list[str]:
        return [self._describe(rule) for rule in self._rules if rule in self._unused]

    def _describe(self, rule: Rule) -> str:
        return f"{self._key}: {rule.text}"


class Router:
    def __init__(self, config: SiteConfig) -> None:
        self._config = config
        self._hosts = config.own_hosts
        self._include = _RuleList("include", config.include)
        self._exclude = _RuleList("exclude", config.exclude)
        self._categories = {n: _RuleList(f"categories.{n}", r) for n, r in config.categories.items()}
        self._products = {n: _RuleList(f"products.{n}", r) for n, r in config.products.items()}
        self._has_rules = any((config.include, config.exclude, config.categories, config.products))

    def route(self, url: str) -> Route:
        if not (url := try_resolve_url(url)):
            return Route(False, "not an http(s) address")
        if not self._hosts.owns(url):
            return Route(False, f"on another host: add {host_of(url)} to `hosts` if it is part of the site")
        if not self._has_rules:
            return Route(True, "no filter applies")
        target = Target.of(url, self._config.ignore_params)
        included, rule = self._filter(target)
        category = _first_name(self._categories, target) or "other"
        return Route(included, rule, category, _first_name(self._products, target))

    def unused_rules(self) -> list[str]:
        """The rules that matched none of the URLs routed so far, like `exclude: /tags/**`."""
        lists = (self._include, self._exclude, *self._categories.values(), *self._products.values())
        return [rule for rules in lists for rule in rules.unused()]

    def _filter(self, target: Target) -> tuple[bool, str]:
        wanted, unwanted = self._include.first_match(target), self._exclude.first_match(target)
        if unwanted:
            return False, unwanted
        if wanted:
            return True, wanted
        return (False, "matches no `include` rule") if self._config.include else (True, "no filter applies")


def _first_name(named: Mapping[str, _RuleList], target: Target) -> str | None:
    names = [name for name, rules in named.items() if rules.first_match(target)]
    return names[0] if names else None


def _anchored(glob: str) -> str:
    """`blog/**` starts at the root, and `*.pdf` or `?page=*` anywhere."""
    if glob.startswith(("*", "?")):
        glob = "**" + glob.lstrip("*")
    elif not glob.startswith("/"):
        glob = "/" + glob
    return glob.rstrip("/") or "/"


def _translate(glob: str) -> str:
    """The glob as a regular expression. `?` is not a wildcard, because in a URL it starts the query."""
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
