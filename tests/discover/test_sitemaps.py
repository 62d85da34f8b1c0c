import gzip
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.core.errors import PermanentError
from ingest.core.urls import resolve_url
from ingest.discover import sitemaps
from ingest.discover.sitemaps import NotASitemapError, parse_lastmod, parse_sitemap
from tests.servers.website import sitemap_xml

SITE = "https://acme.test"
A, B = f"{SITE}/a", f"{SITE}/b"
CLEAN = sitemap_xml([(A, "2026-03-01"), (B, None)])
PACKED = gzip.compress(CLEAN.encode(), mtime=0)


def parse(data, **options):
    return parse_sitemap(data.encode() if isinstance(data, str) else data, f"{SITE}/sitemap.xml", **options)


def urls(data):
    return [page.url for page in parse(data).pages]


def with_first(entry):
    return f"<urlset>{entry}<url><loc>{B}</loc></url></urlset>"


FORMS = {
    "clean": CLEAN,
    "mark and blank lines": "\ufeff\r\n\n <?xml version='1.0'?>" + CLEAN,
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": ("<?xml version='1.0'?>" + CLEAN).encode("utf-16-be"),
    "gzip": PACKED,
    "gzip twice": gzip.compress(PACKED),
    "gzip and a comment": PACKED + b"<!-- cached -->",
    "gzip in two members": gzip.compress(CLEAN[:90].encode()) + gzip.compress(CLEAN[90:].encode()),
    "a warning first": "<br />\n<b>Warning</b>: Undefined variable<br />" + CLEAN,
    "a script last": CLEAN + "<script>track()</script><br>",
    "prefixed": CLEAN.replace("<", "<sm:").replace("<sm:/", "</sm:"),
    "upper case": CLEAN.replace("loc>", "LOC>").replace("url", "URL"),
    "two documents": sitemap_xml([(A, None)]) + sitemap_xml([(B, None)]),
    "nested": f"<urlset>{CLEAN}</urlset>",
    "cdata": with_first(f"<url><loc><![CDATA[{A}]]></loc></url>"),
    "wrapped": with_first(f"<url><loc><url>{A}</url></loc></url>"),
    "broken over lines": with_first(f"<url><loc>\n  {SITE}\n  /a\n</loc></url>"),
    "doubled": f"<urlset><url><loc>{A}</loc><loc>{B}</loc></url></urlset>",
    "no loc": with_first(f"<url><lastmod>2026</lastmod></url><url/><url><loc/></url><url>{A}</url>"),
    "no url": with_first(f"<loc>{A}</loc>"),
    "unclosed url": with_first(f"<url><br><loc>{A}</loc>"),
    "relative": with_first("<url><loc>a</loc></url>"),
    "no scheme": with_first("<url><loc>acme.test/a</loc></url>"),
    "not http": with_first(f"<url><loc>mailto:a@acme.test</loc></url><url><loc>{A}#top</loc></url>"),
    "commented out": with_first(f"<!-- <url><loc>/old</loc></url> --><url><loc>{A}</loc></url>"),
    "media": with_first(
        f"<url><image:loc>/0.png</image:loc><image><loc>/1.png</loc><title>1 < 2</title></image>"
        f"<loc>{A}</loc><video:video><video:content_loc>/2.mp4</video:content_loc></video:video></url>"
    ),
    "text": f"\ufeff# pages\r\n{A}\r\n\r\n {B} ",
    "spreadsheet": f'url\n"{A}"\n{B}\t2026-03-01\n',
}


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_pages(data):
    sitemap = parse(data)
    assert [page.url for page in sitemap.pages] == [A, B]
    assert sitemap.complete and not sitemap.sitemaps and not sitemap.is_feed


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("/p?a=1&region=cn&copy=2", "/p?a=1&region=cn&copy=2"),
        ("/p?a=1&amp;region=cn", "/p?a=1&region=cn"),
        ("/p?a=1&amp;amp;b=2", "/p?a=1&amp;b=2"),
        ("/caf&eacute;&#45;&#x41;", "/caf%C3%A9-A"),
    ],
)
def test_references_are_undone_once(written, meant):
    assert urls(f"<urlset><url><loc>{written}</loc></url></urlset>") == [SITE + meant]


@pytest.mark.parametrize(
    ("path", "codec", "label"),
    [
        ("/产品/镕体", "gbk", "gb2312"),
        ("/专业", "gbk", "GBK"),
        ("/產品", "big5", "big5"),
        ("/cafés", "cp1252", "base64"),
    ],
)
def test_charsets(path, codec, label):
    text = f'<?xml version="1.0" encoding="{label}"?>' + sitemap_xml([(SITE + path, None)])
    assert urls(text.encode(codec)) == [resolve_url(SITE + path)]


def test_an_address_that_a_wrong_label_garbles_makes_the_sitemap_incomplete():
    text = '<?xml version="1.0" encoding="UTF-8"?>' + sitemap_xml([(f"{SITE}/阀门", None), (A, None)])
    sitemap = parse(text.encode("gbk"))
    assert ([page.url for page in sitemap.pages], sitemap.complete) == ([A], False)


def test_an_index_names_sitemaps():
    sitemap = parse("<sitemapindex><sitemap><loc>/1.xml</loc></sitemap><loc>/2.xml</loc></sitemapindex>")
    assert (sitemap.pages, sitemap.sitemaps) == ([], [f"{SITE}/1.xml", f"{SITE}/2.xml"])


def test_a_page_listed_twice_has_its_later_date():
    (page,) = parse(sitemap_xml([(A, "2026-03-02"), (A, "2026-03-01"), (A, None)])).pages
    assert page.lastmod == datetime(2026, 3, 2, tzinfo=UTC)


