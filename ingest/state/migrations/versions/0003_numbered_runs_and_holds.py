"""Order runs by a counter in place of the clock, and store what is held and how the last full run went."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_JSON = sa.JSON(none_as_null=True)
_SITES = sa.table(
    "ingest_sites",
    *map(sa.column, ("id", "last_number", "synced_at", "sync_stopped_because", "pages_left")),
    sa.column("listing_problems", _JSON),
)
_RUNS = sa.table(
    "ingest_runs",
    *map(sa.column, ("id", "site_id", "number", "queued_at", "finished_at")),
    *(sa.column(name, _JSON) for name in ("request", "report")),
)


def upgrade() -> None:
    _add_columns()
    op.execute("UPDATE ingest_pages SET hold = 'REDESIGN' WHERE condition = 'held'")
    op.execute(
        "UPDATE ingest_pages SET hold = CASE WHEN NOT included THEN 'EXCLUDED' "
        "WHEN origin = 'recovered' THEN 'UNCONFIRMED' ELSE 'MANY' END "
        "WHERE published_at IS NOT NULL AND (doomed OR NOT included)"
    )
    connection = op.get_bind()
    for site_id in connection.execute(sa.select(_SITES.c.id)).scalars().all():
        own = sa.select(_RUNS).where(_RUNS.c.site_id == site_id).order_by(_RUNS.c.queued_at)
        runs = connection.execute(own).all()
        for number, run in enumerate(runs, 1):
            op.execute(_RUNS.update().where(_RUNS.c.id == run.id).values(number=number))
        values = {"last_number": len(runs), **_of_full_runs(runs)}
        connection.execute(_SITES.update().where(_SITES.c.id == site_id).values(**values))


def _add_columns() -> None:
    def count(name: str) -> sa.Column[int]:
        return sa.Column(name, sa.BigInteger(), nullable=False, server_default=sa.text("0"))

    def flag(name: str) -> sa.Column[bool]:
        return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())

    added: dict[str, list[sa.Column[Any]]] = {
        "ingest_sites": [
            count("last_number"),
            count("pages_left"),
            sa.Column("recipe", sa.Text()),  # the settings hash, under the name that it has for a page
            sa.Column("sync_stopped_because", sa.Text()),
            sa.Column("synced_at", sa.Double()),
            sa.Column("listing_problems", _JSON),
        ],
        "ingest_runs": [count("number"), flag("listings_complete")],
        "ingest_pages": [
            count("checked_in"),
            count("hold_number"),
            flag("overlap_checked"),
            sa.Column("hold", sa.String(32)),
            sa.Column("temporary_target", sa.Text()),
        ],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)


def _of_full_runs(runs: Sequence[Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for run in runs:
        if not run.report or run.request.get("urls") or run.request.get("retry"):
            continue
        listing_problems = [p["reason"] for p in run.report["problems"] if p["step"] == "discover"]
        values["sync_stopped_because"] = run.report["stopped_because"]
        values["pages_left"] = run.report["pages"]["left"]
        values["listing_problems"] = listing_problems or None
        if not (listing_problems or run.report["stopped_because"]):
            values["synced_at"] = run.finished_at
    return values
