"""The page handler. The local queue and the workers both call it, once for each claimed page."""

import logging
import random
from functools import partial
from itertools import count

from ingest.core.errors import BlockedError, ConfigError, IngestError, PermanentError, TransientError
from ingest.core.web import Fetched
from ingest.state.causes import Reason, StopCause
from ingest.state.database import StateError
from ingest.state.page import Condition, Page, Stage, Task
from ingest.state.queue import SupersededError
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.budget import Budget
from ingest.sync.calls.embed import Vectors
from ingest.sync.calls.index import ConflictError, Index
from ingest.sync.calls.llm import Models
from ingest.sync.calls.semaphore import PrioritySemaphore
from ingest.sync.context import HaltedError, Run
from ingest.sync.hashes import response_key
from ingest.sync.page.events import Ending, Failed, Requested
from ingest.sync.page.extract import extract_text
from ingest.sync.page.job import Job, Shared
from ingest.sync.page.pipeline import perform_task
from ingest.sync.page.unanswered import model_is_down

_MOST_CRASHES = 4


class PageHandler:
    """One for each run and process."""

    def __init__(self, run: Run) -> None:
        self._run, self._arrivals = run, count()
        self._probe_page: Page | None = None
        config, services, halt, llm = run.config, run.services, run.halt, run.services.llm
        breaker = Breaker(halt, partial(run.db.queue.reset_failures, run_id=run.id))
        budget = Budget(config, run.state.ledger, run.db.id, run.id, halt, dry_run=run.request.dry_run)
        paid = (run.cache, services.limiter, budget, breaker, halt)
        self._shared = Shared(
            Models(config.restructure, llm, *paid, warn=run.warn, scrub=run.scrub) if llm else None,
            Vectors(config.embed, services.embedder, *paid),
            Index(config, services.store, breaker, halt, upserts_failed=run.db.stats.unreconciled() > 0),
            breaker,
            fetch_slots=PrioritySemaphore(2 * config.fetch.batch_size + 2),
            extract_slots=run.limits.extract_slots,
        )

    async def __call__(self, page: Page) -> None:
        run = self._run
        job = Job(run, self._shared, page, (page.lane or 0, next(self._arrivals)))
        try:
            job.record(await self._ending_of(job))
            mirror_due = job.mirror_due and run.services.mirror_target is not None
            run.db.queue.finish(job.page, job.documents, job.outcomes, mirror=mirror_due)
        except (SupersededError, HaltedError):
            self._release(job)
        except StateError:
            raise
        except (BlockedError, ConfigError) as error:
            run.halt.stop(StopCause.ERROR.of(error))
            self._release(job)
        except BaseException:
            self._release(job)  # cancelled, which is not the page's doing
            raise
        else:
            for outcome in job.outcomes:
                if outcome.kind in ("added", "updated", "removed", "failed"):
                    would = "would be " if run.request.dry_run and outcome.kind != "failed" else ""
                    run.log(f"{would}{outcome.kind} {outcome.url}: {outcome.reason}")

    async def aclose(self) -> None:
        await self._shared.vectors.close()
        await self._shared.index.close()

    def _release(self, job: Job) -> None:
        queue = self._run.db.queue
        if not queue.release(job.page) and job.wrote:  # it may have undone the work of a later job
            queue.set_ids_unverified(job.page.url, needed=True)

    async def _ending_of(self, job: Job) -> Ending:
        if job.page.crash_count > _MOST_CRASHES:
            job.record(Requested(random.random()))
            return Failed(Stage.FETCH, Reason.CRASHES.of(_MOST_CRASHES), permanent=True)
        try:
            ending = await perform_task(job)
            # A job that ends before `check_answers` may have asked the judge.
            if job.stage == Stage.EXTRACT:
                await model_is_down(job)
        except (HaltedError, BlockedError, ConfigError, SupersededError):
            raise
        except ConflictError as error:
            return Failed(job.stage, Reason.CONFLICT.of(error), permanent=True)
        except (TransientError, PermanentError) as error:
            ending = Failed.by(job.stage, error)
        except Exception as error:  # one bad page never ends a run
            logging.getLogger("ingest").debug("Fault on %s", job.page.url, exc_info=True)
            ending = Failed(job.stage, Reason.BUG.of(type(error).__name__, error))
        if isinstance(ending, Failed):
            await self._stop_if_outage(job.page, ending)
        return ending

    async def _stop_if_outage(self, page: Page, failure: Failed) -> None:
        """Raises HaltedError if the service is at fault, so that the page is not blamed."""
        # Once only, or pages that a service refuses would stop every run from then on.
        excusable = page.task != Task.RECONCILE and page.condition not in (Condition.WAITING, Condition.DEAD)
        is_outage = partial(
            self._shared.breaker.is_outage, page.url if excusable else None, failure.cause.text
        )
        if failure.stage in (Stage.FETCH, Stage.EXTRACT):
            outage = await is_outage(Stage.FETCH, self._host_still_works)
        else:
            outage = page.attempts == 0 and await is_outage(failure.stage)
        if outage and excusable:
            raise HaltedError

    async def _host_still_works(self) -> bool:
        """Asks for the page that worked last time, since choosing another reads all of the site's rows."""
        if self._probe_page and await self._is_served(self._probe_page):
            return True
        tried, page = self._probe_page, self._run.db.pages.likely_healthy()
        self._probe_page = page
        if page is None:
            return True
        return (tried is None or tried.url != page.url) and await self._is_served(page)

    async def _is_served(self, page: Page) -> bool:
        try:
            result = await self._run.services.fetcher.fetch(page.address)
            if not isinstance(result, Fetched) or response_key(result.body) == page.snapshot:
                return True
            verdict = (await extract_text(self._run, result.body, result.media_type, result.url)).verdict
        except IngestError:
            return False
        return not (verdict and verdict.certain and verdict.kind in ("challenge", "login", "maintenance"))
