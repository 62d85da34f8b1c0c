"""Quotas, budgets, refused rewrites, holds, drift and alerts."""

import itertools
import json
from datetime import date

import pytest

from ingest.core.errors import ConfigError
from ingest.sync.calls.prices import price_of
from tests.servers.base import Answer, LoopbackServer
from tests.servers.gemini import daily_quota, minute_quota
from tests.world import HOUR, article, html, prose

NEW = {"lastmod": "2026-04-01"}


def quota_after(world, allowed, model=""):
    calls = itertools.count()
    world.gemini.intercept = lambda call: (
        daily_quota() if f"{model}:generate" in call.path and next(calls) >= allowed else None
    )


def inventing(text, model):
    return f"{text}\n\nIt is rated 4.8 stars."


@pytest.fixture
def inbox():
    with LoopbackServer() as server:
        yield server


def test_a_daily_quota_stops_the_run_and_says_what_remains(world):
    world.fill(30)
    quota_after(world, 5)
    report = world.run("stopped")
    assert (report.pages.added, report.pages.failed, report.pages.left) == (5, 0, 25)
    assert "about 25 requests" in report.stopped_because and "on_quota" in report.stopped_because
    world.gemini.intercept = None
    assert world.run().llm.calls == 25


def test_on_quota_plain_indexes_now_and_rewrites_later(world):
    world.settings["restructure"] |= {"on_quota": "plain", "escalate_to": "none"}
    world.gemini.model = lambda text, model: text.replace("This is the", "Here is the")
    world.fill(6)
    quota_after(world, 2)
    assert world.run().pages.added == 6
    assert world.text().count("Here is the") == 2
    world.gemini.intercept = None
    assert world.run().llm.calls == 4
    assert world.text().count("Here is the") == 6 and not world.requested()


def test_on_quota_plain_does_not_turn_to_the_dearer_model(world):
    world.settings["restructure"]["on_quota"] = "plain"
    world.fill(3)
    quota_after(world, 0, "flash-lite")
    assert world.run().pages.added == 3
    assert not world.gemini.models


def test_a_blocked_large_model_does_not_stop_the_run(world):
    world.gemini.model = inventing
    quota_after(world, 0, "3.8-flash")
    world.fill(3)
    report = world.run()
    assert report.pages.added == 3 and any("without gemini-3.8-flash" in w for w in report.warnings)


def test_a_minute_quota_pauses_the_model(world):
    calls = itertools.count()
    world.gemini.intercept = lambda call: minute_quota(1) if next(calls) == 0 else None
    world.fill(1)
    world.run()
    refused, repeated, *_ = world.gemini.calls
    assert repeated.at - refused.at >= 1


def test_a_fallback_is_paid_for_once_and_again_only_on_retry(world):
    world.gemini.model = inventing
    world.fill(1)
    report = world.run()
    assert "4.8" in report.problems[0].reason and "4.8" not in world.text()
    world.run(recheck=True)
    assert world.paid_nothing()
    world.gemini.model = lambda text, model: text
    assert world.run(retry="all").llm.calls == 1
    assert world.page("/p0").review is None


@pytest.mark.parametrize("budget", [{"tokens_per_run": 8000}, {"usd_per_run": 0.012}])
def test_a_budget_is_a_ceiling_and_every_run_gets_further(world, budget):
    world.settings["budget"] = budget
    world.fill(24)
    for _ in range(24):
        report = world.run(None)
        assert report.llm.input_tokens + report.llm.output_tokens <= budget.get("tokens_per_run", 1e9)
        assert report.cost_usd <= budget.get("usd_per_run", 1e9) and report.pages.added
        if report.status == "ok":
            break
        assert "budget" in report.stopped_because
    assert len(world.paths()) == 24 and report.pages.unchanged


def test_an_unknown_price_is_not_zero(world):
    world.settings["restructure"]["model"] = "gemini-99"
    world.settings["budget"] = {"usd_per_run": 1}
    world.fill(1)
    with pytest.raises(ConfigError, match="gemini-99"):
        world.run()
    del world.settings["budget"]
    assert world.run().cost_usd is None
    world.settings["prices"] = {"gemini-99": {"input": 1, "output": 1}}
    assert world.run(force=True).cost_usd > 0


