"""The Markdown says what a visitor sees, in the markup of each kind of site builder."""

import html as markup

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest import extract_page
from ingest.config.schema import ExtractConfig, FieldConfig
from ingest.extract.page import ExtractOptions, extract

URL = "https://acme.test/shop/lamp"


def render(html, after="", selector="main"):
    return extract_page(f"<body><main>{html}</main>{after}", URL, selector).markdown


def lines(html):
    return list(filter(None, render(html).splitlines()))


def spans(*pieces, attributes=""):
    return "".join(f"<span {attributes}>{piece}</span>" for piece in pieces)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (f"<p>{spans('Lasts 2', '4 months for $1', '50')}</p>", "Lasts 24 months for $150"),
        (f"<div>{spans('$1', '50', attributes='class=TextRun')}</div>", "$150"),
        (f"<li>{spans('$', '1', '50', attributes='style=font-size:11pt')}</li>", "- $150"),
        ('<p><span class="c1">Costs $1</span><span class="c7">50</span> a year</p>', "Costs $150 a year"),
        ('<p><span lang="EN-US">2</span><span style="font-size:9pt">4</span>个月</p>', "24个月"),
        ('<li><span style="font-size:11pt">$1</span><span style="font-size:10pt">50</span>', "- $150"),
        ('<li><span style="font-size:48px">$1</span><span style="font-size:20px">50</span>', "- $1.50"),
        ("<p><strong>$1</strong><strong>50</strong></p>", "$150"),
        ('<p>Pay <span>$1</span><span></span><span style="color:red">50</span></p>', "Pay $150"),
        ('<h2><span class="text-blue-600">Near</span><span>Hub</span></h2>', "## NearHub"),
        (f"<h2>{spans(*'Save', attributes='style=display:inline-block')} 25%</h2>", "## Save 25%"),
        (f'<div class="flex">{spans(*"25%", attributes="class=block")}</div>', "25%"),
        (f"<h2>{spans('Save', '25%', attributes='class=word')}</h2>", "## Save 25%"),
        (f'<div class="flex gap-2">{spans("8", "16", "32")}</div>', "8 16 32"),
        (f"<div>{spans('S', 'M', 'L', attributes='class=size-option')}</div>", "S M L"),
        ('<p><span class="label">Ports</span><span class="value">4</span></p>', "Ports 4"),
        ('<div><span class="text">Sturdy.</span><span class="value">5</span></div>', "Sturdy. 5"),
        (f'<div class="d-flex">{spans("USB 3", "2 ports")}</div>', "USB 3 2 ports"),
        ('<p>S55<span class="badge">2</span></p>', "S55 2"),
        (f"<p>From {spans('$10', '$96')}</p>", "From $10 $96"),
        ("<h2>" + "".join(f'<div style="display:inline-block">{c}</div>' for c in "25%") + "</h2>", "## 25%"),
        ('<p>$49<span class="badge">20% off</span></p>', "$49 20% off"),
        ('<p><span class="price">$49</span><span class="review-count">12</span></p>', "$49 12"),
        ('<p>$49 <span class="text-sm">12</span></p>', "$49 12"),
        ('<div><span class="whole">$19</span> <span class="price-cents">99</span></div>', "$19.99"),
        ('<div><span class="f2">$148</span><span style="vertical-align:1ex">02</span></div>', "$148.02"),
        ('<a href="/1">1</a><a href="/2">2</a>', "1 2"),
        ("1<sup>1</sup>/<sub>2</sub> in, 101<sub>2</sub>", "1 1/2 in, 101_2"),
    ],
)
def test_touching_elements_are_one_word_unless_they_are_set_apart(html, text):
    assert render(html) == text


DAWN = (
    '<div class="price {}"><div class="price__regular"><span class="price-item--regular">$80</span></div>'
    '<div class="price__sale"><s class="price-item--regular">$100</s> <span>$80</span></div>'
    '<span class="price__badge-sale">Sale</span><span class="price__badge-sold-out">Sold out</span></div>'
)


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        ("", ["$80"]),
        ("price--on-sale", ["~~$100~~ $80", "Sale"]),
        ("price--sold-out price--on-sale", ["~~$100~~ $80", "Sold out"]),
    ],
)
def test_a_shopify_price_shows_only_its_own_state(state, shown):
    assert lines(DAWN.format(state)) == shown


