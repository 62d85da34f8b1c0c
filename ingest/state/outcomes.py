"""What happened to each page in a run. Jobs write these, and the coordinator folds them into the report."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal, NamedTuple

import sqlalchemy as sa

from ingest.state.database import Database
from ingest.state.tables import outcomes, pages, runs

Kind = Literal[
    "added",
    "updated",
    "unchanged",
    "removed",
    "skipped",
    "failed",
    "held",
    "leaving",
    "review",
    "problem",
    "warning",
    "surprise",
    "picture",
]
UNREAD_PICTURE: Final = "picture"
"""A page has text only in a picture. The report names all such pages in one warning."""
UNANNOUNCED: Final = "surprise"
"""A routine recheck found damage that no listing announced. It starts a spot check, and is not reported."""
RESULTS = ("added", "updated", "removed", "unchanged", "skipped", "failed", "held", "leaving")
"""The kinds that say what became of a page. The others are remarks beside its result."""
_OUTRANKS = {"added": ("updated", "unchanged"), "updated": ("unchanged", "leaving"), "removed": ("skipped",)}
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


def result_of(kinds: Iterable[str]) -> str:
    """What one page counts as: its last result, except that `added` outranks a later `unchanged`."""
    result = ""
    for kind in kinds:
        if kind in RESULTS and kind not in _OUTRANKS.get(result, ()):
            result = kind
    return result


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

    def tally(self, run_id: str) -> Counter[str]:
        """Pages by their result. The database groups those with the same history, so few rows are read."""
        kinds = sa.func.aggregate_strings(outcomes.c.kind, " ")
        # SQLite has this clause only from 3.44, and reads a page's rows from an index that is in this order.
        in_order = (
            kinds if self._database.engine.name == "sqlite" else kinds.aggregate_order_by(outcomes.c.id)
        )
        histories = sa.select(in_order.label("kinds")).where(outcomes.c.run_id == run_id)
        history = histories.group_by(outcomes.c.url).subquery().c.kinds
        tally: Counter[str] = Counter()
        for text, count in self._database.rows(sa.select(history, sa.func.count()).group_by(history)):
            if result := result_of(text.split()):
                tally[result] += count
        return tally

    def awaited(self, site_id: int, run_id: str) -> int:
        """The run's queued pages that have no result yet. One that is queued again is in the tally."""
        own = (outcomes.c.run_id == run_id, outcomes.c.url == pages.c.url, outcomes.c.kind.in_(RESULTS))
        queued = (pages.c.site_id == site_id, pages.c.lane.is_not(None), pages.c.run_id == run_id)
        return int(self._database.value(sa.select(sa.func.count()).where(*queued, ~sa.exists().where(*own))))
