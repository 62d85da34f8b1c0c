"""A model that answers nothing, and pages that a working model will not answer."""

import json

import pytest

from ingest.core.prompts import PROBE_TEXT, Reply
from ingest.state import tables
from ingest.sync.page_version import PageVersion
from tests.servers.base import Answer
from tests.servers.gemini import invalid, overloaded
from tests.world import article

SMALL, LARGE = "gemini-3.5-flash-lite", "gemini-3.8-flash"
RECITATION, CUT_OFF, BAD_REQUEST = (None, "RECITATION"), ("The", "MAX_TOKENS"), invalid("Invalid argument.")


@pytest.fixture(autouse=True)
def without_a_mirror(world):
    world.settings["mirror"] = "none"


def rewriting(text, model):
    return text.replace("This is the", "Here is the")


def inventing(text, model):
    return f"{text}\n\nIt is rated 4.8 stars."


def failing(fault, on=""):
    return lambda text, model: fault if on in text else rewriting(text, model)


def columns(world, path="/p0"):
    page = world.page(path)
    return page.fell_back, page.provisional, page.review is not None


@pytest.mark.parametrize("fault", [BAD_REQUEST, " "], ids=["error", "empty"])
def test_a_model_that_answers_nothing_stops_the_run_and_is_made_up_for(world, fault):
    world.fill(9)
    world.gemini.model = failing(fault)
    report = world.run("stopped")
    assert "The language model failed" in report.stopped_because and report.pages.failed == 0
    world.gemini.model = rewriting
    assert not world.run().problems and world.text().count("Here is the") == 9


def test_many_fallbacks_need_attention_once_even_on_a_first_run(world):
    world.fill(7)
    world.gemini.model = inventing
    (drift,) = [problem for problem in world.run("attention").problems if problem.step == "drift"]
    assert "fallback rate of the site has moved from 0% to 100%" in drift.reason
    assert world.run().verdict == "attention"
    assert world.run(accept=True).verdict == "in_sync"
    world.site.publish("/p0", article(0, "second"), lastmod="2026-04-01")
    assert world.run().verdict == "in_sync"


def test_a_small_site_hears_of_it_every_night_and_uses_up_no_tries(world):
    world.fill(3)
    world.gemini.model = failing(RECITATION)
    for _ in range(4):
        assert f"{SMALL} does not answer" in world.run("attention").problems[0].reason
    assert [world.page(f"/p{number}").provisional for number in range(3)] == [True] * 3
    world.gemini.model = rewriting
    assert world.run().pages.updated == 3 and columns(world) == (False, False, False)


def test_a_dozen_pages_that_it_will_not_answer_are_indexed_plain_and_asked_about_three_times(world):
    world.fill(12)
    world.gemini.model = failing(RECITATION, on="Article")
    for _ in range(3):
        report = world.run(None)
        assert report.status != "stopped" and not any("not answer" in p.reason for p in report.problems)
        assert sum("Article" in prompt for prompt in world.gemini.prompts) == 24
        assert len(world.paths()) == 12 and columns(world) == (True, True, True)
    world.run(None)
    assert world.paid_nothing() and columns(world) == (True, False, True)
    world.gemini.model = rewriting
    assert world.run(None, retry="all").pages.updated == 12


@pytest.mark.parametrize("fault", [BAD_REQUEST, Answer({}, 500)], ids=["400", "500"])
def test_an_error_on_one_page_needs_no_attention_and_the_next_run_asks_again(world, fault):
    world.fill(2)
    world.gemini.model = failing(fault, on="Article 0")
    (problem,) = world.run().problems
    assert problem.reason.endswith("). A later run asks again.") and "This is the" in world.text("/p0")
    world.gemini.model = rewriting
    assert world.run().llm.calls == 1 and "Here is the" in world.text("/p0")


def test_a_lone_page_that_the_model_objects_to_costs_no_probe(world):
    world.fill(1)
    world.gemini.model = failing(RECITATION)
    assert [world.run().llm.calls for _ in range(4)] == [2, 2, 2, 0]


