"""A fastembed model, loaded and ready. Importing this module imports fastembed and NumPy."""

import re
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

_LONGEST_WINDOW = 2048
"""In tokens. Some models take more, but attention's memory grows with the square."""
_WINDOW_MARGIN = 8
"""For special tokens, and for a word that is read differently once a cut has halved it."""
_HALF_WEIGHT_RANK = 100
"""The hundredth most frequent word counts half."""
_BREADCRUMB_WEIGHT = 0.5
"""All chunks of a page start alike, so their first line tells little about any one."""
_NAME_IN_CODE = re.compile(r"\w[._]\w|\w\(")
"""In a manual that line names the function or the setting, which is what a question is about."""
_LEAST_WEIGHT = 0.01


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
        self._backend = cast(Any, self._model.model)
        tokenizer = self._backend.tokenizer
        self._window = min(tokenizer.truncation["max_length"], _LONGEST_WINDOW) - _WINDOW_MARGIN
        self._tokenizer = Tokenizer.from_str(tokenizer.to_str())
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        is_default = name.lower() == DEFAULT_MODEL.lower()
        self._weights = _token_weights(self._tokenizer.get_vocab()) if is_default else None

    def embed(self, text: str, *, is_query: bool = False) -> Vector:
        """Text longer than the model's window is read in pieces, whose vectors are averaged."""
        prefix = self._query_prefix if is_query else self._passage_prefix
        run = self._query_vector if is_query else self._passage_vector
        total = np.zeros(self._width)
        text = text.encode(errors="replace").decode()
        for piece in split_to_fit(text, self._window - self._count_tokens(prefix), self._count_tokens):
            total += _unit(run(prefix + piece)[: self._width]) * (len(piece) / len(text) if text else 1)
        return _unit(total).astype("<f4").tobytes()

    def _query_vector(self, text: str) -> np.ndarray:
        return next(iter(self._model.query_embed([text])))

    def _passage_vector(self, text: str) -> np.ndarray:
        if self._weights is None:
            return next(iter(self._model.passage_embed([text])))
        tokens = self._backend.onnx_embed([text])
        weights = self._weights[tokens.input_ids[0]]
        breadcrumb, gap, _ = text.partition("\n\n")
        if gap and not _NAME_IN_CODE.search(breadcrumb):
            weights[: self._count_tokens(breadcrumb) + 1] *= _BREADCRUMB_WEIGHT
        # Not `@`, which would wake the threads of BLAS while every core is busy.
        return np.asarray(np.einsum("t,tw->w", weights, tokens.model_output[0]))

    def _count_tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))


def _unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / (np.linalg.norm(vector) or 1.0))


def _token_weights(vocabulary: dict[str, int]) -> np.ndarray:
    """By token id, for pooling a passage so that its rare words count most, as in smooth inverse frequency.

    A plain mean gives a passage's gist, while a question often turns on one detail of it. The result stays
    in the model's own space, so a question is embedded as usual, by us or by any other tool.

    BERT's English vocabulary has single characters, then words by frequency from `the` on. That order
    stands in for counts from the site, which would tie each vector to all the other pages.
    """
    ranks = np.arange(max(vocabulary.values()) + 1) - vocabulary["the"] + 1
    ranks[ranks < 1] = _HALF_WEIGHT_RANK
    weights = ranks / (ranks + _HALF_WEIGHT_RANK)
    marks = [index for token, index in vocabulary.items() if not token.removeprefix("##").isalnum()]
    weights[marks] = _LEAST_WEIGHT  # punctuation, and markers such as `[CLS]`
    return weights.astype(np.float32)


def _add_default_model() -> None:
    source, file = ModelSource(hf=DEFAULT_MODEL), "onnx/model_quantized.onnx"
    with suppress(ValueError):  # It has been added already.
        TextEmbedding.add_custom_model(DEFAULT_MODEL, PoolingType.MEAN, True, source, DEFAULT_WIDTH, file)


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
