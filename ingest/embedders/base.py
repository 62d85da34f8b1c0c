from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ingest.core.records import Vector


@dataclass(frozen=True, slots=True)
class Embedded:
    vectors: Sequence[Vector]
    tokens: int = 0
    """Billed tokens: the service's count, else an estimate."""


class Embedder(Protocol):
    """Building one is free: its library and its model load with the first text."""

    @property
    def batch_size(self) -> int:
        """The most texts that one call takes."""

    @property
    def english_only(self) -> bool: ...

    async def width(self) -> int: ...

    async def embed(self, texts: Sequence[str]) -> Embedded:
        """One attempt, and one vector for each text, in order. No text is cut short in silence."""

    async def embed_query(self, text: str) -> Vector: ...

    async def close(self) -> None: ...
