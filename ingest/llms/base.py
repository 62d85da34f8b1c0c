from typing import Protocol

from ingest.core.prompts import Prompt, Reply


class Llm(Protocol):
    async def complete(self, prompt: Prompt) -> Reply:
        """One attempt. A cut-off or blocked reply is returned, with its usage, because it was billed."""

    async def check(self, model: str) -> None:
        """Raise unless the key works and the model exists. Spends nothing."""

    async def close(self) -> None: ...
