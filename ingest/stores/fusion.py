"""Fuses dense and keyword search into one ranking."""

from collections.abc import Mapping
from typing import TypeVar

from ingest.core.records import Query

Key = TypeVar("Key")


def fuse(query: Query, cosines: Mapping[Key, float], keyword_scores: Mapping[Key, float]) -> dict[Key, float]:
    """Scores for the candidates in `cosines`."""
    letters = [c for c in query.text if c.isalpha()]
    readable = sum(c.isascii() for c in letters) / len(letters) if query.english_only and letters else 1
    weight = 0.7 * readable
    best = max(keyword_scores.values(), default=0) or 1
    return {k: weight * c + (1 - weight) * keyword_scores.get(k, 0) / best for k, c in cosines.items()}
