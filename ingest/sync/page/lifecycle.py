"""Every transition of a page, as one pure function of its row, an event and the time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, assert_never

from ingest.core.urls import doc_id
from ingest.core.web import Validators
from ingest.state.causes import Cause, Reason
from ingest.state.outcomes import UNANNOUNCED, Outcome
from ingest.state.page import Condition, Lane, Milestone, Origin, Page, Stage
from ingest.sync.hashes import SettingsHashes
from ingest.sync.page import events

GRACE = 12 * 3600.0
"""For how long a reason to remove a page must hold, unless it leaves no doubt."""
_BEYOND_DOUBT = (
    Reason.GONE,
    Reason.NOINDEX,
    Reason.NOINDEX_HEADER,
    Reason.UNLISTED,
    Reason.EMPTY,
    Reason.NOTE_DELETED,
)
_EARLIEST_RECHECK = 1 / 7
_LATEST_RECHECK = 0.97
"""Of `recheck_after`: a little early, or a nightly run would be minutes short on the seventh night."""
_READING = (Stage.FETCH, Stage.EXTRACT)


@dataclass(frozen=True, slots=True)
class Policy:
    """What the transitions need to know of the site's settings and of the run."""

    hashes: SettingsHashes
    retries: Sequence[float]
    recheck_after: float
    run_number: int
    listings_complete: bool
    """Whether this run has read every listing. If not, a page may only seem to be unlisted."""


class Transition(NamedTuple):
    page: Page
    outcomes: Sequence[Outcome] = ()
    """What the run's report is to say."""


def apply(page: Page, event: events.Event, now: float, policy: Policy) -> Transition:
    if isinstance(event, events.ReadProgress):
        return Transition(_after_reading(page, event, now, policy))
    if isinstance(event, events.WriteProgress):
        return _after_writing(page, event, now, policy)
    match event:
        case events.Published() | events.Unchanged():
            return _in_sync(page, event, now, policy)
        case events.Gone(cause):
            at_once = cause.code in _BEYOND_DOUBT or page.absent or page.origin == Origin.NAMED
            if page.absent:
                cause = replace(cause, text=f"{cause.text}, and it is no longer listed")
            page, outcomes = _leave(page, cause, now, policy, at_once=at_once)
            is_dead_end = page.removal_confirmed or not page.indexed
            return Transition(replace(page, links=None) if is_dead_end else page, outcomes)
        case events.Skipped(cause):
            return _leave(page, cause, now, policy, at_once=cause.code in _BEYOND_DOUBT)
        case events.Duplicate(original, cause):
            alias = replace(_end(page, Condition.ALIAS, policy, cause), alias_of=original)
            return Transition(alias, [Outcome(page.url, "skipped", cause.text)])
        case events.Postponed(cause):
            return Transition(_end(page, Condition.POSTPONED, policy, cause))
        case events.Held(cause):
            held = Outcome(page.url, "held", cause.text, Stage.EXTRACT)
            return Transition(_end(page, Condition.HELD, policy, cause), [*_unannounced(page), held])
        case events.Failed(stage, cause) if stage in _READING and _is_unlisted(page, policy):
            # An object store answers 403 for what is deleted, and many sites 302 for what has moved.
            return _leave(page, Reason.UNLISTED_AND_FAILING.of(cause.text.rstrip(".")), now, policy)
        case events.Failed():
            return _fail(page, event, now, policy)
        case events.Read():
            return Transition(_read(page))
        case events.Reconciled():
            if page.indexed and not page.pending_ids and page.failed_step in (Stage.EMBED, Stage.STORE):
                # Its snapshot may be newer than this version, so it is left due for a rebuild.
                page = replace(_end(page, Condition.OK, policy), forced_at=page.forced_at, settings_hash=None)
            return Transition(page)
        case _:
            assert_never(event)


def _end(page: Page, condition: Condition, policy: Policy, cause: Cause | None = None) -> Page:
    """The job has run its course, so earlier failures no longer count."""
    return replace(
        page,
        condition=condition,
        reason=cause.text if cause else "",
        reason_code=cause.code if cause else None,
        settings_hash=policy.hashes.all,
        attempts=0,
        failed_step="",
        failed_response=None,
        due_at=None,
        forced_at=page.forced_at if condition in (Condition.HELD, Condition.POSTPONED) else None,
        alias_of=None,
        leaving_since=None,
        removal_confirmed=False,
        hold=page.hold if condition == page.condition != Condition.OK else None,
    )


def _is_unlisted(page: Page, policy: Policy) -> bool:
    return page.indexed and page.absent and policy.listings_complete