@pytest.mark.parametrize("fault", [CUT_OFF, Answer({}, 500), overloaded()], ids=["cut off", "500", "503"])
def test_only_the_large_model_failing_is_no_outage(world, fault):
    world.fill(9)
    world.gemini.model = lambda text, model: fault if model == LARGE else inventing(text, model)
    report = world.run(None)
    assert report.pages.added == 9 and not report.stopped_because
    assert any(LARGE in warning for warning in report.warnings)
    world.gemini.model = rewriting
    assert world.run(None).pages.updated == 9 and set(world.gemini.models) == {LARGE}


def test_what_the_large_model_made_up_for_is_not_asked_again(world):
    world.fill(1)
    world.gemini.model = lambda text, model: CUT_OFF if model == SMALL else text
    assert world.run().llm.calls == 2 and columns(world) == (False, False, False)
    world.settings["chunk"] = {"size": 500}
    assert world.run().llm.calls == 0


def test_a_plan_is_asked_for_again_and_the_probe_has_the_form_of_its_request(world):
    world.settings["restructure"]["mode"] = "arrange"
    world.fill(1)
    world.gemini.model = failing(CUT_OFF)
    world.run("attention")
    assert json.loads(world.gemini.prompts[-1])["blocks"] == {"1": PROBE_TEXT}
    assert columns(world) == (False, True, False)
    world.gemini.model = lambda *_: json.dumps({"sections": [{"start": 3, "heading": "Overview"}]})
    world.run()
    assert "Overview" in world.text()


def answer_json(world, answer):
    """Requests with a schema get `answer(user text)`, and rewrites an echo."""

    def model(text, _):
        return answer(text) if "responseJsonSchema" in world.gemini.calls[-1].body.decode() else text

    world.settings["restructure"]["concurrency"] = 1
    world.gemini.model = model


def test_fields_are_asked_for_again(world):
    world.settings["fields"] = {"edition": {"description": "Which edition it is"}}
    world.fill(1)
    answer_json(world, lambda text: "{}" if text == PROBE_TEXT else BAD_REQUEST)
    assert "no answer about the fields" in world.run().problems[0].reason
    answer_json(world, lambda _: json.dumps({"edition": {"quote": "first edition", "value": "first"}}))
    assert world.run().llm.calls == 1 and columns(world) == (False, False, False)
    assert {record["metadata"]["edition"] for record in world.records().values()} == {"first"}


def test_the_judge_is_asked_again(world):
    world.settings["fetch"]["judge"] = True
    world.site.publish("/a", article(1))
    world.run()
    world.site.publish("/b", article(1))
    answer_json(world, lambda _: RECITATION)
    assert world.run().pages.added == 1 and world.page("/b").provisional
    answer_json(world, lambda _: json.dumps({"kind": "maintenance"}))
    assert "outage notice" in world.run("attention").problems[0].reason


def test_the_judge_has_three_tries_at_a_page_that_does_not_change(world):
    world.settings["restructure"] = {**world.settings["restructure"], "escalate_to": "none"}
    for path in ("/a", "/b"):
        world.site.publish(path, article(1))
    world.run()
    world.settings["fetch"]["judge"] = True
    answer_json(world, lambda _: RECITATION)
    calls = [world.run(None, recheck=True).llm.calls for _ in range(4)]
    assert calls[0] and not calls[-1]


def test_what_an_earlier_release_left_plain_is_asked_again_unless_our_check_refused_it(world):
    world.settings["restructure"]["escalate_to"] = "none"
    world.fill(3)
    world.gemini.model = inventing
    world.run()
    with world.state() as state:
        cut_off, error = (state.cache.load(PageVersion, world.page(p).version) for p in ("/p0", "/p1"))
        state.cache.put_document(*cut_off.reply_keys, b'{"text": "", "finish": "MAX_TOKENS"}')
        assert state.cache.load(Reply, *cut_off.reply_keys).tries_left is None
        state.cache.forget(error.reply_keys)
        state.database.change(tables.memos.delete())
    world.gemini.model = rewriting
    assert world.run().llm.calls == 2
    assert ["Here is the" in world.text(f"/p{number}") for number in range(3)] == [True, True, False]
