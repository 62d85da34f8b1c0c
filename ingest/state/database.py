"""The connection to SQLite or PostgreSQL.

Statements run on the caller's thread, event loop or not: each is shorter than the hop to another thread.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
import sqlalchemy as sa

from ingest.core.errors import BlockedError, ConfigError, missing_extra
from ingest.state import tables
from ingest.state.locks import exclusive
from ingest.vendors.http import quote
from ingest.vendors.postgres import connection_settings

REVISION = "0003"
VERSION_TABLE = "ingest_version"
Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Where = sa.ColumnElement[bool]


class StateError(BlockedError):
    """The database itself cannot be used."""


class Database:
    def __init__(self, engine: sa.Engine, for_lone_statements: sa.Engine | None = None) -> None:
        self.engine = engine
        self._for_lone_statements = for_lone_statements or engine
        self._migrate()

    @classmethod
    def at(cls, path: Path) -> "Database":
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ConfigError(
                f"Cannot create the data folder {path.parent}: {error.strerror}. "
                "Set INGEST_HOME to a folder that you can write to."
            ) from error
        engine = _engine(sa.URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
        sa.event.listen(engine, "connect", _tune_sqlite)
        return cls(engine)

    @classmethod
    def on_server(cls, url: str) -> "Database":
        try:
            # Without BEGIN and COMMIT, a statement takes one round trip in place of three.
            return cls(_server_engine(url), _server_engine(url, isolation_level="AUTOCOMMIT"))
        except ImportError as error:
            raise missing_extra("INGEST_DATABASE_URL", "postgres") from error

    @contextmanager
    def transaction(self, *, lone: bool = False) -> Iterator[sa.Connection]:
        """`lone` promises that it runs a single statement."""
        try:
            with (self._for_lone_statements if lone else self.engine).begin() as connection:
                yield connection
        except sa.exc.DatabaseError as error:
            lost = error.connection_invalidated
            if not lost and type(error) not in (sa.exc.DatabaseError, sa.exc.OperationalError):
                raise  # a fault in a statement of ours, not in the database
            raise StateError(
                f"The state database {self.engine.url} cannot be used: {quote(error.orig)}. "
                "Check that it is reachable, writable and has space, or restore it from a backup."
            ) from error

    def change(self, statement: sa.Executable, parameters: Parameters = None) -> int:
        """Returns the number of rows changed."""
        if parameters is not None and not parameters:
            return 0
        several = isinstance(parameters, Sequence) and len(parameters) > 1
        with self.transaction(lone=not several) as connection:
            return connection.execute(statement, parameters).rowcount

    def rows(self, statement: sa.Executable, parameters: Parameters = None) -> Sequence[Any]:
        with self.transaction(lone=True) as connection:
            return connection.execute(statement, parameters).all()

    def value(self, statement: sa.Executable, parameters: Parameters = None) -> Any:
        with self.transaction(lone=True) as connection:
            return connection.execute(statement, parameters).scalar()

    def upsert(self, table: sa.Table) -> Any:
        """An INSERT that has `on_conflict_do_update`, which each dialect defines for itself."""
        if self.engine.name == "sqlite":
            from sqlalchemy.dialects import sqlite

            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)

    def close(self) -> None:
        self.engine.dispose()
        self._for_lone_statements.dispose()

    def _migrate(self) -> None:
        if self.engine.name == "sqlite" and not Path(str(self.engine.url.database)).exists():
            current = None  # two processes that both turn a new file to WAL can fail, so lock first
        else:
            current = self._revision()
        if current == REVISION:
            return
        with exclusive(self.engine, "schema", wait=True), self.transaction() as connection:
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver would commit each table by itself
            if sa.inspect(connection).has_table(VERSION_TABLE):
                from ingest.state.migrations import upgrade  # Alembic is slow to import, and seldom needed

                upgrade(connection, VERSION_TABLE)
            else:
                _create_schema(connection)

    def _revision(self) -> str | None:
        with self.transaction() as connection:
            if not sa.inspect(connection).has_table(VERSION_TABLE):
                return None
            version = sa.table(VERSION_TABLE, sa.column("version_num"))
            return connection.execute(sa.select(version)).scalar()


def _create_schema(connection: sa.Connection) -> None:
    """As the migrations would leave it, which a test holds."""
    tables.metadata.create_all(connection)
    version = sa.Table(
        VERSION_TABLE, sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
    )
    version.create(connection)
    connection.execute(version.insert().values(version_num=REVISION))


def _engine(url: str | sa.URL, **options: Any) -> sa.Engine:
    return sa.create_engine(
        url,
        json_serializer=lambda value: orjson.dumps(value).decode(),
        json_deserializer=orjson.loads,
        hide_parameters=True,
        **options,
    )


def _server_engine(url: str, **options: Any) -> sa.Engine:
    settings = connection_settings(url, "INGEST_DATABASE_URL")
    shown = sa.URL.create(
        "postgresql+psycopg", host=str(settings.get("host", "")), database=str(settings.get("dbname", ""))
    )
    engine = _engine(shown, connect_args=settings, max_overflow=-1, **options)
    sa.event.listen(engine, "connect", _tune_postgres)
    return engine


def _tune_postgres(connection: Any, _: object) -> None:
    """A process that freezes, or whose machine vanishes, must not keep its locks."""
    connection.execute(
        "SET idle_in_transaction_session_timeout = '20s'; "
        "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
    )
    connection.commit()


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    # Keys are hashes, so writes land all over the index: keep it in memory, and copy it back seldom.
    connection.execute("PRAGMA cache_size = -16000")
    connection.execute("PRAGMA wal_autocheckpoint = 10000")
