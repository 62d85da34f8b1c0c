"""One run of one site, as the coordinator and the page jobs both see it."""

import logging

from ingest.state.outcomes import Outcome
from ingest.sync.halt import Halt
from ingest.sync.recipes import Recipes
from ingest.sync.request import RunRequest
from ingest.sync.scope import Scope
from ingest.sync.setup import Setup

_LOGGER = logging.getLogger("ingest")


class Run:
    def __init__(self, setup: Setup, run_id: str) -> None:
        row = setup.state.runs.get(run_id)
        assert row and row.started_at is not None
        self.id = run_id
        self.setup = setup
        self.config = setup.site.config
        self.request = RunRequest(**row.request)
        self.started_at = row.started_at
        self.state = setup.state
        self.outputs = setup.state.outputs
        self.site = setup.state.site(row.site_id)
        self.scope = Scope(self.config)
        self.halt = Halt(setup.state.runs, run_id)
        self._warned: set[str] = set()
        self.reload()

    def reload(self) -> None:
        """Take up what the coordinator has found out since the run began."""
        site, run = self.site.row(), self.state.runs.get(self.id)
        self.template = frozenset(site.template or ())
        self.vector_space = site.vector_space or ""
        self.recipes = Recipes.of(self.config, site.template or {}, self.vector_space)
        self.index_was_empty = bool(run and run.index_was_empty)

    def now(self) -> float:
        """Never before the run's start, even on a worker whose clock is behind."""
        return max(self.setup.clock(), self.started_at)

    def scrub(self, text: object) -> str:
        return self.setup.site.scrub(str(text)).replace("\0", "")

    def log(self, message: str, level: int = logging.INFO) -> None:
        if _LOGGER.isEnabledFor(level):
            _LOGGER.log(level, "[%s %s] %s", self.config.name, self.id, self.scrub(message))

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.state.outcomes.add(self.id, Outcome("", "warning", self.scrub(message)))

    def flag(self, url: str, step: str, reason: str, *, news: bool = True) -> None:
        """Report a problem that is not one page's failure. News makes the run need attention."""
        self.state.outcomes.add(self.id, Outcome(self.scrub(url), "problem", self.scrub(reason), step, news))
