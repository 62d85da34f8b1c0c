"""The routes, put together behind the gate."""

from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer
from starlette.middleware.cors import CORSMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from ingest.server.backend import Backend
from ingest.server.dashboard import actions, sign_in, views
from ingest.server.web import errors, n8n, runs, slack
from ingest.server.web.auth import AuthMiddleware


def build_application(backend: Backend) -> ASGIApp:
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="ingest", version=version("ingest"), docs_url=None, redoc_url=None)
    app.state.backend = backend
    described = [
        Depends(HTTPBearer(auto_error=False))
    ]  # for the OpenAPI description; the gate does the check
    app.include_router(runs.router, dependencies=described)
    app.include_router(n8n.router, dependencies=described)
    app.include_router(slack.router)
    app.add_api_route("/healthz", health)
    app.add_api_route("/healthz", health, methods=["HEAD"], include_in_schema=False)  # as monitors ask
    for pages in (sign_in, views, actions):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(views.__file__).with_name("static")))
    for kind in errors.HANDLED:
        app.add_exception_handler(kind, errors.explain)

    gated = AuthMiddleware(app, backend.settings)
    cross_origin = CORSMiddleware(
        gated, backend.settings.origins, allow_methods=["POST"], allow_headers=["*"]
    )

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await (cross_origin if scope.get("path") == "/chat" else gated)(scope, receive, send)

    return application


async def health() -> dict[str, str]:
    """The server is answering. Needs no token."""
    return {"status": "ok"}
