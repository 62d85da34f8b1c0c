"""Runs: those that wait, the one under way, and the reports of past ones."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import sqlalchemy as sa

from ingest.state.causes import Cause
from ingest.state.database import Database, Where
from ingest.state.sites import next_number
from ingest.state.tables import outcomes, runs

_OPEN = runs.c.status.in_(["queued", "running"])


@dataclass(frozen=True, slots=True)
class RunRow:
    id: str
    site_id: int
    number: int
    """Its place among the site's runs. It gets a new one each time that it starts."""
    status: str
    """`queued`, `running`, `interrupted`, or the status of its report."""
    triggered: bool
    """Accepted by the server, which must finish it even after a restart."""
    request: Mapping[str, Any]
    queued_at: float
    started_at: float | None
    finished_at: float | None
    index_was_empty: bool
    listings_complete: bool
    settings: Mapping[str, Any] | None
    """The site's portable settings, for workers on other machines."""
    report: Mapping[str, Any] | None


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, site_id: int, request: Mapping[str, Any], *, triggered: bool = False) -> str:
        run_id = f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{secrets.token_hex(4)}"
        row = {"id": run_id, "site_id": site_id, "request": request, "triggered": triggered}
        number = next_number(self._database, site_id)
        self._database.change(
            runs.insert().values(**row, number=number, status="queued", queued_at=time.time())
        )
        return run_id

    def get(self, run_id: str) -> RunRow | None:
        return next(iter(self._some(runs.c.id == run_id)), None)

    def recent(self, site_id: int, limit: int) -> list[RunRow]:
        return self._some(runs.c.site_id == site_id, newest=limit)

    def waiting(self, site_id: int) -> list[RunRow]:
        """Triggered runs that have not begun, oldest first."""
        return self._some(runs.c.site_id == site_id, runs.c.triggered, runs.c.status == "queued")

    def unfinished(self, site_id: int) -> list[RunRow]:
        return self._some(runs.c.site_id == site_id, _OPEN)

    def sites_with_unfinished(self) -> set[int]:
        return {site_id for (site_id,) in self._database.rows(sa.select(runs.c.site_id).where(_OPEN))}

    def finished(self, site_id: int, limit: int, *, before: int | None = None) -> list[RunRow]:
        """Those that have a report, newest first. `before` is a run's number."""
        earlier = sa.true() if before is None else runs.c.number < before
        return self._some(runs.c.site_id == site_id, runs.c.finished_at.is_not(None), earlier, newest=limit)

    def start(self, run_id: str, now: float) -> None:
        site_id = self._database.value(sa.select(runs.c.site_id).where(runs.c.id == run_id))
        afresh = {"stop_reason": None, "stop_cause": None, "reservations": 0, "listings_complete": False}
        number = next_number(self._database, site_id)
        self.update(run_id, status="running", number=number, started_at=now, **afresh)

    def defer(self, run_id: str) -> None:
        """Requeue a triggered run that has begun, so that the server finishes it."""
        self.update(run_id, status="queued")

    def update(self, run_id: str, **values: Any) -> None:
        self._database.change(runs.update().where(runs.c.id == run_id).values(**values))

    def finish(self, run_id: str, report: Mapping[str, Any]) -> None:
        ended = {"status": report["status"], "report": report, "finished_at": time.time(), "settings": None}
        with self._database.transaction() as connection:
            connection.execute(runs.update().where(runs.c.id == run_id).values(**ended))
            connection.execute(outcomes.delete().where(outcomes.c.run_id == run_id))

    def recover(self, site_id: int) -> None:
        """For the holder of the site's lock: whatever still says `running` has died."""
        dead = sa.and_(runs.c.site_id == site_id, _OPEN, ~runs.c.triggered)
        with self._database.transaction() as connection:
            theirs = outcomes.c.run_id.in_(sa.select(runs.c.id).where(dead))
            connection.execute(
                outcomes.delete().where(theirs, ~(outcomes.c.is_new & (outcomes.c.kind == "failed")))
            )
            connection.execute(runs.update().where(dead).values(status="interrupted", settings=None))
            connection.execute(runs.update().where(runs.c.site_id == site_id, _OPEN).values(status="queued"))

    def stop(self, run_id: str, cause: Cause) -> None:
        """The first cause stands."""
        unstopped = runs.update().where(runs.c.id == run_id, runs.c.stop_reason.is_(None))
        self._database.change(unstopped.values(stop_cause=cause.code, stop_reason=cause.text))

    def stop_cause(self, run_id: str) -> Cause | None:
        stopped = sa.select(runs.c.stop_cause, runs.c.stop_reason).where(runs.c.stop_cause.is_not(None))
        return next((Cause(*row) for row in self._database.rows(stopped.where(runs.c.id == run_id))), None)

    def prune(self, before: float) -> None:
        self._database.change(runs.delete().where(runs.c.queued_at < before, ~_OPEN))

    def _some(self, *where: Where, newest: int | None = None) -> list[RunRow]:
        statement = sa.select(*(runs.c[field.name] for field in fields(RunRow))).where(*where)
        order = runs.c.number.desc() if newest else runs.c.number.asc()
        return [RunRow(*row) for row in self._database.rows(statement.order_by(order).limit(newest))]
