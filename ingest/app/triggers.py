"""Turns a site's name or a URL into a stored run. Only configured sites can be run this way.

The state is the only channel between the server and the runner, so a crash loses no trigger.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import orjson

from ingest.app.catalog import CatalogEntry
from ingest.config.site import Site
from ingest.core.hashing import digest
from ingest.core.urls import MAX_URL_LENGTH, InvalidUrlError, host_of, resolve_url, twin_key
from ingest.discover.listings import looks_like_listing
from ingest.state.state import State
from ingest.sync.context import RunRequest
from ingest.sync.scope import SiteScope

RejectReason = Literal["invalid", "unknown", "left_out", "paused", "broken", "crowded"]
MOST_WAITING = 1000
_SERVED_FROM = "served from"


class RefusedError(Exception):
    """A trigger that is not accepted. Its message has details that only the main token's holder may see."""

    def __init__(self, reason: RejectReason, subject: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.subject = subject


@dataclass(frozen=True, slots=True)
class Trigger:
    site: Site
    request: RunRequest


def _runnable(entry: CatalogEntry) -> Site:
    if entry.why_not_runnable:
        raise RefusedError("broken" if entry.error else "paused", entry.name, entry.why_not_runnable)
    assert entry.site
    return entry.site


def whole_site(entry: CatalogEntry) -> Trigger:
    """A run that rechecks every page, since the caller may know of a change that `lastmod` lacks."""
    return Trigger(_runnable(entry), RunRequest(recheck=True))


def retry_all(entry: CatalogEntry) -> Trigger:
    return Trigger(_runnable(entry), RunRequest(retry="all"))


def release_holds(entry: CatalogEntry, up_to: int) -> Trigger:
    return Trigger(_runnable(entry), RunRequest(release=up_to))


def for_url(address: str, entries: Sequence[CatalogEntry]) -> Trigger:
    """The run that a URL asks for. Its site is picked by host, then by start URLs, then by filters."""
    url = _resolved(address)
    owners = [(e, e.site) for e in entries if e.site and e.site.config.own_hosts.owns(url)]
    if not owners:
        host = host_of(url)
        message = f"No site here has the host {host}. Check the address, or add the host to a site's `hosts`."
        raise RefusedError("unknown", host, message)
    # A site that can run goes before one that cannot, and one with `include` before a catch-all.
    owners.sort(key=lambda owner: (bool(owner[0].why_not_runnable), not owner[1].config.include))
    for entry, site in owners:
        if _starts_at(site, url):
            return whole_site(entry)
    routes = [(entry, SiteScope(site.config).route(url)) for entry, site in owners]
    including = [entry for entry, route in routes if route.included]
    if not including and not looks_like_listing(url):
        rules = "; ".join(f"{entry.name}: {route.rule}" for entry, route in routes)
        message = f"{url} is left out ({rules}). Change `include` or `exclude` to ingest it."
        raise RefusedError("left_out", url, message)
    return Trigger(_runnable(including[0] if including else owners[0][0]), RunRequest([url], recheck=True))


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


class Inbox:
    """Stores triggered runs, and remembers which runs and sites each chat conversation is about."""

    def __init__(self, state: State, folder: Path) -> None:
        self._state = state
        self._folder = str(folder)
        self._lock = threading.Lock()

    def accept(self, trigger: Trigger) -> str:
        """Queues the run, and returns its id.

        If the same run is already waiting, that one's id is returned.
        """
        state, name = self._state, trigger.site.config.name
        request = orjson.loads(orjson.dumps(trigger.request))  # as the state gives it back
        with self._lock:
            site_id = state.sites.ensure(name, local=trigger.site.local).id
            waiting = state.runs.waiting(site_id)
            # Only an identical request is reused. A page must not wait for a run of the whole site.
            for row in waiting:
                if row.request == request:
                    return row.id
            if len(waiting) >= MOST_WAITING:
                message = f"{len(waiting):,} runs of {name} wait already. Try again when some have ended."
                raise RefusedError("crowded", name, message)
            if not self.is_ours(site_id):
                state.site(site_id).memos.write(_SERVED_FROM, self._folder)
            return state.runs.add(site_id, request, triggered=True)

    def remember(self, conversation: str, run_ids: Sequence[str]) -> None:
        self._state.memos.write(f"chat {digest(conversation)}", " ".join(run_ids))

    def runs_of(self, conversation: str) -> list[str]:
        return (self._state.memos.read(f"chat {digest(conversation)}") or "").split()

    def remember_sites(self, conversation: str, names: Sequence[str]) -> None:
        if self.sites_of(conversation) != list(names):
            self._state.memos.write(f"chat sites {digest(conversation)}", "\n".join(names))

    def sites_of(self, conversation: str) -> list[str]:
        return (self._state.memos.read(f"chat sites {digest(conversation)}") or "").splitlines()

    def is_ours(self, site_id: int) -> bool:
        """Whether this server must finish the site's triggered runs. Another may share the state."""
        return self._state.site(site_id).memos.read(_SERVED_FROM) == self._folder
