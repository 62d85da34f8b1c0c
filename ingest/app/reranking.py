"""Reorders a search's first hits with the reranker, or leaves them as they are if it fails."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean, pstdev

from ingest.app.adapters import build_reranker
from ingest.config.site import Site
from ingest.core.errors import IngestError, PermanentError, TransientError
from ingest.core.records import Hit
from ingest.rerankers.base import Reranker

RERANKED = 25
"""How many of the first hits the reranker reads."""
_SEARCH_WEIGHT = 0.75
"""The weight of the search's score, where the reranker's is 1. Each finds answers that the other misses."""
_MARGIN = 1e-6
"""Keeps a score off 0 and 1, whose log-odds are infinite."""
_PAUSE = 600.0
"""Seconds without the reranker after a failure that would only repeat, such as a wrong key."""

log = logging.getLogger(__name__)


class Reranking:
    def __init__(self, site: Site, clock: Callable[[], float] = time.monotonic) -> None:
        self._site, self._clock = site, clock
        self._reranker: Reranker | None = None
        self._paused_until = clock()

    async def rerank(self, question: str, hits: list[Hit]) -> list[Hit]:
        if not hits or self._clock() < self._paused_until:
            return hits
        first, rest = hits[:RERANKED], hits[RERANKED:]
        try:
            # It is built here, so that search still works if the reranker's key is missing.
            self._reranker = self._reranker or build_reranker(self._site)
            if self._reranker is None:
                return hits
            scores = await self._reranker.score(question, [hit.text for hit in first])
        except IngestError as error:
            if not isinstance(error, TransientError | PermanentError):
                self._paused_until = self._clock() + _PAUSE
            log.warning(
                "%s: searching without the reranker. %s", self._site.config.name, self._site.scrub(str(error))
            )
            return hits
        fused = _fused(scores, [hit.score for hit in first])
        scored = (replace(hit, score=score) for hit, score in zip(first, fused, strict=True))
        best = sorted(scored, key=lambda hit: -hit.score)
        # The rest keep their order. Their scores are scaled, so that scores fall all the way down the list.
        return best + [replace(hit, score=best[-1].score * _bounded(hit.score)) for hit in rest]

    async def close(self) -> None:
        if self._reranker:
            await self._reranker.close()


def _fused(reranked: Sequence[float], searched: Sequence[float]) -> list[float]:
    """The reranker's scores, each moved up or down by the search's. They are added as log-odds."""
    chances = (_bounded(score, _MARGIN) for score in reranked)
    log_odds = [math.log(chance / (1 - chance)) for chance in chances]
    middle, spread = fmean(searched), pstdev(searched)
    scale = _SEARCH_WEIGHT * pstdev(log_odds) / spread if spread else 0.0
    sums = (own + scale * (score - middle) for own, score in zip(log_odds, searched, strict=True))
    return [(1 + math.tanh(total / 2)) / 2 for total in sums]  # the logistic function, without overflow


def _bounded(score: float, margin: float = 0.0) -> float:
    return min(max(margin, score), 1 - margin)
