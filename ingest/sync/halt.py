"""Stopping a run early, in every process that works on it."""

import time

from ingest.state.runs import Runs

INTERRUPTED = "Interrupted. The next run goes on from here."
_POLL_SECONDS = 0.5


class HaltedError(Exception):
    """The run is stopping, so the page goes back unblamed."""


class Halt:
    """Once set, no page is fetched and no model is asked. What was paid for is still published."""

    def __init__(self, runs: Runs, run_id: str) -> None:
        self._runs = runs
        self._run_id = run_id
        self._reason: str | None = None
        self._next_poll = 0.0
        self.urgent = False
        """Whether the mirror, and embeddings that wait for a rate limit, are left to the next run too."""

    def stop(self, reason: str, *, urgent: bool = False) -> None:
        self.urgent |= urgent
        if self._reason is None:
            self._reason = reason
            self._runs.stop(self._run_id, reason)

    def reason(self, *, fresh: bool = False) -> str | None:
        if self._reason is None and (fresh or time.monotonic() >= self._next_poll):
            self._next_poll = time.monotonic() + _POLL_SECONDS
            self._reason = self._runs.stop_reason(self._run_id)
        return self._reason

    def check(self) -> None:
        if reason := self.reason():
            raise HaltedError(reason)

    def check_urgent(self) -> None:
        if self.urgent:
            self.check()
