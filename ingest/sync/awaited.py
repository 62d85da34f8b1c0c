"""The pages that should be in the index and are not yet. Another tool's records still answer for them."""

from dataclasses import dataclass, field
from urllib.parse import unquote

from ingest.config.schema import SiteConfig
from ingest.config.site import Site
from ingest.core.hashing import digest
from ingest.core.urls import twin_key
from ingest.core.web import Fetcher
from ingest.discover.listings import discover
from ingest.mirrors.naming import adoptable_names
from ingest.state.page import Condition
from ingest.state.state import SiteState, State
from ingest.sync.missing import MissingPages
from ingest.sync.scope import SiteScope, UrlFilter

_DISCOVERY_MEMO = "all pages found under"
"""The settings under which the last run of the whole site found all of its pages, or else empty."""


@dataclass(slots=True)
class ListedPages:
    """What the site's listings say just now."""

    addresses: list[str] = field(default_factory=list)
    """Of the pages that the site file includes."""
    urls_found: int = 0
    problems: list[str] = field(default_factory=list)
    links_lead_on: bool = False


async def read_listed_pages(config: SiteConfig, fetcher: Fetcher) -> ListedPages:
    listed, urls = ListedPages(links_lead_on=config.follow_links > 0), UrlFilter(SiteScope(config))
    async for listing in discover(config.start, fetcher):
        listed.addresses += [entry.address for entry, route in urls.unseen(listing.pages) if route.included]
        listed.problems += filter(None, [listing.problem])
        listed.links_lead_on |= listing.kind == "site"
    listed.urls_found = len(urls)
    return listed


def note_discovery(db: SiteState, config: SiteConfig, *, complete: bool) -> None:
    db.memos.write(_DISCOVERY_MEMO, _discovery_settings(config) if complete else "")


def record_of(site: Site, state: State, store_target: str) -> SiteState | None:
    """None where the state says nothing about the site in this index."""
    row = state.sites.find(site.config.name, local=site.local)
    return state.site(row.id) if row and row.store_target == store_target else None


class AwaitedPages:
    """While some pages may be unknown, any unknown address that the rules include counts as awaited."""

    def __init__(self, site: Site, state: State, store_target: str, listed: ListedPages | None) -> None:
        self._scope = SiteScope(site.config)
        self._urls: set[str] = set()
        self._decided: set[str] = set()
        """Twin keys of the pages that are in, or that a run has found not to belong there."""
        self._without_file: set[str] = set()

        db = record_of(site, state, store_target)
        for row in state.sites.every():  # another site file may cover another part of the same host
            if (row.store_target, row.local) == (store_target, site.local):
                self._read(state.site(row.id))
        self.all_known = bool(db and db.memos.read(_DISCOVERY_MEMO) == _discovery_settings(site.config))
        if listed:
            urls = map(self._scope.identify, listed.addresses)
            self._urls.update(url for url in urls if twin_key(url) not in self._decided)
            is_whole = listed.urls_found > 0 and not listed.problems
            self.all_known = is_whole and (self.all_known or not listed.links_lead_on)
        self._keys = set(map(_any_spelling, self._urls))

    def __contains__(self, url: str) -> bool:
        if _any_spelling(url) in self._keys:
            return True
        return not self.all_known and twin_key(url) not in self._decided and self._scope.route(url).included

    def file_names(self) -> set[str]:
        """In lower case: what another tool would have called the files of pages that have none of ours."""
        return {name.lower() for url in self._urls | self._without_file for name in adoptable_names(url)}

    def _read(self, db: SiteState) -> None:
        aliases: dict[str, str] = {}
        missing = MissingPages.of(db)
        for page in db.pages.every():
            if page.indexed and page.confirmed_ids:
                self._decided.add(twin_key(page.url))
                if page.mirror_checksum is None:
                    self._without_file.add(page.url)
            elif page.absent or not page.included:
                continue
            elif page.condition not in (Condition.SKIPPED, Condition.ALIAS) or page.url in missing:
                self._urls.add(page.url)
            else:
                self._decided.add(twin_key(page.url))
                aliases[page.url] = page.alias_of or ""
        while moved := {url for url, target in aliases.items() if target in self._urls} - self._urls:
            self._urls |= moved


def _any_spelling(url: str) -> str:
    return unquote(twin_key(url)).casefold()


def _discovery_settings(config: SiteConfig) -> str:
    return digest(config.start, config.follow_links, config.ignore_params, SiteScope(config).fingerprint)