@pytest.mark.parametrize(
    "html",
    [
        '<div class="w-form-done">Received.</div>',
        '<p class="w-condition-invisible">Discontinued.</p>',
        '<div class="vc_hidden-lg vc_hidden-md vc_hidden-sm vc_hidden-xs">Half price.</div>',
        '<div class="hide-on-desktop hide-on-tablet hide-on-mobile">Half price.</div>',
        '<div class="swiper-slide swiper-slide-duplicate">Again.</div>',
        "<p hidden>Half price until January.</p>",
        '<div class="tab-note" style="display: none">Out of stock</div>',
        '<style>a{b:c} .x, .old{display: none}</style><p class="old">Half price.</p>',
        '<p class="invisible">Sold out</p>',
        '<span class="d-none">$0.00</span>',
        '<div class="product-details"><b class="d-none">Only a few left</b></div>',
        f'<div style="display: none">{"<div>Discontinued</div><div>View cart</div>" * 20}</div>',
        '<p v-if="failed">Something went wrong</p>',
        '<span class="sr-only">(opens in a new window)</span>',
    ],
)
def test_what_is_never_shown_stays_out(html):
    assert lines(f"<p>Before</p>{html}<p>After</p>") == ["Before", "After"]


@pytest.mark.parametrize(
    "html",
    [
        '<a href="#x">Delivery</a><p>Ask us.</p><div id="x" hidden>Five days</div>',
        '<div class="accordion"><div style="display:none">Five days</div></div>',
        '<div><div>How long?</div><div class="hidden">Five days, unless it is out of stock.</div></div>',
        '<div><h3>Delivery</h3><div style="display:none">Five days</div></div>',
        "<p>It takes <span hidden>Five days</span></p><button>Read more</button>",
        '<b aria-expanded="false">Delivery</b><p hidden>Five days, if in stock</p>',
        '<style>@media print{.a{display:none}}</style><p class="a">Five days</p>',
        '<style>.a{display:none} .a.on{display:block}</style><p class="a">Five days</p>',
        "<ul><li>One day<li hidden>Five days</ul>",
        '<p class="hidden md:block">Five days</p>',
        '<p class="d-none d-lg-block">Five days</p>',
        '<p class="elementor-hidden-desktop elementor-hidden-tablet">Five days</p>',
        f'<div id="app" style="display:none">{"Five days. " * 30}</div>',
    ],
)
def test_what_can_be_opened_stays_in(html):
    assert "Five days" in render(html)


def test_what_a_selector_names_stays_though_it_is_hidden():
    assert render('<p>Shown</p><p class="note" hidden>Asked for</p>', selector=".note") == "Asked for"


def test_a_field_reads_what_is_shown():
    html = DAWN.format("price--on-sale") + '<b class="was-price">$7</b><i id="sku" hidden>L-1</i>'
    selectors = {"badge": "[class*=badge]", "price": ".price__sale", "old": ".was-price", "sku": "#sku"}
    fields = {name: FieldConfig(selector=selector) for name, selector in selectors.items()}
    page = extract(html.encode(), "text/html", URL, ExtractOptions(ExtractConfig(drop=[".price"]), fields))
    assert page.field_texts == {"badge": ("Sale",), "price": ("$80",), "old": ("$7",), "sku": ("L-1",)}


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ("md:hidden", "hidden md:block"),
        ("d-lg-none", "d-none d-lg-block"),
        ("hero--mobile", "hero--desktop"),
        ("elementor-hidden-desktop", "elementor-hidden-mobile"),
        ("ssr-variant hidden-a", "ssr-variant hidden-b"),
        ("large-up-hide", "small-hide"),
    ],
)
def test_a_block_for_each_screen_size_is_kept_once_wherever_it_recurs(narrow, wide):
    plan = f'<h2>{{}}</h2><p class="{narrow}">Free trial</p><p class="{wide}">Free trial</p>'
    assert lines(plan.format("A") + plan.format("B")) == ["## A", "Free trial", "## B", "Free trial"]


