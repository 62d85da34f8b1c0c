"""`/search`, for scripts and chatbots."""

import asyncio
from typing import Annotated

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, StringConstraints

from ingest.app.searcher_pool import LONGEST_QUESTION, MOST_HITS
from ingest.core.records import Hit
from ingest.server.backend import Backend, BackendDep

router = APIRouter(tags=["search"])
QuestionText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUESTION)
]


class SearchRequest(BaseModel):
    site: str = Field(max_length=200, description="A site's name.")
    question: QuestionText
    k: int = Field(5, ge=1, le=MOST_HITS, description="How many chunks.")
    category: str | None = Field(None, max_length=200, description="Only pages of this category.")


class SearchHit(BaseModel):
    url: str
    title: str
    text: str
    score: float


@router.post("/search")
async def search(body: SearchRequest, backend: BackendDep) -> list[SearchHit]:
    """The best chunks, as `ingest search --json` prints them."""
    hits = await find(backend, body.site, body.question, body.k, body.category)
    return [SearchHit.model_validate(hit, from_attributes=True) for hit in hits]


async def find(backend: Backend, name: str, question: str, k: int, category: str | None) -> list[Hit]:
    """Searches a site. It holds no thread while it waits, so that a slow index cannot block other routes."""
    site = await run_in_threadpool(backend.site_to_search, name)
    return await asyncio.wrap_future(backend.searchers.search(site, question, k, category))
