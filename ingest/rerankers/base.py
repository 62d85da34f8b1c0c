"""What the search needs from a reranker."""

from collections.abc import Sequence
from typing import Protocol


class Reranker(Protocol):
    async def score(self, question: str, texts: Sequence[str]) -> list[float]:
        """From 0 to 1 for each text, in their order: how well it answers the question."""

    async def close(self) -> None: ...