def test_blocks_for_different_screens_that_differ_both_stay():
    assert lines('<p class="md:hidden">Tap</p><p class="hidden md:block">Click</p>') == ["Tap", "Click"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<span class="a-offscreen">$19.99</span><span aria-hidden="true">$19<b>99</b></span>', "$19.99"),
        ('<ins>$19</ins><span class="screen-reader-text">Current price is: $19.</span>', "$19"),
        ('<span class="sr-only">Was</span>$25', "Was $25"),
        ('<span class="price--rrp">$655</span><span class="price">$403</span>', "~~$655~~ $403"),
        ('<b>€25</b> <span aria-label="Original price €49">€49</span>', "€25 ~~€49~~"),
        ('<b class="regular-price">Adults: $30</b> <b>Children: $15</b>', "Adults: $30 Children: $15"),
        ('<b class="original-price">¥2999</b>', "¥2999"),
        ('<style>.a{text-decoration:line-through}</style><b class="a">$5</b>', "~~$5~~"),
        ('$<b>39</b><div><b class="elementor-price-table__fractional-part">99</b></div>', "$39.99"),
        ('<span class="regular-price">$655</span>', "$655"),
        ('<span class="ComparePrice">€89</span><span class="Price">€98</span>', "€89 €98"),
        ('<p class="text-gray-400 line-through">Priority support</p>', "~~Priority support~~"),
        ('<p class="hover:line-through">Priority support</p>', "Priority support"),
    ],
)
def test_a_price_is_given_once_and_an_old_one_is_struck_out(html, text):
    assert render(html) == text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<span data-from-value="1" data-to-value="36">1</span> months', "36 months"),
        ('<span class="purecounter" data-purecounter-end="1200"></span> clients', "1200 clients"),
        ('<div class="counter" data-target="98">0%</div>', "98%"),
        ('<b data-count="36" data-suffix="+">0</b>', "36+"),
        ('<div data-number-value="36"><p><span class="percent-value"></span><span></span></p></div>', "36"),
        ('<span class="odometer" data-count="450">00</span>', "450"),
        ('<span class="counter">0</span> offices', "offices"),
        ('<div class="stat__number"><b>0</b><i>+</i></div> offices', "offices"),
        ('<h5 class="counter" data-target="36">1</h5>', "##### 36"),
        ('<div class="counter" data-count="36">0<b>+</b></div>', "36+"),
        ("<p data-bricks-counter-options='{countTo:36}'><b>0</b> months</p>", "36 months"),
        ('<b class="timer" data-end="1735689600">00</b>', "00"),
        ('<span class="counter" data-count="5">12</span>', "12"),
        ('<span data-value="3">0</span> fees', "0 fees"),
    ],
)
def test_a_counter_gives_its_final_number(html, text):
    assert render(html) == text


def test_cloudflare_addresses_are_decoded_in_links_and_in_code():
    def code(text):
        return bytes([7, *(byte ^ 7 for byte in text.encode())]).hex()

    link = f'<a href="/cdn-cgi/l/email-protection#{code("help@acme.test")}">Write</a>'
    package = f'<pre>npm i <a data-cfemail="{code("lamp@1.2")}">[email protected]</a></pre>'
    assert lines(link + package) == ["Write (help@acme.test)", "```", "npm i lamp@1.2", "```"]


FRACTION = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (f"<math><mn>2</mn>{FRACTION}</math>", "2 1/2"),
        (f"2<math>{FRACTION}</math>", "2 1/2"),
        ("<math><msup><mn>10</mn><mrow><mo>-</mo><mn>3</mn></mrow></msup></math>", "10^(-3)"),
        ("<math><msqrt><mi>a</mi><mo>+</mo><mn>1</mn></msqrt></math>", "√(a+1)"),
        (f"<math><msup>{FRACTION}<mn>2</mn></msup></math>", "(1/2)^2"),
        (
            f"<mjx-container><mjx-math>12</mjx-math><mjx-assistive-mml><math>{FRACTION}</math>"
            "</mjx-assistive-mml></mjx-container>",
            "1/2",
        ),
        ('<span class="MathJax">x2</span><script type="math/tex; mode=display">x^2</script>', "x^2"),
        (
            '<span style="display: none"><math alttext="{\\displaystyle x^{2}}"></math></span>'
            '<img class="mwe-math-fallback-image-inline" alt="{\\displaystyle x^{2}}">',
            "x^{2}",
        ),
    ],
)
def test_a_formula_keeps_its_meaning_once(html, text):
    assert render(html) == text


