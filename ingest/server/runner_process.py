"""The runner's own process, so that no run slows an answer, and no crash in one takes the server down."""

import asyncio
import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from ingest.app.services import open_state
from ingest.server.catalog import Catalog
from ingest.server.inbox import Inbox
from ingest.server.settings import Settings

_LOGGER = logging.getLogger("ingest")
_GRACE_SECONDS = 20.0
"""For the paid calls in flight."""
_LONGEST_REST = 60.0


@contextmanager
def runner_process(settings: Settings, start_logging: Callable[[], None]) -> Iterator[None]:
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep_alive, args=(settings, start_logging, stopping))
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _keep_alive(settings: Settings, start_logging: Callable[[], None], stopping: threading.Event) -> None:
    context, rest = multiprocessing.get_context("spawn"), 1.0
    while not stopping.is_set():
        # The runner stops when this pipe closes, as it does however the server ends.
        lifeline, our_end = context.Pipe(duplex=False)
        process = context.Process(target=_main, args=(settings, start_logging, lifeline), name="runner")
        began = time.monotonic()
        with lifeline, our_end:
            process.start()
            while process.is_alive() and not stopping.wait(0.2):
                pass
        process.join(_GRACE_SECONDS + 5)
        process.kill()
        rest = 1.0 if time.monotonic() - began > _LONGEST_REST else rest
        if not stopping.wait(rest):
            _LOGGER.warning("The runner ended with code %s, and is started again.", process.exitcode)
        rest = min(2 * rest, _LONGEST_REST)


def _main(settings: Settings, start_logging: Callable[[], None], lifeline: Connection) -> None:
    # A terminal or a service manager signals both processes. The server then ends this one.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)  # SIG_IGN would pass to a browser that a run starts
    start_logging()
    with suppress(asyncio.CancelledError):
        asyncio.run(_work(settings, lifeline))


async def _work(settings: Settings, lifeline: Connection) -> None:
    from ingest.server.runner import Runner

    loop, task, stop = asyncio.get_running_loop(), asyncio.current_task(), asyncio.Event()
    assert task

    def wind_down() -> None:
        stop.set()
        loop.call_later(_GRACE_SECONDS, task.cancel)

    def watch_lifeline() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        loop.call_soon_threadsafe(wind_down)

    threading.Thread(target=watch_lifeline, daemon=True).start()
    with open_state(settings.env, local=settings.local) as state:
        await Runner(state, Catalog(settings), Inbox(state, settings.folder), stop).work()
