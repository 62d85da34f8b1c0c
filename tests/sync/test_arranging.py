"""`restructure.mode: arrange` and `restructure.tier: flex`, in whole runs."""

import itertools
import json

import pytest

from tests.servers.gemini import overloaded
from tests.world import article

PLAN = {"sections": [{"start": 3, "heading": "Overview", "questions": ["What is it for?"]}], "drop": []}


@pytest.fixture
def arranging(world):
    world.settings["restructure"]["mode"] = "arrange"
    world.gemini.model = lambda text, model: json.dumps(PLAN)
    world.fill(3)
    return world


def generations(world):
    return [call for call in world.gemini.calls if "generate" in call.path]


def test_a_plan_reaches_the_index_and_is_paid_for_once(arranging):
    report = arranging.run()
    assert report.llm.calls == 3 and not report.warnings[1:]
    assert "Details > Overview" in arranging.text("/p0") and "Q: What is it for?" in arranging.text("/p0")
    arranging.settings["chunk"] = {"size": 900}
    assert arranging.run().llm.calls == 0


def test_a_dry_run_counts_the_same_calls_and_prices_a_plan_below_a_rewrite(arranging):
    plans = arranging.run(dry_run=True)
    assert plans.llm.calls == 3 and not plans.problems and not arranging.gemini.prompts
    arranging.settings["restructure"]["mode"] = "rewrite"
    assert 0 < plans.llm.output_tokens < arranging.run(dry_run=True).llm.output_tokens / 2


def test_only_the_first_run_of_a_site_that_names_no_mode_recommends_arrange(world):
    world.fill(1)
    assert sum("mode: arrange" in warning for warning in world.run().warnings) == 1
    assert not world.run().warnings


def test_a_new_mode_redoes_the_pages_without_fetching_them(arranging):
    arranging.run()
    arranging.settings["restructure"]["mode"] = "rewrite"
    arranging.gemini.model = lambda text, model: text
    assert arranging.run().pages.updated == 3
    assert "Overview" not in arranging.text() and not arranging.requested()


def test_flex_is_asked_for_costs_half_and_reuses_stored_replies(arranging):
    standard = arranging.run()
    assert all("serviceTier" not in call.json() for call in generations(arranging))
    arranging.settings["restructure"]["tier"] = "flex"
    assert arranging.run(recheck=True).llm.calls == 0
    flex = arranging.run(force=True)
    assert {call.json()["serviceTier"] for call in generations(arranging)} == {"flex"}
    costs = [{line.purpose: line.usd for line in report.spend} for report in (standard, flex)]
    assert costs[1] == pytest.approx({"llm": costs[0]["llm"] / 2, "embedding": costs[0]["embedding"]})


def test_flex_waits_out_more_503s_than_a_call_has_attempts(world):
    world.settings["restructure"]["tier"] = "flex"
    world.fill(1)
    calls = itertools.count()
    world.gemini.model = lambda text, model: overloaded() if next(calls) < 3 else text
    assert world.run().pages.added == 1


def test_flex_gives_up_after_its_timeout(world):
    world.settings["restructure"] |= {"tier": "flex", "timeout": 0.4}
    world.site.publish("/p", article(1))
    world.gemini.model = lambda text, model: overloaded()
    assert world.run("attention").pages.failed == 1
