"""A cross-encoder that runs on this machine, through fastembed."""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from fastembed.common.model_description import ModelSource
from fastembed.rerank.cross_encoder import TextCrossEncoder
from filelock import FileLock

from ingest.core.errors import BlockedError, ConfigError, PermanentError

_MULTILINGUAL_MODEL = "BAAI/bge-reranker-v2-m3-int8"
_MODEL_FILES = ("model.onnx", "onnx/model.onnx")
_MOST_UNKNOWN = 0.1
"""The share of a question's words that may be missing from the model's vocabulary."""


class LocalReranker:
    def __init__(self, model: str, cache: Path) -> None:
        """`model` is one of fastembed's names, or a folder's absolute path."""
        self._name, self._cache = model, cache
        self._loading: asyncio.Task[TextCrossEncoder] | None = None

    async def score(self, question: str, texts: Sequence[str]) -> list[float]:
        # The task keeps its error too, so a model that cannot be loaded is tried once.
        self._loading = self._loading or asyncio.create_task(asyncio.to_thread(self._load))
        model = await asyncio.shield(self._loading)
        return await asyncio.to_thread(self._score, model, question, texts)

    async def close(self) -> None:
        self._loading = None

    def _score(self, model: TextCrossEncoder, question: str, texts: Sequence[str]) -> list[float]:
        if not _can_read(model, question):
            raise PermanentError(
                f"{self._name} does not read the question's language. "
                f"For languages other than English, set search.rerank.model to {_MULTILINGUAL_MODEL}."
            )
        try:
            # On a CPU, single pairs are no slower than a batch, because they need no padding.
            logits = [float(logit) for logit in model.rerank(question, texts, batch_size=1)]
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise BlockedError(
                f"{self._name} gave no scores: {error}. Check that it is a cross-encoder."
            ) from error
        return [(1 + math.tanh(logit / 2)) / 2 for logit in logits]  # the sigmoid, with no overflow

    def _load(self) -> TextCrossEncoder:
        return _load_folder(self._name) if Path(self._name).is_absolute() else self._load_by_name()

    def _load_by_name(self) -> TextCrossEncoder:
        names = [model["model"] for model in TextCrossEncoder.list_supported_models()]
        if self._name.lower() not in map(str.lower, names):
            raise ConfigError(
                f"search.rerank.model: {self._name!r} is neither a folder beside the site file nor one of "
                f"{', '.join(name for name in names if not Path(name).is_absolute())}."
            )
        try:
            self._cache.mkdir(parents=True, exist_ok=True)
            with FileLock(self._cache / "reranker-download.lock"):
                return TextCrossEncoder(self._name, cache_dir=str(self._cache))
        except Exception as error:  # The hub, ONNX Runtime and the tokenizer share no narrower base.
            raise BlockedError(
                f"The reranker {self._name} could not be loaded: {error} Its first use downloads it from "
                f"Hugging Face into {self._cache}. Check the connection and the disk, or name a folder "
                "that holds the model in search.rerank.model."
            ) from error


def _load_folder(folder: str) -> TextCrossEncoder:
    try:
        file = next((file for file in _MODEL_FILES if Path(folder, file).is_file()), None)
        if file is None:
            raise FileNotFoundError(f"it has no {' or '.join(_MODEL_FILES)}")
        name = str(Path(folder, file))
        with suppress(ValueError):  # It has been added already.
            TextCrossEncoder.add_custom_model(name, ModelSource(hf=name), file)
        return TextCrossEncoder(name, cache_dir=folder, specific_model_path=folder)
    except Exception as error:  # ONNX Runtime and the tokenizer share no narrower base.
        raise ConfigError(
            f"The reranker in {folder} could not be loaded: {error}. search.rerank.model must name a folder "
            "with an ONNX cross-encoder, its tokenizer.json and its tokenizer_config.json."
        ) from error


def _can_read(model: TextCrossEncoder, question: str) -> bool:
    """An English model sees most Chinese characters as one unknown token, and would rank at random."""
    encoding = cast(Any, model.model).tokenizer.encode(question, add_special_tokens=False)
    unknown = [
        token in ("[UNK]", "<unk>")
        for token, (start, end) in zip(encoding.tokens, encoding.offsets, strict=True)
        if question[start:end].isalpha()
    ]
    return sum(unknown) <= _MOST_UNKNOWN * len(unknown)
