"""A damaged or lost data folder, and two sites that wrote the same page."""

import shutil

import pytest

from ingest.app.pages import open_pages
from ingest.core.errors import PermanentError
from tests.world import DAY, article, html, prose

NEW = {"lastmod": "2026-04-01"}


@pytest.mark.parametrize("kind", ["edition", "extraction", "response", "reply", "vector"])
def test_a_damaged_output_is_made_anew(world, kind, monkeypatch):
    monkeypatch.setattr("ingest.sync.verify._LAG_WAITS", ())
    world.fill(2)
    world.run()
    before = dict(world.records())
    assert world.damage_outputs(kind)
    world.records().clear()
    world.verify(repair=True)
    assert world.run().verdict == "in_sync" and world.records() == before
    world.settings["extract"]["drop"] = [".advert"]
    world.settings["chunk"] = {"size": 300}
    assert world.run().pages.updated == 2 and not world.verify().differences


def test_an_export_says_what_it_had_to_leave_out(world):
    world.fill(1)
    world.run()
    world.damage_outputs("edition")
    with open_pages(world.load()) as pages, pytest.raises(PermanentError, match="/p0"):
        list(pages.records())
    world.run()
    with open_pages(world.load()) as pages:
        assert {record["id"] for record in pages.records()} == world.records().keys() and world.paid_nothing()


BAD_DEPLOYS = {
    "shrunk": lambda n: html(f"Article {n}", f"<p>{prose((n, 'first'), 2)}</p>"),
    "selector lost": lambda n: "<title>Shop</title><p>" + "Bitte melden Sie sich zum Rundbrief an. " * 30,
}


@pytest.mark.parametrize("deploy", BAD_DEPLOYS)
def test_with_no_data_folder_the_brakes_judge_by_the_index(world, deploy):
    world.fill(7)
    world.run()
    before = dict(world.records())
    for number in range(7):
        world.site.publish(f"/p{number}", BAD_DEPLOYS[deploy](number), **NEW)
    shutil.rmtree(world.home)
    assert world.run("attention").pages.held == 7 and world.records() == before and not world.gemini.calls
    shutil.rmtree(world.home)
    assert world.run(accept=True).pages.updated == 7


@pytest.mark.parametrize("body", ["<p>Call us.</p>", "<p>请致电我们。</p><h2>保修</h2><p>两年。</p>"])
def test_with_no_data_folder_short_pages_are_not_taken_for_damaged(world, body):
    world.settings["chunk"] = {"size": 200, "overlap": 90}
    for number in range(7):
        world.site.publish(f"/p{number}", html(f"A title that is much longer than the text {number}", body))
    world.run()
    shutil.rmtree(world.home)
    assert world.run().pages.unchanged == 7


@pytest.mark.parametrize("how", ["listed but 404", "unlisted but served", "unlisted and 403"])
def test_a_removal_that_no_later_run_can_confirm_waits_for_accept(world, how):
    world.fill(3)
    world.run()
    world.site.pages["/p0"].status = {"listed but 404": 404, "unlisted and 403": 403}.get(how, 200)
    if how.startswith("unlisted"):
        del world.site.listed["/p0"]
    shutil.rmtree(world.home)
    assert world.run("attention").pages.held == 1
    shutil.rmtree(world.home)
    assert world.run(accept=True).pages.removed == 1 and len(world.drive.texts()) == 2


@pytest.mark.parametrize(("rival", "keeper"), [("aardvark", "aardvark"), ("zebra", "acme")])
@pytest.mark.parametrize("pages", [2, 60])
def test_of_two_sites_that_wrote_a_page_together_the_first_by_name_keeps_it(world, rival, keeper, pages):
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.fill(pages)
    world.run()
    ours = next(record for record in world.records().values() if record["metadata"]["url"].endswith("/p1"))
    theirs = f"{ours['metadata']['doc_id']}#theirs"
    world.records()[theirs] = ours | {"id": theirs, "metadata": ours["metadata"] | {"site": rival}}
    world.wait(DAY / 2)
    assert rival in world.run("attention").problems[0].reason
    if keeper == "acme":
        del world.records()[theirs]  # as its own next run does
    world.site.publish("/p1", article(1, "second"), **NEW)
    world.run()
    assert {
        r["metadata"]["site"] for r in world.records().values() if r["metadata"]["url"].endswith("/p1")
    } == {keeper}


@pytest.mark.parametrize("status", [301, 302])
def test_with_no_data_folder_the_target_of_a_listed_redirect_stays(world, status):
    world.site.publish("/a-new-address", article(0), listed=False)
    world.site.redirect("/old", "/a-new-address", status=status)
    world.run()
    shutil.rmtree(world.home)
    assert world.run(accept=True).verdict == "in_sync" and world.paths() == {"/a-new-address"}
