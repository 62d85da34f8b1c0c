"""The tables that only a set-up with workers has."""

import sqlalchemy as sa

from ingest.state.database import Database
from ingest.state.locks import exclusive


def install_once(database: Database, table: str, script: str) -> None:
    """Run `script` unless `table` exists. Safe when several processes start at once."""
    present = sa.select(sa.func.to_regclass(table).is_not(None))
    if database.value(present):
        return
    with exclusive(database.engine, "schema", wait=True), database.transaction() as connection:
        if not connection.execute(present).scalar():
            connection.exec_driver_sql(script, execution_options={"no_parameters": True})
