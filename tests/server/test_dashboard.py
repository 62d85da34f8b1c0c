import asyncio
import json
from html import escape

import pytest

import ingest
from ingest.app.search import open_searcher
from ingest.config.load import load_site
from ingest.core.records import Record
from ingest.server.dashboard.rendering import readable, split_at, web_address
from tests.server.harness import TOKEN, article, bearer, link, read
from tests.servers.base import Answer
from tests.world import prose

TITLE = '<img src=x onerror="document.title=1"> Flasks'
BODY = "Our flasks keep tea warm for 12 hours. Engrave <script>document.title=2</script> on any of them."


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("https://a.example/p#part", "https://a.example/p#part"),
        ("javascript:void(0)//https://a.example", None),
        ("data:text/plain,a", None),
        ("//a.example", None),
    ],
)
def test_only_web_addresses_become_links(text, address):
    assert web_address(text) == address


def test_an_address_is_decoded_only_where_that_hides_nothing():
    assert readable("/%E4%BA%A7%E5%93%81") == "/产品"
    assert readable("/a%E2%80%AEb") == "/a%E2%80%AEb"


def test_a_fact_is_marked_only_as_a_whole():
    pieces = split_at("5 of 15 at 5.2, up to\n9 (m), or 5.", ["5", "up to 9 (m)"])
    assert [piece for piece, marked in pieces if marked] == ["5", "up to\n9 (m)", "5"]


def test_sites_that_are_new_broken_or_oddly_named_have_their_pages(sites, client):
    sites.write("odd", name="中文 #1 & 50%")
    (sites.folder / "broken.yaml").write_text("start: [")
    client.headers.update(bearer() | {"Accept": "text/html"})
    overview = client.get("/").text
    for name in ("acme", "broken", "%E4%B8%AD%E6%96%87%20%231%20%26%2050%25"):
        assert f'href="/sites/{name}"' in overview
        assert {client.get(f"/sites/{name}{tail}").status_code for tail in ("", "/pages", "/search")} == {200}
    assert "Broken site file" in overview and "Not run" in overview
    assert "has no index yet" in client.get("/sites/acme/search?q=kettles").text
    assert "no such page" in client.get("/sites/acme/page?url=x").text


def test_the_page_view_marks_what_a_plan_added_dropped_and_lost(sites, client):
    plan = {"sections": [{"start": 1, "heading": "Overview", "questions": ["<i>Free</i>?"]}], "drop": [2]}
    sites.models.model = lambda text, _: json.dumps(plan)
    sites.website.publish("/k", article("Kettle", f"{prose(1, 8)}</p><p>Slide 1 of 3"))
    model = {"provider": "openai", "model": "small", "base_url": f"{sites.models.url}/v1"}
    sites.write(restructure=model | {"mode": "arrange"})
    ingest.run(sites.folder / "acme.yaml")
    shown = client.get("/sites/acme/page", params={"url": f"{sites.website.url}/k"}, headers=bearer()).text
    assert all(f'class="piece {mark}"' in shown for mark in ("added", "kept", "dropped", "left-out"))
    assert "&lt;i&gt;Free" in shown and "<i>" not in shown


def test_search_shows_others_records_as_text_and_marks_them(sites, client):
    sites.publish(1)
    sites.run()
    site = load_site(sites.folder / "acme.yaml")
    others = (
        {"product_url": f"{sites.website.url}/kettles", "title": TITLE},
        {"url": "javascript:document.title=3", "site": "<i>shop</i>"},
        {"title": ["a", "list"]},
    )

    async def plant():
        async with open_searcher(site) as index:
            vector = await index.embedder.embed_query("kettles")
            records = [Record(f"old{n}", vector, {"text": BODY, **more}) for n, more in enumerate(others)]
            await index.store.write(upsert=records)

    asyncio.run(plant())
    page = read(client, "/sites/acme/search?q=kettles")
    marks = sorted(badge.text for badge in page.cssselect(".hit .badge"))
    assert marks == ["From another tool", "From another tool", "From the site <i>shop</i>"]
    assert len(page.cssselect(".hit")) == 4 and len(page.cssselect(".hit h2 a")) == 1
    assert {link.get("href") for link in page.cssselect(".hit p a")} == {f"{sites.website.url}/kettles"}
    assert TITLE in page.text_content() and not page.cssselect("main img, main script, main i")
    own = read(client, link(page, "Search only this site’s records"))
    assert len(own.cssselect(".hit")) == 1 and not own.cssselect(".hit .badge")


