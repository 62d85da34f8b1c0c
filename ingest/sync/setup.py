"""All that the engine is given from outside."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from ingest.config.site import Site
from ingest.core.pacing import Pacer
from ingest.core.web import Web
from ingest.embedders.base import Embedder
from ingest.llms.base import Llm
from ingest.mirrors.base import Mirror
from ingest.state.state import State
from ingest.stores.base import Store


@dataclass(frozen=True, slots=True)
class Setup:
    site: Site
    state: State
    web: Web
    llm: Llm | None
    embedder: Embedder
    store: Store
    mirror: Mirror | None
    pacer: Pacer
    store_target: str
    """Names the index. What is published is recorded against this name."""
    mirror_target: str | None
    clock: Callable[[], float] = time.time
