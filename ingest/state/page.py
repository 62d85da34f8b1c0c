"""One page's row."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from ingest.core.text import FieldValue
from ingest.state.causes import Code, Hold


class Origin(StrEnum):
    """How a page became known, which decides what its absence from a listing means."""

    LISTED = "listed"
    FEED = "feed"
    NAMED = "named"
    LINK = "link"
    REDIRECT = "redirect"
    RECOVERED = "recovered"
    NOTE = "note"
    """Only the notes folder names it, so only that can drop it."""


class Stage(StrEnum):
    """Where a failure is reported. It also tells which service was in use."""

    FETCH = "fetch"
    EXTRACT = "extract"
    RESTRUCTURE = "restructure"
    EMBED = "embed"
    STORE = "store"


class Milestone(StrEnum):
    """How far the page's newest version has come."""

    LISTED = "listed"
    FETCHED = "fetched"
    EXTRACTED = "extracted"
    RESTRUCTURED = "restructured"
    EMBEDDED = "embedded"
    PUBLISHED = "published"


class Condition(StrEnum):
    OK = "ok"
    WAITING = "waiting"
    """Failed, and to be retried at `due_at`."""
    DEAD = "dead"
    SKIPPED = "skipped"
    HELD = "held"
    POSTPONED = "postponed"
    """Until its canonical page has been read."""
    ALIAS = "alias"
    """A redirect to, or a copy of, the page in `alias_of`."""
    LEAVING = "leaving"
    """Still indexed, with a reason to be removed."""


class Task(StrEnum):
    REFRESH = "refresh"
    """Ask the server, then take every step that the answer calls for."""
    READ = "read"
    """Ask the server and stop before anything is paid for: for links and for the template's sample."""
    REBUILD = "rebuild"
    """Go on from the stored response."""
    PUBLISH_HELD = "release"
    """Rebuild a page that was held."""
    RECONCILE = "settle"
    """Finish an interrupted write or removal."""
    REMOVE = "remove"


class Lane(IntEnum):
    NAMED = 0
    CHANGED = 1
    RECHECK = 2


@dataclass(frozen=True, slots=True)
class JobColumns:
    """The columns that the job holding the page's claim writes, as `lifecycle.apply` sets them."""

    milestone: Milestone = Milestone.LISTED
    condition: Condition = Condition.OK
    reason: str = ""
    reason_code: Code | None = None
    failed_step: str = ""
    attempts: int = 0
    due_at: float | None = None
    failed_response: str | None = None
    """Cache key of the response that failed."""
    forced_at: float | None = None
    """`--force` has asked for every step anew, so outputs from before this time do not count."""

    checked_at: float = 0.0
    """Only for measuring its age. 0 has the next run ask about the page."""
    checked_in: int = 0
    """The number of the run that last asked about the page. Unlike the clock, it never goes back."""
    checked_lastmod: float | None = None
    recheck_share: float = 1.0
    """The part of `fetch.recheck_after` after which the page is asked about again."""
    fetch_settings_hash: str | None = None
    served_url: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    media_type: str | None = None
    snapshot: str | None = None
    """Cache key of the last good response."""

    extraction: str | None = None
    links: str | None = None
    text_hash: str | None = None
    canonical: str | None = None
    change_streak: int = 0
    alias_of: str | None = None
    temporary_target: str | None = None
    """Where a temporary redirect led when the page was last asked about."""
    settings_hash: str | None = None
    """The settings under which the last job ran to its end."""

    doc_id: str | None = None
    version: str | None = None
    """Cache key of what the index should hold."""
    version_inputs: str | None = None
    confirmed_ids: frozenset[str] = frozenset()
    """Ids that are in the index."""
    pending_ids: frozenset[str] = frozenset()
    """Ids that may or may not be. With `version`, they are the intent of an unfinished write."""
    published_at: float | None = None

    title: str = ""
    length: int = 0
    parts: int = 0
    chunks: int = 0
    selector_matched: bool | None = None
    field_values: dict[str, FieldValue] | None = None
    fell_back: bool = False
    provisional: bool = False
    review: str | None = None

    leaving_since: float | None = None
    removal_confirmed: bool = False
    """The reason to leave is confirmed, and only the brakes stand in the way."""
    hold: Hold | None = None
    overlap_checked: bool = False
    """A later run than the one that added the page has seen that no other site holds it in the index."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Page(JobColumns):
    url: str
    """Normalized."""
    address: str
    """As listed."""
    origin: Origin = Origin.LISTED
    source: str | None = None
    lastmod: float | None = None
    category: str = "other"
    included: bool = True
    absent: bool = False

    task: Task | None = None
    lane: Lane | None = None
    run_id: str | None = None
    claim: str | None = None
    crash_count: int = 0
    """Claims since the last job that ended. Each but the newest is a process that died with the page."""
    ids_unverified: bool = False
    """A superseded job may have written to the index, so the recorded ids cannot be trusted."""

    mirror_handle: str | None = None
    mirror_checksum: str | None = None
    mirror_due_at: float | None = None
    mirror_attempts: int = 0
    mirror_error: str | None = None

    @property
    def indexed(self) -> bool:
        return self.published_at is not None

    @property
    def is_settled(self) -> bool:
        """Whether the index holds its version, and nothing calls for building that version again."""
        return self.indexed and not (
            self.provisional or self.forced_at or self.pending_ids or self.ids_unverified
        )

    @property
    def possible_ids(self) -> frozenset[str]:
        return self.confirmed_ids | self.pending_ids
