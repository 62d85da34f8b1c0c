"""Pictures in whole runs: their addresses, the warning, and `extract.images: read`."""

import io
import json
import shutil

import pytest
from PIL import Image

from ingest.config.load import load_site
from ingest.core.errors import ConfigError
from ingest.core.text import Picture
from tests.servers.openai import OpenAiServer
from tests.servers.website import Website
from tests.world import html, prose

WEIGHTS = {"white": "Weight: 31 kg. Ask ann@acme.test", "red": "Weight: 29 kg"}


def picture(colour, kind="PNG"):
    Image.new("RGB", (600, 400), colour).save(file := io.BytesIO(), kind)
    return file.getvalue()


def datasheet(address="/specs.png", opening=""):
    specs = f'<h2>Specs</h2><img src="{address}">'
    return html("Board S55", f"<p>{opening}{prose(0, 8)}</p>{specs}<h2>Delivery</h2><p>{prose(1)}</p>")


def metadata(world, words):
    [found] = [r["metadata"] for r in world.records().values() if words in r["metadata"]["text"]]
    return found


@pytest.fixture
def reading(world):
    world.settings["extract"] |= {"images": "read", "redact": ["email"]}
    world.settings["mirror"] = {"provider": "folder", "folder": str(world.folder / "mirror")}
    world.gemini.reader = {picture(colour): text for colour, text in WEIGHTS.items()}.get
    world.site.publish("/specs.png", picture("white"), listed=False)
    world.site.publish("/s55", datasheet())
    return world


def mirrored(world):
    return (world.folder / "mirror" / "s55.txt").read_text()


@pytest.mark.parametrize("mode", ["rewrite", "arrange"])
def test_a_new_address_costs_no_call_and_no_embedding(reading, mode):
    world, plan = reading, {"sections": [{"start": 2, "heading": "Overview"}], "drop": []}
    world.settings["extract"]["images"] = "skip"
    world.settings["restructure"]["mode"] = mode
    world.gemini.model = lambda text, _: (
        json.dumps(plan) if mode == "arrange" else text.replace("\n\n", "\n\n\n")
    )
    for name in ("first", "second"):
        body = f'<p>{prose(0, 8)}</p><h2>Ports</h2><img src="/{name}.png" alt="Rear"><p>{prose(1)}</p>'
        world.site.publish("/s55", html("Board S55", body))
        report = world.run(recheck=True)
        assert ".png" not in "".join(world.gemini.prompts + world.gemini.embedded) + world.text()
        assert metadata(world, "[image: Rear]")["images"] == [f"{world.site.url}/{name}.png"]
        assert f"\n![Rear]({world.site.url}/{name}.png)\n" in mirrored(world) and not report.problems
    assert report.pages.updated == 1 and not world.gemini.calls


@pytest.mark.parametrize("state", ["kept", "lost"])
def test_a_page_that_loses_its_addresses_is_not_taken_for_damaged(world, monkeypatch, state):
    world.settings["restructure"] = "none"
    gallery = "".join(f'<img src="/{"cdn/" * 40}{n}.png" alt="Board S55">' for n in range(9))
    world.site.publish("/s55", html("Board S55", f"<p>{prose(0)}</p>{gallery}"))
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("ingest.sync.hashes.EXTRACTION_VERSION", 0)
        earlier_release.setattr("ingest.extract.page.set_pictures_aside", lambda page, *_, **__: page)
        world.run()
    assert ".png" in world.text()
    if state == "lost":
        shutil.rmtree(world.home)
    assert not world.run().pages.held and ".png" not in world.text()
    assert world.requested() == ([] if state == "kept" else ["/s55"])


def test_one_warning_names_the_pages_whose_text_is_in_pictures(world):
    world.settings |= {"restructure": "none", "fields": {"images": {"selector": "h6"}}}
    world.site.publish("/s55", datasheet())
    world.site.publish("/scan.pdf", picture("white", "PDF"), headers={"Content-Type": "application/pdf"})
    world.site.publish("/slices", '<title>S65</title><div id="content"><img src="/1.jpg"></div>')
    report = world.run()
    [warning] = [warning for warning in report.warnings if "extract.images: read" in warning]
    assert all(words in warning for words in ("3 pages", "/s55 (under “Specs”)", "/scan.pdf", "/slices"))
    assert report.pages.skipped == 2
    assert not any("images" in record["metadata"] for record in world.records().values())


