"""Queues pages within the run's limit, and waits until their jobs have ended."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ingest.core.wording import roughly, several
from ingest.queues.base import Queue
from ingest.state.page import Task
from ingest.state.planner import Criteria, Planner
from ingest.sync.context import Run
from ingest.sync.report import estimate_seconds
from ingest.sync.site.mirror import MirrorSync
from ingest.sync.site.named import AttachedRuns

_LOG_EVERY = 30.0


class Progress(NamedTuple):
    site: str
    stage: str
    done: int
    total: int
    seconds_left: float | None = None


class Scheduler:
    def __init__(
        self, run: Run, queue: Queue, mirror_sync: MirrorSync, on_progress: Callable[[Progress], None] | None
    ) -> None:
        self._run, self._queue, self._mirror_sync, self._on_progress = run, queue, mirror_sync, on_progress
        self.planner = Planner(run.state.database, run.db.id, run.id, run.number)
        self._attached = AttachedRuns(run, self.planner)
        self._forced_at = time.time()
        if run.request.force and not run.request.dry_run:
            run.cache.backdate(self._forced_at)
        self.left = 0
        """Pages that were due, and that the limit has left to a later run."""

    def plan_fetches(self, task: Task, *, depth: int | None = None, everything: bool = False) -> None:
        run = self._run
        everything |= run.request.recheck or run.request.force
        recheck_after = run.config.fetch.recheck_after
        criteria = Criteria(run.now(), recheck_after, run.hashes.all, run.hashes.fetch, everything)
        self.planner.fetches(task, criteria, depth=depth)
        self.apply_limit(crawling=depth is not None)

    def apply_limit(self, *, crawling: bool = False) -> None:
        request = self._run.request
        if request.release is None and (limit := request.limit or self._run.config.limit):
            self.left = self.planner.limit_fetches(max(0, limit - self.planner.fetched()), crawling=crawling)

    async def do(self, task: Task, urls: Sequence[str], stage: str) -> None:
        self.planner.these(task, urls)
        if task == Task.READ:
            self.apply_limit()
        await self.drain(stage)

    async def drain(self, stage: str) -> None:
        """Raises HaltedError if the run has halted."""
        run = self._run
        run.halt.check()
        if not (total := run.db.queue.size()):
            return
        run.log(f"{stage}: {several(total, 'page')}")
        if run.request.force:
            self.planner.force_fetches(self._forced_at)
        drained = asyncio.Event()
        try:
            async with asyncio.TaskGroup() as beside:
                beside.create_task(self._mirror_sync.follow(until=drained))
                beside.create_task(self._watch(stage, total, until=drained))
                await self._drain_with_attached_runs()
                drained.set()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            self._attached.requeue()
        run.halt.check()

    def show(self, stage: str, done: int = 0, total: int = 0, seconds_left: float | None = None) -> None:
        if self._on_progress:
            self._on_progress(Progress(self._run.config.name, stage, done, total, seconds_left))

    async def _drain_with_attached_runs(self) -> None:
        while True:
            await self._queue.drain()
            self._attached.finish()
            if self._run.halt.cause(fresh=True) or not self._attached.attached:
                return

    async def _watch(self, stage: str, total: int, until: asyncio.Event) -> None:
        """Takes triggered runs along, and tells how far the stage is."""
        run = self._run
        began = logged_at = time.monotonic()
        while not until.is_set():
            self._attached.finish()
            if run.can_build and not run.halt.cause():
                self._attached.attach_waiting()
            now = time.monotonic()
            if (is_log_due := now - logged_at >= _LOG_EVERY) or self._on_progress:
                left = min(run.db.queue.size(), total)
                seconds = estimate_seconds(left, total - left, now - began)
                self.show(stage, total - left, total, seconds)
                if is_log_due:
                    logged_at, remains = now, "" if seconds is None else f", {roughly(seconds)} left"
                    run.log(f"{stage}: {total - left:,} of {total:,} done{remains}")
            await run.limits.poller.wait(until)
