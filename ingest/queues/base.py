from typing import Protocol


class Queue(Protocol):
    """Gets one run's backlog to the page handler. The backlog itself lives in the state."""

    async def drain(self) -> None:
        """Return once no job is under way, and the backlog is empty or the run has halted."""