@pytest.mark.parametrize(
    "feed",
    [
        f"<rss><channel><link>{SITE}</link><item><description>Hi<br>there</description><link>{A}</link>"
        f"<pubDate>Sun, 01 Mar 2026 08:00:00 +0800</pubDate></item><item><guid>{B}</guid></item>"
        f'<item><guid isPermaLink="false">{SITE}/?p=1</guid></item></channel></rss>',
        f'<feed><link href="/"/><entry><link rel="enclosure" href="/a.mp3"/><link href="/a"/>'
        f"<published>2020-01-01</published><updated>2026-03-01T00:00:00Z</updated></entry>"
        f"<entry><link rel='alternate' href='{B}'/></entry></feed>",
    ],
    ids=["rss", "atom"],
)
def test_feeds(feed):
    sitemap = parse(feed)
    assert [(p.url, p.lastmod) for p in sitemap.pages] == [(A, datetime(2026, 3, 1, tzinfo=UTC)), (B, None)]
    assert sitemap.is_feed and sitemap.complete


LONG = [f"{SITE}/page-{n}-of-many" for n in range(8)]
LONG_XML = sitemap_xml((url, "2026-03-01") for url in LONG).encode()


@pytest.mark.parametrize(
    "data",
    [LONG_XML, gzip.compress(LONG_XML), gzip.compress("\n".join(LONG).encode())],
    ids=["xml", "gz", "txt"],
)
def test_a_file_cut_at_any_byte_is_incomplete_and_gives_no_half_url(data):
    for end in range(len(data)):
        try:
            sitemap = parse(data[:end])
        except NotASitemapError:
            continue
        assert not sitemap.complete
        assert [page.url for page in sitemap.pages] == LONG[: len(sitemap.pages)]
    assert len(sitemap.pages) >= len(LONG) - 1


@pytest.mark.parametrize(
    "entry", ["<url><loc>/half</url>", "<url><loc>/half<b>Warning</b>: no memory</loc></url>"]
)
def test_a_damaged_entry_is_left_out_and_noticed(entry):
    assert urls(with_first(entry)) == [B] and not parse(with_first(entry)).complete


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "note").write_text("private")
    doctype = f'<!DOCTYPE urlset [<!ENTITY file SYSTEM "{tmp_path.as_uri()}/note"><!ENTITY word "ha">]>'
    data = doctype + with_first("<url><loc>/&file;</loc></url><url><loc>/&word;</loc></url>")
    assert urls(data) == [B] and not parse(data).complete


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("<!DOCTYPE html><html><body><urlset></urlset>", "an HTML page"),
        (" \n", "is empty"),
        (f"Sorry.\nWe moved.\nSee you at\n{A}", "not a sitemap"),
        ('{"error": 1}', "not a sitemap"),
    ],
)
def test_what_is_no_sitemap_is_named(data, said):
    with pytest.raises(NotASitemapError, match=said):
        parse(data)


def test_the_size_limit_holds_after_decompression(monkeypatch):
    monkeypatch.setattr(sitemaps, "MAX_BYTES", 2**20)
    with pytest.raises(PermanentError, match="over 1 MB"):
        parse(gzip.compress(gzip.compress(b"<urlset>" + b" " * 2**21)))


def test_endless_nesting_is_survived():
    assert urls(with_first("<url><loc>" + "<i>" * 5000 + "</loc></url>")) == [B]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2026-03-04T10:30+08:00", "2026-03-04 02:30"),
        ("2026-03-04 10:30:00 PM", "2026-03-04 22:30"),
        ("2026/3/4 10:30 GMT+8", "2026-03-04 02:30"),
        ("2026年3月4日 下午3时20分", "2026-03-04 15:20"),
        ("Wed, 04 Mar 2026 10:30:00 EST", "2026-03-04 15:30"),
        ("March 4, 2026", "2026-03-04"),
        ("25.03.2026", "2026-03-25"),
        ("3/25/2026", "2026-03-25"),
        ("2026-03", "2026-03-01"),
        ("20260304", "2026-03-04"),
        ("1772582400000", "2026-03-04"),
        *(
            (bad, None)
            for bad in ("03/04/2026", "0000-00-00", "1970-01-01", "2026-13-45", "daily", "12", "May")
        ),
    ],
)
def test_lastmod(text, meant):
    assert parse_lastmod(text) == (meant and datetime.fromisoformat(meant).replace(tzinfo=UTC))


PIECES = ["<urlset>", "</urlset>", "<url>", "</url>", "<loc>", "</loc>", "<lastmod>", "</lastmod>", "<rss>"]
PIECES += ["<item>", "<link>", "</link>", "<![CDATA[", "]]>", "<!--", "&#0;", "&#xD800;", "<", "/>", A, "\n"]


@given(st.binary() | st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=30).map("".join))
def test_anything_gives_web_addresses_or_one_kind_of_error(data):
    try:
        found = urls(data)
    except NotASitemapError:
        found = []
    assert all(url == resolve_url(url) for url in found)


@given(st.lists(st.text("ab/?&=%中é'", min_size=1)))
def test_what_is_written_is_read_back(paths):
    listed = [f"{SITE}/{path}" for path in paths]
    assert urls(sitemap_xml((url, None) for url in listed)) == list(dict.fromkeys(map(resolve_url, listed)))


@given(st.text("0123456789-/:.+TZ 年月MarchPM", max_size=30))
def test_any_date_is_in_utc_or_unknown(text):
    moment = parse_lastmod(text)
    assert moment is None or moment.tzinfo is UTC
