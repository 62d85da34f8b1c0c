"""Gemini's `batchEmbedContents`, for `gemini-embedding-001` and `gemini-embedding-2`."""

from collections.abc import Sequence
from typing import NamedTuple

from ingest.config.schema import EmbedConfig
from ingest.core.prompts import estimate_tokens
from ingest.core.records import Vector, pack_vector
from ingest.embedders.base import Embedded
from ingest.embedders.remote import embed_whole, joined
from ingest.vendors.gemini import GeminiClient

_FULL_WIDTH = 3072
_TIMEOUT = 120.0


class _Task(NamedTuple):
    """How a model is told what a text is for: the first by a parameter, its successor by a prefix."""

    type: str | None = None
    prefix: str = ""


# The window in tokens, less room for the prefix, and the tasks for a document and for a query.
_FIRST = 2000, _Task(type="RETRIEVAL_DOCUMENT"), _Task(type="RETRIEVAL_QUERY")
_SECOND = 8000, _Task(prefix="title: none | text: "), _Task(prefix="task: search result | query: ")


class GeminiEmbedder:
    batch_size = 100
    english_only = False

    def __init__(self, config: EmbedConfig, api_key: str) -> None:
        self._config = config
        self._window, self._document, self._query = _FIRST if config.model.endswith("-001") else _SECOND
        self._client = GeminiClient(api_key, config.base_url, _TIMEOUT)

    async def width(self) -> int:
        return self._config.dimensions or _FULL_WIDTH

    async def embed(self, texts: Sequence[str]) -> Embedded:
        return await self._embed(texts, self._document)

    async def embed_query(self, text: str) -> Vector:
        return (await self._embed([text], self._query)).vectors[0]

    async def close(self) -> None:
        await self._client.close()

    async def _embed(self, texts: Sequence[str], task: _Task) -> Embedded:
        async def send(pieces: Sequence[str]) -> Embedded:
            step = self.batch_size
            return joined(
                [await self._request(task, pieces[i : i + step]) for i in range(0, len(pieces), step)]
            )

        return await embed_whole(texts, send, window=self._window, width=await self.width())

    async def _request(self, task: _Task, texts: Sequence[str]) -> Embedded:
        from google.genai import types

        # Given plain strings, the SDK would merge them into one embedding for `gemini-embedding-2`.
        # Given `Content` objects, or no role, it spends far longer trying each as every type that it takes.
        contents: list[types.ContentDict] = [
            {"role": "user", "parts": [{"text": task.prefix + text}]} for text in texts
        ]
        settings = types.EmbedContentConfig(
            task_type=task.type, output_dimensionality=self._config.dimensions
        )
        async with self._client.calling(self._config.model) as models:
            response = await models.embed_content(
                model=self._config.model, contents=[*contents], config=settings
            )
        rows = [embedding.values or [] for embedding in response.embeddings or []]
        billed = response.usage_metadata.prompt_token_count if response.usage_metadata else None
        return Embedded(
            list(map(pack_vector, rows)),
            billed or sum(estimate_tokens(task.prefix + text) for text in texts),
        )
