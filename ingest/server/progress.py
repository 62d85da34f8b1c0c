"""How far a run has come. It is read from the state, so it holds for a run in any process."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from ingest.state.ledger import total_usd
from ingest.state.runs import RunRow
from ingest.state.state import State
from ingest.sync.report import PageCounts, Report, add_spend

_COUNTED = frozenset(field.name for field in fields(PageCounts))


@dataclass(frozen=True, slots=True)
class RunProgress:
    run: RunRow
    site: str
    pages: dict[str, int]
    cost_usd: float | None

    @property
    def ended(self) -> bool:
        return self.run.status not in ("queued", "running")

    @property
    def counts(self) -> dict[str, int]:
        """What became of the pages, without the noughts."""
        return {fate: n for fate, n in self.pages.items() if n and fate != "discovered"}

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def done(self) -> int:
        return self.total - self.pages.get("left", 0)

    @property
    def explanation(self) -> str | None:
        """The first problem, or why the one page that was asked for was skipped."""
        report = self.run.report or {}
        notes = report.get("problems") or (report.get("skipped") if self.total == 1 else None)
        return notes[0]["reason"] if notes else None


def standing_of(state: State, run: RunRow) -> RunProgress:
    if run.report:
        return RunProgress(run, run.report["site"], run.report["pages"], run.report["cost_usd"])
    pages = PageCounts(**{kind: n for kind, n in state.outcomes.tally(run.id).items() if kind in _COUNTED})
    if run.status == "running":
        pages.left = state.site(run.site_id).queue.size(run.id)
    cost = total_usd(state.ledger.of_run(run.id))
    return RunProgress(run, state.sites.get(run.site_id).name, asdict(pages), cost)


def report_of(state: State, run: RunRow) -> dict[str, Any]:
    """The stored report, or one of the same shape with the counts so far."""
    if run.report:
        return dict(run.report)
    standing = standing_of(state, run)
    report = Report(standing.site, run.id, pages=PageCounts(**standing.pages))
    add_spend(report, state.ledger.of_run(run.id))
    return report.to_dict() | {"status": run.status}
