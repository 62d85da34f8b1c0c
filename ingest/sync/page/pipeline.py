"""The path of a page. Each layer that shows nothing changed ends the job."""

from ingest.core.text import Extracted
from ingest.state.page import Condition, Milestone, Task
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.llm import Models
from ingest.sync.calls.semaphore import PrioritySemaphore
from ingest.sync.context import Run
from ingest.sync.page.build import compose, version_inputs
from ingest.sync.page.dedupe import is_canonical
from ingest.sync.page.extract import Reader
from ingest.sync.page.fetch import Response, visit
from ingest.sync.page.job import Job
from ingest.sync.page.publish import Publisher

HOST = "Fetching"
UNLISTED = "It is no longer listed, though still served"


class Steps:
    def __init__(self, run: Run, models: Models | None, publisher: Publisher, breaker: Breaker) -> None:
        self._run, self._models, self._publisher, self._breaker = run, models, publisher, breaker
        self._reader = Reader(run, models)
        # Keeps the throttle's line short, so that an urgent page overtakes, and few bodies are in memory.
        self._fetching = PrioritySemaphore(2 * run.config.fetch.batch_size + 2)

    async def take(self, job: Job) -> None:
        match job.page.task:
            case Task.RECONCILE:
                await self._settle(job)
            case Task.REMOVE:
                await self._publisher.remove(job)
            case Task.READ:
                await self._read_only(job)
            case _:
                await self._refresh(job)

    async def _refresh(self, job: Job) -> None:
        page = job.page
        before = page.text_hash if page.milestone == Milestone.PUBLISHED else None
        if page.absent and not page.indexed:
            job.leave("It is no longer listed", at_once=True)
            return
        text = await self._read(job)
        if text is None:
            return
        job.save()
        if not is_canonical(job) or self._hold(job, text):
            return

        inputs = version_inputs(job, text)
        current = page.version_inputs == inputs
        if current and page.indexed and not (page.provisional or page.forced_at):
            if page.pending_ids or page.ids_unverified:
                await self._publisher.settle(job)
            job.report("unchanged")
        else:
            reason = "its settings or metadata changed" if before == page.text_hash else "its text changed"
            reason = "the model has caught up with it" if current and page.provisional else reason
            await self._publisher.publish(job, await compose(job, text, inputs, self._models), reason)
            self._remark_on(job, text)
        page.milestone = Milestone.PUBLISHED
        if page.absent:
            job.leave(UNLISTED, at_once=False)
            page.removal_confirmed &= self._run.request.whole_site  # only today's listing can confirm it
        else:
            job.end_as(Condition.OK)

    async def _read(self, job: Job) -> Extracted | None:
        """The text to go on with. With None, the job has ended."""
        page = job.page
        if page.task in (Task.REBUILD, Task.RELEASE):
            self._run.halt.check()
            return await self._reader.read(job, Response.stored(job))
        async with self._fetching.enter(job.priority):
            self._run.halt.check()
            response = await visit(job)
            if response and self._is_settled(job, response):
                response.leave_validators_with(page)
                page.change_streak, response = 0, None
                job.report("unchanged")
            text = await self._reader.read(job, response) if response else None
        self._breaker.succeeded(HOST)
        return text

    def _is_settled(self, job: Job, response: Response) -> bool:
        """Whether these very bytes have been taken to the end under today's settings."""
        page = job.page
        return (
            (response.key, response.url) == (page.snapshot, page.served_url)
            and (page.condition, page.settings_hash) == (Condition.OK, self._run.hashes.all)
            and page.indexed
            and not (page.absent or page.provisional or page.pending_ids or page.ids_unverified)
            and not (page.forced_at or (page.task == Task.READ and page.links is None))
        )

    async def _read_only(self, job: Job) -> None:
        """Leaves the page with no recipe, which has it rebuilt later in the run."""
        page = job.page
        if await self._read(job) is None:
            return
        # A later step's failure is not over until that step works.
        if page.failed_step in ("fetch", "extract"):
            page.attempts = 0
        # An alias stays one until then, because that is what keeps its target from being judged absent.
        page.condition = Condition.ALIAS if page.alias_of else Condition.OK
        page.due_at, page.leaving_since, page.removal_confirmed = None, None, False

    async def _settle(self, job: Job) -> None:
        page = job.page
        await self._publisher.settle(job)
        if page.failed_step in ("embed", "store") and page.indexed:
            forced_at = page.forced_at
            job.end_as(Condition.OK)
            page.forced_at, page.settings_hash = (
                forced_at,
                None,
            )  # its snapshot may be newer than this edition

    def _hold(self, job: Job, text: Extracted) -> bool:
        """A page that looks damaged waits for the end of the run, which shows whether it is alone in that."""
        page = job.page
        if not page.version or page.task == Task.RELEASE or self._run.request.accept:
            return False
        if page.selector_matched and text.selector_matched is False:
            reason = f"The selector {self._run.config.extract.selector} no longer matches"
        elif 2 * len(text.markdown) < page.length:
            reason = f"Its text shrank from {page.length:,} to {len(text.markdown):,} characters"
        else:
            return False
        job.note_damage()
        job.end_as(Condition.HELD, reason)
        job.report("held", reason)
        return True

    def _remark_on(self, job: Job, text: Extracted) -> None:
        page = job.page
        if page.review:
            job.step = "restructure"
            job.report("review", page.review)
        if text.verdict:
            job.report("warning", f"It was indexed, but may not be a real page. {text.verdict.reason}")
        if self._run.services.embedder.english_only and text.language and not text.language.startswith("en"):
            self._run.warn(_english_only_warning(self._run.config.embed.model))
        if text.selector_matched is False:
            job.report(
                "warning",
                f"The selector {self._run.config.extract.selector} matches nothing here, so the body was "
                "found automatically. `ingest doctor` proposes a new selector.",
            )


def _english_only_warning(model: str) -> str:
    from ingest.embedders.local_models import MULTILINGUAL_MODEL

    return (
        f"{model} reads English only, and this site has pages in other languages. Hybrid search finds "
        f"them by their words; to find them by meaning too, set `embed.model: {MULTILINGUAL_MODEL}`."
    )
