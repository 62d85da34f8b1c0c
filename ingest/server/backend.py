"""What the routes work with."""

from typing import Annotated

from fastapi import Depends, Request

from ingest.server.catalog import Catalog
from ingest.server.chat.conversation import Chat
from ingest.server.inbox import Inbox
from ingest.server.settings import Settings
from ingest.state.state import State


class Backend:
    def __init__(self, settings: Settings, state: State) -> None:
        self.settings = settings
        self.state = state
        self.catalog = Catalog(settings)
        self.inbox = Inbox(state, settings.folder)
        self.chat = Chat(state, self.catalog, self.inbox)


async def _of_the_app(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Served = Annotated[Backend, Depends(_of_the_app)]