def test_streamed_parts_take_the_place_of_their_fallbacks():
    shell = '<!--$?--><template id="B:0"></template>Wait<!--$--><p>more</p><!--/$--><!--/$--><p>End</p>'
    parts = (
        '<div hidden id="S:7"><p>Price</p><table><tr><th>A<th>B</tr><template id="P:1"></template></table>'
        "</div>"
        '<table hidden><tbody id="S:1"><tr><td>1<td>2</tbody></table><script>$RC("B:0","S:7")</script>'
    )
    assert render(shell, parts) == "Price\n\n| A | B |\n| --- | --- |\n| 1 | 2 |\n\nEnd"


def test_a_part_that_never_came_leaves_its_fallback():
    assert render('<!--$?--><template id="B:0"></template>Wait<!--/$-->') == "Wait"


def test_a_shadow_root_shows_its_host_s_children_in_its_slots():
    shadow = '<p><slot name="a">No name</slot>: <slot>None</slot> <slot name="b">each</slot></p>'
    light = '$5<b slot="a">Pens</b><b slot="unused">Never shown</b>'
    assert (
        render(f'<x-y><template shadowrootmode="open">{shadow}</template>{light}</x-y>') == "Pens : $5 each"
    )


def test_srcdoc_gives_its_body_and_nothing_of_its_head():
    inner = markup.escape('<title>Other</title><meta name="robots" content="noindex"><p>Rates</p>')
    page = extract_page(f'<title>Own</title><main><iframe srcdoc="{inner}"></iframe></main>', URL, "main")
    assert (page.title, page.markdown, page.noindex) == ("Own", "Rates", False)


@pytest.mark.parametrize(
    ("label", "labels", "panel", "panels"),
    [
        ('<button role="tab" aria-controls="p{n}">', "<div>", '<div id="p{n}" hidden>', "<div>"),
        (
            '<a class="w-tab-link" data-w-tab="T{n}">',
            "<div>",
            '<div class="w-tab-pane" data-w-tab="T{n}">',
            "<div>",
        ),
        ('<button @click="tab={n}">', "<div>", '<div x-show="tab === {n}">', "<div>"),
        ('<a data-bs-toggle="tab" href="#p{n}">', "<div>", '<div class="tab-pane" id="p{n}">', "<div>"),
        ('<label for="t{n}">', '<div class="tabbed-labels">', '<div class="tabbed-block">', "<div>"),
        ("<li>", '<ul class="et_pb_tabs_controls">', '<div class="et_pb_tab">', "<div>"),
        ("<li>", '<ul class="tab-hd">', "<div>", '<div class="tab-bd">'),
        ('<span data-tab="t{n}">', '<div class="plan-tabs">', '<section data-panel="t{n}">', "<div>"),
    ],
)
def test_each_panel_follows_its_label(label, labels, panel, panels):
    def element(start, content, n=0):
        return f"{start.format(n=n)}{content}</{start[1:-1].split()[0]}>"

    row = element(labels, element(label, "Monthly", 0) + element(label, "Yearly", 1))
    below = element(panels, element(panel, "<p>$9</p>", 0) + element(panel, "<p>$90</p>", 1))
    assert lines(f"<div>{row}{below}</div>") == ["Monthly: $9", "Yearly: $90"]


def test_a_label_whose_panel_was_not_sent_heads_nothing():
    labels = '<b role="tab" aria-selected="true">Monthly</b><b role="tab" aria-selected="false">Yearly</b>'
    assert lines(f'<div role="tablist">{labels}</div><div role="tabpanel">$9</div>') == ["Monthly: $9"]


