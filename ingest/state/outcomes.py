"""What happened to each page in a run. Jobs write these, and the coordinator folds them into the report."""

from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

import sqlalchemy as sa

from ingest.state.database import Database
from ingest.state.tables import outcomes, runs

Kind = Literal[
    "added",
    "updated",
    "unchanged",
    "removed",
    "skipped",
    "failed",
    "held",
    "review",
    "problem",
    "warning",
    "surprise",
]
UNANNOUNCED: Final = "surprise"
"""A routine recheck found damage that no listing announced. It starts a spot check, and is not reported."""
_INSERT = outcomes.insert()
_LONGEST_URL = 2500
"""Longer than any page's, and short enough for an index in PostgreSQL."""


class Outcome(NamedTuple):
    url: str
    kind: Kind
    reason: str = ""
    step: str = ""
    is_new: bool = False
    """It needs attention, and no earlier run has said so."""
    embedded: int = 0
    reused: int = 0
    deleted: int = 0


def insert_outcomes(connection: sa.Connection, run_id: str, results: Sequence[Outcome]) -> None:
    if results:
        rows = [r._asdict() | {"run_id": run_id, "url": r.url[:_LONGEST_URL]} for r in results]
        connection.execute(_INSERT, rows)


class Outcomes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, run_id: str, *results: Outcome) -> None:
        with self._database.transaction() as connection:
            insert_outcomes(connection, run_id, results)

    def of(self, run_id: str) -> Iterator[Outcome]:
        """Grouped by page, and in the order in which they happened."""
        statement = sa.select(*(outcomes.c[name] for name in Outcome._fields)).where(
            outcomes.c.run_id == run_id
        )
        with self._database.transaction() as connection:
            streaming = statement.order_by(outcomes.c.url, outcomes.c.id).execution_options(yield_per=1000)
            yield from map(Outcome._make, connection.execute(streaming))

    def urls(self, run_id: str, kind: Kind) -> list[str]:
        statement = sa.select(outcomes.c.url).where(outcomes.c.run_id == run_id, outcomes.c.kind == kind)
        return [url for (url,) in self._database.rows(statement)]

    def inherit(self, site_id: int, run_id: str) -> None:
        """Take over the new failures that a killed run never got to report."""
        killed = sa.select(runs.c.id).where(runs.c.site_id == site_id, runs.c.status == "interrupted")
        self._database.change(outcomes.update().where(outcomes.c.run_id.in_(killed)).values(run_id=run_id))

    def tally(self, run_id: str) -> dict[str, int]:
        statement = sa.select(outcomes.c.kind, sa.func.count()).where(outcomes.c.run_id == run_id)
        return dict(self._database.rows(statement.group_by(outcomes.c.kind)))
