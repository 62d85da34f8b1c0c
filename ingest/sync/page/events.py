"""What can happen to a page. Steps say so with these values, and `lifecycle.apply` changes the row."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from ingest.core.errors import PermanentError, TransientError
from ingest.core.text import FieldValue
from ingest.core.web import Validators
from ingest.state.causes import Cause, Reason
from ingest.state.page import Stage

# Progress: a step records it and goes on. It holds even if a later step fails.


@dataclass(frozen=True)
class Requested:
    jitter: float
    """From 0 to 1. It spreads the rechecks of pages that were first requested together."""


@dataclass(frozen=True)
class RedirectedTemporarily:
    target: str


@dataclass(frozen=True)
class Revalidated:
    """The server sent the very bytes that are stored."""

    validators: Validators


@dataclass(frozen=True)
class LinksFound:
    key: str


@dataclass(frozen=True)
class ResponseAccepted:
    """The response is really the page, and becomes its snapshot."""

    snapshot: str
    served_url: str
    media_type: str
    validators: Validators | None
    """None if the response was the stored one."""
    extraction: str
    text_hash: str
    canonical: str | None


@dataclass(frozen=True)
class Measured:
    """The length that the indexed version has when today's code extracts it."""

    length: int


class SnapshotLost:
    """The stored response is missing or damaged."""


class Built:
    """The new version is ready to be embedded."""


@dataclass(frozen=True)
class IdsListed:
    found: frozenset[str]


class VersionColumns(NamedTuple):
    """What the row says about the version that the index should hold."""

    version: str
    version_inputs: str
    title: str
    length: int
    parts: int
    chunks: int
    selector_matched: bool | None
    field_values: dict[str, FieldValue] | None
    fell_back: bool
    provisional: bool
    review: str | None


@dataclass(frozen=True)
class WriteBegun:
    wanted: frozenset[str]
    to_upsert: frozenset[str]
    new_version: VersionColumns | None
    """None if an earlier write of the same version is being finished."""


@dataclass(frozen=True)
class WriteDone:
    wanted: frozenset[str]
    embedded: int
    why: str
    stale_ids_deleted: bool


class RemovalBegun:
    pass


class PendingIdsDeleted:
    pass


# Endings: a job has exactly one.


class Published:
    pass


class Unchanged:
    pass


class Read:
    """The task was only to read the page."""


class Reconciled:
    """The task was only to finish a write or a removal."""


@dataclass(frozen=True)
class Gone:
    """The site says that there is no such page."""

    cause: Cause


@dataclass(frozen=True)
class Skipped:
    """There is a page, but it does not belong in the index."""

    cause: Cause


@dataclass(frozen=True)
class Duplicate:
    original: str
    cause: Cause


@dataclass(frozen=True)
class Postponed:
    cause: Cause


@dataclass(frozen=True)
class Held:
    """It looks damaged, and the end of the run will show whether it is alone in that."""

    cause: Cause


@dataclass(frozen=True)
class Failed:
    stage: Stage
    cause: Cause
    permanent: bool = False
    retry_after: float | None = None
    response: str | None = None
    """Cache key of the bad response. It is kept apart, so that it never replaces the last good one."""

    @classmethod
    def by(cls, stage: Stage, error: TransientError | PermanentError, response: str | None = None) -> Self:
        wait = error.retry_after if isinstance(error, TransientError) else None
        return cls(stage, Reason.ERROR.of(error), isinstance(error, PermanentError), wait, response)


Ending = Published | Unchanged | Read | Reconciled | Gone | Skipped | Duplicate | Postponed | Held | Failed
ReadProgress = (
    Requested
    | RedirectedTemporarily
    | Revalidated
    | LinksFound
    | ResponseAccepted
    | Measured
    | SnapshotLost
    | Built
)
WriteProgress = IdsListed | WriteBegun | WriteDone | RemovalBegun | PendingIdsDeleted
Event = Ending | ReadProgress | WriteProgress
