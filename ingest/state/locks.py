"""Locks that the operating system or the database server releases when their holder dies."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import filelock
import sqlalchemy as sa

from ingest.core.errors import ConfigError
from ingest.core.hashing import digest


def exclusive(engine: sa.Engine, name: str, *, wait: bool) -> AbstractContextManager[bool]:
    """Yields whether the lock was had."""
    key = digest("ingest", name)[:15]
    if engine.name == "sqlite":
        return _file_lock(Path(str(engine.url.database)).parent / "locks" / key, wait)
    return _advisory_lock(engine, int(key, 16), wait)


@contextmanager
def _file_lock(path: Path, wait: bool) -> Iterator[bool]:
    lock = filelock.FileLock(path, thread_local=False)
    try:
        path.parent.mkdir(exist_ok=True)
        lock.acquire(blocking=wait)
    except filelock.Timeout:
        yield False
        return
    except OSError as error:
        raise ConfigError(
            f"Cannot write to {path.parent}: {error.strerror}. "
            "Set INGEST_HOME to a folder that you can write to."
        ) from error
    try:
        yield True
    finally:
        lock.release()


@contextmanager
def _advisory_lock(engine: sa.Engine, key: int, wait: bool) -> Iterator[bool]:
    take = sa.func.pg_advisory_lock if wait else sa.func.pg_try_advisory_lock
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.detach()  # closing it ends the server's session, and the lock with it
        try:
            yield connection.execute(sa.select(take(sa.literal(key, sa.BigInteger)))).scalar() is not False
        finally:
            with suppress(sa.exc.DBAPIError):  # the session may end too late for whoever asks next
                connection.execute(sa.select(sa.func.pg_advisory_unlock_all()))
