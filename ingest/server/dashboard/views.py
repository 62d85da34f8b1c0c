"""The dashboard's pages. They only read; the forms that change something are in `actions.py`."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response

from ingest.app.pages import Condition
from ingest.config.site import Site
from ingest.core.errors import IngestError
from ingest.core.notes import is_note_address
from ingest.core.records import Hit, page_of
from ingest.core.urls import normalize_url, try_resolve_url
from ingest.server.backend import BackendDep, EntryDep
from ingest.server.dashboard.chart import KINDS, chart_of
from ingest.server.dashboard.commands import PURPOSES, program
from ingest.server.dashboard.rendering import render

router = APIRouter()
_RUNS_CHARTED = 30
_PROBLEMS_SHOWN = 20
_ROWS_LISTED = 50
_HELD_LISTED = 200
_HITS = 5
Offset = Annotated[int, Query(ge=0, le=10**9)]


@router.get("/")
def overview(request: Request, backend: BackendDep) -> Response:
    sites = [(entry, backend.status.site(entry)) for entry in backend.catalog.entries()]
    return render(request, "overview.html", sites=sites, folder=backend.settings.folder, program=program())


@router.get("/sites/{name}")
def site(request: Request, entry: EntryDep, backend: BackendDep) -> Response:
    status = backend.status.site(entry)
    held = status.held_back()
    held_urls = {page.url for brake in held.brakes for page in brake.pages}
    others = (problem for problem in backend.status.pages(entry).problems() if problem.url not in held_urls)
    return render(
        request,
        "site.html",
        entry=entry,
        site=status,
        chart=chart_of(status.finished(_RUNS_CHARTED)),
        kinds=KINDS,
        held=held,
        problems=list(islice(others, _PROBLEMS_SHOWN)),
        problem_count=status.problem_count - len(held_urls),
    )


@router.get("/sites/{name}/held")
def held_pages(request: Request, entry: EntryDep, backend: BackendDep, offset: Offset = 0) -> Response:
    brakes = backend.status.site(entry).held_back().brakes
    rows = [(brake, page) for brake in brakes for page in brake.pages]
    return render(
        request,
        "held.html",
        entry=entry,
        total=len(rows),
        offset=offset,
        rows=rows[offset : offset + _HELD_LISTED],
        earlier=max(0, offset - _HELD_LISTED) if offset else None,
        later=offset + _HELD_LISTED if offset + _HELD_LISTED < len(rows) else None,
    )


@router.get("/sites/{name}/runs")
def runs(
    request: Request,
    entry: EntryDep,
    backend: BackendDep,
    before: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> Response:
    found = backend.status.site(entry).finished(_ROWS_LISTED + 1, before=before)
    older = found[-2].row.number if len(found) > _ROWS_LISTED else None
    return render(request, "runs.html", entry=entry, runs=found[:_ROWS_LISTED], before=before, older=older)


@router.get("/sites/{name}/run")
def report(
    request: Request, entry: EntryDep, backend: BackendDep, run_id: Annotated[str, Query(alias="id")]
) -> Response:
    if not (run := backend.status.run(run_id)) or run.report["site"] != entry.name:
        raise HTTPException(404, "That run is no longer on record.")
    return render(request, "report.html", entry=entry, run=run, report=run.report)


@router.get("/sites/{name}/pages")
def pages(
    request: Request,
    entry: EntryDep,
    backend: BackendDep,
    q: Annotated[str, Query(max_length=4000)] = "",
    category: str = "",
    state: Condition | None = None,
    offset: Offset = 0,
) -> Response:
    equal = {key: str(value) for key, value in (("category", category), ("condition", state)) if value}
    ignored = entry.site.config.ignore_params if entry.site else ()
    found = backend.status.pages(entry).browse(
        search=q, ignore_params=ignored, offset=offset, limit=_ROWS_LISTED + 1, **equal
    )
    return render(
        request,
        "pages.html",
        entry=entry,
        pages=found[:_ROWS_LISTED],
        filters={"q": q, "category": category, "state": state},
        earlier=max(0, offset - _ROWS_LISTED) if offset else None,
        later=offset + _ROWS_LISTED if len(found) > _ROWS_LISTED else None,
    )


@router.get("/sites/{name}/page")
def page(request: Request, entry: EntryDep, backend: BackendDep, url: str) -> Response:
    if not (view := backend.status.pages(entry).view(url)):
        raise HTTPException(404, f"{entry.name} has no such page. It may have been removed from the site.")
    facts = [fact for refusal in view.version.refusals for fact in refusal.facts] if view.version else []
    return render(request, "page.html", entry=entry, view=view, facts=facts, is_note=is_note_address(url))


@router.get("/sites/{name}/commands")
def commands(request: Request, entry: EntryDep) -> Response:
    return render(request, "commands.html", entry=entry, purposes=PURPOSES)


@router.get("/sites/{name}/search")
def search(
    request: Request,
    entry: EntryDep,
    backend: BackendDep,
    q: Annotated[str, Query(max_length=2000)] = "",
    own: bool = False,
) -> Response:
    hits, problem = [], None if entry.site else entry.why_not_runnable
    if entry.site and q.strip():
        try:
            found = backend.searchers.search(entry.site, q, _HITS, everything=not own).result()
            hits = [(hit, _page_of(hit, entry.site)) for hit in found]
        except IngestError as error:
            problem = str(error)
    return render(request, "search.html", entry=entry, q=q, own=own, hits=hits, problem=problem)


def _page_of(hit: Hit, site: Site) -> str | None:
    """The URL of the hit's page, or None if the record is another site's or another tool's."""
    address = page_of(hit.metadata)
    is_ours = hit.metadata.get("site") == site.config.name and try_resolve_url(address)
    return normalize_url(address, site.config.ignore_params) if is_ours else None
