"""What the local store and the pgvector store share."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from typing import Any

import orjson

from ingest.core.errors import BlockedError, PermanentError
from ingest.core.records import SearchMode

_PAGE_OF_IDS = 1000
_LAST_CHARACTER = "\U0010ffff"


class SqlStore(ABC):
    atomic = True
    modes: Sequence[SearchMode] = ("hybrid", "dense")
    _ids_between: str
    """The statement that selects the ids from one value up to, but without, another."""

    async def ids(self, prefix: str = "") -> AsyncIterator[Sequence[str]]:
        statement, start = f"{self._ids_between} ORDER BY id LIMIT {_PAGE_OF_IDS}", prefix
        while page := [id_ for (id_,) in await self._rows(statement, start, prefix + _LAST_CHARACTER)]:
            yield page
            start = page[-1] + "\x01"

    @abstractmethod
    async def _rows(self, statement: str, *values: object) -> list[Any]: ...


def as_json(value: object) -> str:
    try:
        return orjson.dumps(value).decode()
    except orjson.JSONEncodeError as error:
        raise PermanentError(f"The metadata cannot be stored as JSON: {error}.") from None


def require_known_format(index: str, found: int, newest: int) -> None:
    if found > newest:
        raise BlockedError(f"{index} has format {found}, and this release reads {newest}. Upgrade ingest.")
