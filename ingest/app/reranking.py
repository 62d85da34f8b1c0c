"""Puts a search's first hits in the reranker's order, or leaves them as they are if it fails."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace

from ingest.app.adapters import build_reranker
from ingest.config.site import Site
from ingest.core.errors import IngestError, PermanentError, TransientError
from ingest.core.records import Hit
from ingest.rerankers.base import Reranker

RERANKED = 25
"""How many of the first hits the reranker reads."""
_PAUSE = 600.0
"""In seconds, after a failure that the next question would meet too."""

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
            # Built here, so that a missing key costs the reranking alone.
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
        scored = (replace(hit, score=_bounded(score)) for hit, score in zip(first, scores, strict=True))
        best = sorted(scored, key=lambda hit: -hit.score)
        # The rest keep their order. Their scores are scaled, so that scores fall all the way down the list.
        return best + [replace(hit, score=best[-1].score * _bounded(hit.score)) for hit in rest]

    async def close(self) -> None:
        if self._reranker:
            await self._reranker.close()


def _bounded(score: float) -> float:
    return min(max(0.0, score), 1.0)
