"""The HTTP server: its routes, and its life from the socket to a clean stop."""

import logging
import signal
import socket
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from ingest.core.errors import ConfigError
from ingest.server.backend import Backend, open_backend
from ingest.server.dashboard import actions, views
from ingest.server.runner_process import runner_process
from ingest.server.settings import Settings
from ingest.server.web import chat, dify, errors, runs, search
from ingest.server.web.auth import AuthMiddleware
from ingest.server.web.mcp import McpEndpoint

log = logging.getLogger(__name__)


def serve(settings: Settings, host: str, port: int, start_logging: Callable[[], None]) -> None:
    """Serves until SIGTERM or Ctrl-C.

    `start_logging` is also sent to the runner's process, so it must be picklable.
    """
    start_logging()
    with _listen(host, port) as listener, open_backend(settings) as backend:
        config = uvicorn.Config(
            build_application(backend),
            log_config=None,
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=5,
        )
        server = uvicorn.Server(config)
        # Uvicorn passes a signal on when it has stopped, and by default that would end the process.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        with runner_process(settings, start_logging):
            _announce(backend, host, listener.getsockname()[1])
            server.run([listener])
            log.info("Stopping once the calls in flight have ended.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
        # Connections inherit this. Without it, a reply's body waits 40 ms for its head to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (OSError, TypeError) as error:  # TypeError: a name that no host could have
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ConfigError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None


def _announce(backend: Backend, host: str, port: int) -> None:
    entries = backend.catalog.entries()
    for entry in entries:
        if entry.why_not_runnable:
            log.warning("%s", entry.why_not_runnable)
    names = ", ".join(entry.name for entry in entries)
    names = names or f"no site yet (add a file to {backend.settings.folder})"
    log.info("Serving %s at http://%s:%d", names, f"[{host}]" if ":" in host else host, port)


def build_application(backend: Backend) -> ASGIApp:
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="ingest", version=version("ingest"), docs_url=None, redoc_url=None)
    app.state.backend = backend
    # This is only for the OpenAPI description: `AuthMiddleware` checks the token.
    bearer = [Depends(HTTPBearer(auto_error=False))]
    for router in (runs.router, search.router, dify.router, chat.n8n_router):
        app.include_router(router, dependencies=bearer)
    mcp = McpEndpoint(backend)
    for path in ("/mcp", "/mcp/"):  # a redirect between them may go wrong behind a proxy
        app.router.routes.append(Route(path, mcp, methods=["POST"]))
    app.include_router(chat.slack_router)
    app.add_api_route("/healthz", health)
    app.add_api_route("/healthz", health, methods=["HEAD"], include_in_schema=False)  # for uptime monitors
    for pages in (views, actions):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(views.__file__).with_name("static")))
    for kind in errors.HANDLED:
        app.add_exception_handler(kind, errors.explain)

    guarded = AuthMiddleware(app, backend.settings)
    cross_origin = CORSMiddleware(
        guarded, backend.settings.origins, allow_methods=["POST"], allow_headers=["*"]
    )

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await (cross_origin if scope.get("path") == "/chat" else guarded)(scope, receive, send)

    return application


async def health() -> dict[str, str]:
    """The server is answering. Needs no token."""
    return {"status": "ok"}
