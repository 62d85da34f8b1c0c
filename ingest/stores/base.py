from collections.abc import AsyncIterator, Collection, Sequence
from typing import Protocol

from ingest.core.errors import BlockedError
from ingest.core.records import Hit, Metadata, Query, Record, SearchMode, Vector

_OTHER_WIDTH = "Change `embed.dimensions`, or put a new name in `store.index`."


class Store(Protocol):
    """One index, or one namespace of it. Other sites and tools may keep records there too.

    A record with no `site` is unowned: another tool wrote it. Its address is what `address_in` gives.
    """

    @property
    def atomic(self) -> bool:
        """Whether `write` applies its deletes and upserts in one transaction."""

    @property
    def modes(self) -> Sequence[SearchMode]:
        """The searches that it offers, best first."""

    async def open(self, width: int | None) -> bool:
        """Connect, and tell whether the index exists. One of another width or kind is a BlockedError."""

    async def create(self, width: int) -> None:
        """Create the index and connect to it. Losing a race to create it is no error."""

    async def write(self, *, delete: Sequence[str] = (), upsert: Sequence[Record] = ()) -> None:
        """Any number of each. After an error, any of them may have been applied."""

    def ids(self, prefix: str = "") -> AsyncIterator[Sequence[str]]:
        """Pages of ids, in byte order."""

    async def metadata(self, ids: Sequence[str]) -> dict[str, Metadata]:
        """Of those ids that exist. Cheap for whole pages' ids; another tool's id may cost its vector."""

    async def vectors(self, ids: Sequence[str]) -> dict[str, Vector]:
        """Of those ids that exist. Each is many times the size of its metadata."""

    async def other_model(self, model: str) -> str | None:
        """An `embedding_model` other than this one that some record names."""

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        """Ids of the unowned records that have one of these as `doc_id` or as address.

        Where one page has thousands, some may show only once the others are deleted.
        """

    async def unowned_metadata(self, urls: Sequence[str]) -> dict[str, Metadata]:
        """Of the unowned records at these addresses, with the same limit."""

    async def unowned_addresses(self, known: Collection[str] = ()) -> set[str]:
        """The addresses of unowned records, but for the `known` ones, whose records are not read."""

    async def search(self, query: Query) -> list[Hit]: ...

    async def close(self) -> None: ...


def require_width(index: str, held: int | None, given: int | None, remedy: str = _OTHER_WIDTH) -> None:
    """`held` is None for an index that does not exist, and `given` where any width will do."""
    if held is None:
        raise BlockedError(f"{index} does not exist. `ingest run` creates it.")
    if given not in (None, held):
        raise BlockedError(f"{index} holds vectors {held} wide, but the model's are {given}. {remedy}")
