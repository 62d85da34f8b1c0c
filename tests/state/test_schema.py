import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ingest.core.errors import ConfigError, IngestError
from ingest.state import tables
from ingest.state.database import REVISION, VERSION_TABLE, Database, StateError
from ingest.state.migrations import upgrade


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    on_disk = request.param == "sqlite"
    opened = (
        Database.at(tmp_path / "s")
        if on_disk
        else Database.on_server(request.getfixturevalue("postgres_database"))
    )
    yield opened
    opened.close()


def test_the_migrations_build_the_declared_tables(database):
    with database.transaction() as connection:
        tables.metadata.drop_all(connection)
        connection.execute(sa.text(f"DROP TABLE {VERSION_TABLE}"))
        upgrade(connection, VERSION_TABLE)
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, tables.metadata) == []


def test_a_state_from_a_later_release_is_refused(tmp_path):
    database = Database.at(tmp_path / "s")
    database.change(sa.text(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"))
    database.close()
    with pytest.raises(IngestError, match=r"(?i)upgrade"):
        Database.at(tmp_path / "s")


def test_a_damaged_state_is_named(tmp_path):
    (tmp_path / "s").write_text("This is not a database. " * 100)
    with pytest.raises(StateError, match="backup"):
        Database.at(tmp_path / "s")


def test_a_data_folder_that_takes_no_lock_is_named(tmp_path):
    (tmp_path / "locks").touch()
    with pytest.raises(ConfigError, match="INGEST_HOME"):
        Database.at(tmp_path / "s")
