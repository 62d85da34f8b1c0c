"""Store as codes and flags what revision 0001 only said in words."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("ingest_pages", sa.Column("reason_code", sa.String(32)))
    op.add_column("ingest_runs", sa.Column("stop_cause", sa.String(32)))
    op.add_column("ingest_sites", sa.Column("store_is_local", sa.Boolean()))
    # Of the stored reasons, only this one decides anything. The others get a code at the page's next job.
    op.execute(
        "UPDATE ingest_pages SET reason_code = 'UNLISTED_BUT_SERVED' "
        "WHERE reason = 'It is no longer listed, though still served'"
    )
    op.execute("UPDATE ingest_runs SET stop_cause = 'ERROR' WHERE stop_reason IS NOT NULL")
    op.execute("UPDATE ingest_sites SET store_is_local = (substr(store_target, 1, 6) = 'local:')")

    sites = sa.table("ingest_sites", sa.column("id"), sa.column("drift", sa.JSON(none_as_null=True)))
    for site_id, drift in op.get_bind().execute(sa.select(sites).where(sites.c.drift.is_not(None))).all():
        marked = [entry | {"is_rate": entry["measure"].endswith("rate")} for entry in drift]
        op.execute(sites.update().where(sites.c.id == site_id).values(drift=marked))
