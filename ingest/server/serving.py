"""The server's life, from its socket to a clean stop."""

import logging
import signal
import socket
from collections.abc import Callable

import uvicorn

from ingest.app.services import open_state
from ingest.core.errors import ConfigError
from ingest.server.application import build_application
from ingest.server.backend import Backend
from ingest.server.runner_process import runner_process
from ingest.server.settings import Settings

_LOGGER = logging.getLogger("ingest")


def serve(settings: Settings, host: str, port: int, start_logging: Callable[[], None]) -> None:
    """Until SIGTERM or Ctrl-C. `start_logging` is called in both processes, so it must have a name."""
    start_logging()
    with _listen(host, port) as listener, open_state(settings.env, local=settings.local) as state:
        backend = Backend(settings, state)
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
            _LOGGER.info("Stopping once the calls in flight have ended.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:  # TypeError: a name that no host could have
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ConfigError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from None


def _announce(backend: Backend, host: str, port: int) -> None:
    entries = backend.catalog.entries()
    for entry in entries:
        if entry.obstacle:
            _LOGGER.warning("%s", entry.obstacle)
    names = (
        ", ".join(entry.name for entry in entries) or f"no site yet (add a file to {backend.settings.folder})"
    )
    _LOGGER.info("Serving %s at http://%s:%d", names, f"[{host}]" if ":" in host else host, port)
