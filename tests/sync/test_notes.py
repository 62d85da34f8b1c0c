"""Notes and corrections, from the folder to the index."""

import asyncio
import shutil

import pytest

from ingest.app.pages import read_indexed
from ingest.app.preview import preview_of, urls_of
from ingest.core.notes import note_address
from ingest.core.urls import doc_id
from tests.extract.files import docx, pdf
from tests.world import article, prose


@pytest.fixture
def notes(world):
    world.settings |= {"notes": "../notes", "restructure": "none", "mirror": "none"}
    (world.folder / "notes").mkdir()
    return world.folder / "notes"


def correct(notes, name, page, text="It lasts 36 months."):
    (notes / name).write_text(f"---\nreplaces: {page}\n---\n{text}")


def metadata(world, words):
    [found] = [r["metadata"] for r in world.records().values() if words in r["metadata"]["text"]]
    return found


def test_notes_of_each_format_are_indexed_as_written_and_leave_when_deleted(world, notes):
    model = {"provider": "gemini", "base_url": world.gemini.url, "when": "always"}
    world.settings |= {"restructure": model, "mirror": {"folder": "../mirror"}, "include": ["/p*"]}
    world.fill(1)
    (notes / "售后").mkdir()
    (notes / "售后" / "假期.txt").write_text("---\nurl: /p0\n---\n仓库元旦休息。")
    (notes / "errors.md").write_text("# 404 Not Found\n\nThis page could not be found.")
    (notes / "a.html").write_text('<meta name="robots" content="noindex"><p>Park here.<img src="a.png">')
    (notes / "terms.docx").write_bytes(docx("<w:p><w:r><w:t>It lasts two years.</w:t></w:r></w:p>"))
    (notes / "mount.pdf").write_bytes(pdf(["The mount carries eighty kilograms."]))
    report = world.run()
    assert (report.pages.discovered, report.pages.added, report.verdict) == (6, 6, "in_sync")
    words = ("元旦", "could not be found", "Park here", "two years", "eighty")
    assert {metadata(world, some)["category"] for some in words} == {"notes"}
    assert not any(some in prompt for prompt in world.gemini.prompts for some in words)
    cited = metadata(world, "元旦")
    assert (cited["url"], cited["title"]) == (f"{world.site.url}/p0", "假期")
    assert cited["doc_id"] != doc_id(cited["url"]) and "images" not in metadata(world, "Park here")
    assert str(world.folder) not in str(world.records())

    assert world.run().pages.unchanged == 6 and world.paid_nothing() and not world.requested()

    shutil.rmtree(world.home)
    (notes / "mount.pdf").unlink()
    (notes / "errors.md").write_text("---\nurl: [\n---\n")
    report = world.run("attention")
    assert (report.pages.added, report.pages.updated, report.pages.removed) == (0, 0, 1)
    assert "eighty" not in world.text() and "could not be found" in world.text()
    assert len(list((world.folder / "mirror").glob("*.txt"))) == 5 and not world.verify().differences


def test_a_correction_outlasts_what_happens_to_its_page_and_its_folder(world, notes):
    world.settings["categories"] = {"help": ["/p0"]}
    world.fill(2)
    world.run()
    correct(notes, "fix.md", f"{world.site.url}/p0/?utm_source=mail")
    assert world.run(urls=[f"{world.site.url}/p0"]).pages.updated == 1
    fixed = metadata(world, "36 months")
    assert (fixed["url"], fixed["category"]) == (f"{world.site.url}/p0", "help")
    assert "edition" not in world.text("/p0")

    world.site.publish("/p0", article(0, "second"), lastmod="2026-04-01")
    correct(notes, "another.md", "/p0", "It lasts a day.")
    report = world.run("attention")
    assert "has changed" in report.warnings[0] and "both replace" in report.problems[0].reason
    assert world.paid_nothing()

    notes.rename(world.folder / "away")
    world.settings["chunk"] = {"size": 900}
    assert "notes folder" in world.run("attention").problems[0].reason
    assert "36 months" in world.text("/p0") and world.status()["verdict"] == "attention"

    shutil.move(world.home, world.folder / "kept")
    assert "notes folder" in world.run("stopped").stopped_because and "36 months" in world.text("/p0")
    shutil.rmtree(world.home)
    shutil.move(world.folder / "kept", world.home)

    del world.settings["notes"]
    assert world.run().verdict == "in_sync"
    assert "second edition" in world.text("/p0") and "36 months" not in world.text()


