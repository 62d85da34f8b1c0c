"""Embeddings from any OpenAI-compatible server: OpenAI, Ollama, llama.cpp, vLLM, Qwen."""

import binascii
import re
import struct
from collections.abc import Sequence
from typing import Any

from ingest.config.schema import EmbedConfig
from ingest.core.errors import BlockedError
from ingest.core.prompts import estimate_tokens
from ingest.core.records import Vector, pack_vector
from ingest.embedders.base import Embedded
from ingest.embedders.remote import embed_whole, joined
from ingest.vendors.openai import OpenAiClient, RejectedError

_TIMEOUT = 300.0  # a local model may have to load first, and may run on a CPU
_WINDOW = 2000  # no server states its own; Ollama cuts at 2,048 tokens by default
_TOO_MANY = re.compile(r"batch.size|tokens.per.request|too many inputs|entity too large|payload too large")


class OpenAiEmbedder:
    batch_size = 128
    english_only = False

    def __init__(self, config: EmbedConfig, api_key: str | None) -> None:
        self._config = config
        self._client = OpenAiClient(api_key, config.base_url, _TIMEOUT)
        self._width = config.dimensions
        self._encoding = "base64"  # a quarter of the bytes, and no floats to parse
        self._per_request = self.batch_size

    async def width(self) -> int:
        """Without `embed.dimensions`, the only way to learn it is to embed a word."""
        return self._width or len(await self.embed_query("width")) // 4

    async def embed(self, texts: Sequence[str]) -> Embedded:
        embedded = await embed_whole(texts, self._send, window=_WINDOW, width=self._width)
        if embedded.vectors:
            self._width = len(embedded.vectors[0]) // 4
        return embedded

    async def embed_query(self, text: str) -> Vector:
        return (await self.embed([text])).vectors[0]

    async def close(self) -> None:
        await self._client.close()

    async def _send(self, texts: Sequence[str]) -> Embedded:
        replies: list[Embedded] = []
        while texts:
            some, encoding = texts[: self._per_request], self._encoding
            try:
                replies.append(await self._request(some, encoding))
                texts = texts[len(some) :]
            except RejectedError as refusal:
                self._adapt(refusal, len(some), encoding)
        return joined(replies)

    def _adapt(self, refusal: RejectedError, count: int, encoding: str) -> None:
        """Learn what this server wants from a refusal, which is not billed, or else raise it."""
        if encoding == "base64" and re.search(r"encoding.format|base64", refusal.words):
            self._encoding = "float"
        elif count > 1 and _TOO_MANY.search(refusal.words) and "physical batch" not in refusal.words:
            self._per_request = min(self._per_request, count // 2)
        elif self._config.dimensions and "dimension" in refusal.words:
            raise BlockedError(f"{refusal} Change `embed.dimensions`, or leave it out.") from None
        else:
            raise refusal

    async def _request(self, texts: Sequence[str], encoding: str) -> Embedded:
        request: dict[str, Any] = {"input": list(texts), "encoding_format": encoding}
        if self._config.dimensions:
            request["dimensions"] = self._config.dimensions
        body = await self._client.call("embeddings", self._config.model, request)
        try:
            by_index = {item.get("index", i): item["embedding"] for i, item in enumerate(body["data"])}
            vectors = [_float32s(by_index[i]) for i in range(len(body["data"]))]
            usage = body.get("usage") or {}
            billed = int(usage.get("prompt_tokens") or usage.get("total_tokens") or 0)
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError, struct.error):
            raise self._client.unreadable() from None
        return Embedded(vectors, billed or sum(map(estimate_tokens, texts)))


def _float32s(embedding: str | list[float]) -> bytes:
    """Many servers answer with floats whatever was asked."""
    if isinstance(embedding, str):
        return binascii.a2b_base64(embedding)
    return pack_vector(embedding)
