from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.config.load import load_site
from ingest.core.urls import resolve_url
from ingest.discover.routing import Rule, Target
from ingest.onboard.draft import SiteDraft, render
from ingest.onboard.url_rules import propose_categories, propose_exclusions

SITE = "https://acme.test"


def urls(paths):
    return [resolve_url(SITE + path) for path in paths.split()]


def excluded(paths, **how):
    rules = [Rule(rule) for rule in propose_exclusions(urls(paths), **how)]
    return [p for p in paths.split() if any(r.matches(Target.of(SITE + p, [])) for r in rules)]


def test_clutter_is_excluded():
    clutter = (
        "/cart /zh/cart /account/login /Login.aspx /search?q=a /tag/x /blogs/news/tagged/y /genindex-A.html"
    )
    assert excluded(f"/ /about {clutter}") == clutter.split()


def test_pages_that_only_look_like_clutter_stay():
    assert not excluded(
        "/help/login /account/billing-faq /api/tags/create /products/cart /search/pricing /tags"
    )


def test_later_pages_of_a_list_go_unless_they_lead_somewhere():
    assert excluded("/blog /blog/page/2 /page/7") == ["/blog/page/2"]
    assert not excluded("/blog /blog/page/2", crawled=True)
    assert not excluded("/site/page/7")


@pytest.mark.parametrize(
    ("paths", "gone"),
    [
        ("/a /b /c /zh-cn/a /zh-cn/b", "/zh-cn/a /zh-cn/b"),
        ("/ /de/a /de/b /de/c /en/a /en/b /en/c", "/de/a /de/b /de/c"),
        ("/a /b /c /zh/a /zh/b /zh/invoices", ""),
        ("/a /b /it/helpdesk /it/laptops", ""),
    ],
)
def test_a_language_goes_only_if_it_repeats_another(paths, gone):
    assert excluded(paths) == gone.split()


@pytest.mark.parametrize(
    ("paths", "categories"),
    [
        ("/ /about /blog /blog/a /zh/blog/b", {"blog": ["/blog/**", "/zh/blog/**"]}),
        ("/docs/a/1 /docs/a/2 /docs/b/1 /docs/b/2", {"a": ["/docs/a/**"], "b": ["/docs/b/**"]}),
        ("/2025/01/a /2026/02/b /about", {"posts": ["/[12][09][0-9][0-9]/**"]}),
        ("/blog/2025/a /blog/2026/b", {"blog": ["/blog/**"]}),
        ("/产品/一 /产品/二", {"产品": ["/产品/**"]}),
        ("/a.html /b.html /{x,y}/1 /{x,y}/2", {}),
    ],
)
def test_categories_follow_the_folders(paths, categories):
    assert propose_categories(urls(paths)) == categories


@settings(max_examples=60)
@given(st.text(min_size=1) | st.sampled_from(["${HOME}", "a\nhosts: [b]", "no", "'\"\\ # x: y", "😀\n"]))
def test_any_text_stays_text_in_the_file(tmp_path_factory, text):
    path = Path(tmp_path_factory.getbasetemp(), "any-text.yaml")
    fields = {"price": {"description": f"<{text}>"}}
    draft = SiteDraft(
        path, [SITE], exclude={"/a": text}, fields=fields, comments={"start": text}, notes=[text]
    )
    path.write_text(render(draft), encoding="utf-8")
    config = load_site(path).config
    assert config == draft.site().config
    assert config.fields["price"].description == f"<{text}>"
