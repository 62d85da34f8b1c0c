import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.extract.head.facts import MOST_VARIANTS
from ingest.extract.page import extract_page

URL = "https://acme.example/products/kettle"
EUROS = '<script>Shopify.currency = {"active":"EUR","rate":"1.0"};</script>'
SMALL_AND_LARGE = ["Price (Small): 20.00 EUR, in stock", "Price (Large): 35.50 EUR, out of stock"]
VARIANTS = [
    {"id": 11, "title": "Small", "price": 2000, "compare_at_price": 9900, "available": True},
    {"id": 12, "title": "Large", "price": 3550, "compare_at_price": None, "available": False},
]
KETTLE = {"id": 1, "title": "Kettle", "handle": "kettle", "price": 2000, "variants": VARIANTS}
MUG = {"id": 2, "title": "Mug", "handle": "mug", "variants": [{**VARIANTS[0], "id": 21, "price": 700}]}


def facts(markup, url=URL):
    page = f"<title>Kettle</title><main><h1>Kettle</h1><p>It boils a litre in two minutes.</p>{markup}</main>"
    return [line[2:] for line in extract_page(page, url, "main").head_facts.splitlines() if line[:2] == "- "]


def script(data, attributes=""):
    return f'<script type="application/json" {attributes}>{json.dumps(data)}</script>'


def json_ld(*others, **product):
    things = [{"@type": "Product", "name": "Kettle", **product}, *others]
    return f'<script type="application/ld+json">{json.dumps(things)}</script>'


def quoted(data):
    return html.escape(json.dumps(data))


def offer(price, **more):
    return {"@type": "Offer", "price": price, "priceCurrency": "EUR", **more}


@pytest.mark.parametrize(
    "markup",
    [
        json_ld(
            offers=[offer(5, itemOffered={"name": "Kettle - Red"}), offer(9, itemOffered={"color": "Blue"})]
        ),
        json_ld(
            offers={"lowPrice": 5, "highPrice": 9, "offers": [offer(5, name="Red"), offer(9, name="Blue")]}
        ),
        json_ld(
            hasVariant=[
                {"name": "Kettle", "color": c, "offers": offer(p)} for c, p in (("Red", 5), ("Blue", 9))
            ]
        ),
        json_ld(offers=[offer(5, url="?attribute_pa_colour=Red"), offer(9, url="?attribute_pa_colour=Blue")]),
        json_ld(offers=[offer(5, url="?variant=11"), offer(9, url="?variant=12")])
        + '<select name="id"><option value="11">Red - €5,00<option value="12">Blue - Sold out</select>',
        json_ld(offers=[offer(5, name="Red"), offer("5.00", name="Red"), offer(9, name="Blue"), offer(7)]),
        json_ld(color="Red", offers=offer(5)) + json_ld(color="Blue", offers=offer(9)),
        json_ld(
            *(
                {"@type": "Product", "name": f"Kettle, {c}", "isVariantOf": {"@id": "#k"}, "offers": offer(p)}
                for c, p in (("Red", 5), ("Blue", 9))
            ),
            **{"@type": "ProductGroup", "@id": "#k"},
        ),
    ],
    ids=["itemOffered", "aggregate", "hasVariant", "address", "picker", "twice", "products", "isVariantOf"],
)
def test_json_ld_names_each_price(markup):
    assert facts(markup) == ["Price (Red): 5 EUR", "Price (Blue): 9 EUR"]


def test_prices_that_nothing_tells_apart_are_left_out():
    assert facts(json_ld(offers=[offer(5), offer(9)])) == []
    assert facts(json_ld(offers=[offer(5, sku="A"), offer(5, sku="B")])) == ["Price: 5 EUR"]
    assert facts(json_ld(offers={"lowPrice": 5, "highPrice": 9, "offers": [offer(5), offer(9)]})) == [
        "Price: 5 – 9"
    ]


def test_a_list_price_and_a_withheld_price_are_not_the_price():
    prices = [{"price": 9, "priceType": "https://schema.org/ListPrice"}, {"price": 5}]
    product = json_ld(offers={"priceSpecification": prices})
    assert facts(product) == ["Price: 5"]
    assert facts(f"<p>Log in to see prices.</p>{product}") == []


@pytest.mark.parametrize(
    "markup",
    [
        script(MUG, "data-product-json") + script(KETTLE, 'id="ProductJson-main"'),
        f"<variant-radios>{script(VARIANTS)}</variant-radios>",
        f'<div class="related-products">{script(MUG["variants"])}</div>{script(VARIANTS)}',
        f'<div data-product="{quoted(KETTLE)}"></div>{script({"product": KETTLE})}',
        f"<script>theme.start({{ cart: {{}}, product: {json.dumps(KETTLE)} }});</script>",
        script(KETTLE) + json_ld(offers=[offer(20, url="?variant=11"), offer(35.5, url="?variant=12")]),
    ],
)
def test_shopify_variants_are_found_where_themes_put_them(markup):
    assert facts(EUROS + markup) == SMALL_AND_LARGE