def test_an_accordion_in_the_markup_of_tabs_loses_no_question():
    first = '<b role="tab" aria-controls="a">When?</b><div id="a">Today</div>'
    assert lines(f'<div role="tablist">{first}<b role="tab">Where?</b><div>Here</div></div>')[1:] == [
        "Today",
        "Where?",
        "Here",
    ]


def test_a_label_stands_above_all_the_headings_of_its_panel():
    labels = '<div role="tablist"><b role="tab">Monthly</b><b role="tab">Yearly</b></div>'
    panel = '<div role="tabpanel"><h3>Pro</h3><p>${0}</p><h3>Max</h3><p>${0}0</p></div>'
    found = lines(labels + panel.format(1) + panel.format(9))
    assert found[5:] == ["### Yearly", "#### Pro", "$9", "#### Max", "$90"]


def test_blocks_that_a_desktop_shows_together_are_no_copies():
    block = '<p class="elementor-hidden-{}">Free delivery</p>'
    assert len(lines(block.format("mobile") + block.format("tablet"))) == 2


def test_tabs_within_a_tab_keep_their_own_panels():
    def tabs(**panels):
        labels = "".join(f'<li role="tab">{name}</li>' for name in panels)
        below = "".join(f'<div role="tabpanel">{content}</div>' for content in panels.values())
        return f'<div><ul role="tablist">{labels}</ul>{below}</div>'

    assert lines(tabs(Linux=tabs(apt="one", dnf="two"), Mac="three")) == [
        "Linux",
        "apt: one",
        "dnf: two",
        "Mac: three",
    ]


@pytest.mark.parametrize(
    "named",
    [
        ('class="price-monthly"', 'class="price-annual hidden"'),
        ('id="monthlyPlans"', 'id="yearlyPlans" hidden'),
        ('x-show="!annual"', 'x-show="annual"'),
    ],
)
def test_a_billing_switch_names_both_prices_of_each_plan(named):
    plan = "<div><p {}>$9</p><p {}>$90</p></div>".format(*named)
    assert lines(f"<p><b>Monthly</b> <b>Annually (save 20%)</b></p>{plan}")[1:] == [
        "Monthly: $9",
        "Annually: $90",
    ]


TICKS = [
    "M20 6 9 17l-5-5",
    "m4.5 12.75 6 6 9-13.5",
    "M9 16.17 4.83 12l-1.42 1.41L9 19 21 7l-1.41-1.41z",
    "M16.7 5.3a1 1 0 010 1.4l-8 8a1 1 0 01-1.4 0l-4-4a1 1 0 011.4-1.4L8 12.6l7.3-7.3a1 1 0 011.4 0z",
    "M9 12l2 2 4-4m6 2a9 9 0 11-18 0 9 9 0 0118 0z",
]
CROSSES = [
    "M6 18 18 6M6 6l12 12",
    "M19 6.4 17.6 5 12 10.6 6.4 5 5 6.4 10.6 12 5 17.6 6.4 19 12 13.4 17.6 19 19 17.6 13.4 12z",
    "M10 14l2-2m0 0l2-2m-2 2l-2-2m2 2l2 2m7-2a9 9 0 11-18 0 9 9 0 0118 0z",
]
OTHERS = ["m6 9 6 6 6-6", "m9 18 6-6-6-6", "M5 12h14M12 5v14", "M4 4h16v16H4z", "M5 12h14m-7-7 7 7-7 7", "M"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *((d, "✓") for d in TICKS),
        *((d, "✗") for d in CROSSES),
        ("M5 12h14", "–"),
        *((d, "(icon)") for d in OTHERS),
    ],
)
def test_a_nameless_drawing_is_known_by_its_shape(path, text):
    table = f'<table><tr><th>Feature<th>Pro<tr><td>SSO<td><svg><path d="{path}"/></svg></table>'
    assert lines(table)[-1] == f"| SSO | {text} |"


