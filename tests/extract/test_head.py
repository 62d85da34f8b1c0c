import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.config.schema import ExtractConfig, FieldConfig
from ingest.extract.page import ExtractOptions, extract, html_template_candidates

URL = "https://www.acme.example/shop/pump-p1"
BODY = "<p>The pump moves hot water through the pipes of a whole house, and needs no oil.</p>"
PUMP = {
    "@type": "Product",
    "name": "Pump P1",
    "sku": "P1-230",
    "brand": {"@type": "Brand", "name": "Acme"},
    "offers": {"price": "19.90", "priceCurrency": "EUR", "availability": "https://schema.org/InStock"},
}


def read(head, body=BODY, html="<html>", **options):
    page = f"{html}<head>{head}</head><body><main>{body}</main></body></html>"
    return extract(page.encode(), "text/html", URL, ExtractOptions(ExtractConfig(selector="main"), **options))


def json_ld(data):
    return (
        f'<script type="application/ld+json">{data if isinstance(data, str) else json.dumps(data)}</script>'
    )


@pytest.mark.parametrize(
    ("head", "heading", "title"),
    [
        ("<title>Pump P1 | The best pumps in town</title>", "Pump P1", "Pump P1"),
        ("<title>Pump P1 - Manual - Acme</title>", "Read me", "Pump P1 - Manual"),
        ("<title>Acme | Pump P1</title>", "Acme", "Pump P1"),
        ("<title>Acme</title>", "Pump P1", "Pump P1"),
        ("<title>Pump P1 Pro</title>", "Pump P1", "Pump P1 Pro"),
        ("<title>Plug-in pumps</title>", "Plug", "Plug-in pumps"),
        ("<title>水泵_产品中心_某某公司</title>", "水泵", "水泵"),
        ('<title>Pumps · Hot Co</title><meta property="og:site_name" content="Hot Co">', "", "Pumps"),
        ('<meta property="og:title" content="Pumps &amp; pipes">', "", "Pumps & pipes"),
        ("", "", "pump p1"),
    ],
)
def test_the_title_is_the_pages_own_name(head, heading, title):
    assert read(head, f"<svg><title>Icon</title></svg><h1>{heading}</h1>{BODY}").title == title


@pytest.mark.parametrize(
    ("tag", "noindex"),
    [
        ('<meta name="ROBOTS" content="NOINDEX,follow">', True),
        ('<meta name="robots" content="index"><meta name="robots" content="none">', True),
        ('<div></div><meta name="ingest" content="noindex">', True),
        ('<meta name="robots" content="max-image-preview: none">', False),
        ('<meta name="googlebot" content="noindex">', False),
        ('<noscript><meta name="robots" content="noindex"></noscript>', False),
    ],
)
def test_noindex(tag, noindex):
    assert read(tag).noindex is noindex


@pytest.mark.parametrize(
    ("head", "canonical"),
    [
        ('<link rel="Canonical" href=" p1#top ">', "https://www.acme.example/shop/p1"),
        ('<base href="/en/"><link rel="canonical" href="p1">', "https://www.acme.example/en/p1"),
        ('<link rel="canonical" href="/a"><link rel="canonical" href="/b">', ""),
        ('<link rel="canonical" href="javascript:void(0)">', ""),
    ],
)
def test_canonical(head, canonical):
    assert read(head).canonical == canonical


def test_the_language_is_spelled_one_way():
    assert read("", html='<html lang="ZH-hant-tw">').language == "zh-Hant-TW"
    assert (
        read('<meta property="og:locale" content="en_us">', html='<html lang="{{lang}}">').language == "en-US"
    )


def test_facts_that_only_the_head_has_are_written_out():
    page = read(f'<title>Pump P1</title><meta name="description" content="Quiet and small">{json_ld(PUMP)}')
    assert page.product_name == "Pump P1"
    assert page.head_facts.splitlines() == [
        "# About this page",
        "",
        "- Brand: Acme",
        "- SKU: P1-230",
        "- Price: 19.90 EUR",
        "- Availability: in stock",
        "- Description: Quiet and small",
    ]
    assert "P1-230" not in page.markdown


def test_a_chinese_page_gets_chinese_labels():
    page = read('<meta name="keywords" content="水泵,阀门">', html='<html lang="zh-CN">')
    assert page.head_facts == "# 页面信息\n\n- 关键词: 水泵,阀门"


def test_what_the_body_says_is_not_repeated():
    assert read('<meta name="description" content="The pump moves hot water thro…">').head_facts == ""


def test_what_changes_by_itself_is_left_out():
    lively = {**PUMP, "aggregateRating": {"reviewCount": 17}, "dateModified": "2031-01-01"}
    stamp = '<meta property="og:updated_time" content="2031-01-01">'
    assert read(json_ld(lively) + stamp) == read(json_ld(PUMP))


def test_a_description_that_the_whole_site_shares_is_template():
    head = '<meta name="description" content="Acme makes pumps">'
    candidates = html_template_candidates(head.encode(), "text/html", URL, ExtractConfig())
    assert list(candidates.values()) == ["Acme makes pumps"]
    assert read(head, template=frozenset(candidates)).head_facts == ""


