"""The mirror's step. It follows the index at its own pace, and its troubles delay nothing else."""

import asyncio
from collections.abc import Iterator
from functools import partial

from ingest.core.errors import BlockedError, IngestError
from ingest.mirrors.base import Mirror, MirrorFile
from ingest.state.database import StateError
from ingest.state.page import Page
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.context import HaltedError, Run
from ingest.sync.page_version import PageVersion
from ingest.sync.site.preflight import FORMER_NAME, introduce_recovered

_AT_ONCE = 8
_MOST_FAILURES_IN_A_ROW = 8


class MirrorSync:
    def __init__(self, run: Run) -> None:
        self._run, self._queue = run, run.db.mirror
        self._mirror = run.services.mirror
        self._retry = RetryPolicy(Limits(check_halt=run.halt.check_urgent))
        self._failures = 0

    async def prepare(self) -> None:
        """A mirror that is new to the state is first asked which files it has."""
        run = self._run
        if run.db.row().mirror_target == run.services.mirror_target:
            return
        run.db.update(mirror_target=None)
        self._queue.start_over(wanted=self._mirror is not None)
        try:
            if self._mirror:
                await self._retry.call(partial(self._adopt_files, self._mirror))
        except StateError:
            raise
        except IngestError as error:
            self._give_up(error)
        else:
            run.db.update(mirror_target=run.services.mirror_target)

    async def follow(self, until: asyncio.Event) -> None:
        """Keep up with the page jobs. A write that has begun is always seen to its end."""
        while self._mirror and not until.is_set():
            await self.catch_up(until)
            await self._run.limits.poller.wait(until)

    async def catch_up(self, until: asyncio.Event | None = None) -> None:
        def going_on() -> bool:
            return self._mirror is not None and not self._run.halt.urgent and not (until and until.is_set())

        async def work_off(waiting: Iterator[Page]) -> None:
            while going_on() and (page := next(waiting, None)):
                await self._update_file(page)

        # By the run's start, so that a file which fails now is left to a later run.
        while going_on() and (pages := self._queue.due(self._run.started_at, 8 * _AT_ONCE)):
            waiting = iter(pages)
            await asyncio.gather(*(work_off(waiting) for _ in range(_AT_ONCE)))

    async def _adopt_files(self, mirror: Mirror) -> None:
        run = self._run
        names = (run.config.name, run.db.memos.read(FORMER_NAME))
        async for entry in mirror.entries():
            if entry.site in names and (url := introduce_recovered(run, entry.url)):
                self._queue.assign(url, entry.handle, entry.checksum)

    async def _update_file(self, page: Page) -> None:
        assert self._mirror
        try:
            await self._retry.call(partial(self._write_or_remove, self._mirror, page))
            self._failures = 0
        except HaltedError:
            pass  # the file stays due
        except StateError:
            raise
        except BlockedError as error:
            self._give_up(error)
        except IngestError as error:
            self._schedule_retry(page, error)

    async def _write_or_remove(self, mirror: Mirror, page: Page) -> None:
        if not page.indexed:
            if page.mirror_handle:
                await mirror.remove(page.mirror_handle)
            self._queue.done(page, None, None)
            return
        version = self._run.cache.load(PageVersion, page.version)
        file = version and version.mirror_file()
        if page.version and not version:
            self._run.db.indexed.redo(page.url)  # which makes its file due again
        if not file or (page.mirror_handle and file.checksum == page.mirror_checksum):
            self._queue.done(page, page.mirror_handle, page.mirror_checksum)
            return
        # A retry must use the handle that the attempt before it stored, or it would make a second file.
        stored = self._run.db.pages.get(page.url) or page
        try:
            handle = await self._write(mirror, page.url, file, stored.mirror_handle)
        except FileNotFoundError:
            handle = await self._write(mirror, page.url, file, None)
        self._queue.done(page, handle, file.checksum)

    async def _write(self, mirror: Mirror, url: str, file: MirrorFile, handle: str | None) -> str:
        handle = handle or await mirror.locate(file, adopt=self._run.config.store.take_over)
        # The handle, so that a crash makes no second file; no checksum, as the write may yet be applied.
        self._queue.assign(url, handle)
        await mirror.write(handle, file)
        return handle

    def _schedule_retry(self, page: Page, error: IngestError) -> None:
        run, waits = self._run, self._run.config.retries or [0.0]
        wait = max(waits[min(page.mirror_attempts, len(waits) - 1)], 0.001)
        self._queue.failed(page, run.scrub(error), run.now() + wait)
        run.flag(page.url, "mirror", str(error), is_new=page.mirror_attempts == 0)
        self._failures += page.mirror_attempts == 0
        if self._failures >= _MOST_FAILURES_IN_A_ROW:
            self._give_up(error)

    def _give_up(self, error: IngestError) -> None:
        if self._mirror:
            self._mirror = None
            self._run.flag(
                "", "mirror", f"The mirror waits for a later run; the index is not affected. {error}"
            )
