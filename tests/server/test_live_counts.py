"""While a run is under way, every view counts pages, and by the rule of the final report."""

import time
from itertools import product

from ingest.app.status import read_statuses
from ingest.state.listings import ListedPage
from ingest.state.outcomes import RESULTS, Outcome
from ingest.state.page import Origin, Task
from ingest.state.planner import Planner
from ingest.sync.report import PageCounts, Report, add_outcomes
from tests.server.harness import bearer


def test_two_changed_pages_show_as_two_everywhere(backend, state, client):
    [run_id] = backend.chat.answer("acme", "one").run_ids
    site_id = state.runs.get(run_id).site_id
    state.runs.start(run_id, time.time())
    state.outcomes.add(
        run_id, *(Outcome(url, kind) for kind in ("surprise", "held", "updated") for url in "ab")
    )
    state.outcomes.add(run_id, Outcome("", "warning"), Outcome("c", "warning"))
    # One of the two is queued again, and a third page has no result yet.
    listed = [ListedPage(url, url, None, "other") for url in "abc"]
    state.site(site_id).listings.introduce(listed, Origin.LISTED)
    Planner(state.database, site_id, run_id, 1).these(Task.REFRESH, ["b", "c"])

    report = client.get(f"/runs/{run_id}", headers=bearer()).json()
    assert (report["status"], PageCounts(**report["pages"])) == ("running", PageCounts(updated=2, left=1))
    [status] = read_statuses(None, backend.settings.env, local=False)
    assert status["runs"][0]["pages"] == report["pages"]
    assert backend.chat.answer("status", "one").lines == ["acme is running: 2 updated, 1 left."]
    for path in ("/", "/sites/acme"):
        page = client.get(path, headers=bearer()).text
        assert "2&nbsp;updated, 1&nbsp;left" in page and 'value="2" max="3"' in page
    assert "2&nbsp;updated" in client.get(f"/sites/acme/run?id={run_id}", headers=bearer()).text


def test_the_tally_is_what_the_report_gives_for_any_history(any_state):
    events = []
    for number, history in enumerate(product([*RESULTS, "warning"], repeat=3)):
        # Unequal shares, so that a history read in the wrong order cannot hide behind its reverse.
        copies = 1 + (history[0] < history[-1])
        events += [Outcome(f"/{number}/{n}", kind) for kind in history for n in range(copies)]
    any_state.outcomes.add("run", *events)
    any_state.outcomes.add("another", Outcome("/0/0", "failed"))
    report = Report("acme")
    add_outcomes(report, any_state.outcomes.of("run"))
    assert PageCounts(**any_state.outcomes.tally("run")) == report.pages
    assert sum(report.pages.nonzero().values()) == len({e.url for e in events if e.kind in RESULTS})
    assert any_state.outcomes.awaited(1, "run") == 0
