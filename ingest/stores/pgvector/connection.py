"""The pgvector store's connection, and what PostgreSQL's errors mean for a run."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ingest.core.errors import BlockedError, IngestError, PermanentError, TransientError, missing_extra
from ingest.vendors.http import quote
from ingest.vendors.postgres import connection_settings

try:
    import psycopg
except ImportError:
    raise missing_extra("`store: pgvector`", "postgres") from None

Postgres = psycopg.AsyncConnection[Any]

_SETTING = "`store.base_url` or INGEST_DATABASE_URL"
# libpq gives no code for a refused connection, so its words decide.
_REFUSED = re.compile(r"authentication failed|no password supplied|pg_hba|does not exist|permission denied")
_TRANSIENT = ("08", "40", "53200", "53300", "55P03", "57")
"""SQLSTATEs: a lost connection, a deadlock, no memory or connection free, a lock's timeout, a shutdown."""
_ABOUT_A_RECORD = ("22", "54")
"""A bad value, or one too large."""


class PostgresConnection:
    """Used by one task at a time, and made anew when it was lost."""

    def __init__(self, url: str | None) -> None:
        self._url = url or ""
        self._connection: Postgres | None = None
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Postgres]:
        async with self._lock:
            try:
                if self._connection is None or self._connection.closed:
                    settings = connection_settings(self._url, f"For `store: pgvector`, {_SETTING}")
                    # Nothing is prepared or set for the session, so that PgBouncer may stand between.
                    self._connection = await psycopg.AsyncConnection.connect(
                        psycopg.conninfo.make_conninfo(**settings), autocommit=True, prepare_threshold=None
                    )
                async with self._connection.transaction():
                    yield self._connection
            except psycopg.Error as error:
                raise _translate(error) from None

    async def close(self) -> None:
        async with self._lock:
            if self._connection:
                await self._connection.close()


async def fetch_all(connection: Postgres, statement: str, values: Any = None) -> list[Any]:
    return await (await connection.execute(statement, values)).fetchall()


def _translate(error: psycopg.Error) -> IngestError:
    code, said = error.sqlstate or "", quote(error.diag.message_primary or error)
    if isinstance(error, psycopg.DataError) or code.startswith(_ABOUT_A_RECORD):
        return PermanentError(f"PostgreSQL rejected the request ({said}).")
    if not code and _REFUSED.search(said):
        return BlockedError(f"PostgreSQL refused the connection ({said}). Check {_SETTING}.")
    if not code or code.startswith(_TRANSIENT):
        return TransientError(f"PostgreSQL failed just now ({said}).")
    if code == "42P01":
        return BlockedError(f"The pgvector table is missing ({said}). `ingest run` creates it.")
    if "extension" in said:
        return BlockedError(
            f"pgvector cannot be turned on ({said}). Install it on the server, and as a superuser "
            "run `CREATE EXTENSION vector` in this database."
        )
    return BlockedError(
        f"PostgreSQL denied the request ({said}). Check the user's rights and the disk space."
    )
