"""What the local store and the pgvector store share."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Sequence
from typing import Any

import orjson

from ingest.core.errors import BlockedError, PermanentError
from ingest.core.records import ADDRESS_KEYS, Metadata, SearchMode

_PAGE_OF_IDS = 1000
_LAST_CHARACTER = "\U0010ffff"


class SqlStore(ABC):
    atomic = True
    modes: Sequence[SearchMode] = ("hybrid", "dense")
    _ids_between: str
    """The statement that selects the ids from one value up to, but without, another."""
    _unowned_addresses: str
    """The statement that selects each address of the records with no `site`."""

    async def ids(self, prefix: str = "") -> AsyncIterator[Sequence[str]]:
        statement, start = f"{self._ids_between} ORDER BY id LIMIT {_PAGE_OF_IDS}", prefix
        while page := [id_ for (id_,) in await self._rows(statement, start, prefix + _LAST_CHARACTER)]:
            yield page
            start = page[-1] + "\x01"

    async def unowned_metadata(self, urls: Sequence[str]) -> dict[str, Metadata]:
        return await self.metadata(await self.unowned([], urls))

    async def unowned_addresses(self, known: Collection[str] = ()) -> set[str]:
        return {str(url) for (url,) in await self._rows(self._unowned_addresses) if url}.difference(known)

    @abstractmethod
    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]: ...

    @abstractmethod
    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]: ...

    @abstractmethod
    async def _rows(self, statement: str, *values: object) -> list[Any]: ...


def address_from(value_of_key: str) -> str:
    """`address_in` as an SQL expression, from the one for a metadata key with `{}` in the key's place."""
    filled = (f"nullif({value_of_key.format(key)}, '')" for key in ADDRESS_KEYS)
    return f"coalesce({', '.join(filled)})"


def as_json(value: object) -> str:
    try:
        return orjson.dumps(value).decode()
    except orjson.JSONEncodeError as error:
        raise PermanentError(f"The metadata cannot be stored as JSON: {error}.") from None


def require_known_format(index: str, found: int, newest: int) -> None:
    if found > newest:
        raise BlockedError(f"{index} has format {found}, and this release reads {newest}. Upgrade ingest.")
