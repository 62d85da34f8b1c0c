"""The steps of a page, in order. Each returns the draft to go on with, or the ending of the job."""

from collections.abc import Awaitable, Callable, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple

from ingest.core.notes import is_note_address
from ingest.state.causes import Reason
from ingest.state.page import Stage, Task
from ingest.sync.notes.manifest import Note
from ingest.sync.page import build, dedupe, extract, fetch, pictures, publish, unanswered
from ingest.sync.page.events import Ending, Failed, Published, Read, Reconciled, RemovalBegun
from ingest.sync.page.job import Draft, Job
from ingest.sync.page.note import read_note, stand_in
from ingest.sync.page_version import PageVersion


class Step(Enum):
    """A step's function, and the stage under which its failures are reported and retried."""

    FETCH = fetch.fetch, Stage.FETCH
    EXTRACT = extract.extract, Stage.EXTRACT
    DEDUPE = dedupe.dedupe, Stage.EXTRACT
    COMPARE = build.compare, Stage.EXTRACT
    READ_PICTURES = pictures.read_pictures, Stage.RESTRUCTURE
    RESTRUCTURE = build.restructure, Stage.RESTRUCTURE
    FIELDS = build.fields, Stage.RESTRUCTURE
    CHECK_ANSWERS = unanswered.check_answers, Stage.RESTRUCTURE
    CHUNK = build.chunk, Stage.RESTRUCTURE
    LIST_IDS = publish.list_ids, Stage.STORE
    EMBED = publish.embed, Stage.EMBED
    PUBLISH = publish.publish, Stage.STORE

    def __init__(self, perform: Callable[[Job, Draft], Awaitable[Draft | Ending]], stage: Stage) -> None:
        self.perform, self.stage = perform, stage

    def through(self, last: "Step") -> Sequence["Step"]:
        steps = list(Step)
        return steps[steps.index(self) : steps.index(last) + 1]


class _Source(NamedTuple):
    """Where a page's text comes from. The steps after it know only the draft that it gives."""

    read: Callable[[Job], Awaitable[Draft | Ending]]
    next_step: Step


async def perform_task(job: Job) -> Ending:
    if job.page.task == Task.REMOVE:
        job.record(RemovalBegun())
        job.save()
    if job.page.task in (Task.REMOVE, Task.RECONCILE) and (ending := await _reconcile(job)):
        return ending
    source = _source_of(job)
    result = await source.read(job)
    if isinstance(result, Draft) and job.page.task == Task.READ:
        return Read()
    if isinstance(result, Draft):
        result = await _take(source.next_step.through(Step.PUBLISH), job, result)
    return Published() if isinstance(result, Draft) else result


def _source_of(job: Job) -> _Source:
    """A note is wanted for itself, so it is never judged to be a copy."""
    if is_note_address(job.page.url):
        return _Source(read_note, Step.COMPARE)
    if note := job.run.manifest.notes.get(job.page.url):
        return _Source(partial(_read_replaced, note), Step.COMPARE)
    return _Source(_read_from_web, Step.DEDUPE)


async def _read_replaced(note: Note, job: Job) -> Draft | Ending:
    """The page is still read: for its links and its copies, and to tell when it changes."""
    before = job.page
    return await stand_in(job, note, before, await _read_from_web(job))


async def _read_from_web(job: Job) -> Draft | Ending:
    result = await _fetch_and_extract(job)
    is_lost = isinstance(result, Failed) and result.cause.code is Reason.SNAPSHOT_LOST
    return await _fetch_and_extract(job) if is_lost else result


async def _fetch_and_extract(job: Job) -> Draft | Ending:
    steps = Step.FETCH.through(Step.EXTRACT)
    if fetch.reads_snapshot(job.page):
        return await _take(steps, job, Draft())
    # The slot is held until the text is out, so that an urgent page overtakes and few bodies are in memory.
    async with job.shared.fetch_slots.enter(job.priority):
        result = await _take(steps, job, Draft())
    if not isinstance(result, Failed):
        job.shared.breaker.succeeded(Stage.FETCH)
    return result


async def _reconcile(job: Job) -> Ending | None:
    """Makes the index hold what the row says that it should. None if that version has to be made anew."""
    job.stage = Stage.STORE
    if not job.page.version:
        await publish.remove_from_index(job)
        return Reconciled()
    if not (version := job.run.cache.load(PageVersion, job.page.version)):
        return None if job.run.can_build else Reconciled()
    result = await _take(Step.LIST_IDS.through(Step.PUBLISH), job, Draft(version=version))
    return Reconciled() if isinstance(result, Draft) else result


async def _take(steps: Sequence[Step], job: Job, draft: Draft) -> Draft | Ending:
    for step in steps:
        job.stage = step.stage
        result = await step.perform(job, draft)
        if not isinstance(result, Draft):
            return result
        draft = result
    return draft
