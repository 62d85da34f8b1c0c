"""Storing triggers. The state is the only channel between the two processes, so a crash loses none."""

import threading
from dataclasses import asdict
from pathlib import Path

from ingest.server.triggers import RefusedError, Trigger
from ingest.state.state import State

MOST_WAITING = 1000
_SERVED_FROM = "served from"


class Inbox:
    def __init__(self, state: State, folder: Path) -> None:
        self._state = state
        self._folder = str(folder)
        self._lock = threading.Lock()

    def accept(self, trigger: Trigger) -> str:
        """The id of a run that has yet to begin: the same one if it waits already, or else a new one."""
        state, name = self._state, trigger.site.config.name
        request = asdict(trigger.request) | {"urls": list(trigger.request.urls)}  # as JSON gives it back
        with self._lock:
            site_id = state.sites.ensure(name, local=trigger.site.local).id
            waiting = state.runs.waiting(site_id)
            # A run of the whole site does not stand in for a page, which is to overtake it.
            for row in waiting:
                if row.request == request:
                    return row.id
            if len(waiting) >= MOST_WAITING:
                message = f"{len(waiting):,} runs of {name} wait already. Try again when some have ended."
                raise RefusedError("crowded", name, message)
            if not self.is_ours(site_id):
                state.site(site_id).notes.write(_SERVED_FROM, self._folder)
            return state.runs.add(site_id, request, triggered=True)

    def is_ours(self, site_id: int) -> bool:
        """Whether this server owes the site's triggers an end. Another may share the state."""
        return self._state.site(site_id).notes.read(_SERVED_FROM) == self._folder
