"""Fuses dense and keyword search into one ranking.

Scores are mixed rather than ranks, because a score also tells how sure its search is: the one record
that holds an article number stays ahead of a hundred that are nearly as close in meaning.
"""

from collections.abc import Mapping
from statistics import median
from typing import TypeVar

from ingest.core.records import Query
from ingest.stores.keywords import latin_share

CANDIDATES = 100
"""From each of the two searches."""
_DENSE_WEIGHT = 0.75
_LEAST_WEIGHT = 0.01
"""Neither search is ever switched off, since it can still break the other's ties."""

Key = TypeVar("Key")


def fuse(query: Query, cosines: Mapping[Key, float], keyword_scores: Mapping[Key, float]) -> dict[Key, float]:
    """A score up to 1 for each key of `cosines`. An English-only model counts for the Latin words alone."""
    if not cosines:
        return {}
    readable = latin_share(query.text) if query.english_only else 1
    dense = max(_DENSE_WEIGHT * readable, _LEAST_WEIGHT)
    # Some models give unrelated texts 0.2 and others 0.8. Keywords are scaled to the range that is left.
    keyword = (1 - dense) * max(1 - median(cosines.values()), _LEAST_WEIGHT)
    best = max(keyword_scores.values(), default=0) or 1
    return {
        key: (dense * cosine + keyword * keyword_scores.get(key, 0) / best) / (dense + keyword)
        for key, cosine in cosines.items()
    }
