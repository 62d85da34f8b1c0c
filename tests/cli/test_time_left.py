"""A run that cannot finish says how much work remains."""

import pytest

from ingest.core.wording import roughly
from ingest.sync.report import estimate_seconds


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(20, "under a minute"), (70, "about 1 minute"), (1500, "about 25 minutes"), (9500, "about 3 hours")],
)
def test_an_estimate_is_rounded(seconds, words):
    assert roughly(seconds) == words


def test_an_estimate_needs_a_few_pages_done():
    assert (estimate_seconds(90, 2, 60), estimate_seconds(90, 10, 60)) == (None, 540)


def test_the_summary_and_the_status_say_what_remains_and_search_finds_the_rest(world, ingest):
    world.fill(8)
    summary = ingest("run", "acme", "--limit", 6).out
    assert "2 left" in summary and "under a minute of work" in summary
    assert "(under a minute)" in ingest("status", "acme").out
    assert ingest("search", "acme", "edition", "--json").json
    assert "of work" not in ingest("run", "acme").out


def test_a_dry_run_does_not_log_that_it_added(world, ingest):
    world.fill(1)
    log = ingest("run", "acme", "--dry-run").err
    assert log.count("added") == log.count("would be added") > 0
