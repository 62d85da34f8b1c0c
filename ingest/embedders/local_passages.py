"""How the default model embeds a passage. Importing this module imports NumPy and ONNX Runtime.

The model's own vector is the mean of its tokens' vectors, which gives a passage's gist. A question often
turns on one detail, so ours weighs rare words most, as in smooth inverse frequency. It stays in the model's
space, so a question is embedded as usual, by us or by any other tool.
"""

import math
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from ingest.embedders.local_condensing import condensed, is_about_code, without_link_targets

if TYPE_CHECKING:
    from ingest.embedders.local_stages import StagedModel

_HALF_WEIGHT_RANK = 100
"""The hundredth most frequent word counts half."""
_BREADCRUMB_WEIGHT = 0.5
"""All chunks of a page start alike, so their first line tells little about any one.

Not so in a manual, where that line names the function or the setting that a question is about.
"""
_LEAST_WEIGHT = 0.01
_WORTH_STAGES = 1000
"""The staged model gives the same numbers sooner, but takes about so many texts to repay its loading."""


class _Piece(NamedTuple):
    """As much of a passage as the model reads at once."""

    ids: np.ndarray
    weights: np.ndarray


class PassageEncoder:
    """Safe to call from several threads at once."""

    def __init__(self, session: InferenceSession, file: Path, tokenizer: Tokenizer, window: int) -> None:
        self._session, self._file, self._tokenizer, self._window = session, file, tokenizer, window
        vocabulary = tokenizer.get_vocab()
        self._start, self._end = vocabulary["[CLS]"], vocabulary["[SEP]"]
        self._weights = _token_weights(vocabulary)
        self._staged: StagedModel | None = None
        self._pieces_read = 0
        self._lock = threading.Lock()

    def vectors(self, texts: Sequence[str]) -> list[np.ndarray]:
        passages = [list(self._pieces(text)) for text in texts]
        tokens = iter(self._token_vectors([piece.ids for pieces in passages for piece in pieces]))
        # Not `@`, which would wake the threads of BLAS while every core is busy.
        return [
            np.sum([np.einsum("t,tw->w", piece.weights, next(tokens)) for piece in pieces], axis=0)
            for pieces in passages
        ]

    def _pieces(self, text: str) -> Iterator[_Piece]:
        """A text longer than the window is read in even pieces, so every token counts."""
        breadcrumb, body = text.split("\n\n", 1) if "\n\n" in text else ("", text)
        body, breadcrumb_weight = without_link_targets(body), _BREADCRUMB_WEIGHT
        if is_about_code(breadcrumb, body):
            (breadcrumb, body), breadcrumb_weight = condensed(breadcrumb, body), 1
        first = self._ids(breadcrumb)
        ids = first + self._ids(body)
        step = math.ceil(len(ids) / math.ceil(len(ids) / self._window)) if ids else 1
        for start in range(0, len(ids) or 1, step):
            piece = np.array([self._start, *ids[start : start + step], self._end], np.int64)
            weights = self._weights[piece]
            weights[: 1 + max(len(first) - start, 0)] *= breadcrumb_weight
            yield _Piece(piece, weights)

    def _ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def _token_vectors(self, pieces: list[np.ndarray]) -> list[np.ndarray]:
        with self._lock:
            self._pieces_read += len(pieces)
            if self._staged is None and self._pieces_read > _WORTH_STAGES:
                from ingest.embedders.local_stages import StagedModel

                self._staged = StagedModel(self._file)
        return self._staged.token_vectors(pieces) if self._staged else list(map(self._run, pieces))

    def _run(self, piece: np.ndarray) -> np.ndarray:
        ids = piece[np.newaxis]
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._session.run(None, inputs)[0][0])


def _token_weights(vocabulary: dict[str, int]) -> np.ndarray:
    """By token id. BERT's English vocabulary has single characters, then words by frequency from `the` on.

    That order stands in for counts from the site, which would tie each vector to all the other pages.
    """
    ranks = np.arange(max(vocabulary.values()) + 1) - vocabulary["the"] + 1
    ranks[ranks < 1] = _HALF_WEIGHT_RANK
    weights = ranks / (ranks + _HALF_WEIGHT_RANK)
    marks = [index for token, index in vocabulary.items() if not token.removeprefix("##").isalnum()]
    weights[marks] = _LEAST_WEIGHT  # punctuation, and markers such as `[CLS]`
    return weights.astype(np.float32)