def test_an_owner_signs_in_starts_a_run_reads_a_page_and_searches(sites, start_server, chromium):
    playwright = pytest.importorskip("playwright.sync_api", reason="the `browser` extra is not installed")
    website, expect = sites.website, playwright.expect
    sites.publish(3)
    website.publish("/flasks", article(escape(TITLE), escape(BODY)))
    website.intercept = lambda call: call.path == "/lanterns" and Answer("Forbidden", 403)
    sites.models.model = lambda text, _: text.replace("12 hours", "48 hours")
    rewriting = {
        "provider": "openai",
        "model": "small",
        "base_url": f"{sites.models.url}/v1",
        "when": "always",
    }
    sites.write(restructure=rewriting)
    server = start_server()
    expect.set_options(timeout=60_000)

    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as browser:
        tab, errors, requested = browser.new_page(), [], []
        tab.set_default_timeout(60_000)
        tab.on("console", lambda message: errors.append(message.text))
        tab.on("pageerror", lambda error: errors.append(error))
        tab.on("request", lambda request: requested.append(request.url))

        def enter(label, text):
            tab.get_by_label(label).fill(text)
            tab.get_by_label(label).press("Enter")

        tab.goto(f"{server.url}/sites/acme")
        enter("token", TOKEN)
        enter("Message", "please <b>refresh</b> acme")
        expect(tab.get_by_role("log")).to_contain_text("needs attention: 3 added, 1 failed")
        expect(tab.get_by_role("log")).to_contain_text("<b>refresh</b>")
        expect(tab.locator("#summary")).to_contain_text("Needs attention")

        website.intercept = None
        tab.get_by_role("button", name="Retry", exact=True).click()
        expect(tab.locator("#summary")).to_contain_text("4 chunks")

        enter("Message", "how long do flasks keep tea warm")
        expect(tab.get_by_role("log").get_by_role("link", name=TITLE)).to_have_attribute(
            "href", f"{website.url}/flasks"
        )

        tab.locator(".runs a").last.click()
        expect(tab.locator("main")).to_contain_text("HTTP 403")
        tab.go_back()
        tab.get_by_role("link", name="Browse all").click()
        tab.get_by_role("link", name=TITLE).click()
        expect(tab.locator("h1")).to_have_text(TITLE)
        expect(tab.locator("#chunks")).to_contain_text("script>document.title=2")
        expect(tab.locator(".refused mark").first).to_contain_text("48")
        expect(tab.locator("#extracted mark").first).to_contain_text("12")
        assert tab.locator("main img, main script").count() == 0

        tab.get_by_role("link", name="acme", exact=True).click()
        enter("Question", "how long do flasks keep tea warm")
        expect(tab.locator(".hit").first).to_contain_text("12 hours")
        assert tab.locator("main img, main script").count() == 0

        tab.get_by_role("button", name="Sign out").click()
        expect(tab.locator("h1")).to_have_text("Sign in")
        assert not errors and all(url.startswith(server.url) for url in requested)


def test_a_hit_leads_to_a_note_that_corrects_its_page(sites, client):
    sites.website.publish("/flasks", article(escape(TITLE), escape(BODY)))
    (notes := sites.folder.parent / "notes").mkdir()
    (notes / "parking.md").write_text("---\nurl: /flasks\n---\n# Parking\n\nPark behind the mill.")
    sites.write(notes="../notes")
    sites.run()

    def correction(title):
        hits = read(client, "/sites/acme/search?q=flasks").cssselect(".hit h2 a")
        [hit] = [hit for hit in hits if hit.text == title]
        return read(client, hit.get("href")).get_element_by_id("correction")

    assert "parking.md" in correction("Parking").text_content()
    [ready] = correction(TITLE).cssselect(".command")
    (notes / "fix.md").write_text(ready.text.replace("12 hours", "9 hours"))
    sites.run()
    assert "fix.md" in (shown := correction(TITLE).text_content()) and "12 hours" in shown
    texts = " ".join(hit.text for hit in ingest.search(sites.folder / "acme.yaml", "flasks"))
    assert "9 hours" in texts and "12 hours" not in texts
