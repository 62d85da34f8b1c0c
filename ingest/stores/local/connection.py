"""The connection to the local store's file, and what SQLite's errors mean for a run."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from ingest.core.errors import BlockedError, IngestError, TransientError
from ingest.stores.local import schema

_BUSY_SECONDS = 30

Result = TypeVar("Result")


class SqliteConnection:
    """Used off the event loop, by one task at a time."""

    def __init__(self, path: Path) -> None:
        self.name, self._path = f"The local index {path}", path
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._lock = threading.Lock()

    async def width(self) -> int | None:
        """None if there is no index yet. Creates nothing."""
        return await self._call(self._width)

    async def create(self, width: int) -> None:
        def create() -> None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite does not wait for its own lock when two processes switch to WAL at once.
            with FileLock(f"{self._path}.lock"):
                if not self._path.exists():
                    # A server that has a deleted index open keeps these, and they would corrupt a new one.
                    for ending in ("-wal", "-shm"):
                        Path(f"{self._path}{ending}").unlink(missing_ok=True)
                if self._width() is None:
                    with self._connected("rwc") as connection:
                        schema.create(connection, width)

        await self._call(create)

    async def transact(self, work: Callable[[sqlite3.Connection], Result], *, write: bool = False) -> Result:
        def transact() -> Result:
            with self._connected() as connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                return work(connection)

        return await self._call(transact)

    async def close(self) -> None:
        await self._call(self._disconnect)

    async def _call(self, work: Callable[[], Result]) -> Result:
        def locked() -> Result:
            with self._lock:
                return work()

        try:
            return await asyncio.to_thread(locked)
        except (sqlite3.DatabaseError, OSError) as error:
            raise self._translate(error) from error

    def _width(self) -> int | None:
        if self._path.exists():
            return schema.find_width(self._connected(), self.name)
        self._disconnect()
        return None

    def _connected(self, mode: str = "rw") -> sqlite3.Connection:
        if self._connection is not None and self._path.stat().st_ino != self._inode:
            self._disconnect()  # the index was made anew
        if self._connection is None:
            address = f"{self._path.absolute().as_uri()}?mode={mode}"
            self._connection = sqlite3.connect(
                address, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )
            self._inode = self._path.stat().st_ino
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _translate(self, error: Exception) -> IngestError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return TransientError(f"{self.name} is locked by another process.")
        failed = f"{self.name} cannot be used: {error}."
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return BlockedError(f"{failed} Delete the file: the next run fills it again.")
        return BlockedError(f"{failed} Check the folder's permissions and the free space on its disk.")
