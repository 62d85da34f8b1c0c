"""When a site's failed pages are worth a run of their own."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from ingest.state.state import State

_LOOK_EVERY = 30.0
"""Runs in other processes leave failures too. Looking reads every page's row."""
_FIRST_REST, _LONGEST_REST = 300.0, 7200.0


@dataclass(slots=True)
class _Watch:
    look_at: float = 0.0
    rest_until: float = 0.0
    rest: float = 0.0


class RetryClock:
    def __init__(self, state: State, now: Callable[[], float] = time.time) -> None:
        self._state, self._now = state, now
        self._watches: dict[int, _Watch] = {}

    def is_due(self, site_id: int) -> bool:
        watch, now = self._watches.setdefault(site_id, _Watch()), self._now()
        if now < max(watch.look_at, watch.rest_until):
            return False
        due_at = self._due_at(site_id)
        watch.look_at = min(due_at, now + _LOOK_EVERY)
        return due_at <= now

    def look_again(self, site_id: int) -> None:
        self._watches.setdefault(site_id, _Watch()).look_at = 0.0

    def tried(self, site_id: int) -> None:
        """Pages that were due and still are met an outage or a missing key, so each rest is longer."""
        watch = self._watches[site_id]
        stuck = self._due_at(site_id) <= watch.look_at
        watch.rest = min(max(2 * watch.rest, _FIRST_REST), _LONGEST_REST) if stuck else 0.0
        watch.rest_until = self._now() + watch.rest

    def _due_at(self, site_id: int) -> float:
        due_at = self._state.site(site_id).stats.next_retry_at()
        return float("inf") if due_at is None else due_at