def test_a_picture_is_paid_for_once_and_read_again_when_it_is_replaced(reading):
    world = reading
    world.site.publish("/copy.png", picture("white"), listed=False)
    world.site.publish("/slices", '<title>S65</title><div id="content"><img src="/copy.png"></div>')
    assert world.run(dry_run=True).llm.input_tokens > 1120 and not world.gemini.prompts
    world.run()
    assert world.gemini.pictures == [picture("white")] and "31 kg" not in "".join(world.gemini.prompts)
    assert f"Board S55 > Specs\n\nWeight: 31 kg. Ask [email]\n\n{Picture.MARK}" in world.text("/s55")
    assert "31 kg" in world.text("/slices")
    assert (
        mirrored(world).index("## Specs") < mirrored(world).index("31 kg") < mirrored(world).index("## Del")
    )

    assert world.run(recheck=True).pages.unchanged == 2 and world.paid_nothing()
    world.site.publish("/specs.png", picture("red"), listed=False)
    assert [change.reason for change in world.run(recheck=True).changes] == ["a picture changed"]
    assert "29 kg" in world.text("/s55") and "31 kg" not in world.text("/s55")


@pytest.mark.parametrize("fault", ["site", "model"])
def test_a_failure_keeps_the_earlier_text_and_is_reported(reading, fault):
    world, reader = reading, reading.gemini.reader
    world.run()
    world.site.publish("/s55", datasheet(opening="On sale. "))
    world.site.publish("/specs.png", picture("red"), status=403 if fault == "site" else 200, listed=False)
    world.gemini.reader = lambda picture: (None, "RECITATION")
    report = world.run("attention", recheck=True)
    assert "specs.png was not read" in report.problems[0].reason and report.verdict != "in_sync"
    assert "31 kg" in world.text() and "On sale" in world.text()

    world.site.publish("/specs.png", picture("red"), listed=False)
    world.gemini.reader = reader
    assert world.run().verdict == "in_sync" and "29 kg" in world.text()


def test_another_host_is_asked_only_once_it_is_listed_and_gets_no_headers(reading, monkeypatch):
    monkeypatch.setattr("ingest.fetch.transport.is_public", lambda address: address == "127.0.0.1")
    world, cdn = reading, reading.enter_context(Website())
    cdn.publish("/robots.txt", "User-agent: *\nDisallow: /private")
    cdn.publish("/a.png", picture("red"))
    world.settings["fetch"]["headers"] = {"X-Token": "staging-secret"}
    world.site.publish("/s55", datasheet(f"{cdn.url}/a.png", f'<img src="{cdn.url}/private.png">'))
    assert any("extract.image_hosts" in warning for warning in world.run().warnings) and not cdn.calls

    world.settings["extract"]["image_hosts"] = [cdn.url.removeprefix("http://")]
    assert any("robots.txt" in warning for warning in world.run().warnings) and "29 kg" in world.text()
    assert [(call.path, call.headers.get("X-Token")) for call in cdn.page_calls()] == [("/a.png", None)]


def test_a_picture_that_cannot_be_had_gets_a_warning_and_the_rest_is_read(reading):
    world, elsewhere = reading, reading.enter_context(Website())
    world.site.publish("/cut.png", picture("red")[:200], listed=False)
    world.site.publish("/moved.png", "", status=302, headers={"Location": elsewhere.url}, listed=False)
    images = "".join(f'<img src="/{name}.png">' for name in ("cut", "moved", "missing"))
    world.site.publish("/s55", datasheet(opening=images))
    report = world.run()
    for words in ("cut.png was not read: it is damaged", "extract.image_hosts", "HTTP 404"):
        assert any(words in warning for warning in report.warnings)
    assert world.gemini.pictures == [picture("white")] and "31 kg" in world.text() and not elsewhere.calls


def test_a_scanned_pdf_is_read_through_an_openai_server(reading):
    world, server = reading, reading.enter_context(OpenAiServer(needs_key=False))
    server.reader = lambda data: "Load: 80 kg" if Image.open(io.BytesIO(data)).width >= 600 else "NO TEXT"
    world.settings["restructure"] = {"provider": "openai", "model": "qwen-vl", "base_url": f"{server.url}/v1"}
    world.site.withdraw("/s55")
    world.site.publish("/scan.pdf", picture("gray", "PDF"), headers={"Content-Type": "application/pdf"})
    world.run()
    record = metadata(world, "Load: 80 kg")
    assert record["anchor"] == "page=1" and Picture.MARK in record["text"] and "images" not in record


def test_reading_needs_a_model_and_local_turns_it_off(reading):
    reading.load()
    assert not load_site(reading.file, local=True).config.extract.reads_images
    reading.settings["restructure"] = "none"
    with pytest.raises(ConfigError, match=r"extract\.images` is `read`, which needs a model"):
        reading.load()
