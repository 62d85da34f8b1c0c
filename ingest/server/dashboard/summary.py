"""A site in a few figures and one word."""

from dataclasses import dataclass, field

from ingest.server.catalog import CatalogEntry
from ingest.server.progress import RunProgress, standing_of
from ingest.state.ledger import total_usd
from ingest.state.state import State
from ingest.sync.site.drift import Drift


@dataclass(frozen=True, slots=True)
class SiteSummary:
    entry: CatalogEntry
    indexed: int = 0
    chunks: int = 0
    needing_a_look: int = 0
    synced_at: float | None = None
    cost_usd: float | None = 0.0
    drift: list[str] = field(default_factory=list)
    running: RunProgress | None = None
    queued: int = 0
    finished: list[RunProgress] = field(default_factory=list)
    """Newest first."""

    @property
    def verdict(self) -> tuple[str, str]:
        """The tone, and the words."""
        last = self.finished[0].run.status if self.finished else None
        if self.entry.obstacle:
            return ("bad", "Broken site file") if self.entry.error else ("idle", "Paused")
        if self.running or self.queued:
            return "busy", "Running" if self.running else "Queued"
        if last == "stopped":
            return "bad", "Stopped"
        if last == "attention" or self.needing_a_look or self.drift:
            return "warn", "Needs attention"
        if self.synced_at:
            return "good", "In sync"
        return "idle", "Partly indexed" if self.indexed else "Not run yet"


def glance_at(state: State, entry: CatalogEntry, runs: int = 1) -> SiteSummary:
    if not (row := entry.row_in(state)):
        return SiteSummary(entry)
    figures, unfinished = state.site(row.id).stats, state.runs.unfinished(row.id)
    # The first to start is the run that the others ride along in.
    under_way = sorted((r for r in unfinished if r.status == "running"), key=lambda r: r.started_at or 0)
    return SiteSummary(
        entry,
        indexed=figures.indexed(),
        chunks=figures.chunks(),
        needing_a_look=figures.needing_a_look(),
        synced_at=state.runs.last_synced_at(row.id),
        cost_usd=total_usd(state.ledger.of_site(row.id)),
        drift=[str(Drift(**move)) for move in row.drift or ()],
        running=standing_of(state, under_way[0]) if under_way else None,
        queued=len(unfinished) - len(under_way),
        finished=[standing_of(state, run) for run in state.runs.finished(row.id, runs)],
    )
