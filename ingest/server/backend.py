"""The objects that all routes share: the site files, the state, the searchers and the chat."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from ingest.app.catalog import Catalog, CatalogEntry
from ingest.app.searcher_pool import SearcherPool, open_pool
from ingest.app.services import open_state
from ingest.app.status import StatusReader
from ingest.app.triggers import Inbox, RefusedError
from ingest.config.site import Site
from ingest.server.chat.conversation import Chat
from ingest.server.settings import Settings


@dataclass(frozen=True, slots=True)
class Backend:
    settings: Settings
    catalog: Catalog
    inbox: Inbox
    status: StatusReader
    searchers: SearcherPool
    chat: Chat

    def site_named(self, name: str) -> CatalogEntry:
        if not (entry := self.catalog.named(name)):
            names = ", ".join(entry.name for entry in self.catalog.entries()) or "none"
            raise RefusedError("unknown", name, f"No site has that name. The sites: {names}.")
        return entry

    def site_to_search(self, name: str) -> Site:
        """A paused site can still be searched. So can a broken one, with the settings that last loaded."""
        if not (site := self.site_named(name).site):
            message = f"The site file of {name} has an error, which the dashboard shows."
            raise RefusedError("broken", name, message)
        return site


@contextmanager
def open_backend(settings: Settings) -> Iterator[Backend]:
    with open_state(settings.env, local=settings.local) as state, open_pool() as searchers:
        catalog = Catalog(settings.folder, settings.env, local=settings.local)
        inbox, status = Inbox(state, settings.folder), StatusReader(state)
        yield Backend(settings, catalog, inbox, status, searchers, Chat(catalog, inbox, status, searchers))


async def _of_the_app(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


BackendDep = Annotated[Backend, Depends(_of_the_app)]


def _named_in_path(name: str, backend: BackendDep) -> CatalogEntry:
    if not (entry := backend.catalog.named(name)):
        raise HTTPException(404, "No site has that name. Its file may have been renamed or removed.")
    return entry


EntryDep = Annotated[CatalogEntry, Depends(_named_in_path)]
