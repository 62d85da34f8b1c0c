"""The forms: signing in, and the buttons and the chat box, which store the same triggers as the webhook."""

import re
from dataclasses import asdict
from itertools import zip_longest
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Query, Request, Response
from starlette.responses import RedirectResponse

from ingest.app.triggers import for_url, release_holds, retry_all, whole_site
from ingest.server.backend import BackendDep, EntryDep
from ingest.server.chat.conversation import LONGEST_MESSAGE
from ingest.server.chat.messages import Messages
from ingest.server.dashboard.badges import run_badge
from ingest.server.dashboard.commands import pieces_of
from ingest.server.dashboard.rendering import render, site_path
from ingest.server.web.credentials import SESSION_COOKIE, SESSION_SECONDS, new_session, same

router = APIRouter()
_OWN_PAGE = re.compile(r"/sites/[!-~]+")


@router.post("/sites/{name}/refresh")
def refresh(entry: EntryDep, backend: BackendDep, url: Annotated[str, Form()] = "") -> Response:
    backend.inbox.accept(for_url(url, [entry]) if url else whole_site(entry))
    return RedirectResponse(site_path(entry.name), 303)


@router.post("/sites/{name}/retry")
def retry(entry: EntryDep, backend: BackendDep) -> Response:
    backend.inbox.accept(retry_all(entry))
    return RedirectResponse(site_path(entry.name), 303)


@router.post("/sites/{name}/accept")
def accept(entry: EntryDep, backend: BackendDep, up_to: Annotated[int, Form(ge=0, lt=2**63)]) -> Response:
    backend.inbox.accept(release_holds(entry, up_to))
    return RedirectResponse(site_path(entry.name), 303)


@router.post("/ask")
def ask(
    request: Request, backend: BackendDep, message: Annotated[str, Form(max_length=LONGEST_MESSAGE)]
) -> dict[str, Any]:
    conversation = f"dashboard {request.cookies.get(SESSION_COOKIE)}"
    answer = backend.chat.answer(message, conversation, follows_runs=True)
    about = zip_longest(answer.lines, map(backend.catalog.named, answer.sites))
    return asdict(answer) | {"pieces": [pieces_of(backend, line, entry) for line, entry in about]}


@router.get("/ask/{run_id}")
def follow(run_id: str, backend: BackendDep, chinese: bool = False) -> dict[str, Any]:
    if not (run := backend.status.run(run_id)):
        raise HTTPException(404, "That run is no longer on record.")
    line = Messages(chinese).outcome(run)
    return {
        "line": line,
        "pieces": pieces_of(backend, line, backend.catalog.named(run.report["site"])),
        "status": run.row.status,
        "tone": run_badge(run).tone,
        "ended": run.ended,
    }


@router.get("/login")
def sign_in_form(request: Request) -> Response:
    return render(request, "login.html")


@router.post("/login")
def sign_in(
    request: Request,
    backend: BackendDep,
    token: Annotated[str, Form()] = "",
    wanted: Annotated[str, Query(alias="next")] = "",
) -> Response:
    if not same(token.strip(), backend.settings.token):
        return render(request, "login.html", status=401)
    response = RedirectResponse(wanted if _OWN_PAGE.fullmatch(wanted) else "/", 303)
    session, secure = new_session(backend.settings.token), request.url.scheme == "https"
    response.set_cookie(
        SESSION_COOKIE, session, SESSION_SECONDS, httponly=True, secure=secure, samesite="lax"
    )
    return response


@router.post("/logout")
def sign_out() -> Response:
    response = RedirectResponse("/login", 303)
    response.delete_cookie(SESSION_COOKIE)
    return response
