from collections.abc import Callable, Sequence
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


def split_to_fit(text: str, window: int, count_tokens: Callable[[str], int]) -> list[str]:
    """Pieces of at most `window` tokens. The last may be short, so weigh their vectors by length."""
    if count_tokens(text) <= window:
        return [text]
    from langchain_text_splitters import RecursiveCharacterTextSplitter as Splitter

    return Splitter(chunk_size=window, chunk_overlap=0, length_function=count_tokens).split_text(text)
