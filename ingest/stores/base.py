from collections.abc import AsyncIterator, Sequence
from typing import Protocol

from ingest.core.errors import BlockedError
from ingest.core.records import Hit, Metadata, Query, Record, SearchMode

_OTHER_WIDTH = "Change `embed.dimensions`, or put a new name in `store.index`."


class Store(Protocol):
    """One index, or one namespace of it. Other sites and tools may keep records there too."""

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
        """Of those ids that exist."""

    async def other_model(self, model: str) -> str | None:
        """An `embedding_model` other than this one that some record names."""

    async def unowned(self, doc_ids: Sequence[str], urls: Sequence[str]) -> list[str]:
        """Ids of the records with no `site` that have one of these as `doc_id` or as `product_url`."""

    async def search(self, query: Query) -> list[Hit]: ...

    async def close(self) -> None: ...


def require_width(index: str, held: int | None, given: int | None, remedy: str = _OTHER_WIDTH) -> None:
    """`held` is None for an index that does not exist, and `given` where any width will do."""
    if held is None:
        raise BlockedError(f"{index} does not exist. `ingest run` creates it.")
    if given not in (None, held):
        raise BlockedError(f"{index} holds vectors {held} wide, but the model's are {given}. {remedy}")
