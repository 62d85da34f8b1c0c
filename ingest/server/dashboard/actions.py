"""The buttons and the chat box. They store the same triggers as the webhook."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from starlette.responses import RedirectResponse

from ingest.server.backend import Served
from ingest.server.chat.conversation import LONGEST_MESSAGE, Answer
from ingest.server.chat.phrases import Messages
from ingest.server.dashboard.formats import site_path
from ingest.server.dashboard.lookup import Named
from ingest.server.progress import standing_of
from ingest.server.triggers import Trigger, for_url, runnable, whole_site
from ingest.server.web.credentials import SESSION_COOKIE
from ingest.sync.context import RunRequest

router = APIRouter()


@router.post("/sites/{name}/refresh")
def refresh(entry: Named, backend: Served, url: Annotated[str, Form()] = "") -> Response:
    backend.inbox.accept(for_url(url, [entry]) if url else whole_site(entry))
    return RedirectResponse(site_path(entry.name), 303)


@router.post("/sites/{name}/retry")
def retry(entry: Named, backend: Served) -> Response:
    backend.inbox.accept(Trigger(runnable(entry), RunRequest(retry="all")))
    return RedirectResponse(site_path(entry.name), 303)


@router.post("/ask")
def ask(
    request: Request, backend: Served, message: Annotated[str, Form(max_length=LONGEST_MESSAGE)]
) -> Answer:
    conversation = f"dashboard {request.cookies.get(SESSION_COOKIE)}"
    return backend.chat.answer(message, conversation, follows_runs=True)


@router.get("/ask/{run_id}")
def follow(run_id: str, backend: Served, chinese: bool = False) -> dict[str, str | bool]:
    if not (run := backend.state.runs.get(run_id)):
        raise HTTPException(404, "That run is no longer on record.")
    standing = standing_of(backend.state, run)
    return {"line": Messages(chinese).tell(standing), "status": run.status, "ended": standing.ended}
