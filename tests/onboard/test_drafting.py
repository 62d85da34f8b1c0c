import json
import sys

import orjson
import pytest

from ingest.cli.main import main
from ingest.core.errors import BlockedError, ConfigError
from tests.onboard.desk import page
from tests.servers.base import Answer
from tests.servers.website import sitemap_xml
from tests.world import prose

SHELL = '<html><body><div id="root"></div><script>root.innerHTML = {}</script></body></html>'


def test_a_draft_needs_no_key_and_runs_as_it_is(desk):
    desk.fill("products", "blog", "help")
    for path in ("/cart", "/blog/tag/news", "/help/login"):
        desk.site.publish(path, page(path))
    found = desk.init()

    assert desk.config.start == [f"{desk.site.url}/sitemap.xml"]
    assert desk.config.extract.selector == "#site-body"
    assert desk.config.restructure.mode == "arrange"
    assert found.categories == {"help": 4, "products": 3, "blog": 3}
    assert (found.excluded, found.estimate.cost_usd) == (2, 0)
    assert not desk.gemini.calls and not (desk.folder / "home").exists()
    requested = [call.path for call in desk.site.page_calls()]
    assert sorted(requested) == sorted(desk.included())
    assert desk.text_of("/blog/1") == f"# blog 1\n\n{prose('blog 1', 6)}"


def test_a_large_site_is_sampled_from_every_group_within_robots_txt(desk):
    desk.fill("blog", count=200)
    desk.fill("help", "private")
    desk.site.publish("/robots.txt", "User-agent: *\nDisallow: /private/", listed=False)
    found = desk.init()
    folders = [call.path.split("/")[1] for call in desk.site.page_calls()]
    assert len(folders) <= 24 and "help" in folders and "private" not in folders
    assert "of the pages tried could not be read" in " ".join(found.notes)


def test_without_a_sitemap_links_are_followed(desk):
    desk.fill("products", "blog", "help", count=1, body='<a href="1">More</a> <a href="/dead">Gone</a>')
    desk.site.publish("/blog/1", page("Second post"))
    desk.site.publish("/", page("Home"))
    desk.site.publish("/sitemap.xml", status=404)
    found = desk.init()
    assert desk.config.follow_links and found.complete
    assert found.categories == {"other": 3, "blog": 2}
    assert desk.included()["/blog/1"] == "blog"


def test_the_address_of_a_folder_narrows_the_draft_to_it(desk):
    desk.fill("docs/api", "docs/guide", "blog")
    desk.site.publish("/docs/", page("Docs"))
    desk.init("/docs/")
    assert set(desk.included().values()) == {"api", "guide", "other"}
    assert all(path.startswith("/docs") for path in desk.included())


def test_a_named_sitemap_is_the_start_and_json_says_so(desk):
    desk.fill("blog", "help")
    desk.site.publish("/blog.xml", sitemap_xml((f"{desk.site.url}/blog/{n}", None) for n in range(3)))
    found = json.loads(orjson.dumps(desk.init("/blog.xml")))
    assert (found["settings"]["start"], found["categories"]) == (f"{desk.site.url}/blog.xml", {"blog": 3})


def test_the_address_of_one_page_stands_for_its_site(desk):
    desk.fill("blog", "help")
    desk.init("/blog/1")
    assert len(desk.included()) == 6


def test_shared_exclusions_survive_the_drafts_own(desk):
    desk.fill("blog", "internal")
    desk.site.publish("/cart", page("Cart"))
    desk.defaults["exclude"] = ["/internal/**"]
    desk.init()
    assert set(desk.included().values()) == {"blog"}


def test_the_estimate_prices_the_shared_models_and_needs_no_key_for_them(desk):
    desk.fill("blog", count=100)
    desk.defaults["restructure"] |= {"provider": "gemini", "requests_per_minute": 10}
    estimate = desk.init().estimate
    assert (estimate.pages, estimate.chunks, estimate.seconds) == (100, 100, 600)
    assert estimate.llm_tokens * 0.30e-6 < estimate.cost_usd < estimate.llm_tokens * 2.50e-6
    assert not desk.gemini.calls


def test_a_variable_that_only_a_run_needs_does_not_stop_a_draft(desk):
    desk.fill("blog")
    desk.defaults["mirror"] = {"provider": "drive", "folder": "${ACME_FOLDER}"}
    assert "ACME_FOLDER" in desk.init().notes[0]
    assert len(desk.included()) == 3


def test_pages_that_need_javascript_get_the_browser(desk, chromium):
    for number in range(2):
        content = json.dumps(f"<main><h1>Item {number}</h1><p>{prose(number)}</p></main>")
        desk.site.publish(f"/items/{number}", SHELL.format(content))
    desk.init()
    assert (desk.config.fetch.via, desk.config.extract.selector) == ("browser", "main")


def test_without_chromium_a_site_of_script_shells_says_what_it_needs(desk):
    desk.site.publish("/app", SHELL.format("''"))
    desk.defaults["fetch"]["chromium"] = "./absent"
    with pytest.raises(ConfigError, match=r"JavaScript.*no Chromium"):
        desk.init()


@pytest.mark.parametrize(
    ("answer", "cause"), [(Answer("Sign in", 401), "needs a login"), (Answer("Gone", 404), "404")]
)
def test_a_site_that_cannot_be_read_leaves_no_file(desk, answer, cause):
    desk.site.intercept = lambda call: answer
    with pytest.raises(BlockedError, match=cause):
        desk.init()
    assert not desk.file.exists()


def test_a_sitemap_of_another_host_is_named_and_not_followed(desk):
    desk.site.publish("/sitemap.xml", f"<urlset><url><loc>{desk.gemini.url}/a</loc></url></urlset>")
    with pytest.raises(ConfigError, match="other hosts"):
        desk.init()
    assert not desk.gemini.calls


def test_the_command_reports_and_never_overwrites(desk, monkeypatch, capsys):
    def ingest(*arguments):
        monkeypatch.setattr(sys, "argv", ["ingest", "init", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, "".join(capsys.readouterr())

    monkeypatch.setattr("ingest.cli.progress.start_logging", lambda: None)
    desk.fill("blog", "help")
    desk.set_up()
    code, said = ingest(desk.site.url)
    [file] = (desk.folder / "sites").iterdir()
    assert code == 0 and all(part in said for part in ("3 blog", "#site-body", "first run", "works."))

    file.write_text("mine")
    desk.site.calls.clear()
    assert ingest(desk.site.url, "-o", file)[0] == 2
    assert ingest(desk.site.url, "-o", file / "under-a-file.yaml")[0] == 2
    assert ingest("ftp://", "-o", desk.file)[0] == 2
    assert file.read_text() == "mine" and not desk.site.calls
