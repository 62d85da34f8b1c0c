"""Sends a page's parts to the models, in the mode that its category has."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from ingest.config.schema import SiteConfig
from ingest.core.errors import TransientError
from ingest.core.prompts import Ask
from ingest.core.text import Extracted, Passage, Restructured
from ingest.restructure.rewrite import rewrite_part

T = TypeVar("T")
_GAP = "\n\n"


async def restructure_page(
    page: Extracted, parts: Sequence[Passage], *, product: str, category: str, config: SiteConfig, ask: Ask
) -> Restructured:
    if not page.passage.markdown.strip():  # it is all pictures
        return Restructured.as_extracted(page)
    settings = config.restructure.of_category(category)
    if settings.mode == "rewrite":
        rewrites = await _gather(
            rewrite_part(part, title=page.title, product=product, config=settings, ask=ask) for part in parts
        )
        passages = tuple(rewrite.value for rewrite in rewrites)
        starts = accumulate((len(passage.markdown) + len(_GAP) for passage in passages), initial=0)
        pictures = tuple(
            replace(picture, at=start + picture.at)
            for start, passage in zip(starts, passages, strict=False)
            for picture in passage.pictures
        )
        return Restructured(passages, _GAP.join(p.markdown for p in passages), rewrites, pictures=pictures)

    from ingest.restructure.arrange.assemble import assemble
    from ingest.restructure.arrange.blocks import numbered_blocks
    from ingest.restructure.arrange.request import block_ranges, request_plan

    blocks = await asyncio.to_thread(numbered_blocks, page.passage, page.title)
    plans = await _gather(
        request_plan(blocks, indexes, title=page.title, config=settings, ask=ask)
        for indexes in block_ranges(blocks, parts)
    )
    arranged = await asyncio.to_thread(assemble, page, blocks, [p.value for p in plans], config.chunk.size)
    return replace(arranged, parts=plans)


async def _gather(calls: Iterable[Awaitable[T]]) -> tuple[T, ...]:
    """Awaits every call before it raises, so that one failure cancels no reply that is being paid for."""
    results = await asyncio.gather(*calls, return_exceptions=True)
    errors = [result for result in results if isinstance(result, BaseException)]
    if errors:
        raise min(errors, key=lambda error: isinstance(error, TransientError))  # a stop outranks a failure
    return tuple(result for result in results if not isinstance(result, BaseException))
