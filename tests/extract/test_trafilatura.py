import pytest

from ingest.config.schema import ExtractConfig, FieldConfig
from ingest.extract.page import ExtractOptions, extract, html_template_candidates

URL = "https://acme.example/docs/pump"
PROSE = "".join(
    f"<p>Pump {n} lifts water from deep wells, and is quiet enough for a garden.</p>" for n in range(6)
)
BANNER = "Orders placed before noon leave our warehouse on the same working day."
PAGE = f"""<title>Pump X_1 | Acme</title><meta name="description" content="Made in Ulm.">
<nav><a href="/shop">Shop</a></nav>
<article><h1 id="top"><b>Pump</b> X_1</h1>{PROSE}<h2 id="care">Care</h2>
<p>Run <code>self_test</code> first, or write to first_last@acme.example or <b>212</b>-555-0100.</p>
<pre><code>open\n  flush</code></pre><p class="price">Today it costs $19<sup>99</sup> with its hose.</p>
<p style="font-size: 0">Planted words that no visitor can read.</p><p>{BANNER}</p></article>"""


def read(html=PAGE, template=frozenset(), **settings):
    config, fields = (
        ExtractConfig(method="trafilatura", **settings),
        {"price": FieldConfig(selector=".price")},
    )
    return extract(html.encode(), "text/html", URL, ExtractOptions(config, fields, template, links=True))


def test_trafilatura_finds_the_body_and_the_rest_of_the_page_is_read_as_usual():
    page = read()
    assert page.markdown.startswith("# Pump X_1\n\nPump 0 lifts") and "Planted" not in page.markdown
    assert all(text in page.markdown for text in ("Run self_test first", "```\nopen\n  flush\n```", "$19.99"))
    assert not page.landmarks, "it keeps no ids, whereas the default method does"
    assert (page.title, page.links) == ("Pump X_1", ("https://acme.example/shop",))
    assert "Made in Ulm." in page.head_facts and "$19.99" in page.field_texts["price"][0]


def test_drop_and_redact_apply():
    markdown = read(drop=[".price"], redact=True).markdown
    assert "write to [email] or [phone]." in markdown and "hose" not in markdown


def test_a_selector_comes_first():
    assert read(selector="#care").markdown == "## Care"
    missed = read(selector="#gone")
    assert (missed.markdown, missed.selector_matched) == (read().markdown, False)


def test_the_sites_template_is_left_out():
    candidates = html_template_candidates(PAGE.encode(), "text/html", URL, ExtractConfig())
    template = frozenset(key for key, text in candidates.items() if text == BANNER)
    assert read().markdown == f"{read(template=template).markdown}\n\n{BANNER}"


@pytest.mark.parametrize(
    ("kind", "html"),
    [
        ("not_found", "<title>Acme</title><h1>Oops! Page not found</h1><p>It may have moved.</p>"),
        ("challenge", "<title>Just a moment...</title><p>Checking your browser before you go on.</p>"),
        ("script_shell", '<title>Acme</title><div id="root"></div><script src="/app.js"></script>'),
        ("empty", ""),
    ],
)
def test_what_is_not_the_page_is_still_known(kind, html):
    verdict = read(html).verdict
    assert (verdict.kind, verdict.certain) == (kind, True)
