"""The local store's SQLite file: its format, its transactions and its errors."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from ingest.core.errors import BlockedError, TransientError

FORMAT = 1
_BUSY_SECONDS = 30
_SCHEMA = (
    "CREATE TABLE settings (width INTEGER NOT NULL)",
    "CREATE TABLE records (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, metadata TEXT NOT NULL)",
    "CREATE INDEX by_model ON records (json_extract(metadata, '$.embedding_model'))",
    "CREATE INDEX unowned ON records (id) WHERE json_extract(metadata, '$.site') IS NULL",
    # Apart from the records, so that a dense search reads vectors and nothing else.
    "CREATE TABLE vectors (key INTEGER PRIMARY KEY, vector BLOB NOT NULL)",
    # The terms arrive ready-made, so the tokenizer has only to split at spaces.
    "CREATE VIRTUAL TABLE keywords USING fts5(terms, tokenize = ascii)",
    """CREATE TRIGGER forget AFTER DELETE ON records BEGIN
        DELETE FROM vectors WHERE key = old.key;
        DELETE FROM keywords WHERE rowid = old.key;
    END""",
    f"PRAGMA user_version = {FORMAT}",
)

Result = TypeVar("Result")


class LocalDatabase:
    """One connection, used off the event loop by one task at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    async def width(self) -> int | None:
        """None if there is no index yet. Creates nothing."""
        return await self._call(self._width)

    async def create(self, width: int) -> None:
        await self._call(lambda: self._create(width))

    async def read(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """All of `work` sees one snapshot."""
        return await self._call(lambda: self._transact("BEGIN", work))

    async def write(self, work: Callable[[sqlite3.Connection], None]) -> None:
        await self._call(lambda: self._transact("BEGIN IMMEDIATE", work))

    async def close(self) -> None:
        await self._call(self._disconnect)

    async def _call(self, work: Callable[[], Result]) -> Result:
        def guarded() -> Result:
            with self._lock, self._translated_errors():
                return work()

        return await asyncio.to_thread(guarded)

    def _width(self) -> int | None:
        if not self.path.exists():
            self._disconnect()
            return None
        if self._format() == 0:
            return None
        return int(self._connected().execute("SELECT width FROM settings").fetchone()[0])

    def _format(self) -> int:
        (found,) = self._connected().execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise BlockedError(
                f"The local index {self.path} has format {found}, and this version of ingest reads "
                f"only up to {FORMAT}. Upgrade ingest."
            )
        return int(found)

    def _create(self, width: int) -> None:
        def lay_out(connection: sqlite3.Connection) -> None:
            for statement in _SCHEMA:
                connection.execute(statement)
            connection.execute("INSERT INTO settings VALUES (?)", (width,))

        self.path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite does not wait for its own lock when two processes switch to WAL at once.
        with FileLock(f"{self.path}.lock"):
            if self._width() is None:
                connection = self._connected("rwc")
                # Ten small vectors fill such a page. The default holds two, and wastes a quarter.
                connection.execute("PRAGMA page_size = 16384")
                connection.execute("PRAGMA journal_mode = WAL")
                self._transact("BEGIN IMMEDIATE", lay_out)

    def _transact(self, begin: str, work: Callable[[sqlite3.Connection], Result]) -> Result:
        with self._connected() as connection:
            connection.execute(begin)
            return work(connection)

    def _connected(self, mode: str = "rw") -> sqlite3.Connection:
        if self._connection is None:
            address = f"{self.path.absolute().as_uri()}?mode={mode}"
            self._connection = sqlite3.connect(
                address, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise TransientError(f"Another process keeps the local index {self.path} locked.") from error
            damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            remedy = (
                "Delete the file: the next run fills it again."
                if damaged
                else "Check the folder's permissions and the free space on its disk."
            )
            raise BlockedError(f"The local index {self.path} cannot be used: {error}. {remedy}") from error
