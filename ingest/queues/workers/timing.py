"""How long the coordinator and the workers wait for each other, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Timing:
    poll: float = 0.1
    heartbeat: float = 2.0
    heartbeat_timeout: float = 20.0
    """Without a heartbeat for this long, a worker's pages go to others."""
    shutdown_grace: float = 10.0
    """For the pages of a worker that is told to stop. It sends no heartbeat meanwhile."""
    idle_timeout: float = 30.0
    """A worker keeps a run's connections open at most this long after its last page."""
    warn_after: float = 5.0
    """A run warns when no worker has taken a job for this long."""
