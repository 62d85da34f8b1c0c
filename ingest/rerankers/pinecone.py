"""Pinecone's hosted rerankers. They need no index, so they serve any store."""

import asyncio
from collections.abc import Sequence

import pinecone

from ingest.core.errors import BlockedError, IngestError, PermanentError, QuotaError, TransientError
from ingest.vendors.http import is_transient, quote
from ingest.vendors.pinecone import is_monthly_limit, open_client

_DEADLINE = 10.0
"""In seconds, the SDK's retries included. Someone is waiting for the answer."""


class PineconeReranker:
    def __init__(self, model: str, api_key: str, base_url: str | None) -> None:
        self._model, self._api_key = model, api_key
        self._client = open_client(api_key, base_url)

    async def score(self, question: str, texts: Sequence[str]) -> list[float]:
        # One long pair must not fail the whole request. Cohere's model does not take this parameter.
        parameters = None if self._model.startswith("cohere") else {"truncate": "END"}
        try:
            async with asyncio.timeout(_DEADLINE):
                reply = await self._client.inference.rerank(
                    model=self._model,
                    query=question,
                    documents=list(texts),
                    return_documents=False,
                    parameters=parameters,
                )
        except TimeoutError:
            raise TransientError(f"Pinecone's reranker gave no answer in {_DEADLINE:g} seconds.") from None
        except pinecone.ApiError as error:
            raise self._translate(error) from None
        except pinecone.PineconeError as error:
            said = quote(error, self._api_key)
            raise TransientError(f"Pinecone's reranker gave no usable answer: {said}.") from None
        scores = {ranked.index: ranked.score for ranked in reply.data}
        if scores.keys() != set(range(len(texts))):
            raise TransientError("Pinecone's reranker did not score every text.")
        return [scores[index] for index in range(len(texts))]

    async def close(self) -> None:
        await self._client.close()

    def _translate(self, error: pinecone.ApiError) -> IngestError:
        said = f"HTTP {error.status_code}: {quote(error.message, self._api_key)}"
        if is_monthly_limit(error):
            return QuotaError(
                f"Pinecone's monthly allowance of reranks is spent ({said}). "
                "Upgrade, or set search.rerank to local."
            )
        if is_transient(error.status_code):
            return TransientError(f"Pinecone's reranker failed just now ({said}).")
        if error.status_code in (401, 402, 403, 404):
            return BlockedError(
                f"Pinecone refused to rerank with {self._model} ({said}). "
                "Check PINECONE_API_KEY, your plan and search.rerank.model."
            )
        return PermanentError(f"Pinecone's reranker rejected the request ({said}).")
