"""Embeddings computed on this machine, by fastembed."""

import asyncio
import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from ingest.config.schema import EmbedConfig
from ingest.core.errors import ConfigError
from ingest.core.records import Vector
from ingest.embedders.base import Embedded
from ingest.embedders.local_models import DEFAULT_MODEL, DEFAULT_WIDTH, is_english_only

if TYPE_CHECKING:
    from ingest.embedders.local_runtime import LoadedModel

_MOST_IN_A_JOB = 8
"""Enough to share the reading of the model's weights, and few enough for the cores to finish together."""


def model_cache() -> Path:
    """Outside the data folder, so that every site and every data folder share one download."""
    return Path(os.environ.get("FASTEMBED_CACHE_PATH") or user_cache_path("ingest") / "models")


class LocalEmbedder:
    """Gives each core a few texts at a time, the longest first. Each text is computed alone.

    A quantized model scales its numbers by the whole batch, so in one a text's vector would depend on the
    other texts.
    """

    batch_size = 128

    def __init__(self, config: EmbedConfig) -> None:
        self._config = config
        self._model: LoadedModel | None = None
        self._loading = asyncio.Lock()
        self._cores = _usable_cores()
        self._threads = ThreadPoolExecutor(self._cores, thread_name_prefix="embed")

    @property
    def english_only(self) -> bool:
        return is_english_only(self._config.model)

    async def width(self) -> int:
        async with self._loading:
            return await asyncio.to_thread(self._width)

    async def embed(self, texts: Sequence[str]) -> Embedded:
        if not texts:
            return Embedded([])
        model, loop = await self._loaded(), asyncio.get_running_loop()
        distinct = sorted(set(texts), key=len, reverse=True)
        size = min(_MOST_IN_A_JOB, math.ceil(len(distinct) / self._cores))
        groups = (distinct[start : start + size] for start in range(0, len(distinct), size))
        jobs = (loop.run_in_executor(self._threads, model.embed, group) for group in groups)
        vectors = dict(zip(distinct, chain.from_iterable(await asyncio.gather(*jobs)), strict=True))
        return Embedded([vectors[text] for text in texts])

    async def embed_query(self, text: str) -> Vector:
        model = await self._loaded()
        return await asyncio.to_thread(model.embed_query, text)

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)
        self._model = None

    async def _loaded(self) -> "LoadedModel":
        async with self._loading:
            self._model = self._model or await asyncio.to_thread(self._load)
            return self._model

    def _load(self) -> "LoadedModel":
        from ingest.embedders.local_runtime import LoadedModel

        return LoadedModel(self._config.model, self._width(), model_cache())

    def _width(self) -> int:
        native, wanted = DEFAULT_WIDTH, self._config.dimensions
        if self._config.model != DEFAULT_MODEL:
            from ingest.embedders.local_runtime import native_width

            native = native_width(self._config.model)
        if wanted and wanted > native:
            raise ConfigError(
                f"embed.dimensions is {wanted}, but {self._config.model} gives only {native}. "
                "Remove `dimensions`, or choose a wider model."
            )
        return wanted or native


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
