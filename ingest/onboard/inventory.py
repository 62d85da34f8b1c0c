"""Which pages a site has: by its sitemaps, or else by a short walk along its links."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ingest.app.sampling import Sampler, spread
from ingest.core.errors import BlockedError, ConfigError
from ingest.core.urls import Hosts, host_of, normalize_url, resolve_url, try_resolve_url, twin_key
from ingest.core.web import Listing
from ingest.discover.listings import discover, hash_route_warning
from ingest.discover.traps import LinkGuard, without_session_id
from ingest.onboard.url_rules import clutter_rule, folder_of, is_document, segments_of

LINK_DEPTH = 5
_PAGES_PER_DEPTH = 16
_MOST_STARTS = 3
_MOST_PROBLEMS = 3

log = logging.getLogger(__name__)


@dataclass
class Inventory:
    start: list[str]
    addresses: list[str]
    section: tuple[str, ...] = ()
    """The folder that the given URL names, if pages lie beneath it."""
    crawled: bool = False
    complete: bool = True
    notes: list[str] = field(default_factory=list)


async def take_inventory(url: str, sampler: Sampler) -> Inventory:
    home, section = resolve_url("/", url), folder_of(url)
    listings = [listing async for listing in discover([url], sampler.fetcher)]
    if listings and listings[0].kind != "page":
        return await _listed(url, listings, sampler) or await _crawled(url, (), listings, sampler)
    listings = [listing async for listing in discover([home], sampler.fetcher)]
    listed = await _listed(home, listings, sampler) if _own_pages(url, listings) else None
    if listed and (not section or len(_beneath(section, listed.addresses)) > 1):
        listed.section = section
        return listed
    crawled = await _crawled(url, section, listings, sampler)
    return listed if listed and not crawled.section else crawled


async def _listed(url: str, listings: list[Listing], sampler: Sampler) -> Inventory | None:
    if listings[0].kind == "site":
        return None
    own = _own_pages(url, listings)
    hosts = Hosts.of([url])
    every = _resolved(page.url for listing in listings for page in listing.pages)
    others = Counter(host_of(address) for address in every if not hosts.owns(address))
    named = ", ".join(f"{host} ({count:,})" for host, count in others.most_common(3))
    problems = [listing.problem for listing in listings if listing.problem]
    if not own:
        if others:
            raise ConfigError(f"All listed pages are on other hosts: {named}. Give the address of one")
        if problems and segments_of(url):
            raise BlockedError(problems[0])
        return None
    notes = problems[:_MOST_PROBLEMS]
    if others:
        notes.append(f"Listed pages on other hosts are left out: {named}. If yours, add them to `hosts`.")
    if warning := hash_route_warning(route for listing in listings for route in listing.hash_routes):
        notes.append(warning)
    start = [url] if segments_of(url) else await _sitemaps_of(url, listings, sampler)
    return Inventory(start, own, complete=not problems, notes=notes)


async def _sitemaps_of(home: str, listings: list[Listing], sampler: Sampler) -> list[str]:
    """The top-level sitemaps, to be written as `start`. If there are many, the home page stands for them."""
    hosts = Hosts.of([home])
    alive = [listing.source for listing in listings if listing.pages or not listing.problem]
    declared = await sampler.fetcher.declared_sitemaps(home)
    roots = [source for source in alive if source in declared] or alive[:1]
    return roots if len(roots) <= _MOST_STARTS and all(map(hosts.owns, roots)) else [home]


async def _crawled(
    url: str, section: tuple[str, ...], listings: list[Listing], sampler: Sampler
) -> Inventory:
    log.info("No sitemap lists these pages, so links are followed from %s", url)
    first = await sampler.read([url])
    if not first:
        raise BlockedError(sampler.failures[url])
    hosts, guard = Hosts.of([url]), LinkGuard()
    if not any(segments_of(link) != segments_of(url) for link in _beneath(section, first[0].text.links)):
        section = ()
    found, level, complete = {_identity(url): url}, first, True
    for _ in range(LINK_DEPTH):
        new = []
        for link in (without_session_id(link) for page in level for link in page.text.links):
            if hosts.owns(link) and _identity(link) not in found and guard.refusal(link) is None:
                found[_identity(link)] = link
                new.append(link)
        to_read = [link for link in _beneath(section, new) if not (clutter_rule(link) or is_document(link))]
        complete &= len(to_read) <= _PAGES_PER_DEPTH
        level = await sampler.read(spread(to_read, _parent, _PAGES_PER_DEPTH))
    problems = [listing.problem for listing in listings if listing.problem][:_MOST_PROBLEMS]
    pages = [address for address in found.values() if address not in sampler.absent]
    return Inventory([url], pages, section, crawled=True, complete=complete, notes=problems)


def _own_pages(url: str, listings: list[Listing]) -> list[str]:
    hosts = Hosts.of([url])
    every = _resolved(page.url for listing in listings if listing.kind != "site" for page in listing.pages)
    return list({_identity(address): address for address in every if hosts.owns(address)}.values())


def _resolved(addresses: Iterable[str]) -> Iterable[str]:
    return filter(None, map(try_resolve_url, addresses))


def _beneath(section: tuple[str, ...], addresses: Iterable[str]) -> list[str]:
    return [address for address in addresses if segments_of(address)[: len(section)] == section]


def _identity(address: str) -> str:
    return twin_key(normalize_url(address))


def _parent(address: str) -> str:
    return "/".join(segments_of(address)[:-1])