def _in_sync(page: Page, event: events.Ending, now: float, policy: Policy) -> Transition:
    outcomes = [Outcome(page.url, "unchanged")] if isinstance(event, events.Unchanged) else []
    if isinstance(event, events.Published) and page.review:
        outcomes.append(Outcome(page.url, "review", page.review, Stage.RESTRUCTURE))
    page = replace(page, milestone=Milestone.PUBLISHED)
    if not (_is_unlisted(page, policy) or (page.absent and page.leaving_since)):
        return Transition(_end(page, Condition.OK, policy), outcomes)
    page, more = _leave(page, Reason.UNLISTED_BUT_SERVED.of(), now, policy)
    confirmed = page.removal_confirmed and policy.listings_complete
    return Transition(replace(page, removal_confirmed=confirmed), [*outcomes, *more])


def _leave(page: Page, cause: Cause, now: float, policy: Policy, *, at_once: bool = False) -> Transition:
    """Marks the page. `site/removals.py` has it removed once that is confirmed, unless a brake objects."""
    if not (page.indexed or page.possible_ids):
        skipped = _end(page, Condition.SKIPPED, policy, cause)
        return Transition(skipped, [Outcome(page.url, "skipped", cause.text)])
    since = page.leaving_since or now
    confirmed = at_once or now - since >= GRACE
    notice = "" if confirmed else f"{cause.text}. It will be removed if that is still so after 12 hours."
    outcomes = [*_unannounced(page), Outcome(page.url, "leaving", notice)]
    leaving = _end(page, Condition.LEAVING, policy, cause)
    return Transition(replace(leaving, leaving_since=since, removal_confirmed=confirmed), outcomes)


def _unannounced(page: Page) -> list[Outcome]:
    """If a routine recheck finds a sound page damaged, other pages may be damaged too."""
    was_sound = page.lane == Lane.RECHECK and page.condition == Condition.OK and not page.absent
    return [Outcome(page.url, UNANNOUNCED)] if was_sound else []


def _fail(page: Page, failure: events.Failed, now: float, policy: Policy) -> Transition:
    is_first, was_dead = page.attempts == 0, page.condition == Condition.DEAD
    # An attempt ahead of its time is not counted, or a few triggers in an outage would use up the retries.
    is_early = not is_first and page.due_at is not None and page.due_at > now
    attempts = page.attempts + (not is_early)
    # Later stages refuse a page for reasons that may lie with the service, so they get their retries.
    if was_dead or (failure.permanent and failure.stage in _READING) or attempts > len(policy.retries):
        page = replace(page, condition=Condition.DEAD, due_at=None)
    elif not is_early:
        wait = max(policy.retries[attempts - 1], failure.retry_after or 0.0)
        page = replace(page, condition=Condition.WAITING, due_at=now + wait)
    page = replace(
        page,
        attempts=attempts,
        reason=failure.cause.text,
        reason_code=failure.cause.code,
        failed_step=failure.stage,
        failed_response=failure.response or page.failed_response,
        settings_hash=policy.hashes.all,
        removal_confirmed=page.removal_confirmed and failure.stage == Stage.STORE,
        hold=None,
    )
    is_new = is_first or (page.condition == Condition.DEAD and not was_dead)
    return Transition(page, [Outcome(page.url, "failed", page.reason, failure.stage, is_new)])


def _read(page: Page) -> Page:
    """The page keeps no settings hash, which has it rebuilt later in the run."""
    return replace(
        page,
        # A later stage's failure is not over until that stage works.
        attempts=0 if page.failed_step in _READING else page.attempts,
        # An alias stays one until then, because that is what keeps its target from being judged absent.
        condition=Condition.ALIAS if page.alias_of else Condition.OK,
        due_at=None,
        leaving_since=None,
        removal_confirmed=False,
        hold=None,
    )


