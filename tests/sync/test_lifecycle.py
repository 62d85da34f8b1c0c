"""The transitions, as tables. The first is that of "When a page leaves" in docs/refresh.md."""

from dataclasses import replace
from typing import get_args

import pytest

from ingest.core.web import Validators
from ingest.state.causes import Hold, Reason
from ingest.state.page import Condition, Lane, Milestone, Origin, Page, Stage
from ingest.sync.hashes import SettingsHashes
from ingest.sync.page import events as e
from ingest.sync.page.lifecycle import GRACE, Policy, apply

NOW = 1_000_000.0
POLICY = Policy(SettingsHashes("fetch", "extract", "build", "all"), [300, 1800], 7 * 86400, 9, True)
A, B, C = (frozenset(name) for name in "abc")
NEW = Page(url="https://a.example/p", address="https://a.example/p")
INDEXED = replace(NEW, published_at=1.0, confirmed_ids=A, version="v1", text_hash="t1", snapshot="s1")
UNLISTED = replace(INDEXED, absent=True)
NOT_FOUND = e.Gone(Reason.NOT_FOUND.of(404))
ERROR = e.Failed(Stage.FETCH, Reason.ERROR.of("HTTP 500"))


def after(page, *events, now=NOW, policy=POLICY):
    outcomes = []
    for event in events:
        page, more = apply(page, event, now, policy)
        outcomes += more
    return page, [outcome.kind for outcome in outcomes]


def removal(page, ending):
    for seconds, verdict in ((0, "at once"), (GRACE - 1, "early"), (GRACE, "after 12 hours")):
        page, _ = after(page, ending, now=NOW + seconds)
        assert page.confirmed_ids == A
        if page.removal_confirmed:
            return verdict
    return "once the other is in" if page.alias_of else "never"


@pytest.mark.parametrize(
    ("page", "ending", "when"),
    [
        (INDEXED, e.Gone(Reason.GONE.of()), "at once"),
        (INDEXED, e.Skipped(Reason.NOINDEX.of()), "at once"),
        (INDEXED, e.Skipped(Reason.NOINDEX_HEADER.of()), "at once"),
        (UNLISTED, NOT_FOUND, "at once"),
        (UNLISTED, e.Gone(Reason.SOFT_404.of("It says so")), "at once"),
        (UNLISTED, e.Gone(Reason.REDIRECTS_HOME.of()), "at once"),
        (replace(INDEXED, origin=Origin.NAMED), NOT_FOUND, "at once"),
        (INDEXED, NOT_FOUND, "after 12 hours"),
        (INDEXED, e.Gone(Reason.SOFT_404.of("It says so")), "after 12 hours"),
        (INDEXED, e.Skipped(Reason.NOT_FETCHED.of("robots.txt forbids it")), "after 12 hours"),
        (INDEXED, e.Skipped(Reason.REDIRECTS_TO_EXCLUDED.of("/x", "exclude")), "after 12 hours"),
        (UNLISTED, e.Unchanged(), "after 12 hours"),
        (UNLISTED, e.Published(), "after 12 hours"),
        (UNLISTED, ERROR, "after 12 hours"),
        (UNLISTED, e.Failed(Stage.EMBED, ERROR.cause), "never"),
        (INDEXED, e.Duplicate("/q", Reason.REDIRECTS.of("/q")), "once the other is in"),
        (INDEXED, e.Duplicate("/q", Reason.SAME_AS_CANONICAL.of("/q")), "once the other is in"),
        (INDEXED, e.Failed(Stage.FETCH, Reason.TEMPORARY_REDIRECT.of("/q")), "never"),
        (INDEXED, e.Failed(Stage.EXTRACT, Reason.NOT_THE_PAGE.of("A challenge")), "never"),
        (INDEXED, ERROR, "never"),
        (INDEXED, e.Held(Reason.SHRANK.of(900, 20)), "never"),
        (INDEXED, e.Unchanged(), "never"),
    ],
)
def test_when_a_page_leaves(page, ending, when):
    assert removal(page, ending) == when


def test_a_recovery_restarts_the_twelve_hours():
    page, _ = after(INDEXED, NOT_FOUND, e.Unchanged())
    assert not after(page, NOT_FOUND, now=NOW + GRACE)[0].removal_confirmed


def test_only_a_run_that_read_the_listings_confirms_an_absence():
    page, _ = after(UNLISTED, e.Unchanged())
    partial = replace(POLICY, listings_complete=False)
    assert not after(page, e.Unchanged(), now=NOW + GRACE, policy=partial)[0].removal_confirmed
    for ending in (e.Unchanged(), ERROR):
        assert after(UNLISTED, ending, policy=partial)[0].leaving_since is None


