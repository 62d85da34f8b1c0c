import asyncio
import json
import sys

import orjson
import pytest

from ingest.app.preview import urls_of
from ingest.cli.main import main
from ingest.config.load import load_site
from ingest.core.errors import BlockedError, ConfigError
from tests.onboard.project import page
from tests.servers.base import Answer
from tests.servers.website import sitemap_xml
from tests.world import prose

SHELL = '<html><body><div id="root"></div><script>root.innerHTML = {}</script></body></html>'


def test_a_draft_needs_no_key_and_runs_as_it_is(project):
    project.fill("products", "blog", "help")
    for path in ("/cart", "/blog/tag/news", "/help/login"):
        project.site.publish(path, page(path))
    found = project.init()

    assert project.config.start == [f"{project.site.url}/sitemap.xml"]
    assert project.config.extract.selector == "#site-body"
    assert project.config.restructure.mode == "arrange"
    assert found.categories == {"help": 4, "products": 3, "blog": 3}
    assert (found.excluded, found.estimate.cost_usd) == (2, 0)
    assert not project.gemini.calls and not (project.folder / "home").exists()
    requested = [call.path for call in project.site.page_calls()]
    assert sorted(requested) == sorted(project.included())
    assert project.text_of("/blog/1") == f"# blog 1\n\n{prose('blog 1', 6)}"


def test_a_large_site_is_sampled_from_every_group_within_robots_txt(project):
    project.fill("blog", count=200)
    project.fill("help", "private")
    project.site.publish("/robots.txt", "User-agent: *\nDisallow: /private/", listed=False)
    found = project.init()
    folders = [call.path.split("/")[1] for call in project.site.page_calls()]
    assert len(folders) <= 24 and "help" in folders and "private" not in folders
    assert "of the pages tried could not be read" in " ".join(found.notes)


def test_without_a_sitemap_links_are_followed(project):
    project.fill("products", "blog", "help", count=1, body='<a href="1">More</a> <a href="/dead">Gone</a>')
    project.site.publish("/blog/1", page("Second post"))
    project.site.publish("/", page("Home"))
    project.site.publish("/sitemap.xml", status=404)
    found = project.init()
    assert project.config.follow_links and found.complete
    assert found.categories == {"other": 3, "blog": 2}
    assert project.included()["/blog/1"] == "blog"


def test_the_address_of_a_folder_narrows_the_draft_to_it(project):
    project.fill("docs/api", "docs/guide", "blog")
    project.site.publish("/docs/", page("Docs"))
    project.init("/docs/")
    assert set(project.included().values()) == {"api", "guide", "other"}
    assert all(path.startswith("/docs") for path in project.included())


def test_a_named_sitemap_is_the_start_and_json_says_so(project):
    project.fill("blog", "help")
    project.site.publish("/blog.xml", sitemap_xml((f"{project.site.url}/blog/{n}", None) for n in range(3)))
    found = json.loads(orjson.dumps(project.init("/blog.xml")))
    assert (found["settings"]["start"], found["categories"]) == (f"{project.site.url}/blog.xml", {"blog": 3})


def test_the_address_of_one_page_stands_for_its_site(project):
    project.fill("blog", "help")
    project.init("/blog/1")
    assert len(project.included()) == 6


def test_shared_exclusions_survive_the_drafts_own(project):
    project.fill("blog", "internal")
    project.site.publish("/cart", page("Cart"))
    project.defaults["exclude"] = ["/internal/**"]
    project.init()
    assert set(project.included().values()) == {"blog"}


def test_the_estimate_prices_the_shared_models_and_needs_no_key_for_them(project):
    project.fill("blog", count=100)
    project.defaults["restructure"] |= {"provider": "gemini", "requests_per_minute": 10}
    estimate = project.init().estimate
    assert (estimate.pages, estimate.chunks, estimate.seconds) == (100, 100, 600)
    assert estimate.llm_tokens * 0.30e-6 < estimate.cost_usd < estimate.llm_tokens * 2.50e-6
    assert not project.gemini.calls


def test_a_variable_that_only_a_run_needs_does_not_stop_a_draft(project):
    project.fill("blog")
    project.defaults["mirror"] = {"provider": "drive", "folder": "${ACME_FOLDER}"}
    assert "ACME_FOLDER" in project.init().notes[0]
    assert len(project.included()) == 3


def test_pages_that_need_javascript_get_the_browser(project, chromium):
    for number in range(2):
        content = json.dumps(f"<main><h1>Item {number}</h1><p>{prose(number)}</p></main>")
        project.site.publish(f"/items/{number}", SHELL.format(content))
    project.init()
    assert (project.config.fetch.via, project.config.extract.selector) == ("browser", "main")


def test_without_chromium_a_site_of_script_shells_says_what_it_needs(project):
    project.site.publish("/app", SHELL.format("''"))
    project.defaults["fetch"]["chromium"] = "./absent"
    with pytest.raises(ConfigError, match=r"JavaScript.*no Chromium"):
        project.init()


@pytest.mark.parametrize(
    ("answer", "cause"), [(Answer("Sign in", 401), "needs a login"), (Answer("Gone", 404), "404")]
)
def test_a_site_that_cannot_be_read_leaves_no_file(project, answer, cause):
    project.site.intercept = lambda call: answer
    with pytest.raises(BlockedError, match=cause):
        project.init()
    assert not project.file.exists()


def test_a_sitemap_of_another_host_is_named_and_not_followed(project):
    project.site.publish("/sitemap.xml", f"<urlset><url><loc>{project.gemini.url}/a</loc></url></urlset>")
    with pytest.raises(ConfigError, match="other hosts"):
        project.init()
    assert not project.gemini.calls


def test_the_command_reports_and_never_overwrites(project, monkeypatch, capsys):
    def ingest(*arguments):
        monkeypatch.setattr(sys, "argv", ["ingest", "init", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, "".join(capsys.readouterr())

    monkeypatch.setattr("ingest.cli.progress.start_logging", lambda: None)
    project.fill("blog", "help")
    project.set_up()
    code, said = ingest(project.site.url)
    [file] = (project.folder / "sites").iterdir()
    assert code == 0 and all(part in said for part in ("3 blog", "#site-body", "first run", "works."))

    file.write_text("mine")
    project.site.calls.clear()
    assert ingest(project.site.url, "-o", file)[0] == 2
    assert ingest(project.site.url, "-o", file / "under-a-file.yaml")[0] == 2
    assert ingest("ftp://", "-o", project.file)[0] == 2
    assert file.read_text() == "mine" and not project.site.calls


def test_the_notes_name_what_is_left_out_and_how_to_take_it_in(project):
    links = (
        '<a href="/files/a.pdf">A</a> <a href="/files/b.xlsx">B</a> <a href="https://cdn.example/c.pdf">C</a>'
    )
    project.fill("help", "de/help", body=links)
    notes = " ".join(project.init().notes)
    assert "under /de is left out (3 pages)" in notes and "delete /de/** from `exclude`" in notes
    assert "no sitemap lists (2)" in notes and "`follow_links: 1`" in notes
    assert "add cdn.example to `hosts`" in notes


def test_listed_hash_routes_are_pointed_out_by_init_and_by_urls(project):
    project.site.publish("/", page("Home"))
    routes = ("/#/fitting", "/#!/cleaning", "/#top", "/#/")
    project.site.publish("/sitemap.xml", sitemap_xml((project.site.url + route, None) for route in routes))
    [note] = [note for note in project.init().notes if "#/fitting" in note]
    _, report = asyncio.run(urls_of(load_site(project.file, local=True)))
    assert "(2)" in note and note in report.warnings
