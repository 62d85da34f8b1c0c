"""`/runs`, for scripts and for a CMS's publish hook."""

from typing import Any, Self

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field, model_validator

from ingest.app.triggers import for_url, whole_site
from ingest.server.backend import BackendDep

router = APIRouter(tags=["runs"])


class Wanted(BaseModel):
    site: str | None = Field(None, max_length=200, description="A site's name. Alone, it refreshes the site.")
    url: str | None = Field(
        None,
        max_length=8000,
        description="A page, a sitemap, or a site's start URL. With `site`, of that site.",
    )

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if self.site is None and self.url is None:
            raise ValueError("it needs `site` or `url`")
        return self


class Accepted(BaseModel):
    run_id: str
    site: str


@router.post("/runs", status_code=202)
def start_run(body: Wanted, backend: BackendDep, response: Response) -> Accepted:
    """Store a run, and answer at once. If the same run already waits, its id is given."""
    entries = backend.catalog.entries() if body.site is None else [backend.site_named(body.site)]
    trigger = whole_site(entries[0]) if body.url is None else for_url(body.url, entries)
    run_id = backend.inbox.accept(trigger)
    response.headers["Location"] = f"/runs/{run_id}"
    return Accepted(run_id=run_id, site=trigger.site.config.name)


@router.get("/runs/{run_id}")
def read_run(run_id: str, backend: BackendDep) -> dict[str, Any]:
    """The report of `ingest run --json`. Its `status` may also be `queued` or `running`."""
    if not (run := backend.status.run(run_id)):
        raise HTTPException(404, "No run has that id. Use the `run_id` that its trigger was answered with.")
    return dict(run.report)
