"""Trading the token for a session cookie."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from starlette.responses import RedirectResponse

from ingest.server.backend import Served
from ingest.server.dashboard.rendering import render
from ingest.server.web.credentials import SESSION_COOKIE, SESSION_SECONDS, new_session, same

router = APIRouter()
_OWN_PAGE = re.compile(r"/sites/[!-~]+")


@router.get("/login")
def form(request: Request) -> Response:
    return render(request, "login.html")


@router.post("/login")
def sign_in(
    request: Request,
    backend: Served,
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