def test_questions_are_kept_unless_the_body_answers_them():
    answers = {"Is it loud?": "<p>No.</p><p>It makes 30&nbsp;dB.</p>", "Oil?": BODY}
    questions = [{"@type": "Question", "name": q, "acceptedAnswer": {"text": a}} for q, a in answers.items()]
    page = read(json_ld({"@type": "FAQPage", "mainEntity": questions}))
    assert page.head_facts == "# About this page\n\n## Is it loud?\n\nNo. It makes 30 dB."


def questions(count, answer="Fuse {} has blown."):
    return [
        {"@type": "Question", "name": f"Code {n}?", "acceptedAnswer": {"text": answer.format(n)}}
        for n in range(count)
    ]


def test_every_question_is_kept_once_wherever_it_is_nested():
    faq = {"@type": "FAQPage", "mainEntity": questions(300)}
    facts = read(
        json_ld({**PUMP, "subjectOf": [faq]}) * 2, "<h2>Code 7?</h2><p>Fuse 7 has blown.</p>"
    ).head_facts
    assert facts.count("## Code") == 299 and "Code 7?" not in facts and "Fuse 299 has" in facts


def test_a_short_answer_that_the_body_has_by_chance_is_kept():
    assert read(json_ld(questions(1, "No"))).head_facts.endswith("## Code 0?\n\nNo")


def test_an_answer_that_nobody_accepted_says_so():
    question = {"@type": "Question", "name": "Loud?", "suggestedAnswer": [{"text": "Hardly."}]}
    assert read(json_ld({"@type": "QAPage", "mainEntity": question})).head_facts.endswith(
        "## Loud?\n\nSuggested answer: Hardly."
    )
    question["acceptedAnswer"] = {"text": "It makes 30 dB."}
    assert "Hardly" not in read(json_ld({"@type": "QAPage", "mainEntity": question})).head_facts


def test_each_variant_keeps_its_own_price_and_zero_is_no_price():
    prices = {"Small": 5, "Large": 9, "Custom": 0}
    variants = [{"name": name, "offers": {"price": price}} for name, price in prices.items()]
    facts = read(json_ld({"@type": "ProductGroup", "name": "Pump", "hasVariant": variants})).head_facts
    assert facts.endswith("- Price (Small): 5\n- Price (Large): 9")


@pytest.mark.parametrize(
    "script",
    [
        '{"@type": "Product", "name": "Pump P1", "offers": {"price": 19.90,},}',
        '//<![CDATA[\n{"@type": ["Product"], "name": "Pump\nP1", "offers": [{"price": 19.90}]};\n//]]>',
        '<!-- [{"@type": "http://schema.org/Product", "name": "Pump P1", "offers": {"price": "19.90"}}] -->',
        '{"@graph": [{"@type": "Product", "name": "Pump P1", "offers": {"@id": "#o"}},'
        ' {"@id": "#o", "price": 19.90}]}',
    ],
)
def test_json_ld_as_sites_write_it(script):
    page = read(json_ld("{broken") + json_ld("[" * 5000) + json_ld(script))
    assert (page.product_name, "- Price: 19.90" in page.head_facts) == ("Pump P1", True)


def test_another_products_facts_never_become_the_pages():
    other = {"@type": "Product", "name": "Valve V9", "sku": "V9", "offers": {"price": "7"}}
    products = json_ld([other, PUMP])
    price = {"price": FieldConfig(json_ld="offers.price")}
    listing = read(f"<title>All products</title>{products}", fields=price)
    assert (listing.product_name, listing.head_facts, listing.field_texts) == ("", "", {})
    own = read(f"<title>Buy Pump P1</title>{products}", fields=price)
    assert (own.product_name, own.field_texts) == ("Pump P1", {"price": ("19.90",)})


@pytest.mark.parametrize(
    ("spec", "texts"),
    [
        ({"selector": ".price"}, ("$19.99",)),
        ({"selector": "del"}, ("$25",)),
        ({"selector": "li"}, ("Red", "Blue")),
        ({"selector": "a@href"}, ("https://www.acme.example/p1.pdf",)),
        ({"selector": "meta[name=year]"}, ("2031",)),
        ({"selector": ".gone", "json_ld": "offers.price"}, ("19.90",)),
        ({"json_ld": "Product.brand"}, ("Acme",)),
        ({"json_ld": "offers[0].priceCurrency"}, ("EUR",)),
        ({"json_ld": "offers.price.more"}, None),
    ],
)
def test_fields(spec, texts):
    body = '<p class="price"><del>$25</del> $19<sup>99</sup></p><ul><li>Red<li>Blue</ul>'
    body += '<a href="/p1.pdf">PDF</a>'
    head = f'<meta name="year" content="2031">{json_ld(PUMP)}'
    page = read(head, body, fields={"value": FieldConfig(**spec)})
    assert page.field_texts.get("value") == texts
    assert page.markdown == read(head, body).markdown


KEYS = st.sampled_from(
    ["@type", "@id", "@graph", "name", "url", "offers", "price", "hasVariant", "mainEntity"]
)
LEAVES = st.sampled_from(["Product", "Question", "\ud800", "http://[", "", 1.5, True, None])
NESTED = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4)
)


@given(st.dictionaries(KEYS, NESTED))
def test_json_ld_of_any_shape_leaves_the_body_readable(data):
    page = read(json_ld([{"@type": "Product", "name": "A", **data}, PUMP]))
    assert b"needs no oil" in page.passage.markdown.encode()
