"""A fastembed model, loaded and ready. Importing this module imports fastembed and NumPy."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numpy as np
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from filelock import FileLock
from tokenizers import Tokenizer

from ingest.core.errors import BlockedError, ConfigError
from ingest.core.records import Vector
from ingest.embedders.base import split_to_fit
from ingest.embedders.local_models import (
    DEFAULT_MODEL,
    DEFAULT_WIDTH,
    MULTILINGUAL_MODEL,
    is_english_only,
    prefixes,
)
from ingest.embedders.local_passages import PassageEncoder

_DEFAULT_FILE = "onnx/model_quantized.onnx"
_LONGEST_WINDOW = 2048
"""In tokens. Some models take more, but attention's memory grows with the square."""
_WINDOW_MARGIN = 8
"""For special tokens, and for a word that is read differently once a cut has halved it."""


def native_width(name: str) -> int:
    """Also checks the name. Downloads nothing."""
    _add_default_model()
    with suppress(ValueError):
        return TextEmbedding.get_embedding_size(name)
    names = sorted((model["model"] for model in TextEmbedding.list_supported_models()), key=str.lower)
    raise ConfigError(
        f"embed.model: {name!r} is not a local model. Try {DEFAULT_MODEL} for English or "
        f"{MULTILINGUAL_MODEL} for other languages.\n"
        f"English: {', '.join(n for n in names if is_english_only(n))}\n"
        f"Other languages: {', '.join(n for n in names if not is_english_only(n))}"
    )


class LoadedModel:
    """Safe to call from several threads at once. Each call uses one core."""

    def __init__(self, name: str, width: int, cache: Path) -> None:
        self._width = width
        self._query_prefix, self._passage_prefix = prefixes(name)
        self._model = _load(name, cache)
        backend = cast(Any, self._model.model)
        self._window = min(backend.tokenizer.truncation["max_length"], _LONGEST_WINDOW) - _WINDOW_MARGIN
        self._tokenizer = Tokenizer.from_str(backend.tokenizer.to_str())
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._passages = None
        if name.lower() == DEFAULT_MODEL.lower():
            file = Path(backend._model_dir, _DEFAULT_FILE)
            self._passages = PassageEncoder(backend.model, file, self._tokenizer, self._window)

    def embed_query(self, text: str) -> Vector:
        return self._packed(self._averaged(_encodable(text), self._query_prefix, self._model.query_embed))

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        texts = list(map(_encodable, texts))
        if self._passages:
            return list(map(self._packed, self._passages.vectors(texts)))
        vectors = (self._averaged(text, self._passage_prefix, self._model.passage_embed) for text in texts)
        return list(map(self._packed, vectors))

    def _packed(self, vector: np.ndarray) -> Vector:
        return _unit(vector[: self._width]).astype("<f4").tobytes()

    def _averaged(self, text: str, prefix: str, run: Callable[[list[str]], Iterable[Any]]) -> np.ndarray:
        """Text longer than the model's window is read in pieces, which count by their length."""
        total = np.zeros(self._width)
        for piece in split_to_fit(text, self._window - self._count_tokens(prefix), self._count_tokens):
            (vector,) = run([prefix + piece])
            total += _unit(vector[: self._width]) * (len(piece) / len(text) if text else 1)
        return total

    def _count_tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))


def _encodable(text: str) -> str:
    """The tokenizer refuses a lone surrogate."""
    return text.encode(errors="replace").decode()


def _unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / (np.linalg.norm(vector) or 1.0))


def _add_default_model() -> None:
    source = ModelSource(hf=DEFAULT_MODEL)
    with suppress(ValueError):  # It has been added already.
        TextEmbedding.add_custom_model(
            DEFAULT_MODEL, PoolingType.MEAN, True, source, DEFAULT_WIDTH, _DEFAULT_FILE
        )


def _load(name: str, cache: Path) -> TextEmbedding:
    _add_default_model()
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "download.lock"):
            return TextEmbedding(name, cache_dir=str(cache), threads=1)
    except Exception as error:  # The hub, ONNX Runtime and the tokenizer share no narrower base.
        raise BlockedError(
            f"The embedding model {name} could not be loaded: {error} Its first use downloads it from "
            f"Hugging Face into {cache}. Check the connection and the disk, or copy that folder from "
            "another machine. If the folder is damaged, delete it."
        ) from error
