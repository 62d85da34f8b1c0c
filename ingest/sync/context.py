"""One run of one site: what it was asked, what it was given, and whether it must stop."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from ingest.config.site import Site
from ingest.core.polling import Poller
from ingest.core.rate_limit import RateLimiter
from ingest.core.web import Fetcher
from ingest.embedders.base import Embedder
from ingest.llms.base import Llm
from ingest.mirrors.base import Mirror
from ingest.state.causes import Cause, StopCause
from ingest.state.outcomes import Outcome
from ingest.state.runs import Runs
from ingest.state.state import State
from ingest.stores.base import Store
from ingest.sync.calls.retry import while_checking
from ingest.sync.hashes import SettingsHashes
from ingest.sync.notes.manifest import Manifest
from ingest.sync.scope import SiteScope

T = TypeVar("T")
CONTACT_PAGE = "contact page"
"""The key of the memo with the URL of the page that holds the site's contact details."""
log = logging.getLogger(__name__)
_POLL_SECONDS = 0.5
_URGENT = (StopCause.INTERRUPTED, StopCause.TIME_BUDGET)


@dataclass(frozen=True, slots=True)
class RunRequest:
    urls: Sequence[str] = ()
    """Only these pages, or the pages of these sitemaps."""
    limit: int | None = None
    recheck: bool = False
    force: bool = False
    dry_run: bool = False
    accept: bool = False
    retry: Literal["all", "due", "writes"] | None = None
    """Only the pages that wait: all of them, those whose time has come, or just the unfinished writes."""
    release: int | None = None
    """Only release the holds with a number up to this one, which are those that a person was shown."""
    remove: Sequence[str] = ()
    """Only take these pages out."""

    @property
    def whole_site(self) -> bool:
        return not (self.urls or self.remove) and self.retry is None and self.release is None


@dataclass(frozen=True, slots=True)
class Services:
    """All that the engine is given from outside."""

    site: Site
    state: State
    fetcher: Fetcher
    llm: Llm | None
    embedder: Embedder
    store: Store
    mirror: Mirror | None
    limiter: RateLimiter
    store_target: str
    """Names the index. What is published is recorded against this name."""
    mirror_target: str | None
    clock: Callable[[], float] = time.time


@dataclass(frozen=True, slots=True)
class ProcessLimits:
    """Shared by the sites that run side by side, so that their number cannot overload the event loop."""

    poller: Poller = field(default_factory=Poller)
    extract_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))


class HaltedError(Exception):
    """The run is stopping, so the page is released and not blamed."""


class Halt:
    """Stops a run early, in every process that works on it.

    Once set, no page is fetched and no model is asked. What was paid for is still published.
    """

    def __init__(self, runs: Runs, run_id: str, scrub: Callable[[str], str]) -> None:
        self._runs, self._run_id, self._scrub = runs, run_id, scrub
        self._cause: Cause | None = None
        self._next_poll = 0.0
        self.urgent = False
        """Whether the mirror, and embeddings that wait for a rate limit, are left to the next run too."""

    def stop(self, cause: Cause) -> None:
        self.urgent |= cause.code in _URGENT
        if self._cause is None:
            self._cause = Cause(cause.code, self._scrub(cause.text))
            self._runs.stop(self._run_id, self._cause)

    def cause(self, *, fresh: bool = False) -> Cause | None:
        if self._cause is None and (fresh or time.monotonic() >= self._next_poll):
            self._next_poll = time.monotonic() + _POLL_SECONDS
            self._cause = self._runs.stop_cause(self._run_id)
            self.urgent = self._cause is not None and self._cause.code in _URGENT
        return self._cause

    def check(self) -> None:
        if cause := self.cause():
            raise HaltedError(cause.text)

    def check_urgent(self) -> None:
        if self.cause() and self.urgent:
            self.check()

    async def unless_urgent(self, work: Coroutine[None, None, T]) -> T:
        """For work that loses nothing when it is cut short, such as reading the listings."""
        return await while_checking(work, self.check_urgent)


class Run:
    def __init__(self, services: Services, run_id: str, limits: ProcessLimits | None = None) -> None:
        row = services.state.runs.get(run_id)
        assert row and row.started_at is not None
        self.id = run_id
        self.services = services
        self.limits = limits or ProcessLimits()
        self.config = services.site.config
        self.request = RunRequest(**row.request)
        self.number, self.started_at = row.number, row.started_at
        self.state = services.state
        self.cache = services.state.cache
        self.db = services.state.site(row.site_id)
        self.scope = SiteScope(self.config)
        self.halt = Halt(services.state.runs, run_id, self.scrub)
        self._warned: set[str] = set()
        self.reload()

    def reload(self) -> None:
        """Take up what the coordinator has found out since the run began."""
        site, run = self.db.row(), self.state.runs.get(self.id)
        self.template = frozenset(site.template or ())
        self.contact_page = self.db.memos.read(CONTACT_PAGE) or ""
        self.manifest = Manifest.load(self.db.memos)
        self.vector_space = site.vector_space or ""
        self.width = site.width
        self.hashes = SettingsHashes.of(self.config, site.template or {}, self.vector_space)
        self.index_was_empty = bool(run and run.index_was_empty)
        self.listings_complete = bool(run and run.listings_complete)

    @property
    def can_build(self) -> bool:
        """A repair or a removal is given no model, so that it needs no key for one."""
        return self.services.llm is not None or not self.config.restructure.uses_a_model

    def now(self) -> float:
        """Never before the run's start, even on a worker whose clock is behind."""
        return max(self.services.clock(), self.started_at)

    def scrub(self, text: object) -> str:
        return self.services.site.scrub(str(text)).replace("\0", "")

    def log(self, message: str, level: int = logging.INFO) -> None:
        if log.isEnabledFor(level):
            log.log(level, "[%s %s] %s", self.config.name, self.id, self.scrub(message))

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.state.outcomes.add(self.id, Outcome("", "warning", self.scrub(message)))

    def flag(self, url: str, step: str, reason: str, *, is_new: bool = True) -> None:
        """Report a problem that is not one page's failure. If it is new, the run needs attention."""
        self.state.outcomes.add(
            self.id, Outcome(self.scrub(url), "problem", self.scrub(reason), step, is_new)
        )
