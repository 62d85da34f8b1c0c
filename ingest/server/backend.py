"""What the routes work with."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from ingest.app.catalog import Catalog, CatalogEntry
from ingest.app.services import open_state
from ingest.app.status import StatusReader
from ingest.app.triggers import Inbox
from ingest.server.chat.conversation import Chat
from ingest.server.settings import Settings


@dataclass(frozen=True, slots=True)
class Backend:
    settings: Settings
    catalog: Catalog
    inbox: Inbox
    status: StatusReader
    chat: Chat


@contextmanager
def open_backend(settings: Settings) -> Iterator[Backend]:
    with open_state(settings.env, local=settings.local) as state:
        catalog = Catalog(settings.folder, settings.env, local=settings.local)
        inbox, status = Inbox(state, settings.folder), StatusReader(state)
        yield Backend(settings, catalog, inbox, status, Chat(catalog, inbox, status))


async def _of_the_app(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


BackendDep = Annotated[Backend, Depends(_of_the_app)]


def _named_in_path(name: str, backend: BackendDep) -> CatalogEntry:
    if not (entry := backend.catalog.named(name)):
        raise HTTPException(404, "No site has that name. Its file may have been renamed or removed.")
    return entry


EntryDep = Annotated[CatalogEntry, Depends(_named_in_path)]
