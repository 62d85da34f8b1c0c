"""The pages. None of them changes anything."""

import asyncio
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from ingest.app.pages import Condition
from ingest.app.search import search_site
from ingest.core.errors import IngestError
from ingest.core.urls import normalize_url
from ingest.server.backend import BackendDep, EntryDep
from ingest.server.dashboard.chart import KINDS, chart_of
from ingest.server.dashboard.rendering import render

router = APIRouter()
_RUNS_CHARTED = 30
_PROBLEMS_SHOWN = 20
_PAGES_LISTED = 50
_HITS = 5


@router.get("/")
def overview(request: Request, backend: BackendDep) -> Response:
    sites = [(entry, backend.status.site(entry)) for entry in backend.catalog.entries()]
    return render(request, "overview.html", sites=sites, folder=backend.settings.folder)


@router.get("/sites/{name}")
def site(request: Request, entry: EntryDep, backend: BackendDep) -> Response:
    status = backend.status.site(entry)
    problems = list(islice(backend.status.pages(entry).problems(), _PROBLEMS_SHOWN))
    chart = chart_of(status.finished(_RUNS_CHARTED))
    return render(request, "site.html", entry=entry, site=status, chart=chart, kinds=KINDS, problems=problems)


@router.get("/sites/{name}/run")
def report(
    request: Request, entry: EntryDep, backend: BackendDep, run_id: Annotated[str, Query(alias="id")]
) -> Response:
    if not (run := backend.status.run(run_id)):
        raise HTTPException(404, "That run is no longer on record.")
    return render(request, "report.html", entry=entry, run=run, report=run.report)


@router.get("/sites/{name}/pages")
def pages(
    request: Request,
    entry: EntryDep,
    backend: BackendDep,
    q: str = "",
    category: str = "",
    state: Condition | None = None,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    equal = {key: str(value) for key, value in (("category", category), ("condition", state)) if value}
    found = backend.status.pages(entry).browse(
        search=q.strip(), offset=offset, limit=_PAGES_LISTED + 1, **equal
    )
    return render(
        request,
        "pages.html",
        entry=entry,
        pages=found[:_PAGES_LISTED],
        filters={"q": q, "category": category, "state": state},
        earlier=max(0, offset - _PAGES_LISTED) if offset else None,
        later=offset + _PAGES_LISTED if len(found) > _PAGES_LISTED else None,
    )


@router.get("/sites/{name}/page")
def page(request: Request, entry: EntryDep, backend: BackendDep, url: str) -> Response:
    if not (view := backend.status.pages(entry).view(url)):
        raise HTTPException(404, f"{entry.name} has no such page. It may have been removed from the site.")
    facts = [fact for refusal in view.version.refusals for fact in refusal.facts] if view.version else []
    return render(request, "page.html", entry=entry, view=view, facts=facts)


@router.get("/sites/{name}/search")
def search(request: Request, entry: EntryDep, q: Annotated[str, Query(max_length=2000)] = "") -> Response:
    hits, problem = [], None if entry.site else entry.why_not_runnable
    if entry.site and q.strip():
        try:
            # On this thread, because loading a model or an SDK would hold up the server's loop.
            found = asyncio.run(search_site(entry.site, q, _HITS))
            hits = [(hit, normalize_url(hit.url, entry.site.config.ignore_params)) for hit in found]
        except IngestError as error:
            problem = str(error)
    return render(request, "search.html", entry=entry, q=q, hits=hits, problem=problem)
