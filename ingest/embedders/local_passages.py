"""How the default model embeds a passage. Importing this module imports NumPy and ONNX Runtime.

The model's own vector is the mean of its tokens' vectors, which gives a passage's gist. A question often
turns on one detail, so ours weighs rare words most, as in smooth inverse frequency. It stays in the model's
space, so a question is embedded as usual, by us or by any other tool.
"""

import math

import numpy as np
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from ingest.embedders.local_condensing import NAME_IN_BREADCRUMB, condensed

_HALF_WEIGHT_RANK = 100
"""The hundredth most frequent word counts half."""
_BREADCRUMB_WEIGHT = 0.5
"""All chunks of a page start alike, so their first line tells little about any one, unless it names code."""
_LEAST_WEIGHT = 0.01


class PassageEncoder:
    def __init__(self, session: InferenceSession, tokenizer: Tokenizer, window: int) -> None:
        self._session, self._tokenizer, self._window = session, tokenizer, window
        vocabulary = tokenizer.get_vocab()
        self._start, self._end = vocabulary["[CLS]"], vocabulary["[SEP]"]
        self._weights = _token_weights(vocabulary)

    def vector(self, text: str) -> np.ndarray:
        """A text longer than the window is read in even pieces, and every token counts."""
        breadcrumb, body = text.split("\n\n", 1) if "\n\n" in text else ("", text)
        first, rest = map(self._ids, condensed(breadcrumb, body))
        ids = np.array(first + rest, np.int64)
        weights = self._weights[ids]
        if not NAME_IN_BREADCRUMB.search(breadcrumb):
            weights[: len(first)] *= _BREADCRUMB_WEIGHT
        pieces = math.ceil(len(ids) / self._window) or 1
        return np.asarray(
            sum(map(self._weighted_sum, np.array_split(ids, pieces), np.array_split(weights, pieces)))
        )

    def _ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def _weighted_sum(self, ids: np.ndarray, weights: np.ndarray) -> np.ndarray:
        row = np.concatenate(([self._start], ids, [self._end]))[np.newaxis]
        inputs = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        tokens = self._session.run(None, inputs)[0][0]
        # Not `@`, which would wake the threads of BLAS while every core is busy.
        return np.asarray(
            np.einsum("t,tw->w", weights, tokens[1:-1]) + _LEAST_WEIGHT * (tokens[0] + tokens[-1])
        )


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