def test_a_correction_of_a_page_that_is_gone_or_has_moved(world, notes):
    world.fill(3)
    world.site.publish("/new", article(9), listed=False)
    world.site.redirect("/p1", "/new")
    world.run()
    world.site.withdraw("/p0")
    for page in ("p0", "p1", "typo"):
        correct(notes, f"{page}.md", f"/{page}", f"Corrected {page}.")
    assert sum("does not list" in warning for warning in world.run().warnings) == 2
    assert world.paths() == {"/p0", "/p2", "/new", "/typo"} and "Corrected p1" in world.text("/new")
    assert world.run().verdict == "in_sync" and world.paid_nothing() and world.requested() == ["/typo"]
    for note in notes.iterdir():
        note.unlink()
    world.run()
    assert world.paths() == {"/p2", "/new"} and "Corrected" not in world.text()


def test_many_corrections_trip_no_brake_but_an_emptied_folder_does(world, notes):
    world.fill(12)
    world.run()
    for number in range(6):
        correct(notes, f"short{number}.md", f"/p{number}")
        correct(notes, f"long{number}.md", f"/p{number + 6}", prose(number, 60))
        (notes / f"{number}.md").write_text(prose(f"note {number}"))
    report = world.run(None)
    assert (report.pages.updated, report.pages.held) == (12, 0)
    shutil.rmtree(notes)
    notes.mkdir()
    assert world.run("attention").pages.held == 6 and world.paid_nothing()
    report = world.run(accept=True)
    assert (report.pages.updated, report.pages.removed, report.verdict) == (12, 6, "in_sync")


def test_two_sites_have_notes_of_one_name_in_one_index(world, notes):
    world.fill(2)
    for number in range(6):
        (notes / f"{number}.md").write_text(prose(f"note {number}"))
    for name, page in (("acme", "/p0"), ("shop", "/p1")):
        world.settings |= {"name": name, "include": [page]}
        assert world.run().pages.added == 7


def test_urls_preview_and_a_dry_run_show_notes_and_write_nothing(world, notes):
    world.fill(1)
    correct(notes, "fix.md", "/p0")
    (notes / "a.md").write_text("Park behind the mill.")
    (notes / "a.png").touch()
    site = world.load()
    routes, _ = asyncio.run(urls_of(site))
    assert {url: route.included for url, route in routes.items()} == {
        f"{world.site.url}/p0": True,
        note_address("acme", "a.md"): True,
        note_address("acme", "a.png"): False,
    }
    preview = asyncio.run(preview_of(site, site.address_of_page_or_note("fix.md")))
    assert "36 months" in preview.view.version.text and "fix.md" in preview.route.rule
    assert world.run(dry_run=True).pages.added == 2 and not world.records()


def test_a_correction_without_a_heading_keeps_the_title_of_its_page(world, notes):
    world.fill(1)
    world.run()
    [title] = {record["metadata"]["title"] for record in world.records().values()}
    correct(notes, "fix.md", "/p0")
    world.run()
    assert metadata(world, "36 months")["title"] == title != "p0"


def test_reading_an_address_gives_its_page_and_every_note_that_cites_it(world, notes):
    world.fill(1)
    (notes / "parking.md").write_text("---\nurl: /p0#parking\n---\nPark in the yard.")
    (notes / "pets.md").write_text("---\nurl: /p0#pets\n---\nDogs are welcome.")
    world.run()
    text = read_indexed([world.load()], "/p0")
    assert text.index("edition") < text.index("Park in the yard.") and "Dogs are welcome." in text
