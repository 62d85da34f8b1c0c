import re

import httpx
import pytest

from ingest.config.load import site_from_data
from ingest.core.errors import ConfigError
from ingest.demo.serve import QUESTIONS, demo_settings, serve_demo
from ingest.extract.page import ExtractOptions, extract


@pytest.fixture(scope="module")
def client():
    with serve_demo() as base_url, httpx.Client(base_url=base_url, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def pages(client):
    urls = re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml").text)
    options = ExtractOptions(links=True)
    return {
        url: extract(client.get(url).raise_for_status().content, "text/html", url, options) for url in urls
    }


def test_the_sitemap_lists_exactly_what_the_links_reach(pages):
    assert {link for page in pages.values() for link in page.links} == set(pages)


def test_every_page_is_real_and_named_by_its_own_address(pages):
    assert [(page.verdict, page.canonical) for page in pages.values()] == [(None, url) for url in pages]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.path)
def test_each_question_is_answered_where_it_says(client, pages, question):
    assert question.evidence in pages[str(client.base_url.join(question.path))].markdown


def test_an_unchanged_page_answers_304_and_an_unknown_one_404(client):
    etag = client.get("/pricing").headers["ETag"]
    assert client.get("/pricing", headers={"If-None-Match": etag}).status_code == 304
    assert client.get("/layout.html").status_code == 404


def test_the_settings_are_a_valid_site_file(tmp_path):
    site = site_from_data(demo_settings("http://127.0.0.1:8000"), tmp_path / "sites" / "demo.yaml")
    assert (site.config.name, site.config.store.provider) == ("demo", "local")


def test_a_port_in_use_is_named(client):
    with pytest.raises(ConfigError, match=f"port {client.base_url.port}"), serve_demo(client.base_url.port):
        pass
