"""A claimed page, and the ways in which its job can end."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from ingest.core.errors import PermanentError
from ingest.core.prompts import Ask, Reply
from ingest.state.outcomes import Kind, Outcome
from ingest.state.page import Condition, Lane, Page
from ingest.sync.calls.llm import Models
from ingest.sync.calls.semaphore import Priority
from ingest.sync.context import Run

StepName = Literal["fetch", "extract", "restructure", "embed", "store"]
GRACE = 12 * 3600.0
"""How long a doubtful reason to leave must hold."""


@dataclass(slots=True)
class Job:
    run: Run
    page: Page
    priority: Priority
    step: StepName = "fetch"
    outcomes: list[Outcome] = field(default_factory=list)
    replies: dict[str, Reply] = field(default_factory=dict)
    wrote: bool = False
    """Whether a write to the index was begun."""
    mirror_due: bool = False

    def report(self, kind: Kind, reason: str = "", chunks: tuple[int, int, int] = (0, 0, 0)) -> None:
        """`chunks` are those embedded, reused and deleted."""
        step = self.step if kind in ("held", "review") else ""
        self.outcomes.append(Outcome(self.page.url, kind, self.run.scrub(reason), step, False, *chunks))

    def asking(self, models: Models) -> Ask:
        return partial(models.ask, priority=self.priority, log=self.replies, forced_at=self.page.forced_at)

    def note_damage(self) -> None:
        """For a page that was sound. Unless its listing announced a change, others may be damaged unseen."""
        if self.page.lane == Lane.RECHECK and self.page.condition == Condition.OK and not self.page.absent:
            self.report("surprise")

    def save(self) -> None:
        self.run.db.queue.save(self.page)

    def end_as(self, condition: Condition, reason: str = "") -> None:
        """The job has run its course, so earlier failures are history."""
        page = self.page
        page.condition, page.reason, page.settings_hash = (
            condition,
            self.run.scrub(reason),
            self.run.hashes.all,
        )
        page.attempts, page.failed_step, page.due_at, page.evidence = 0, "", None, None
        if condition not in (Condition.HELD, Condition.POSTPONED):
            page.forced_at = None
        if condition != Condition.ALIAS:
            page.alias_of = None
        if condition != Condition.LEAVING:
            page.leaving_since, page.removal_confirmed = None, False

    def leave(self, reason: str, *, at_once: bool) -> None:
        """The page does not belong in the index. The coordinator removes it, unless a brake objects."""
        page, now = self.page, self.run.now()
        if not (page.indexed or page.possible_ids):
            self.end_as(Condition.SKIPPED, reason)
            self.report("skipped", reason)
            return
        self.note_damage()
        self.end_as(Condition.LEAVING, reason)
        page.leaving_since = page.leaving_since or now
        page.removal_confirmed = at_once or now - page.leaving_since >= GRACE
        if not page.removal_confirmed:
            self.report("warning", f"{reason}. It will be removed if that is still so after 12 hours.")
        self.report("unchanged")

    def fail(self, error: Exception, reason: str) -> None:
        page, waits = self.page, self.run.config.retries
        first, was_dead = page.attempts == 0, page.condition == Condition.DEAD
        # An attempt ahead of its time is a bonus, or a few triggers in an outage would use up the schedule.
        early = not first and page.due_at is not None and page.due_at > self.run.now()
        page.attempts += not early
        # Later steps refuse a page for reasons that may lie with the service, so they get their retries.
        hopeless = isinstance(error, PermanentError) and self.step in ("fetch", "extract")
        if hopeless or was_dead or page.attempts > len(waits):
            page.condition, page.due_at = Condition.DEAD, None
        elif not early:
            wait = max(waits[page.attempts - 1], getattr(error, "retry_after", None) or 0.0)
            page.condition, page.due_at = Condition.WAITING, self.run.now() + wait
        page.reason, page.failed_step, page.settings_hash = reason, self.step, self.run.hashes.all
        page.removal_confirmed &= self.step == "store"
        news = first or (page.condition == Condition.DEAD and not was_dead)
        self.outcomes.append(Outcome(page.url, "failed", reason, self.step, news))
