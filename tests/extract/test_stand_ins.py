"""Shells, unfilled templates and gates, each between a site's menu and its footer."""

import pytest

from ingest.extract.page import extract_page

MENU = (
    '<div class="site-header"><a href="/"><img src="/a.png"></a><a href="/shop">Shop</a> Free delivery</div>'
)
FOOTER = "<footer><p>Acme has made pumps and valves for farms since 1950.</p><p>Tel 555-0199</p></footer>"
PROSE = "<p>The pump moves hot water through the pipes of a whole house, and needs no oil.</p>" * 3
COOKIES = "<p>We use cookies to measure visits.</p><button>Accept all</button><button>Reject</button>"
AGE = "<h2>Are you over 21?</h2><p>You must be of legal age.</p><button>Yes</button><button>No</button>"
CONTACT = "<h1>Contact</h1><p>Call 555-0100.</p>"


def verdict(body, selector=None, title="Pump P1 | Acme"):
    page = f'<title>{title}</title><script src="/a.js"></script><body>{MENU}{body}{FOOTER}</body>'
    return extract_page(page, "https://acme.example/p1", selector).verdict


@pytest.mark.parametrize("selector", [None, "main"])
@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("script_shell", "<main></main>"),
        ("script_shell", '<div id="content"></div>'),
        ("script_shell", "<main><h1>Pump P1</h1><p>Loading product details…</p></main>"),
        ("script_shell", '<main><h1>Pump P1</h1><div class="MuiSkeleton-root"></div><h2>Reviews</h2></main>'),
        (
            "script_shell",
            '<main aria-busy="true"><i class="fa fa-spinner"></i></main><div>Acme Ltd, Leeds</div>',
        ),
        ("script_shell", '<main><img src="/img/loading.gif"><p>数据加载中，请稍候...</p></main>'),
        ("script_shell", '<h1>Pump P1</h1><div id="__nuxt"></div>'),
        ("script_shell", f'<app-root></app-root><div id="onetrust-banner-sdk">{COOKIES}</div>'),
        ("script_shell", '<div><a href="/a">Pumps</a> <a href="/b">Valves</a></div><div>Please wait</div>'),
        ("empty", '<main><nav class="breadcrumb"><a href="/">Home</a></nav><h1>Pump P1</h1></main>'),
        ("unfilled", f"<main><h1>{{{{ item.name }}}}</h1><p>Price: {{{{ item.price }}}}</p>{PROSE}</main>"),
        ("unfilled", "<main><h1>Pump P1</h1><p>Price: ${price}</p><p>${description}</p></main>"),
        ("unfilled", "<main><h1>&lt;%= title %&gt;</h1><p>{% if stock %}In stock{% endif %}</p></main>"),
        ("unfilled", "<main><h1>undefined</h1><p>Price: $NaN</p><p>Ships in undefined</p></main>"),
        ("unfilled", "<main><h1>产品详情</h1><p>型号：{{d.model}}</p><p>价格：undefined元</p></main>"),
        ("unfilled", "<main><h1>[[ item.name ]]</h1><p>Price: %%PRICE%%</p></main>"),
        ("unfilled", "<main><h1>{dede:field.title/}</h1><p>价格：{price}</p></main>"),
        ("script_shell", '<div>加载中…</div><div class="bottom"><p>电话：0755-12345678</p></div>'),
        ("script_shell", f'<main></main><div class="modal">{PROSE * 2}</div>'),
        ("gate", f"<main>{AGE}</main><div>Tel 555-0100</div>"),
        ("gate", f"<main><h1>Your privacy</h1>{COOKIES}</main>"),
        ("gate", f'<main></main><div role="dialog">{COOKIES}</div>'),
        ("gate", "<main><p>我们使用 Cookie 改善体验。请同意使用 Cookie 后继续访问。</p></main>"),
        ("gate", f'<div class="age-gate">{AGE}</div>'),
        ("gate", "<main><h1>Welcome</h1><p>You must be 18 or older to enter this website.</p></main>"),
        (
            "gate",
            '<main><p>Please enter your date of birth.</p><input name="y"><button>Enter</button></main>',
        ),
        (
            "gate",
            '<main><h1>年龄验证</h1><p>您是否已年满18周岁？</p><a href="?ok">是</a></main>',
        ),
    ],
)
def test_a_stand_in_is_named_with_its_remedy(kind, body, selector):
    found = verdict(body, selector)
    assert found and (found.kind, found.certain) == (kind, True) and "`fetch." in found.reason


@pytest.mark.parametrize(
    "body",
    [
        f"<main>{CONTACT}</main>",
        f'<main>{CONTACT}<div class="spinner"></div></main>',
        '<main><h1>Contact</h1><a href="mailto:a@b.example">a@b.example</a><i class="spinner"></i></main>',
        f"<main><h1>Hours</h1><p>Open on weekdays</p></main><div>{COOKIES}</div>",
        "<main><h1>Letters</h1><p>Type {{name}} where the name goes, and {{date}} for the day.</p></main>",
        '<main><div class="loader"></div><div id="skip-to-products"><p>Road shoe, $230</p></div></main>',
        f'<div class="loader"></div><div class="content-sidebar-wrap"><h2>Pump</h2>{PROSE * 2}</div>',
        "<main><h1>GET /users/{name}</h1><p>One user.</p></main>",
        f"<main></main><section>{CONTACT}</section>",
        '<main><h1>Write</h1><form><input name="mail"><span class="wpcf7-spinner"></span></form></main>',
        "<main><h1>Depot</h1><p>Loading dock</p></main>",
        '<main><h1>Lunch</h1><div class="menu"><p>Soup 4.50</p></div></main>',
        '<main><h1>Guides</h1><nav><a href="/a">Fitting</a> <a href="/b">Cleaning</a></nav></main>',
        "<main><header><h1>Open day</h1><p>On Saturday, from ten.</p></header></main>",
        '<div class="loader"></div><main><h1>Sizes</h1><img src="/sizes.png" width="900"></main>',
        '<main><h1>Prices</h1><iframe src="/prices.html"></iframe></main>',
        f'<div class="cookie-bar">{COOKIES}</div><main>{CONTACT}</main>',
        f"<div>{COOKIES}</div><main>{CONTACT}</main>",
        f"<div>{AGE}</div><main><h1>Red wine</h1>{PROSE}</main>",
        f'<div class="modal">{AGE}</div><main><h1>Labels</h1><img src="/labels.png"></main>',
        f'<main><h1>Cookie policy</h1><div class="cookie-policy">{COOKIES}</div></main>',
        "<main><h1>Cookie 政策</h1><p>我们使用 Cookie 统计访问。</p><button>接受</button></main>",
        "<main><h1>Age verification</h1><p>You must be 18 to buy knives. The courier checks.</p></main>",
        "<main><h1>Greetings</h1><p>Write <code>{{ name }}</code>.</p><pre>{% if a %}</pre></main>",
        "<main><h1>Variables</h1><p>{{ first_name }}</p><p>{{ last_name }}</p></main>",
        "<main><h1>Limits</h1><p>Above 90 °C the result is undefined and may vary.</p></main>",
        f"<main><h1>Pump P1</h1>{PROSE}<p>{{{{ count }}}} in your cart</p></main>",
    ],
)
def test_a_real_page_is_not_taken_for_one(body):
    assert verdict(body) is None


def test_a_selector_may_name_what_looks_like_a_margin():
    body = f"<main></main><aside>{PROSE}</aside>"
    assert verdict(body) and verdict(body, "aside") is None
