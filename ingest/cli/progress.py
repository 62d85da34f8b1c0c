"""What a run shows while it works: a bar on a terminal, and plain log lines anywhere else."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ingest.cli.output import plain
from ingest.core.wording import roughly

if TYPE_CHECKING:
    from ingest.app.runs import Progress


class _Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return plain(super().formatMessage(record)).replace("\n", " ")


def start_logging(level: int = logging.INFO, line: str = "%(asctime)s %(message)s") -> None:
    """Only our own lines: a library's may hold a key."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(line, "%Y-%m-%dT%H:%M:%S"))
    logger = logging.getLogger("ingest")
    logger.handlers = [handler]
    logger.setLevel(logging.DEBUG if os.environ.get("INGEST_DEBUG") else level)


def show_warnings() -> None:
    """For a command that answers at once, and keeps no log."""
    start_logging(logging.WARNING, "Warning: %(message)s")


@contextmanager
def showing_progress() -> Iterator[Callable[["Progress"], None] | None]:
    if not sys.stderr.isatty():
        start_logging()
        yield None
        return
    from rich import progress
    from rich.console import Console

    start_logging(logging.WARNING)
    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.fields[left]}"),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bars:
        tasks: dict[str, tuple[str, progress.TaskID]] = {}

        def show(now: "Progress") -> None:
            stage, task = tasks.get(now.site, (None, None))
            if task is None or stage != now.stage:
                if task is not None:
                    bars.remove_task(task)
                task = bars.add_task(f"{now.site}: {now.stage}", total=now.total or None, left="")
                tasks[now.site] = (now.stage, task)
            left = "" if now.seconds_left is None else f"{roughly(now.seconds_left)} left"
            bars.update(task, completed=now.done, left=left)

        yield show
