"""Ctrl-C and SIGTERM: the first lets paid calls in flight finish, and the second does not."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import typer

from ingest.cli.output import say

T = TypeVar("T")
_GRACE_SECONDS = 20.0


def run_interruptibly(work: Callable[[asyncio.Event], Awaitable[T]]) -> tuple[T, int | None]:
    """`work` gets the event that asks it to stop. Returns its result, and a shell's code for any signal."""
    codes: list[int] = []

    async def main() -> T:
        loop, task, interrupt = asyncio.get_running_loop(), asyncio.current_task(), asyncio.Event()
        assert task

        def on_signal(number: int) -> None:
            codes.append(128 + number)
            if not interrupt.is_set():
                say("Stopping once the calls in flight have ended. Press Ctrl-C again to stop now.", err=True)
            loop.call_later(0 if interrupt.is_set() else _GRACE_SECONDS, task.cancel)
            interrupt.set()

        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows
                loop.add_signal_handler(number, on_signal, number)
        return await work(interrupt)

    try:
        result = asyncio.run(main())
    except asyncio.CancelledError:
        say("Stopped. The next run goes on from here.", err=True)
        raise typer.Exit(codes[0]) from None
    return result, next(iter(codes), None)