def test_prices_are_dated(world):
    config = world.load().config
    before, after = (price_of(config, "gemini-3.8-flash", date(y, 6, 1)) for y in (2026, 2027))
    assert after.input == 2 * before.input


def test_fields_become_metadata(world):
    world.settings["fields"] = {"price": {"type": "number", "selector": ".price"}}
    world.site.publish("/p", html("Board", f'<p>{prose(1)}</p><p class="price">$2,999</p>'))
    world.run()
    assert {record["metadata"]["price"] for record in world.records().values()} == {2999}


@pytest.mark.parametrize("reply", ["I cannot find a colour.", "{}"])
def test_retry_asks_again_about_an_empty_field_and_about_nothing_else(world, reply):
    world.settings["restructure"] |= {"mode": "arrange", "escalate_to": "none"}
    world.settings["fields"] = {"colour": {"type": "string", "description": "The colour", "required": True}}
    world.gemini.model = lambda text, model: '{"sections": []}' if text.startswith("{") else reply
    world.fill(1)
    assert world.run(None).llm.calls == 2
    assert world.run(None, retry="all").llm.calls == 1


def test_the_judge_is_asked_once_about_a_doubtful_page(world):
    world.settings["fetch"]["judge"] = True
    verdict = json.dumps({"kind": "maintenance"})
    world.site.publish("/a", article(1))
    world.run()
    world.gemini.model = lambda text, model: verdict
    world.site.publish("/b", article(1))
    assert world.run("attention").llm.calls == 1
    world.wait(HOUR)
    world.run()
    assert world.paths() == {"/a"} and world.requested() == ["/b"] and not world.gemini.calls


def test_a_few_shrunken_pages_are_published(world):
    world.fill(10)
    world.run()
    world.site.publish("/p0", html("Article 0", f"<p>Discontinued. {prose(0, 2)}</p>"), **NEW)
    assert world.run().pages.updated == 1


def test_a_redesign_is_held_before_any_model_call(world, inbox):
    world.settings["alerts"] = [inbox.url.replace("http", "json")]
    world.fill(10)
    world.run()
    assert not inbox.calls
    for number in range(10):
        world.site.publish(f"/p{number}", article(number, "second").replace("content", "c-9f2"), **NEW)
    for _ in range(2):
        assert world.run("attention").pages.held == 10
        assert world.paid_nothing()
    assert "redesigned" in inbox.calls[0].json()["message"] and len(inbox.calls) == 2
    assert world.run(accept=True).pages.updated == 10
    world.run()


def test_drift_needs_attention_once_and_accept_ends_it(world):
    world.fill(12)
    world.run()
    for number in range(12):
        world.site.publish(f"/p{number}", html(f"Article {number}", f"<p>{prose(number, 24)}</p>"), **NEW)
    (problem,) = world.run("attention").problems
    assert problem.step == "drift" and "text length" in problem.reason
    assert world.run().problems
    world.run(accept=True)
    assert not world.run().problems


def test_a_failed_alert_fails_no_run_and_the_heartbeat_is_pinged(world, inbox):
    inbox.intercept = lambda call: Answer("", 500) if call.method == "POST" else None
    world.settings |= {"alerts": [inbox.url.replace("http", "json")], "heartbeat": f"{inbox.url}/beat"}
    world.fill(1)
    world.site.publish("/broken", "", status=403)
    assert any("alert" in warning for warning in world.run("attention").warnings)
    world.run()
    assert [call.path for call in inbox.calls if call.method == "GET"] == ["/beat", "/beat"]


def test_a_stopped_force_is_finished_by_the_next_run(world):
    world.fill(6)
    world.run()
    quota_after(world, 2)
    world.run("stopped", force=True)
    world.gemini.intercept = None
    assert world.run().llm.calls == 4
    world.run()
    assert world.paid_nothing()


def test_a_wait_for_the_rate_limit_ends_with_the_run(world):
    world.settings["restructure"]["requests_per_minute"] = 2
    world.settings["budget"] = {"time": 1.5}
    world.fill(4)
    assert world.run("stopped").llm.calls <= 2
