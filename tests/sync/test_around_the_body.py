"""What a page shows from elsewhere: its frames, and the contact details in the site's footer."""

import pytest

from ingest.extract.page import ExtractOptions, extract
from tests.world import article, html, prose

FOOTER = "<h4>Leeds office</h4><p>1 Mill Road</p><p>Tel 555-0100</p><p>© 2026 Acme</p>"


def test_a_frame_is_part_of_its_page_and_is_asked_for_with_it(world):
    frames = '<iframe src="/rates" style="border-width:0"></iframe>'
    frames += '<iframe src="/pixel" width="1"></iframe><iframe src="/lost"></iframe>'
    world.site.publish("/a", html("Prices", f"<p>{prose(1)}</p>{frames}", footer='<iframe src="/chat"/>'))
    world.site.publish("/rates", "<title>Rates</title><p>Rent is $5 a day.</p>", listed=False)
    world.run()
    assert world.requested() == ["/a", "/lost", "/rates"] and "Rent is $5" in world.text("/a")

    world.site.publish("/rates", "<p>Rent is $6 a day.</p>", listed=False)
    world.run(recheck=True)
    assert "Rent is $6" in world.text("/a") and "$5" not in world.text()

    world.site.publish("/rates", status=503, listed=False)
    [problem] = world.run("attention", recheck=True).problems
    assert "frame" in problem.reason and "Rent is $6" in world.text("/a")

    world.settings["extract"]["drop"] = "iframe"
    world.run()
    assert world.requested() == ["/a"] and "Rent" not in world.text()


def test_the_footer_s_details_are_stored_once_and_move_when_their_page_goes(world):
    def holders():
        return [r["metadata"]["url"] for r in world.records().values() if "555-0100" in r["metadata"]["text"]]

    world.site.publish("/", status=404)
    for number in range(3):
        world.site.publish(f"/p{number}", article(number, footer=FOOTER))
    assert world.run().pages.added == 3
    assert holders() == [f"{world.site.url}/p0"]

    world.site.publish("/contact", article(9, footer=FOOTER))
    world.run()
    assert holders() == [f"{world.site.url}/contact"]

    world.site.publish("/contact", status=410)
    world.run(recheck=True)
    assert holders() == [f"{world.site.url}/p0"]
    world.run()
    assert world.paid_nothing()


@pytest.mark.parametrize(
    ("body", "footer", "lines"),
    [
        ("", FOOTER, ["Leeds office", "1 Mill Road", "Tel 555-0100"]),
        ("<p>We are at 1 Mill Road, or call 555-0100.</p>", FOOTER, []),
        (
            "",
            '<a href="/about">About</a><br><p><a href="mailto:a@acme.test">Write</a></p>',
            ["Write (a@acme.test)"],
        ),
        ("", "<p>地址：深圳市南山区科技路1号</p><p>粤ICP备1号</p>", ["地址：深圳市南山区科技路1号"]),
        ("", "<p>Built on 1 February 2026, version 10.2.3001</p>", []),
    ],
)
def test_contact_details_come_with_their_labels_unless_the_body_has_them(body, footer, lines):
    page = html("Lamps", f"<p>{prose(1)}</p>{body}", footer=footer).encode()
    facts = extract(
        page, "text/html; charset=utf-8", "https://acme.test/", ExtractOptions(contact=True)
    ).head_facts
    assert [line.removeprefix("- ") for line in facts.splitlines()[2:]] == lines
