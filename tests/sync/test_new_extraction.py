"""A release that reads pages better takes the stored ones through its code."""

import pytest

from ingest.extract.body import read
from ingest.sync import hashes
from tests.world import html, prose


def publish(world, version, shown=4):
    for number in range(7):
        never_shown = f'<p class="w-condition-invisible">Withdrawn. {prose(number, 30)}</p>'
        body = f"<p>{prose((number, version), shown)}</p>{never_shown}"
        world.site.publish(f"/p{number}", html(f"Page {number}", body), lastmod=f"2026-03-0{version}")


@pytest.fixture
def upgraded(world, monkeypatch):
    world.settings["restructure"] = "none"
    publish(world, 1)
    with monkeypatch.context() as older:
        older.setattr(hashes, "EXTRACTION_VERSION", 0)
        older.setattr(read, "show_as_seen", lambda *_, **__: None)
        world.run()
    assert "Withdrawn" in world.text()
    return world


@pytest.mark.parametrize("version", [1, 2])
def test_text_that_is_no_longer_read_trips_no_brake(upgraded, version):
    publish(upgraded, version)
    assert upgraded.run().pages.updated == 7 and "Withdrawn" not in upgraded.text()
    assert len(upgraded.requested()) == (0 if version == 1 else 7)


def test_damage_on_the_night_of_the_upgrade_is_still_held(upgraded):
    publish(upgraded, 2, shown=1)
    for _ in range(2):
        assert upgraded.run("attention").pages.updated == 0
