"""Storing triggers. The state is the only channel between the two processes, so a crash loses none."""

import threading
from dataclasses import asdict, replace
from pathlib import Path

from ingest.server.triggers import RefusedError, Trigger
from ingest.state.state import State
from ingest.sync.request import RunRequest

MOST_WAITING = 1000
_SERVED_FROM = "served from"


class Inbox:
    def __init__(self, state: State, folder: Path) -> None:
        self._state = state
        self._folder = str(folder)
        self._lock = threading.Lock()

    def accept(self, trigger: Trigger) -> str:
        """The id of a run that begins after now and does what is asked: one that waits, or a new one."""
        state, name = self._state, trigger.site.config.name
        with self._lock:
            site_id = state.sites.ensure(name, local=trigger.site.local).id
            waiting = state.runs.waiting(site_id)
            for row in waiting:
                if _covers(RunRequest(**row.request), trigger.request):
                    return row.id
            if len(waiting) >= MOST_WAITING:
                message = f"{len(waiting):,} runs of {name} wait already. Try again when some have ended."
                raise RefusedError("crowded", name, message)
            if not self.is_ours(site_id):
                state.site(site_id).notes.write(_SERVED_FROM, self._folder)
            return state.runs.add(site_id, asdict(trigger.request), triggered=True)

    def is_ours(self, site_id: int) -> bool:
        """Whether this server owes the site's triggers an end. Another may share the state."""
        return self._state.site(site_id).notes.read(_SERVED_FROM) == self._folder


def _covers(waiting: RunRequest, wanted: RunRequest) -> bool:
    """A run of the whole site does not stand in for a page, which is to overtake it."""
    if replace(waiting, urls=()) != replace(wanted, urls=()):
        return False
    return set(wanted.urls) <= set(waiting.urls) if wanted.urls else not waiting.urls
