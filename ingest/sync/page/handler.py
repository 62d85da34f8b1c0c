"""The page handler. The local queue and the workers both call it, once for each claimed page."""

import logging
from itertools import count

from ingest.core.errors import BlockedError, ConfigError, IngestError, PermanentError, TransientError
from ingest.core.web import Fetched
from ingest.state.database import StateError
from ingest.state.page import Condition, Page, Task
from ingest.state.queue import SupersededError
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.budget import Budget
from ingest.sync.calls.embed import EMBEDDER, Vectors
from ingest.sync.calls.index import INDEX, ConflictError, Index
from ingest.sync.calls.llm import MODEL, Models
from ingest.sync.context import HaltedError, Run
from ingest.sync.page.extract import extract_text
from ingest.sync.page.fetch import note_check
from ingest.sync.page.job import Job
from ingest.sync.page.pipeline import HOST, Steps
from ingest.sync.page.publish import Publisher

_MOST_CRASHES = 4
_SERVICE_AT = {"restructure": MODEL, "embed": EMBEDDER, "store": INDEX}


class PageHandler:
    """One for each run and process: its jobs share batches, windows and the breaker."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._breaker = breaker = Breaker(run)
        budget, llm = Budget(run), run.services.llm
        self._vectors, self._index = Vectors(run, budget, breaker), Index(run, breaker)
        models = Models(run, llm, budget, breaker) if llm else None
        self._steps = Steps(run, models, Publisher(self._vectors, self._index), breaker)
        self._arrivals = count()

    async def __call__(self, page: Page) -> None:
        run, backlog = self._run, self._run.db.queue
        job = Job(run, page, (page.lane or 0, next(self._arrivals)))
        try:
            await self._perform(job)
            backlog.finish(
                page, job.outcomes, mirror=job.mirror_due and run.services.mirror_target is not None
            )
        except SupersededError:
            self._give_back(job)
        except StateError:
            raise
        except (HaltedError, BlockedError, ConfigError) as error:
            if not isinstance(error, HaltedError):
                run.halt.stop(run.scrub(error))
            self._give_back(job)
        except BaseException:
            self._give_back(job)  # cancelled, which is not the page's doing
            raise
        else:
            self._log(job)

    async def aclose(self) -> None:
        await self._vectors.close()
        await self._index.close()

    def _give_back(self, job: Job) -> None:
        backlog = self._run.db.queue
        if not backlog.release(job.page) and job.wrote:  # it may have undone the work of a later job
            backlog.set_ids_unverified(job.page.url, needed=True)

    async def _perform(self, job: Job) -> None:
        if job.page.crash_count > _MOST_CRASHES:
            note_check(job)
            reason = (
                f"The process died {_MOST_CRASHES} times while working on this page, perhaps for lack of "
                "memory. Exclude the page, or try it again with `ingest retry`."
            )
            job.fail(PermanentError(), reason)
            return
        try:
            await self._steps.take(job)
        except (HaltedError, BlockedError, ConfigError, SupersededError):
            raise
        except (TransientError, PermanentError) as error:
            await self._blame(job, error, self._run.scrub(error))
        except Exception as error:  # one bad page never ends a run
            logging.getLogger("ingest").debug("Fault on %s", job.page.url, exc_info=True)
            reason = f"A fault in ingest, which is worth reporting: {type(error).__name__}: {error}"
            await self._blame(job, error, self._run.scrub(reason))

    async def _blame(self, job: Job, error: Exception, reason: str) -> None:
        page = job.page
        # Once only, or pages that a service refuses would stop every run from then on.
        excusable = page.task != Task.RECONCILE and page.condition not in (Condition.WAITING, Condition.DEAD)
        url = page.url if excusable else None
        if job.step not in _SERVICE_AT:
            outage = await self._breaker.is_outage(HOST, url, reason, self._host_still_works)
        elif page.attempts == 0 and not isinstance(error, ConflictError):
            outage = await self._breaker.is_outage(_SERVICE_AT[job.step], url, reason)
        else:
            outage = False
        if outage and excusable:
            raise HaltedError
        job.fail(error, reason)

    async def _host_still_works(self) -> bool:
        page = self._run.db.pages.likely_healthy()
        if page is None:
            return True
        try:
            result = await self._run.services.fetcher.fetch(page.address)
            if not isinstance(result, Fetched):
                return True
            verdict = (await extract_text(self._run, result.body, result.media_type, result.url)).verdict
        except IngestError:
            return False
        return not (verdict and verdict.certain and verdict.kind in ("challenge", "login", "maintenance"))

    def _log(self, job: Job) -> None:
        for outcome in job.outcomes:
            if outcome.kind in ("added", "updated", "removed", "failed"):
                self._run.log(f"{outcome.kind} {outcome.url}: {outcome.reason}")