def _after_reading(page: Page, event: events.ReadProgress, now: float, policy: Policy) -> Page:
    match event:
        case events.Requested(jitter):
            # Pages that were checked together get their next checks on different nights, and keep to those.
            was_due = 0 < page.checked_at <= now - page.recheck_share * policy.recheck_after
            share = _LATEST_RECHECK - (0 if was_due else jitter * (_LATEST_RECHECK - _EARLIEST_RECHECK))
            if page.fetch_settings_hash != policy.hashes.fetch:
                page = replace(page, fetch_settings_hash=policy.hashes.fetch, etag=None, last_modified=None)
            page = replace(page, checked_at=now, checked_in=policy.run_number, checked_lastmod=page.lastmod)
            return replace(page, recheck_share=share, temporary_target=None)
        case events.RedirectedTemporarily(target):
            return replace(page, temporary_target=target)
        case events.Revalidated(validators):
            return _with_validators(page, validators, change_streak=0)
        case events.LinksFound(key):
            return replace(page, links=key)
        case events.ResponseAccepted():
            changed = event.text_hash != page.text_hash
            if event.validators:
                streak = page.change_streak + 1 if changed and page.text_hash else 0
                page = _with_validators(page, event.validators, change_streak=streak)
            is_new = changed or page.milestone in (Milestone.LISTED, Milestone.FETCHED)
            return replace(
                page,
                milestone=Milestone.EXTRACTED if is_new else page.milestone,
                snapshot=event.snapshot,
                served_url=event.served_url,
                media_type=event.media_type,
                extraction=event.extraction,
                text_hash=event.text_hash,
                canonical=event.canonical,
                settings_hash=None,  # until the job ends, so that a crash leaves the page due
                hold=None if changed else page.hold,  # nobody has been shown this text
            )
        case events.Measured(length):
            return replace(page, length=length)
        case events.SnapshotLost():
            return replace(page, snapshot=None)
        case events.Built():
            return replace(page, milestone=Milestone.RESTRUCTURED)


def _with_validators(page: Page, validators: Validators, *, change_streak: int) -> Page:
    etag, last_modified = validators.etag, validators.last_modified
    return replace(page, etag=etag, last_modified=last_modified, change_streak=change_streak)


def _after_writing(page: Page, event: events.WriteProgress, now: float, policy: Policy) -> Transition:
    match event:
        case events.IdsListed(found):
            if not page.ids_unverified:
                page = replace(page, confirmed_ids=found)
            elif page.version or not page.confirmed_ids:
                page = replace(page, confirmed_ids=frozenset(), pending_ids=page.possible_ids | found)
            return Transition(replace(page, doc_id=doc_id(page.url), ids_unverified=False))
        case events.WriteBegun(wanted, to_upsert, new_version):
            if new_version:
                page = replace(page, milestone=Milestone.EMBEDDED, **new_version._asdict())
            pending = (page.possible_ids - wanted) | to_upsert
            return Transition(replace(page, confirmed_ids=wanted - to_upsert, pending_ids=pending))
        case events.WriteDone():
            return _written(page, event, now)
        case events.RemovalBegun():
            if not page.included and page.reason_code is not Reason.REMOVED_BY_REQUEST:
                page = replace(page, reason=Reason.EXCLUDED.wording, reason_code=Reason.EXCLUDED)
            page = replace(page, confirmed_ids=frozenset(), pending_ids=page.possible_ids)
            return Transition(replace(page, version=None, version_inputs=None))
        case events.PendingIdsDeleted():
            deleted = page.pending_ids
            page = replace(page, confirmed_ids=page.confirmed_ids - deleted, pending_ids=frozenset())
            if page.confirmed_ids or not page.indexed:
                return Transition(page)
            why = page.reason or "its removal was finished"
            return Transition(
                _removed(page, policy), [Outcome(page.url, "removed", why, deleted=len(deleted))]
            )


def _written(page: Page, write: events.WriteDone, now: float) -> Transition:
    stale = page.pending_ids - write.wanted
    outcome = Outcome(page.url, "unchanged")
    if page.pending_ids or not page.indexed:
        outcome = (
            Outcome(page.url, "updated", write.why) if page.indexed else Outcome(page.url, "added", "new")
        )
        reused = len(write.wanted) - write.embedded
        outcome = outcome._replace(embedded=write.embedded, reused=reused, deleted=len(stale))
        page = replace(page, published_at=now)
    page = replace(
        page,
        milestone=Milestone.PUBLISHED if page.milestone == Milestone.EMBEDDED else page.milestone,
        confirmed_ids=write.wanted,
        pending_ids=frozenset() if write.stale_ids_deleted else stale,
    )
    return Transition(page, [outcome])


def _removed(page: Page, policy: Policy) -> Page:
    milestone = Milestone.EXTRACTED if page.snapshot else Milestone.LISTED
    page = replace(page, milestone=milestone, published_at=None, chunks=0, review=None, provisional=False)
    page = replace(page, hold=None, overlap_checked=False)
    if page.condition == Condition.ALIAS:
        return page
    # If it is listed or included again, it must not wait for its weekly check.
    checked_at = 0.0 if page.absent or not page.included else page.checked_at
    skipped = _end(page, Condition.SKIPPED, policy)
    return replace(skipped, reason=page.reason, reason_code=page.reason_code, checked_at=checked_at)