WRITE = [e.WriteBegun(A | B, B, None), e.WriteDone(A | B, 1, "edited", stale_ids_deleted=True)]
ACCEPTED = e.ResponseAccepted("s2", NEW.url, "text/html", Validators(NEW.url, "etag"), "x2", "t2", None)
FAILING = after(INDEXED, e.Failed(Stage.STORE, ERROR.cause))[0]
HELD = replace(INDEXED, condition=Condition.HELD, hold=Hold.REDESIGN)
TRANSITIONS = [
    (NEW, [NOT_FOUND], {"condition": Condition.SKIPPED, "reason_code": Reason.NOT_FOUND}, ["skipped"]),
    (NEW, [e.Skipped(Reason.NOINDEX.of())], {"reason": "The page says noindex"}, ["skipped"]),
    (NEW, [e.Duplicate("/q", Reason.SAME_TEXT.of("/q"))], {"condition": Condition.ALIAS}, ["skipped"]),
    (NEW, [e.Postponed(Reason.AWAITS_CANONICAL.of("/q"))], {"condition": Condition.POSTPONED}, []),
    (INDEXED, [NOT_FOUND], {"condition": Condition.LEAVING}, ["leaving"]),
    (replace(INDEXED, lane=Lane.RECHECK), [e.Held(Reason.SHRANK.of(9, 2))], {}, ["surprise", "held"]),
    (replace(INDEXED, forced_at=5), [e.Held(Reason.SHRANK.of(9, 2))], {"forced_at": 5}, ["held"]),
    (replace(INDEXED, forced_at=5, review="Why"), [e.Published()], {"forced_at": None}, ["review"]),
    (FAILING, [e.Unchanged()], {"attempts": 0, "reason": "", "settings_hash": "all"}, ["unchanged"]),
    (FAILING, [e.Read()], {"attempts": 1, "condition": Condition.OK}, []),
    (FAILING, [e.Reconciled()], {"attempts": 0, "settings_hash": None}, []),
    (INDEXED, [replace(ERROR, permanent=True)], {"condition": Condition.DEAD}, ["failed"]),
    (INDEXED, [e.Failed(Stage.EMBED, ERROR.cause, permanent=True)], {"due_at": NOW + 300}, ["failed"]),
    (INDEXED, [replace(ERROR, retry_after=900)], {"due_at": NOW + 900}, ["failed"]),
    (INDEXED, [replace(ERROR, response="r")], {"failed_response": "r", "snapshot": "s1"}, ["failed"]),
    (INDEXED, [ERROR, ERROR], {"attempts": 1}, ["failed", "failed"]),
    (INDEXED, [e.Measured(7)], {"length": 7}, []),
    (INDEXED, [e.SnapshotLost()], {"snapshot": None}, []),
    (NEW, [e.RedirectedTemporarily("/q"), NOT_FOUND], {"temporary_target": "/q"}, ["skipped"]),
    (replace(NEW, temporary_target="/q"), [e.Requested(0)], {"temporary_target": None, "checked_in": 9}, []),
    (HELD, [e.Held(Reason.SHRANK.of(9, 2))], {"hold": Hold.REDESIGN}, ["held"]),
    (HELD, [ACCEPTED, e.Held(Reason.SHRANK.of(9, 2))], {"hold": None}, ["held"]),
    (HELD, [e.Published()], {"hold": None}, []),
    (HELD, [ERROR], {"hold": None}, ["failed"]),
    (replace(NEW, etag="old", lastmod=7), [e.Requested(0.5)], {"etag": None, "checked_lastmod": 7}, []),
    (replace(INDEXED, change_streak=2), [e.Revalidated(ACCEPTED.validators)], {"change_streak": 0}, []),
    (NEW, [e.LinksFound("l"), e.Built()], {"links": "l", "milestone": Milestone.RESTRUCTURED}, []),
    (NEW, [ACCEPTED], {"change_streak": 0, "etag": "etag", "milestone": Milestone.EXTRACTED}, []),
    (INDEXED, [e.Unchanged(), ACCEPTED], {"change_streak": 1, "settings_hash": None}, ["unchanged"]),
    (NEW, [e.IdsListed(C)], {"confirmed_ids": C}, []),
    (replace(INDEXED, ids_unverified=True), [e.IdsListed(C)], {"pending_ids": A | C}, []),
    (INDEXED, [e.WriteBegun(B, B, None)], {"confirmed_ids": frozenset(), "pending_ids": A | B}, []),
    (INDEXED, WRITE, {"confirmed_ids": A | B, "pending_ids": frozenset(), "published_at": NOW}, ["updated"]),
    (NEW, WRITE, {"published_at": NOW}, ["added"]),
    (INDEXED, [e.WriteBegun(A, frozenset(), None), e.WriteDone(A, 0, "", True)], {}, ["unchanged"]),
    (INDEXED, [e.WriteBegun(B, B, None), e.WriteDone(B, 1, "", False)], {"pending_ids": A}, ["updated"]),
    (replace(INDEXED, included=False), [e.RemovalBegun()], {"reason_code": Reason.EXCLUDED}, []),
    (INDEXED, [e.RemovalBegun(), e.PendingIdsDeleted()], {"indexed": False, "version": None}, ["removed"]),
    (replace(INDEXED, pending_ids=B), [e.PendingIdsDeleted()], {"possible_ids": A}, []),
]


@pytest.mark.parametrize(("page", "events", "columns", "outcomes"), TRANSITIONS)
def test_transition(page, events, columns, outcomes):
    page, reported = after(page, *events)
    assert ({name: getattr(page, name) for name in columns}, reported) == (columns, outcomes)


def test_the_table_has_every_event():
    assert {type(event) for _, events, _, _ in TRANSITIONS for event in events} == set(get_args(e.Event))


def test_a_failure_needs_attention_at_first_and_when_its_retries_run_out():
    page, seen = INDEXED, []
    for day in range(4):
        page, [outcome] = apply(page, ERROR, NOW + day * 86400, POLICY)
        seen.append((page.condition, outcome.is_new))
    assert seen == [("waiting", True), ("waiting", False), ("dead", True), ("dead", False)]
