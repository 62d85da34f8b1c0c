"""The page's own date in its records."""

from datetime import UTC, datetime, timedelta

from tests.world import html, prose


def publish(world, day):
    tag = f'<meta property="article:published_time" content="{day}">'
    world.site.publish("/news", html("News", f"<p>{prose(1)}</p>", tag))
    world.forget_traffic()
    report = world.run(recheck=True)
    return report.pages.updated, {record["metadata"].get("published") for record in world.records().values()}


def test_a_corrected_date_is_followed_for_nothing_and_the_servers_clock_is_not(world):
    today = datetime.now(UTC).date()
    assert publish(world, "2021-03-04") == (0, {"2021-03-04"})
    assert publish(world, "2021-03-05") == (1, {"2021-03-05"}) and not world.gemini.calls
    assert publish(world, today) == (1, {None}) and not world.gemini.calls
    assert publish(world, today + timedelta(days=1)) == (0, {None}) and world.paid_nothing()


def test_a_sites_field_of_that_name_wins(world):
    world.settings["fields"] = {"published": {"selector": "h1"}}
    assert publish(world, "2021-03-04") == (0, {"News"})
