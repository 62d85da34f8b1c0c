"""Cost follows the change."""

import pytest

from tests.world import DAY, article, html, prose


def test_a_first_run_fills_the_index_and_the_mirror(world):
    world.fill(3)
    report = world.run()
    assert (report.pages.discovered, report.pages.added) == (3, 3)
    assert report.chunks.embedded == len(world.records()) == len(world.gemini.embedded)
    assert report.llm.calls == 3 and report.cost_usd > 0
    assert "The index acme was created, 128 wide." in report.warnings
    assert [name for name, _ in world.drive.texts()] == ["p0.txt", "p1.txt", "p2.txt"]
    assert len([call for call in world.gemini.calls if "Embed" in call.path]) < 3


def test_an_unchanged_lastmod_spares_even_the_request(world):
    world.fill(3)
    world.run()
    assert world.run().pages.unchanged == 3
    assert world.paid_nothing() and not world.requested()


def test_a_lying_lastmod_is_caught_within_the_week_and_rechecks_spread(world):
    world.fill(40)
    world.run()
    world.site.publish("/p7", article(7, "second"))
    nights = []
    for _ in range(7):
        world.wait(DAY)
        world.run()
        nights.append(world.requested())
    assert len(set().union(*nights)) == 40 and max(map(len, nights)) < 20
    assert "second edition" in world.text("/p7")


@pytest.mark.parametrize("request_", [{"recheck": True}, {"urls": ["/p1"]}])
def test_a_page_is_asked_about_on_request(world, request_):
    world.fill(2)
    world.run()
    world.site.publish("/p1", article(1, "second"))
    if "urls" in request_:
        request_ = {"urls": [world.site.url + "/p1"]}
    assert world.run(**request_).pages.updated == 1


def test_a_new_footer_costs_nothing(world):
    world.fill(2)
    world.run()
    world.site.publish("/p0", article(0, footer="Built today"), lastmod="2026-04-01")
    assert world.run().pages.unchanged == 2
    assert world.paid_nothing()


def test_an_edit_costs_one_part_and_a_few_chunks(world):
    sections = [f"<h2>Topic {n}</h2><p>{prose(n, 10)}</p>" for n in range(40)]
    world.site.publish("/guide", html("Guide", "".join(sections)))
    world.run()
    sections[20] += "<p>Batteries are included.</p>"
    world.site.publish("/guide", html("Guide", "".join(sections)), lastmod="2026-04-01")
    report = world.run()
    assert report.llm.calls == 1 and report.chunks.embedded <= 3 and report.chunks.reused > 30
    assert "Batteries are included" in world.text()


@pytest.mark.parametrize(
    ("change", "asks_model", "embeds"),
    [
        ({"categories": {"news": ["/p*"]}}, False, False),
        ({"chunk": {"size": 300, "overlap": 0}}, False, True),
        ({"restructure": {"prompt": "Tidy this page up."}}, True, False),
    ],
    ids=["category", "chunk size", "prompt"],
)
def test_a_changed_setting_redoes_only_the_steps_after_it(world, change, asks_model, embeds):
    world.fill(2)
    world.run()
    for key, value in change.items():
        world.settings[key] = world.settings.get(key, {}) | value
    world.run()
    assert not world.requested()
    assert (bool(world.gemini.prompts), bool(world.gemini.embedded)) == (asks_model, embeds)
    assert {r["metadata"]["category"] for r in world.records().values()} == {
        *change.get("categories", ["other"])
    }
    world.run()
    assert world.paid_nothing()


def test_force_redoes_every_step(world):
    world.fill(2)
    first = world.run()
    forced = world.run(force=True)
    assert (forced.llm.calls, forced.chunks.embedded) == (first.llm.calls, first.chunks.embedded)
    assert {call.status for call in world.site.page_calls()} == {200}


def test_a_site_that_stamps_every_lastmod_converges_under_a_limit(world):
    for night in range(1, 4):
        world.fill(6, lastmod=f"2026-05-0{night}")
        report = world.run(limit=2)
        assert (report.pages.added, report.pages.left) == (2, 4)


def test_a_page_that_changes_every_night_is_pointed_out(world):
    for night in range(4):
        world.site.publish(
            "/p", html("Home", f"<p>{prose(1)}</p><p>Visitors today: {night}</p>"), lastmod=None
        )
        report = world.run()
    assert "-Visitors today: 2 | +Visitors today: 3" in report.warnings[0]


def test_a_dry_run_lists_and_estimates_and_changes_nothing(world):
    world.fill(3)
    world.run()
    before = dict(world.records())
    world.site.publish("/p0", article(0, "second"), lastmod="2026-04-01")
    world.site.publish("/new", article(9))
    world.site.withdraw("/p2")

    rehearsed = world.run(dry_run=True)
    assert world.paid_nothing() and world.records() == before
    real = world.run()
    assert rehearsed.changes == real.changes and len(real.changes) == 3
    assert rehearsed.cost_usd == pytest.approx(real.cost_usd, rel=0.1)


def test_a_page_that_comes_back_is_not_paid_for_again(world):
    world.fill(2)
    world.run()
    world.site.withdraw("/p1")
    world.run()
    world.fill(2)
    assert world.run().pages.added == 1
    assert not world.gemini.calls
