"""What the steps have produced, under the hash of their input and settings."""

import time
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, TypeVar

import orjson
import sqlalchemy as sa
import zstandard
from pydantic import TypeAdapter, ValidationError

from ingest.state.database import Database
from ingest.state.tables import outputs

T = TypeVar("T")
_KEYS_PER_STATEMENT = 500
_AMONG_KEYS = outputs.c.key.in_(sa.bindparam("keys", expanding=True))
_RECENT = outputs.c.needed_at >= sa.bindparam("since")
_SELECT_ONE = sa.select(outputs.c.value).where(outputs.c.key == sa.bindparam("wanted"), _RECENT)
_SELECT = sa.select(outputs.c.key, outputs.c.value).where(_AMONG_KEYS, _RECENT)


class StepCache:
    """Shared by all sites and targets. Reads fall through to `parent`, which is never written.

    A damaged output is a miss, so that its step is done again.
    """

    def __init__(self, database: Database, parent: "StepCache | None" = None) -> None:
        self._database = database
        self._parent = parent
        insert = database.upsert(outputs)
        self._put = insert.on_conflict_do_update(
            index_elements=["key"],
            set_={"value": insert.excluded.value, "needed_at": insert.excluded.needed_at},
        )
        if database.engine.name == "postgresql":
            # This makes one statement of many rows. A worker that froze between two would keep its locks.
            self._put = self._put.returning(outputs.c.key)

    def get_many(self, keys: Collection[str], since: float | None = None) -> dict[str, bytes]:
        """With `since`, only what was stored after that time."""
        found = {
            key: value
            for some in _slices(keys)
            for key, value in self._database.rows(_SELECT, {"keys": some, "since": since or 0.0})
        }
        if self._parent:
            found |= self._parent.get_many([key for key in keys if key not in found], since)
        return found

    def put_many(self, values: Mapping[str, bytes]) -> None:
        self._database.change(self._put, _rows(values))

    def put_within(self, connection: sa.Connection, documents: Mapping[str, bytes]) -> None:
        """Stores documents in the caller's transaction, so that they cost no commit of their own."""
        if documents:
            connection.execute(self._put, _rows({key: _pack(data) for key, data in documents.items()}))

    def get_document(self, key: str | None, since: float | None = None) -> bytes | None:
        packed = self._database.value(_SELECT_ONE, {"wanted": key, "since": since or 0.0}) if key else None
        if packed is None:
            return self._parent.get_document(key, since) if self._parent else None
        try:
            return zstandard.decompress(packed)
        except (zstandard.ZstdError, MemoryError):  # a damaged header can claim any size
            return None

    def put_document(self, key: str, data: bytes) -> None:
        self.put_many({key: _pack(data)})

    def load(self, kind: type[T], key: str | None, since: float | None = None) -> T | None:
        data = self.get_document(key, since)
        try:
            return None if data is None else _reader(kind).validate_json(data)  # type: ignore[arg-type]
        except ValidationError:
            return None

    def save(self, key: str, value: object) -> None:
        self.put_document(key, orjson.dumps(value))

    def forget(self, keys: Collection[str]) -> None:
        for some in _slices(keys):
            self._database.change(outputs.delete().where(_AMONG_KEYS), {"keys": some})

    def mark_needed(self, keys: Collection[str], now: float) -> None:
        for some in _slices(keys):
            self._database.change(outputs.update().where(_AMONG_KEYS).values(needed_at=now), {"keys": some})

    def backdate(self, now: float) -> None:
        """Outputs that a faster clock stamped must not pass for newer than this moment."""
        self._database.change(outputs.update().where(outputs.c.needed_at >= now).values(needed_at=now - 1))

    def sweep(self, unneeded_since: float, *, spare: Collection[str] = ()) -> int:
        """Keys of the kinds in `spare` stay."""
        others = (~outputs.c.key.startswith(f"{kind}:") for kind in spare)
        return self._database.change(outputs.delete().where(outputs.c.needed_at < unneeded_since, *others))


def _pack(document: bytes) -> bytes:
    return zstandard.ZstdCompressor(1, write_checksum=True).compress(document)


def _rows(values: Mapping[str, bytes]) -> list[dict[str, object]]:
    """Sorted, so that two workers that write the same keys cannot deadlock."""
    now = time.time()
    return [{"key": key, "value": values[key], "needed_at": now} for key in sorted(values)]


def _slices(keys: Collection[str]) -> list[list[str]]:
    ordered = sorted(keys)
    return [ordered[i : i + _KEYS_PER_STATEMENT] for i in range(0, len(ordered), _KEYS_PER_STATEMENT)]


@cache
def _reader(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
