"""From a name or a URL to a run of one configured site. Nothing else can be asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ingest.config.site import Site
from ingest.core.urls import MAX_URL_LENGTH, InvalidUrlError, host_of, resolve_url, twin_key
from ingest.discover.listings import looks_like_listing
from ingest.server.catalog import CatalogEntry
from ingest.sync.context import RunRequest
from ingest.sync.scope import SiteScope

RejectReason = Literal["invalid", "unknown", "left_out", "paused", "broken", "crowded"]


class RefusedError(Exception):
    """The message gives the details, which are for the holder of the main token."""

    def __init__(self, ground: RejectReason, subject: str, message: str) -> None:
        super().__init__(message)
        self.ground = ground
        self.subject = subject


@dataclass(frozen=True, slots=True)
class Trigger:
    site: Site
    request: RunRequest


def runnable(entry: CatalogEntry) -> Site:
    if obstacle := entry.obstacle:
        raise RefusedError("broken" if entry.error else "paused", entry.name, obstacle)
    assert entry.site
    return entry.site


def whole_site(entry: CatalogEntry) -> Trigger:
    """Whoever triggers a run knows of a change, which `lastmod` may not show."""
    return Trigger(runnable(entry), RunRequest(recheck=True))


def for_url(address: str, entries: Sequence[CatalogEntry]) -> Trigger:
    """The site is picked by host, then by its start URLs, then by its filters."""
    url = _resolved(address)
    owners = [(e, e.site) for e in entries if e.site and e.site.config.own_hosts.owns(url)]
    if not owners:
        host = host_of(url)
        message = f"No site here has the host {host}. Check the address, or add the host to a site's `hosts`."
        raise RefusedError("unknown", host, message)
    # A site that can run goes before one that cannot, and one with `include` before a catch-all.
    owners.sort(key=lambda owner: (bool(owner[0].obstacle), not owner[1].config.include))
    for entry, site in owners:
        if _starts_at(site, url):
            return whole_site(entry)
    routes = [(entry, SiteScope(site.config).route(url)) for entry, site in owners]
    wanting = [entry for entry, route in routes if route.included]
    if not wanting and not looks_like_listing(url):
        rules = "; ".join(f"{entry.name}: {route.rule}" for entry, route in routes)
        message = f"{url} is left out ({rules}). Change `include` or `exclude` to ingest it."
        raise RefusedError("left_out", url, message)
    return Trigger(runnable(wanting[0] if wanting else owners[0][0]), RunRequest([url], recheck=True))


def _resolved(address: str) -> str:
    try:
        url = resolve_url(address.strip())
    except InvalidUrlError as error:
        raise RefusedError("invalid", address[:80], str(error)) from None
    if len(url) > MAX_URL_LENGTH:
        raise RefusedError("invalid", url[:80], f"The URL is over {MAX_URL_LENGTH:,} characters. Shorten it.")
    return url


def _starts_at(site: Site, url: str) -> bool:
    identify = SiteScope(site.config).identify
    return twin_key(identify(url)) in {twin_key(identify(start)) for start in site.config.start}
