"""What a step is given: the job of one claimed page, and the draft that the steps before it have made."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from ingest.core.prompts import Ask, Reply
from ingest.core.records import Metadata, Vector
from ingest.core.text import Extracted, FieldValues, Restructured
from ingest.core.web import Fetched
from ingest.state.outcomes import Outcome
from ingest.state.page import Page, Stage
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.embed import Vectors
from ingest.sync.calls.index import Index
from ingest.sync.calls.llm import Models
from ingest.sync.calls.semaphore import Priority, PrioritySemaphore
from ingest.sync.context import Run
from ingest.sync.hashes import response_key
from ingest.sync.page.events import Event
from ingest.sync.page.lifecycle import Policy, apply
from ingest.sync.page_version import PageVersion, Transcript


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where a draft's text is from, and how its source wants it treated."""

    document: str = ""
    """Cache key of the bytes that it was read from."""
    extraction: str = ""
    """Cache key of the text."""
    link: str = ""
    """The address to cite, if that is not the page's own."""
    may_reword: bool = True


@dataclass(frozen=True, slots=True)
class Draft:
    """A page's next version. Each step adds its part, and the parts of later steps are still empty."""

    response: Fetched | None = None
    """None where the stored snapshot is used, and after extraction."""
    text: Extracted = field(default_factory=lambda: Extracted("", ""))
    provenance: Provenance = Provenance()
    unjudged: bool = False
    """The model was to say whether this is a real page, and gave no answer."""
    why: str = "an interrupted or lost write was done again"
    """What the report gives as the reason for the update."""
    inputs: str = ""
    """A hash of all that the version depends on. It is empty for a version that is already stored."""
    transcripts: tuple[Transcript, ...] = ()
    unread_pictures: bool = False
    """A picture could not be fetched or read, and a later run is to try again."""
    restructured: Restructured = field(default_factory=lambda: Restructured((), ""))
    fields: FieldValues = field(default_factory=FieldValues)
    field_replies: frozenset[str] = frozenset()
    """The cache keys of the model's replies about the fields."""
    version: PageVersion = field(default_factory=lambda: PageVersion({}, (), "", ""))
    records: Mapping[str, Metadata] = field(default_factory=dict)
    """The version's, by id."""
    vectors: Mapping[str, Vector] = field(default_factory=dict)
    """By id, for the records that the index lacks."""
    embedded: int = 0
    """How many of those vectors were paid for now."""

    @property
    def provisional(self) -> bool:
        """Whether it lacks an answer that a later run asks for again."""
        lacking = self.unjudged or self.unread_pictures or self.fields.provisional
        return lacking or any(part.provisional for part in self.restructured.parts)


@dataclass(frozen=True, slots=True)
class Shared:
    """What the jobs of one run and process share: batches, limits and the breaker."""

    models: Models | None
    vectors: Vectors
    index: Index
    breaker: Breaker
    fetch_slots: PrioritySemaphore
    extract_slots: asyncio.Semaphore


@dataclass(slots=True)
class Job:
    run: Run
    shared: Shared
    page: Page
    """As it stands after the events so far. Only `record` replaces it."""
    priority: Priority
    stage: Stage = Stage.FETCH
    outcomes: list[Outcome] = field(default_factory=list)
    replies: dict[str, Reply] = field(default_factory=dict)
    documents: dict[str, bytes] = field(default_factory=dict)
    """By cache key. They are stored with the page's row, in the next commit."""
    wrote: bool = False
    """Whether a write to the index was begun."""
    mirror_due: bool = False

    def record(self, event: Event) -> None:
        run, config = self.run, self.run.config
        policy = Policy(
            run.hashes, config.retries, config.fetch.recheck_after, run.number, run.listings_complete
        )
        page, outcomes = apply(self.page, event, run.now(), policy)
        # A reason can quote a server, which can quote a key.
        self.page = page if page.reason == self.page.reason else replace(page, reason=run.scrub(page.reason))
        self.outcomes += [outcome._replace(reason=run.scrub(outcome.reason)) for outcome in outcomes]

    def save(self) -> None:
        """Makes the progress so far survive a crash. Raises SupersededError if the claim is void."""
        self.run.db.queue.save(self.page, self.documents)
        self.documents.clear()

    def keep_response(self, body: bytes) -> str:
        """Stores a response that failed, for people to look at. Returns its cache key."""
        self.documents[key := response_key(body)] = body
        return key

    def warn(self, message: str) -> None:
        self.outcomes.append(Outcome(self.page.url, "warning", self.run.scrub(message)))

    @property
    def ask(self) -> Ask | None:
        if self.shared.models is None:
            return None
        ask = self.shared.models.ask
        return partial(ask, priority=self.priority, log=self.replies, forced_at=self.page.forced_at)
