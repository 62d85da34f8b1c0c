"""What was spent, and what a run's budget has promised to calls in flight."""

from dataclasses import asdict, dataclass
from typing import Literal

import sqlalchemy as sa

from ingest.state.database import Database, Where
from ingest.state.tables import runs, spend

_SUMS = ("calls", "input_tokens", "output_tokens", "usd")


@dataclass(frozen=True, slots=True)
class Spend:
    purpose: Literal["llm", "embedding"]
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    usd: float | None
    """None where the price is unknown."""


def total_usd(spent: list[Spend]) -> float | None:
    prices = [line.usd for line in spent if line.usd is not None]
    return round(sum(prices, 0.0), 6) if len(prices) == len(spent) else None


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database
        insert = database.upsert(spend)
        self._add = insert.on_conflict_do_update(
            index_elements=["run_id", "purpose", "model"],
            set_={name: spend.c[name] + insert.excluded[name] for name in _SUMS},
        )

    def record(self, site_id: int, run_id: str, spent: Spend) -> None:
        self._database.change(self._add, asdict(spent) | {"site_id": site_id, "run_id": run_id})

    def of_run(self, run_id: str) -> list[Spend]:
        return self._by_model(spend.c.run_id == run_id)

    def of_site(self, site_id: int) -> list[Spend]:
        return self._by_model(spend.c.site_id == site_id)

    def reserve(
        self, run_id: str, tokens: int, usd: float, max_tokens: int | None, max_usd: float | None
    ) -> bool:
        """One statement tests and takes, so the ceiling holds across tasks and across machines."""
        fits = []
        if max_tokens is not None and tokens:
            fits.append(runs.c.committed_tokens + tokens <= max_tokens)
        if max_usd is not None and usd:
            fits.append(runs.c.committed_usd + usd <= max_usd)
        return self._commit(run_id, tokens, usd, 1, *fits)

    def give_back(self, run_id: str, tokens: int, usd: float) -> None:
        """End a reservation, returning the part that was not used."""
        self._commit(run_id, -tokens, -usd, -1)

    def open_reservations(self, run_id: str) -> int:
        return int(self._database.value(sa.select(runs.c.reservations).where(runs.c.id == run_id)))

    def _commit(self, run_id: str, tokens: int, usd: float, reservations: int, *where: Where) -> bool:
        statement = runs.update().where(runs.c.id == run_id, *where)
        moved = statement.values(
            committed_tokens=runs.c.committed_tokens + tokens,
            committed_usd=runs.c.committed_usd + usd,
            reservations=runs.c.reservations + reservations,
        )
        return self._database.change(moved) > 0

    def _by_model(self, where: Where) -> list[Spend]:
        usd = sa.case((sa.func.count(spend.c.usd) == sa.func.count(), sa.func.sum(spend.c.usd)))
        counts = (sa.cast(sa.func.sum(spend.c[name]), sa.BigInteger) for name in _SUMS[:3])
        model = (spend.c.purpose, spend.c.model)
        statement = sa.select(*model, *counts, usd).where(where).group_by(*model).order_by(*model)
        return [Spend(*row) for row in self._database.rows(statement)]
