"""What only Chromium can show: the script's polling, and the layout on a phone."""

from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

from ingest.server.dashboard import views
from tests.server.harness import TOKEN, article, bearer

playwright = pytest.importorskip("playwright.sync_api", reason="the `browser` extra is not installed")
expect = playwright.expect
LONG = "W" * 150


@contextmanager
def open_tab(chromium, **options):
    expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as browser:
        tab = browser.new_page(**options)
        tab.set_default_timeout(60_000)
        yield tab


def test_an_owner_takes_a_site_from_a_held_removal_to_in_sync(sites, start_server, chromium):
    sites.publish(4)
    sites.run()
    sites.write(exclude=["/kettles"])
    sites.run()
    server = start_server()

    with open_tab(chromium) as tab:
        summary, holds = tab.locator("#summary"), tab.locator("#holds")
        accept = tab.get_by_role("button", name="Accept")

        def poll():
            tab.wait_for_load_state()
            tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

        def sign_in():
            tab.get_by_label("token").fill(TOKEN)
            tab.get_by_label("token").press("Enter")
            tab.wait_for_url(f"{server.url}/sites/acme")

        def chat():
            tab.get_by_label("Message").fill("status")
            tab.get_by_label("Message").press("Enter")

        tab.goto(f"{server.url}/sites/acme")
        sign_in()
        for action in (accept.click, poll, chat):
            tab.context.clear_cookies()
            action()
            sign_in()
        expect(summary).to_contain_text("1 page held. The site file no longer includes them.")
        expect(holds).to_contain_text("Accepting takes these pages out")

        sites.write(exclude=["/kettles", "/lanterns"])
        server.report(server.trigger(site="acme"))
        poll()
        expect(holds.get_by_role("status")).to_be_visible()
        expect(holds.locator(".held a")).to_have_text(["/kettles"])
        accept.click()
        expect(holds.locator(".held a")).to_have_text(["/lanterns"])
        expect(summary.locator(".badge")).to_have_text("Needs attention")
        accept.click()
        expect(summary.locator(".badge.good")).to_have_text("In sync")
        expect(summary).to_contain_text("in 2 chunks")
        expect(holds).to_be_hidden()

        tab.route("**/sites/acme", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
        poll()
        expect(tab.get_by_role("alert")).to_contain_text("cannot be reached")
        poll()
        expect(tab.get_by_role("alert")).to_be_hidden()
        tab.get_by_role("link", name="All runs").click()
        tab.wait_for_url("**/runs")
        server.kill()
        poll()
        expect(tab.get_by_role("alert")).to_contain_text("cannot be reached")


def test_no_page_scrolls_sideways_on_a_small_phone(sites, client, chromium):
    website, name = sites.website, "W" * 60
    for path in ("/kept", "/left-out"):
        website.publish(f"{path}{LONG}", article(LONG, f"{path} {LONG} <b>Blue</b>"))
    website.redirect(f"/away{LONG}", f"/login/{LONG}", status=302)
    website.publish(f"/down{LONG}", status=403)
    fields = {"w" * 40: {"type": "string", "selector": "b"}}
    settings = {"name": name, "categories": {name.lower(): ["/**"]}, "fields": fields}
    sites.write(**settings)
    sites.run()
    sites.write(**settings, exclude=["/left-out*"])
    run_id = sites.run().run_id
    sites.write("broken", **{LONG: 1})
    query = urlencode({"id": run_id, "url": f"{website.url}/kept{LONG}", "q": LONG, "category": name.lower()})
    paths = [f"{route.path.format(name=name)}?{query}" for route in views.router.routes]

    def answer(route):
        reply = client.get(route.request.url, headers=bearer() | {"Accept": "text/html"})
        route.fulfill(status=reply.status_code, headers=dict(reply.headers), body=reply.content)

    with open_tab(chromium, viewport={"width": 320, "height": 640}) as tab:
        tab.route("**/*", answer)
        for path in (*paths, "/login", "/sites/broken", "/no-such-page"):
            assert tab.goto(f"{client.base_url}{path}").ok == (path != "/no-such-page")
            tab.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
            assert tab.evaluate("document.documentElement.scrollWidth") <= 320, path