@pytest.mark.parametrize(
    "feature",
    [
        '<div><i class="fa fa-{icon}"></i>{name}</div>',
        '<div><div><img src="/64ab12cd34ef56_{icon}.svg"></div><div><p>{name}</p></div></div>',
        '<p><svg><use href="#i-{icon}"></use></svg> {name}</p>',
        "<div><div>{typed}</div><div>{name}</div></div>",
    ],
)
def test_ticks_and_crosses_are_on_the_line_of_their_feature(feature):
    html = feature.format(icon="check", typed="✓", name="Pens") + feature.format(
        icon="xmark", typed="✗", name="SSO"
    )
    assert lines(html) == ["✓ Pens", "✗ SSO"]


@pytest.mark.parametrize(
    "cross",
    [
        '<svg aria-label="Not included"></svg>',
        '<img class="emoji" alt="❌">',
        '<i class="bi bi-x-square"></i>',
        '<img src="/_next/image?url=%2Fcross.png&w=32">',
    ],
)
def test_each_way_to_draw_a_cross(cross):
    assert lines(f"<div><div>✓</div><p>Pens</p></div><div>{cross}<p>SSO</p></div>") == ["✓ Pens", "✗ SSO"]


def test_a_feature_with_two_marks_keeps_both_in_their_order():
    assert lines('<div><p>Pens</p><img alt="white checkmark"><img alt="X icon"></div>') == ["Pens ✓ ✗"]


def test_the_cross_that_closes_a_box_excludes_nothing():
    assert lines('<div><div><i class="fa fa-times"></i></div><h3>Lamp</h3></div>') == ["### Lamp"]


def test_a_feature_that_only_its_class_excludes_gets_a_cross():
    tick = '<i class="icon-check"></i>'
    assert lines(f'<ul><li>{tick}Pens<li class="is-disabled">{tick}SSO</ul>') == ["- ✓ Pens", "- ✗ SSO"]


@pytest.mark.parametrize(
    "icon",
    [
        '<i class="fa fa-times"></i>',
        '<button><i class="bi bi-x"></i></button>',
        '<img src="check-valve-dn50.jpg">',
    ],
)
def test_an_icon_that_compares_nothing_says_nothing(icon):
    assert render(f"<div>Free delivery {icon}</div>") == "Free delivery"


GRID = [("", "Basic", "Team"), ("Seats", "3", "25"), ("Storage", "", "50 GB"), ("Pens", "✓", "✓")]


def divs(texts, classes=""):
    return "".join(f'<div class="{classes}">{text}</div>' for text in texts)


@pytest.mark.parametrize(
    "html",
    [
        divs(map(divs, GRID), "row"),
        '<div role="table">' + "".join(f'<div role="row">{divs(row)}</div>' for row in GRID) + "</div>",
        divs(map(divs, GRID), "wp-block-columns"),
        "".join(f"<ul><li>{'<li>'.join(row)}</ul>" for row in GRID),
        divs(map(divs, GRID), "framer-1x2y"),
        divs(map(divs, GRID), "grid grid-cols-3"),
        divs([divs(GRID[0][1:])], "top") + divs([divs(map(divs, GRID[1:]), "comparison_row")]),
        divs([divs(cell for row in GRID for cell in row)], "grid md:grid-cols-3"),
        f'<div style="grid-template-columns: 2fr repeat(2, 1fr)">{divs(sum(GRID, ()))}</div>',
        divs([divs(map(divs, zip(*GRID, strict=True)), "column")], "compare"),
    ],
)
def test_a_grid_keeps_each_value_under_its_heading(html):
    assert lines(html) == [
        "|  | Basic | Team |",
        "| --- | --- | --- |",
        "| Seats | 3 | 25 |",
        "| Storage |  | 50 GB |",
        "| Pens | ✓ | ✓ |",
    ]


def test_each_group_of_rows_gets_the_grid_s_header():
    groups = (f"<section><h3>{row[0]}</h3>{divs([divs(row)] * 2, 'row')}</section>" for row in GRID[1:3])
    found = lines(divs([divs([divs(GRID[0])], "row head") + "".join(groups)], "compare"))
    assert found.count("|  | Basic | Team |") == 2


