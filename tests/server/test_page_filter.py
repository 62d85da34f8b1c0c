from ingest.core.urls import normalize_url
from ingest.state.listings import ListedPage
from ingest.state.page import Origin
from ingest.state.tables import pages
from tests.server.harness import read

TITLES = {
    "/产品/白板": "会议白板",
    "/Été/café": "CRÈME BRÛLÉE",
    "/files/price list 2026.pdf": "",
    "/blog/deep-watering": "Why roots go down",
    "/item?id=7&lang=de": "Größe",
    "/sale/50%25_off": "",
    "/lang/c%23": "C# basics",
    "/gbk/%B2%FA": "",
}
FINDS = {
    "/产品/白板": ["白板", "会议 产品", "/%e4%ba%a7%e5%93%81", "https://bücher.example/产品/白板/#价格"],
    "/Été/café": ["éTÉ", "CAFÉ", "cafe\u0301", "brûlée crème", "creme", "/%C3%89t%C3%A9/"],
    "/files/price list 2026.pdf": [
        "price list",
        "price%20list",
        "20",
        "https://bücher.example/files/price list 2026.pdf#page=2",
    ],
    "/blog/deep-watering": [
        " down\u3000WATERING roots ",
        "HTTP://www.Bücher.example:80/blog/deep-watering/?utm_source=a&gclid=b&session=c#top",
        "www.xn--bcher-kva.example/blog/deep-watering/",
        "bücher.example/blog/deep-watering/",
        "/blog/deep-watering/?fbclid=1",
        "roots bücher.example",
    ],
    "/item?id=7&lang=de": ["https://bücher.example/item/?lang=de&utm_medium=x&id=7", "GRÖSSE", "id=7"],
    "/sale/50%25_off": ["50%_", "_"],
    "/lang/c%23": ["c#"],
    "/gbk/%B2%FA": ["%b2%fa"],
    None: [
        "example",
        "roots 白板",
        "https://other.example/blog/deep-watering",
        "/item?id=8",
        "http://[",
        "'; --",
    ],
}


def url_of(path):
    return normalize_url(f"https://bücher.example{path}")


def introduce(state, urls):
    site = state.site(state.sites.ensure("acme", local=False).id)
    site.listings.introduce([ListedPage(url, url, None, "other") for url in urls], Origin.LISTED)
    return site


def test_a_page_is_found_as_people_see_or_paste_it(any_state):
    site = introduce(any_state, map(url_of, TITLES))
    for path, title in TITLES.items():
        any_state.database.change(pages.update().where(pages.c.url == url_of(path)).values(title=title))
    for path, searches in FINDS.items():
        for search in searches:
            found = [page.url for page in site.pages.browse(search=search, ignore_params=["session"])]
            assert found == ([url_of(path)] if path else []), search


def test_the_matches_come_in_parts(any_state):
    urls = [url_of(f"/{n:04}/{'奇' if n % 2 else '偶'}") for n in range(1200)]
    found = introduce(any_state, urls).pages.browse(search="奇", offset=230, limit=50)
    assert [page.url for page in found] == urls[1::2][230:280]


def test_the_dashboard_leaves_out_the_parameters_that_the_site_ignores(sites, state, client):
    sites.write(ignore_params=["ref"])
    introduce(state, map(url_of, TITLES))
    page = read(client, "/sites/acme/pages?q=/产品/白板/%3Fref%3Dmail")
    assert [link.text for link in page.cssselect("td a")] == ["/产品/白板"]
