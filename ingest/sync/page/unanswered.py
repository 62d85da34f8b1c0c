"""Requests that no model answered: whether the page or the model is at fault."""

from dataclasses import replace

from ingest.state.page import Stage
from ingest.sync.context import HaltedError
from ingest.sync.page.job import Draft, Job


async def check_answers(job: Job, draft: Draft) -> Draft:
    """A page that lacks an answer goes on without it, unless the run stops for an outage."""
    if job.shared.models and not draft.provisional:
        job.shared.models.give_up(_unanswered(job))  # the other model has made up for them
    elif await model_is_down(job):
        # The page is not at fault, so it waits for a later run and is not put up for review.
        parts = (
            replace(part, refusals=()) if part.provisional else part for part in draft.restructured.parts
        )
        fields = replace(draft.fields, problems=()) if draft.fields.provisional else draft.fields
        return replace(draft, restructured=replace(draft.restructured, parts=tuple(parts)), fields=fields)
    return draft


async def model_is_down(job: Job) -> bool:
    """Counts the job's unanswered requests against the page, or else the page towards an outage.

    Raises HaltedError in an outage.
    """
    models, keys = job.shared.models, _unanswered(job)
    if not (models and keys and (fault := await models.spend_a_try(keys))):
        return False
    if await job.shared.breaker.is_outage(None, f"{fault}.", Stage.RESTRUCTURE):
        raise HaltedError
    job.run.flag(
        "",
        Stage.RESTRUCTURE,
        f"{job.run.config.restructure.model} does not answer even a short test request: {fault}. "
        "Pages were indexed without it, and later runs ask again. If this lasts, check `restructure`.",
    )
    return True


def _unanswered(job: Job) -> list[str]:
    return [key for key, reply in job.replies.items() if reply.tries_left]
