"""Pools a passage's token vectors so that its rare words count most, as in smooth inverse frequency.

A plain mean gives a passage's gist, while a question often turns on one detail of it. The result stays
in the model's own space, so a question is embedded as usual, by us or by any other tool.
"""

from collections.abc import Mapping

import numpy as np

_HALF_WEIGHT_RANK = 100
"""The hundredth most frequent word counts half."""
_LEAST_WEIGHT = 0.01


def token_weights(vocabulary: Mapping[str, int]) -> np.ndarray:
    """By token id, for BERT's English vocabulary: single characters, then words by frequency from `the` on.

    That order stands in for counts from the site, which would tie each vector to all the other pages.
    """
    ranks = np.arange(max(vocabulary.values()) + 1) - vocabulary["the"] + 1
    ranks[ranks < 1] = _HALF_WEIGHT_RANK
    weights = ranks / (ranks + _HALF_WEIGHT_RANK)
    weights[[index for token, index in vocabulary.items() if not _is_word(token)]] = _LEAST_WEIGHT
    return weights.astype(np.float32)


def _is_word(token: str) -> bool:
    """Neither punctuation nor a marker such as `[CLS]`."""
    return token.removeprefix("##").isalnum()
