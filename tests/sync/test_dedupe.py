"""One document for each page, however many addresses lead to it; and pages found by their links."""

import pytest

from tests.world import DAY, article, html, prose

NEW = {"lastmod": "2026-04-01"}


@pytest.fixture(autouse=True)
def without_model(world):
    world.settings |= {"restructure": "none", "mirror": "none"}


def canonical(path):
    return f'<link rel="canonical" href="{path}">'


def linking(title, *paths):
    return html(title, f"<p>{prose(title)}</p>" + "".join(f'<a href="{path}">more</a>' for path in paths))


def test_redirects_give_one_document_and_one_request(world):
    world.site.publish("/new", article(1), listed=False)
    world.site.redirect("/old", "/new")
    assert world.run().pages.added == 1
    assert world.paths() == {"/new"} and world.requested() == ["/new", "/old"]
    world.site.publish("/new", article(1, "second"), listed=False)
    world.site.redirect("/old", "/new", **NEW)
    world.run()
    assert world.paths() == {"/new"} and "second edition" in world.text()


@pytest.mark.parametrize("copy", ["/a-copy", "/z-copy"])
def test_a_canonical_link_merges_pages_only_while_their_text_agrees(world, copy):
    world.site.publish("/page", article(1))
    world.site.publish(copy, article(1, head=canonical("/page")))
    world.site.publish("/other", article(2, head=canonical("/page")))
    assert world.run().pages.added == 2
    assert world.paths() == {"/page", "/other"}
    world.site.publish("/page", article(1, "second"), **NEW)
    world.run()
    assert world.paths() == {"/page", "/other", copy}


def test_pages_that_name_each_other_canonical_keep_one(world):
    world.site.publish("/a", article(1, head=canonical("/b")))
    world.site.publish("/b", article(1, head=canonical("/a")))
    world.run()
    world.run(recheck=True)
    assert world.paths() == {"/a"}


def test_a_copy_steps_in_when_its_original_goes(world):
    world.site.publish("/page", article(1))
    world.site.publish("/copy", article(1, head=canonical("/page")))
    world.run()
    world.site.withdraw("/page")
    world.run()
    assert world.paths() == {"/copy"}


def test_other_hosts_are_reported_and_never_requested(world, website):
    world.fill(1)
    world.site.redirect("/away", f"{website.url}/x")
    listing = "\n".join([f"{world.site.url}/p0", f"{world.site.url}/away", f"{website.url}/y"])
    world.site.publish("/sitemap.xml", listing, headers={"Content-Type": "text/plain"})
    report = world.run()
    assert (report.pages.added, report.pages.skipped) == (1, 2) and not website.calls
    assert any(website.url.removeprefix("http://") in warning for warning in report.warnings)


def test_links_are_followed_to_the_depth_and_remembered(world):
    world.settings |= {"start": f"{world.site.url}/hub", "follow_links": 2, "exclude": ["/private"]}
    for path, links in {"/hub": ["/a", "/private"], "/a": ["/b", "/hub"], "/b": ["/c"], "/c": []}.items():
        world.site.publish(path, linking(path, *links))
    world.run()
    assert world.paths() == {"/hub", "/a", "/b"} and "/private" not in world.requested()
    assert world.run().pages.unchanged == 3
    assert world.paid_nothing()

    world.site.publish("/a", linking("/a", "/c"))
    world.site.withdraw("/b")
    world.run()
    assert world.paths() == {"/hub", "/a", "/c"}


def test_a_start_page_that_is_left_out_still_leads_on(world):
    world.settings |= {"start": f"{world.site.url}/hub", "follow_links": 1, "include": ["/blog/**"]}
    world.site.publish("/hub", linking("hub", "/blog/a"))
    world.site.publish("/blog/a", article(1))
    world.run()
    assert world.paths() == {"/blog/a"}


def test_a_failing_hub_loses_none_of_the_pages_behind_it(world):
    world.settings |= {"start": f"{world.site.url}/hub", "follow_links": 1}
    world.site.publish("/hub", linking("hub", "/a"))
    world.site.publish("/a", article(1))
    world.run()
    world.site.publish("/hub", "Oops", status=500)
    for _ in range(3):
        world.wait(DAY)
        world.run(None)
    assert world.paths() == {"/hub", "/a"}


def test_endless_paging_ends_where_the_text_repeats(world):
    world.settings |= {"start": f"{world.site.url}/list0", "follow_links": 20}
    for number in range(25):
        world.site.publish(f"/list{number}", linking("list", f"/list{number + 1}"))
    world.run()
    assert world.paths() == {"/list0"} and len(set(world.requested())) <= 3


def test_the_template_is_learned_once(world):
    def note(number):
        banner = "Sign up today and get our monthly digest of workplace tips, product news and offers."
        return f"<title>Note {number}</title><div><p>{prose(number, 12)}</p><div><p>{banner}</p></div></div>"

    del world.settings["extract"]
    for number in range(12):
        world.site.publish(f"/p{number}", note(number))
    assert world.run().pages.added == 12
    assert "Sign up today" not in world.text() and len(world.requested()) == 12
    for number in range(12, 40):
        world.site.publish(f"/p{number}", article(number))
    assert world.run().pages.updated == 0


def test_a_page_behind_a_redirect_stays_in_a_crawl(world):
    world.settings |= {"start": f"{world.site.url}/hub", "follow_links": 2}
    world.site.publish("/hub", linking("hub", "/old"))
    world.site.redirect("/old", "/new")
    world.site.publish("/new", article(1))
    world.run()
    for _ in range(3):
        world.wait(DAY)
        report = world.run()
        assert not report.changes and not report.warnings


def test_a_crawl_under_a_limit_reaches_the_deep_pages(world):
    world.settings |= {"start": f"{world.site.url}/hub", "follow_links": 2, "limit": 3}
    world.site.publish("/hub", linking("hub", "/a", "/b"))
    for name in "ab":
        world.site.publish(f"/{name}", linking(name, f"/{name}1", f"/{name}2"))
        for number in "12":
            world.site.publish(f"/{name}{number}", article(name + number))
    for _ in range(4):
        world.run()
        assert len(set(world.requested()) - {"/hub"}) <= 3
    assert len(world.paths()) == 7
