import pytest

from ingest.config.schema import SiteConfig
from ingest.core.web import Route
from ingest.discover.routing import Router

SITE = "https://acme.test"


def router(**keys):
    return Router(SiteConfig.model_validate({"name": "acme", "start": SITE, **keys}))


@pytest.mark.parametrize(
    ("rule", "takes", "leaves"),
    [
        ("/blog/**", ["/blog", "/blog/", "/blog/a/b", "/blog?page=2"], ["/blogs", "/en/blog/a", "/Blog"]),
        ("blog/*", ["/blog/a", "/blog/a/", "/blog/a?next=/b"], ["/blog/a/b", "/blog", "/blog/"]),
        ("/product/s55**", ["/product/s55", "/product/s55-pro/specs"], ["/product/s65"]),
        ("/**/tag/*", ["/tag/a", "/en/blog/tag/a"], ["/hashtag/a"]),
        ("*.pdf", ["/a.pdf", "/files/a.pdf?v=1"], ["/apdf"]),
        ("/about/", ["/about", "/about/?from=nav"], ["/about/team"]),
        ("/", ["/"], ["/a"]),
        ("/**?*", ["/a?b=/c", "/?b"], ["/ab", "/a?utm_source=x"]),
        ("*?sort=*", ["/a/b?sort=up"], ["/resort=1"]),
        ("/{en,zh}/v[0-9]/**", ["/en/v1", "/zh/v2/a"], ["/de/v1", "/en/vx"]),
        ("/产品/**", ["/%E4%BA%A7%E5%93%81/a", "/产品"], ["/新闻"]),
        ("/%e4%ba%a7%e5%93%81/**", ["/产品/a"], ["/a"]),
        ("/c++/(old)", ["/c++/(old)"], ["/c/old"]),
        ("https://www.acme.test/docs/**", ["/docs/a"], ["/a"]),
        ("https://docs.acme.test/**", [], ["/a"]),
        (r"re:^/p/\d+$", ["/p/12", "/p/12/"], ["/p/12a"]),
        ("re:^/blog/", ["/blog/", "/blog/a"], ["/blogs"]),
        ("re:阀门", ["/产品/阀门"], ["/产品"]),
    ],
)
def test_rules(rule, takes, leaves):
    route = router(include=[rule]).route
    assert [path for path in takes + leaves if route(SITE + path).included] == takes


def test_a_route_names_its_rule_its_category_and_its_product():
    route = router(
        include=["/blog/**", "/p/**"],
        exclude=["/blog/tag/**"],
        categories={"blog": ["/blog/**"], "product": ["/p/**", "**s55**"]},
        products={"Board S55": ["/p/s55**"]},
    ).route
    assert route(f"{SITE}/p/s55") == Route(True, "include: /p/**", "product", "Board S55")
    assert route(f"{SITE}/blog/s55") == Route(True, "include: /blog/**", "blog")
    assert route(f"{SITE}/blog/tag/a") == Route(False, "exclude: /blog/tag/**", "blog")
    assert route(f"{SITE}/jobs") == Route(False, "matches no `include` rule")


def test_only_the_sites_hosts_are_included():
    route = router(hosts=["docs.acme.test"]).route
    assert route("http://www.acme.test/a").included and route("https://docs.acme.test/a").included
    assert not route("https://acme.test.other.test/a").included and not route("mailto:a@acme.test").included


def test_a_rule_that_matched_but_never_won_is_not_unused():
    rules = router(include=["/a/**", "/a/b"], exclude=["/**", "/tags/**"], products={"X": ["/x"]})
    rules.route(f"{SITE}/a/b")
    assert rules.unused_rules() == ["exclude: /tags/**", "products.X: /x"]
