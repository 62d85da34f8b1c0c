"""The read model: how a run and a site stand, for the command line, the dashboard, chat and `/runs`.

All of it is read from the state, so it holds for a run in any process.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ingest.app.catalog import CatalogEntry
from ingest.app.holds import HeldBack, held_back
from ingest.app.pages import SitePages, timestamp
from ingest.app.services import known_site, open_state
from ingest.config.environment import Environment
from ingest.config.site import Site
from ingest.state.ledger import total_usd
from ingest.state.runs import RunRow
from ingest.state.sites import SiteRow
from ingest.state.state import State
from ingest.sync.health import Health, assess
from ingest.sync.report import VERDICTS as VERDICTS
from ingest.sync.report import PageCounts, Report, add_spend, estimate_seconds
from ingest.sync.report import Verdict as Verdict
from ingest.sync.site.drift import stored_drift

_NO_SITE = -1
"""No row has this id, so every count of it is 0 and every list empty."""


@dataclass(frozen=True, slots=True)
class RunProgress:
    row: RunRow
    report: Mapping[str, Any]
    """The stored one, or until then one of the same shape with the counts so far."""

    @property
    def ended(self) -> bool:
        return self.row.status not in ("queued", "running")

    @property
    def counts(self) -> dict[str, int]:
        return PageCounts(**self.report["pages"]).nonzero()

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def explanation(self) -> str | None:
        """The first problem, or why the one page that was asked for was skipped."""
        notes = self.report["problems"] or (self.report["skipped"] if self.total == 1 else None)
        return notes[0]["reason"] if notes else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.row.id,
            "status": self.row.status,
            "started_at": timestamp(self.row.started_at),
            "seconds": self.report["seconds"] if self.row.report else None,
            "seconds_left": self.report.get("seconds_left"),
            "pages": self.report["pages"],
            "cost_usd": self.report["cost_usd"],
        }


class SiteStatus:
    """What every view of a site shows is read at once, and the rest when it is asked for."""

    def __init__(self, state: State, row: SiteRow | None) -> None:
        self._state, self._row, self._id = state, row, row.id if row else _NO_SITE
        self._stats = stats = state.site(self._id).stats
        self.indexed, self.chunks = stats.indexed(), stats.chunks()
        self.problem_count = stats.needing_a_look()
        self.synced_at = row.synced_at if row else None
        self.spend = state.ledger.of_site(self._id)
        self.cost_usd = total_usd(self.spend)
        self.drift = list(map(str, stored_drift(row))) if row else []
        unfinished = state.runs.unfinished(self._id)
        started = [run for run in unfinished if run.status == "running"]
        # Runs of single pages are attached to the run that started first.
        self.running = _progress(state, started[0]) if started else None
        self.queued = len(unfinished) - len(started)
        self.last_finished = next(iter(self.finished(1)), None)
        self.verdict, self.concerns = self._health()

    def _health(self) -> Health:
        if self.running:  # its state is in flux, and the dashboard asks every second
            return Health("running", [])
        latest = self.last_finished.report if self.last_finished else None
        health = assess(self._state.site(self._id), latest) if self._row else Health("never_run", [])
        return health._replace(verdict="queued") if self.queued else health

    def finished(self, most: int, *, before: int | None = None) -> list[RunProgress]:
        """The runs that have a report, newest first. `before` is the number of a run's row."""
        return [
            _progress(self._state, run) for run in self._state.runs.finished(self._id, most, before=before)
        ]

    def held_back(self) -> HeldBack:
        return held_back(self._state.site(self._id)) if self._row else HeldBack([], [], 0)

    def categories(self) -> dict[str, int]:
        return self._stats.indexed_by("category")

    def conditions(self) -> dict[str, int]:
        return self._stats.pages_by("condition")

    def to_dict(self) -> dict[str, Any]:
        """The document of `ingest status`."""
        assert self._row
        return {
            "site": self._row.name,
            "local": self._row.local,
            "verdict": self.verdict,
            "concerns": self.concerns,
            "synced_at": timestamp(self.synced_at),
            "index": self._row.store_target,
            "indexed": self.indexed,
            "chunks": self.chunks,
            "steps": self._stats.pages_by("milestone"),
            "conditions": self.conditions(),
            "categories": self.categories(),
            "needing_a_look": self.problem_count,
            "awaiting_rewrite": self._stats.provisional(),
            "awaiting_mirror": self._state.site(self._id).mirror.size(),
            "next_retry_at": timestamp(self._stats.next_retry_at()),
            "drift": self.drift,
            "spend": self.spend,
            "cost_usd": self.cost_usd,
            "runs": [_progress(self._state, run).to_dict() for run in self._state.runs.recent(self._id, 5)],
        }


class StatusReader:
    """For a process that keeps the state open. A site need not have run yet."""

    def __init__(self, state: State) -> None:
        self._state = state

    def run(self, run_id: str) -> RunProgress | None:
        row = self._state.runs.get(run_id)
        return _progress(self._state, row) if row else None

    def last_run(self, entry: CatalogEntry) -> RunProgress | None:
        rows = self._state.runs.recent(self._id_of(entry), 1)
        return _progress(self._state, rows[0]) if rows else None

    def site(self, entry: CatalogEntry) -> SiteStatus:
        return SiteStatus(self._state, self._state.sites.find(entry.name, local=entry.local))

    def pages(self, entry: CatalogEntry) -> SitePages:
        return SitePages(self._state, self._id_of(entry))

    def _id_of(self, entry: CatalogEntry) -> int:
        row = self._state.sites.find(entry.name, local=entry.local)
        return row.id if row else _NO_SITE


def read_statuses(site: Site | None, env: Environment, *, local: bool) -> list[dict[str, Any]]:
    """Of this site, or with none of every site that has run."""
    with open_state(env, local=local) as state:
        rows = [known_site(state, site)] if site else state.sites.every()
        return [SiteStatus(state, row).to_dict() for row in rows]


def _progress(state: State, run: RunRow) -> RunProgress:
    if run.report:
        return RunProgress(run, {"verdict": _former_verdict(run.report), "concerns": [], **run.report})
    report = Report(
        state.sites.get(run.site_id).name, run.id, pages=PageCounts(**state.outcomes.tally(run.id))
    )
    if run.status == "running":
        report.pages.left = state.outcomes.awaited(run.site_id, run.id)
        done = sum(report.pages.nonzero().values()) - report.pages.left
        report.seconds_left = estimate_seconds(report.pages.left, done, time.time() - (run.started_at or 0))
    add_spend(report, state.ledger.of_run(run.id))
    verdict = "stopped" if run.status == "interrupted" else run.status
    return RunProgress(run, report.to_dict() | {"status": run.status, "verdict": verdict})


def _former_verdict(report: Mapping[str, Any]) -> str:
    """A report from version 0.1 has no verdict, and knew of its own pages alone."""
    if report["status"] != "ok":
        return str(report["status"])
    return "attention" if report["problems"] else "partial" if report["pages"]["left"] else "in_sync"
