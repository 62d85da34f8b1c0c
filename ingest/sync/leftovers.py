"""What another tool, such as an n8n workflow, has left in the index for a site's hosts."""

import asyncio
import shlex
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import orjson

from ingest.config.site import Site
from ingest.core.urls import InvalidUrlError
from ingest.core.wording import several
from ingest.state.state import SiteState, State
from ingest.stores.base import Store
from ingest.sync.awaited import AwaitedPages, ListedPages, record_of
from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Services
from ingest.sync.scope import SiteScope

_ADDRESSES_MEMO = "unowned addresses"
"""Remembered, so that a run does not read the same records every night, such as another website's."""
_PRUNABLE_MEMO = "prunable records"
_LAG_WAITS = (0.5, 1.5, 3.0, 5.0)


@dataclass(frozen=True, slots=True)
class Leftovers:
    records: int = 0
    """Those that `ingest prune` deletes."""
    spared: int = 0
    """Those of pages that should be in the index and are not yet."""
    message: str = ""


class Addresses(NamedTuple):
    """Of unowned records on the site's hosts, as they spell them."""

    prunable: list[str]
    spared: list[str]


class LeftoverScan:
    """For a store that is open. Without `listed`, the state alone says which pages the site has."""

    def __init__(
        self, site: Site, state: State, store: Store, store_target: str, listed: ListedPages | None = None
    ) -> None:
        self._site, self._state, self._store = site, state, store
        self._store_target, self._listed = store_target, listed
        self._scope, self._retry = SiteScope(site.config), RetryPolicy()
        self._db = record_of(site, state, store_target)

    @cached_property
    def awaited(self) -> AwaitedPages:
        return AwaitedPages(self._site, self._state, self._store_target, self._listed)

    async def addresses(self) -> Addresses:
        known = self._known()
        if new := await self._retry.call(partial(self._store.unowned_addresses, known)):
            self._remember(known | new)
        found = Addresses([], [])
        for address in sorted(known | new):
            if url := self._own_url(address):
                (found.spared if url in self.awaited else found.prunable).append(address)
        return found

    async def count(self, deleted: Collection[str] = ()) -> Leftovers:
        """`deleted` are ids that an eventually consistent index may still show."""
        addresses = await self.addresses()
        prunable, spared = [await self.ids_at(some, deleted) for some in addresses]
        if addresses.prunable and not prunable:
            self._remember(self._known().difference(addresses.prunable))
        if self._db:  # with `take_over`, the site's records are meant to be ours alone
            self._db.memos.write(
                _PRUNABLE_MEMO, str(len(prunable) if self._site.config.store.take_over else 0)
            )
        return Leftovers(len(prunable), len(spared), self._message(len(prunable), len(spared)))

    async def ids_at(self, addresses: list[str], deleted: Collection[str] = ()) -> set[str]:
        """Waits a little for deletes to show, so that the next command does not count those records."""
        for wait in (0.0, *(() if self._store.atomic else _LAG_WAITS)):
            await asyncio.sleep(wait)
            ids = (
                set(await self._retry.call(partial(self._store.unowned, [], addresses)))
                if addresses
                else set()
            )
            if ids.isdisjoint(deleted):
                break
        return ids.difference(deleted)

    def _own_url(self, address: str) -> str | None:
        try:
            url = self._scope.identify(address)
        except InvalidUrlError:
            return None
        return url if self._scope.hosts.owns(url) else None

    def _known(self) -> set[str]:
        memo = self._db.memos.read(_ADDRESSES_MEMO) if self._db else None
        return set(orjson.loads(memo or "[]"))

    def _remember(self, addresses: set[str]) -> None:
        if self._db:
            self._db.memos.write(_ADDRESSES_MEMO, orjson.dumps(sorted(addresses)).decode())

    def _message(self, records: int, spared: int) -> str:
        if not (records or spared):
            return ""
        sentences = [
            f"The chatbot also retrieves {several(records + spared, 'record')} that another tool, "
            "such as an n8n workflow, wrote for this site."
        ]
        if records:
            which = f"{records:,} of them" if spared else "what was left"
            sentences.append(f"`{prune_command(self._site)}` lists {which}, and asks before it deletes.")
        if spared:
            sentences.append(f"Pruning spares {several(spared, 'record')} of pages that are not indexed yet.")
        if not self._site.config.store.take_over:
            sentences.append("With `store.take_over: true`, a page's old records are deleted once it is in.")
        return " ".join(sentences)


def unfinished_take_over(db: SiteState) -> int:
    """How many records there were to prune at the last count."""
    return int(db.memos.read(_PRUNABLE_MEMO) or 0)


async def count_leftovers(services: Services) -> Leftovers:
    if not await RetryPolicy().call(partial(services.store.open, None)):
        return Leftovers()
    return await LeftoverScan(services.site, services.state, services.store, services.store_target).count()


def prune_command(site: Site, *options: str) -> str:
    """It works from any folder."""
    named = str(site.path or site.config.start[0])
    return site.scrub(shlex.join(["ingest", "prune", named, *options, *(["--local"] if site.local else [])]))
