"""Why a page is not simply in sync, and why a run stopped. Decisions read the code; people read the text."""

from dataclasses import dataclass
from enum import Enum
from typing import Self


@dataclass(frozen=True, slots=True)
class Cause:
    code: "Code"
    text: str


class Code(Enum):
    """A member is stored by its name, so its wording may change."""

    wording: str

    def __new__(cls, wording: str) -> Self:
        member = object.__new__(cls)
        member._value_, member.wording = len(cls.__members__), wording
        return member

    def of(self, *details: object) -> Cause:
        return Cause(self, self.wording.format(*details))


class Reason(Code):
    GONE = "The server answers 410"
    NOT_FOUND = "The server answers {}"
    SOFT_404 = "{}"
    REDIRECTS_HOME = "It redirects to the home page"

    NOINDEX = "The page says noindex"
    NOINDEX_HEADER = "Its X-Robots-Tag header says noindex"
    EMPTY = "{}"
    NOT_FETCHED = "{}"
    EXCLUDED = "The site file no longer includes it"
    REDIRECTS_TO_EXCLUDED = "It redirects to {}, which is left out ({})"
    DETOUR = "It redirects for now to {}, which is to send the visitor back"
    UNLISTED = "It is no longer listed"
    UNLISTED_BUT_SERVED = "It is no longer listed, though still served"

    UNLISTED_AND_FAILING = "It is no longer listed, and cannot be read: {}"
    REMOVED_BY_REQUEST = "Its removal was asked for"
    HELD_BY_ANOTHER_SITE = "Another site holds it in the same index"
    REDIRECTS = "It redirects to {}"
    SAME_AS_CANONICAL = "It has the same text as its canonical page, {}"
    SAME_TEXT = "It has the same text as {}"
    AWAITS_CANONICAL = "It waits to be compared with its canonical page, {}"

    NOTE_DELETED = "Its note was deleted"
    NOTE_UNREAD = "No such note could be read. `ingest doctor` checks the notes folder."
    NOTE_UNREADABLE = "The note {} cannot be read: {}"
    NOTE_LOST = "The stored copy of the note {} is missing or damaged. The next run reads the file again."

    SELECTOR_LOST = "The selector {} no longer matches"
    SHRANK = "Its text shrank from {:,} to {:,} characters"

    ERROR = "{}"
    CONFLICT = "{}"
    NOT_THE_PAGE = "{}"
    TEMPORARY_REDIRECT = (
        "It redirects to {} for now, so its last good version stays. "
        "If the page has moved for good, have the server answer 301."
    )
    REDIRECTS_TO_SIGN_IN = (
        "It redirects to a sign-in page, {}. Send a valid cookie or token in `fetch.headers`, "
        "or exclude the page."
    )
    UNASKED_304 = "The server answers 304 though it was not asked to. Check its cache rules."
    NO_TEXT_LEFT = "No text is left of it. Check extract.selector and extract.drop."
    SNAPSHOT_LOST = "Its stored copy is missing or damaged, so it is fetched anew."
    CRASHES = (
        "The process died {} times while working on this page, perhaps for lack of memory. "
        "Exclude the page, or try it again with `ingest retry`."
    )
    BUG = "A fault in ingest, which is worth reporting: {}: {}"


class Hold(Code):
    """Why a brake holds a page back."""

    EXCLUDED = "The site file no longer includes them."
    FORMER_HOST = "The site file no longer names their host, and most pages of the new one are not in yet."
    UNCONFIRMED = "They are gone or in no listing, and the data folder that could confirm it was lost."
    MANY = "Many pages would be removed at once."
    EMPTY_LISTING = "The sitemap that listed them is empty."
    REDESIGN = "Many pages lost much of their text or their selector at once, so their old versions stay."


class StopCause(Code):
    INTERRUPTED = "Interrupted. The next run goes on from here."
    KILLED = "The last run of the whole site did not reach its end. The next one goes on from there."
    TIME_BUDGET = "The run has used its budget.time of {:g} seconds. The next one goes on from here."
    BUDGET = (
        "The budget ({}) has no room for the next call (up to {}). "
        "The next run goes on from here; raise `budget` to get further in each."
    )
    MODEL_QUOTA = (
        "{} To index the extracted text now, and have later runs restructure it, "
        "set `restructure.on_quota: plain`."
    )
    OUTAGE = (
        "{} failed for {} pages in a row, so the run stopped; the next one goes on from here. "
        "The last failure: {}"
    )
    WORKER_UNFIT = "The worker on {} cannot do this run. {}"
    ERROR = "{}"