@pytest.mark.parametrize(
    "html",
    [
        divs([divs(["Fast", "Quiet", "Light"]), divs(["Safe", "Small", "Bright"])], "row"),
        divs([divs(f"<h3>Plan {n}</h3><p>${n}</p><p>Text</p>" for n in range(6))], "grid grid-cols-3"),
    ],
)
def test_a_grid_that_only_lays_things_out_is_no_table(html):
    assert "|" not in render(html)


def test_a_wide_row_does_not_pad_the_others():
    assert lines(f"<table><tr>{'<th>A' * 40}<tr><td>1<td>2</table>")[-1] == "| 1 | 2 |"


def test_a_product_card_is_one_line_that_starts_with_its_name():
    card = '<li><img src="/{0}.jpg"><p>{1}</p><h3><a href="/{0}">Lamp {0}</a></h3><button>Add</button></li>'
    cards = card.format("A", "$10") + card.format("B", "$20") + card.format("C", "Sold out")
    assert [line for line in lines(f"<ul>{cards}</ul>") if "![" not in line] == [
        "- Lamp A · $10",
        "- Lamp B · $20",
        "- Lamp C · Sold out",
    ]


def test_a_badge_does_not_part_a_name_from_its_price():
    card = '<li><img src="/a.jpg"><p>New</p><h3><a href="/{0}">Lamp {0}</a></h3><p>${0}</p></li>'
    assert lines(f"<ul>{card.format(1)}{card.format(2)}</ul>") == [
        "- Lamp 1 · $1 · New",
        "- Lamp 2 · $2 · New",
    ]


def test_a_plan_keeps_its_lines_with_its_name_first():
    plan = '<div><p>${0}</p><h3>Plan {0}</h3><ul><li>{0} large pens</ul><a href="/">Buy</a></div>'
    assert lines(plan.format(1) + plan.format(2))[4:] == ["### Plan 2", "$2", "- 2 large pens", "Buy"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('To claim, <a href="/c">click here</a>.', "To claim, [click here](https://acme.test/c)."),
        ('Fill in the <a href="/c">claim form</a>.', "Fill in the [claim form](https://acme.test/c)."),
        ('请填写<a href="/c">申请表</a>', "请填写[申请表](https://acme.test/c)"),
        ('Our <a href="/c">lamps</a> are bright.', "Our lamps are bright."),
        ('Visit <a href="https://acme.test/c">acme.test/c</a>', "Visit acme.test/c"),
        ('See <a href="/api"><code>on()</code></a>', "See on()"),
        ('<a href="javascript:go()">Click here</a>', "Click here"),
        ('Prices: <iframe src="/list.pdf"></iframe>', "Prices: (https://acme.test/list.pdf)"),
    ],
)
def test_a_link_keeps_its_address_if_the_reader_is_told_to_follow_it(html, text):
    assert render(html) == text


PIECES = [
    *("<div>", "</div>", "</div>", "<ul><li>", "<table><td>", "<span>", "</span>", "<p>", "<button>", "<h3>"),
    *('<div class="row">', '<div class="tabs">', '<b role="tab">', '<div role="tabpanel">', "<div hidden>"),
    *(
        '<div class="md:hidden">',
        '<div class="grid-cols-2">',
        '<i class="fa-check"></i>',
        '<b class="old-price">',
    ),
    *('<a-b><template shadowrootmode="open">', "<slot>", "</template>", '<!--$?--><template id="B:0">'),
    *(
        "<!--/$-->",
        '<div id="S:0">',
        "<math><mfrac>",
        '<b data-count="5">0',
        '<a href="/">',
        '<b class="sr-only">',
    ),
    *("$5", "✓", "Lamp", "Why?", "\x01&#2;\x0c", '<b aria-hidden="true">', '<b data-cfemail="0141">'),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([None, "div", "b"]))
def test_no_mixture_of_widgets_fails_or_loses_the_text_before_it(pieces, selector):
    html = "".join(pieces)
    assert (
        extract_page(f"<div><b>First words</b></div><hr>{html}{html}", URL, selector).markdown.count("First")
        == 1
    )
