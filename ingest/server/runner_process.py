"""Keeps the runner in its own process, so that a run can neither slow the server nor crash it."""

import asyncio
import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from ingest.app.catalog import Catalog
from ingest.app.services import open_state
from ingest.server.settings import Settings

_GRACE_SECONDS = 20.0
"""How long a stopping runner may take to finish the paid calls that are in flight."""
_LONGEST_PAUSE = 60.0

log = logging.getLogger(__name__)


@contextmanager
def runner_process(settings: Settings, start_logging: Callable[[], None]) -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(settings, start_logging, stopping))
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(settings: Settings, start_logging: Callable[[], None], stopping: threading.Event) -> None:
    context, pause = multiprocessing.get_context("spawn"), 1.0
    while not stopping.is_set():
        # The runner stops when this pipe closes, as it does however the server ends.
        stop_pipe, our_end = context.Pipe(duplex=False)
        process = context.Process(target=_main, args=(settings, start_logging, stop_pipe), name="runner")
        began = time.monotonic()
        with stop_pipe, our_end:
            process.start()
            while process.is_alive() and not stopping.wait(0.2):
                pass
        process.join(_GRACE_SECONDS + 5)
        process.kill()
        pause = 1.0 if time.monotonic() - began > _LONGEST_PAUSE else pause
        if not stopping.wait(pause):
            log.warning("The runner ended with code %s, and is started again.", process.exitcode)
        pause = min(2 * pause, _LONGEST_PAUSE)


def _main(settings: Settings, start_logging: Callable[[], None], stop_pipe: Connection) -> None:
    # A terminal or a service manager signals both processes. The server then ends this one.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)  # a run's browser would inherit SIG_IGN
    start_logging()
    with suppress(asyncio.CancelledError):
        asyncio.run(_work(settings, stop_pipe))


async def _work(settings: Settings, stop_pipe: Connection) -> None:
    from ingest.app.runner import Runner

    loop, task, stop = asyncio.get_running_loop(), asyncio.current_task(), asyncio.Event()
    assert task

    def shut_down() -> None:
        stop.set()
        loop.call_later(_GRACE_SECONDS, task.cancel)

    def watch_pipe() -> None:
        with suppress(EOFError, OSError):
            stop_pipe.recv_bytes()
        loop.call_soon_threadsafe(shut_down)

    threading.Thread(target=watch_pipe, daemon=True).start()
    with open_state(settings.env, local=settings.local) as state:
        catalog = Catalog(settings.folder, settings.env, local=settings.local)
        await Runner(state, catalog, stop).work()