def test_shopifys_analytics_name_the_offers_of_json_ld():
    variants = [
        {"id": v["id"], "price": v["price"], "name": f"Kettle - {v['title']}", "public_title": v["title"]}
        for v in VARIANTS
    ]
    offers = [
        offer(20, url="?variant=11", availability="InStock"),
        offer(35.5, url="?variant=12", availability="OutOfStock"),
    ]
    meta = f"<script>var meta = {json.dumps({'product': {'id': 1, 'variants': variants}})};</script>"
    assert facts(meta + json_ld(offers=offers)) == SMALL_AND_LARGE


def test_a_product_without_options_has_a_plain_price():
    only = {**KETTLE, "variants": [{**VARIANTS[0], "title": "Default Title"}]}
    assert facts(EUROS.replace("EUR", "JPY") + script(only)) == ["Price: 20 JPY", "Availability: in stock"]


def test_other_products_and_other_shops_data_give_no_price():
    assert facts(script(MUG)) == facts(script({"products": [MUG]}), "https://acme.example/") == []
    assert facts(script({"title": "Kettle", "variants": [{"title": "Small", "price": 20}]})) == []


def woocommerce(*variations):
    options = '<option value="">Choose<option value="1-5-l">1.5 litres<option value="2-l">2 litres (+£4)'
    return (
        '<p><span class="woocommerce-Price-currencySymbol">£</span>20</p>'
        f'<form data-product_variations="{quoted(variations)}">'
        f'<select name="attribute_pa_size">{options}</select></form>'
    )


def variation(size, price, **more):
    return {"attributes": {"attribute_pa_size": size, "attribute_lid": ""}, "display_price": price, **more}


def test_woocommerce_variations_have_their_labels_and_the_pages_currency():
    own = woocommerce(
        variation("1-5-l", 20, display_regular_price=30, is_in_stock=True),
        variation("2-l", 24.5, is_in_stock=False),
        variation("3-l", 40, variation_is_visible=False),
        variation("9-l", 90, price_html="<span>Ask us</span>"),
    )
    related = f'<section class="related products">{woocommerce(variation("2-l", 7))}</section>'
    assert facts(own + related) == [
        "Price (1.5 litres): £20.00, in stock",
        "Price (2 litres): £24.50, out of stock",
    ]


def test_a_woocommerce_amount_that_a_currency_switcher_converts_is_left_out():
    converted = '<span class="woocommerce-Price-currencySymbol">£</span>1.020,50'
    own = woocommerce(
        variation("1-5-l", 93.5, is_in_stock=True),
        variation("2-l", 4700, price_html=converted),
        variation("3-l", 1020.5, price_html=converted),
    )
    assert facts(own) == ["Availability (1.5 litres): in stock", "Price (3-l): £1020.50"]


def test_a_squarespace_variant_on_sale_has_its_sale_price():
    money = {
        "priceMoney": {"currency": "EUR", "value": "35.50"},
        "salePriceMoney": {"currency": "EUR", "value": "20.00"},
    }
    variants = [
        {"attributes": {"Size": "Small"}, "onSale": True, "unlimited": True, **money},
        {"attributes": {"Size": "Large"}, "onSale": False, "qtyInStock": 0, **money},
    ]
    assert facts(f'<div data-variants="{quoted(variants)}"></div>') == SMALL_AND_LARGE


def test_the_text_says_when_variants_are_cut():
    lines = facts(json_ld(offers=[offer(n + 1, name=f"No. {n}") for n in range(MOST_VARIANTS + 3)]))
    assert len(lines) == MOST_VARIANTS + 1 and lines[-1].endswith("but on the page: 3.")


KEYS = st.sampled_from(
    ["price", "option1", "display_price", "priceMoney", "attributes", "price_html", "title", "variants"]
)
VALUES = st.recursive(
    st.sampled_from(["1", "\ud800", "NaN", "", 1e300, -1, True, None]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=4,
)


@given(st.lists(st.dictionaries(KEYS, VALUES, max_size=5), max_size=3))
def test_shop_data_of_any_shape_leaves_the_page_readable(variants):
    lines = facts(f'<form data-product_variations="{quoted(variants)}"></form>')
    assert all(line.encode().startswith((b"Price", b"Availability")) for line in lines)
