"""Which URLs a site wants, and what it calls them."""

from collections.abc import Mapping, Sequence

from ingest.config.schema import SiteConfig
from ingest.core.urls import InvalidUrlError, host_of, resolve_url
from ingest.core.web import Route
from ingest.discover.rules import Rule, Target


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
        try:
            url = resolve_url(url)
        except InvalidUrlError:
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
