"""The pages. None of them changes anything."""

import asyncio
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from ingest.app.search import search_site
from ingest.app.status import troubles
from ingest.core.errors import IngestError
from ingest.core.text import Extracted
from ingest.server.backend import Served
from ingest.server.dashboard.chart import KINDS, chart_of
from ingest.server.dashboard.lookup import Named
from ingest.server.dashboard.rendering import render
from ingest.server.dashboard.summary import glance_at
from ingest.server.progress import report_of, standing_of
from ingest.state.page import Condition
from ingest.sync.page_view import marked_text, view_page
from ingest.sync.scope import SiteScope

router = APIRouter()
_RUNS_CHARTED = 30
_TROUBLES_SHOWN = 20
_PAGES_LISTED = 50
_HITS = 5


@router.get("/")
def overview(request: Request, backend: Served) -> Response:
    glances = [glance_at(backend.state, entry) for entry in backend.catalog.entries()]
    return render(request, "overview.html", glances=glances, folder=backend.settings.folder)


@router.get("/sites/{name}")
def site(request: Request, entry: Named, backend: Served) -> Response:
    state = backend.state
    glance, row = glance_at(state, entry, _RUNS_CHARTED), entry.row_in(state)
    figures = state.site(row.id).stats if row else None
    return render(
        request,
        "site.html",
        entry=entry,
        glance=glance,
        chart=chart_of(glance.finished),
        kinds=KINDS,
        categories=figures.indexed_by("category") if figures else {},
        conditions=figures.pages_by("condition") if figures else {},
        troubles=list(islice(troubles(state, row), _TROUBLES_SHOWN)) if row else [],
    )


@router.get("/sites/{name}/run")
def report(
    request: Request, entry: Named, backend: Served, run_id: Annotated[str, Query(alias="id")]
) -> Response:
    state = backend.state
    if not (run := state.runs.get(run_id)):
        raise HTTPException(404, "That run is no longer on record.")
    return render(
        request, "report.html", entry=entry, standing=standing_of(state, run), report=report_of(state, run)
    )


@router.get("/sites/{name}/pages")
def pages(
    request: Request,
    entry: Named,
    backend: Served,
    q: str = "",
    category: str = "",
    state: Condition | None = None,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    found, equal = [], {key: str(v) for key, v in (("category", category), ("condition", state)) if v}
    if row := entry.row_in(backend.state):
        browse = backend.state.site(row.id).pages.browse
        found = browse(search=q.strip(), offset=offset, limit=_PAGES_LISTED + 1, **equal)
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
def page(request: Request, entry: Named, backend: Served, url: str) -> Response:
    state, row = backend.state, entry.row_in(backend.state)
    if not (found := row and state.site(row.id).pages.get(url)):
        raise HTTPException(404, f"{entry.name} has no such page. It may have been removed from the site.")
    view = view_page(state.cache, found)
    version = view.version
    # The result is shown beside the text that it was made from, even if the page has changed since.
    source = (version and state.cache.load(Extracted, version.extraction)) or view.extracted
    facts = [fact for refusal in version.refusals for fact in refusal.facts] if version else []
    arranged = list(marked_text(version)) if version and version.edits else []
    return render(
        request,
        "page.html",
        entry=entry,
        page=found,
        source=source,
        version=version,
        facts=facts,
        arranged=arranged,
    )


@router.get("/sites/{name}/search")
def search(request: Request, entry: Named, q: Annotated[str, Query(max_length=2000)] = "") -> Response:
    hits, problem = [], None if entry.site else entry.obstacle
    if entry.site and q.strip():
        identify = SiteScope(entry.site.config).identify
        try:
            # On this thread, because loading a model or an SDK would hold up the server's loop.
            hits = [(hit, identify(hit.url)) for hit in asyncio.run(search_site(entry.site, q, _HITS))]
        except IngestError as error:
            problem = str(error)
    return render(request, "search.html", entry=entry, q=q, hits=hits, problem=problem)
