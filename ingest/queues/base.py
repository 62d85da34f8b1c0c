from typing import Protocol


class Queue(Protocol):
    """Gets one run's queued pages to the page handler. Which pages are queued is kept in the state."""

    async def drain(self) -> None:
        """Return once no job is under way, and no page is queued or the run has halted."""
