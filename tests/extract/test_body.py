"""Which part of a page is read, with a selector and without."""

import pytest

from ingest.config.schema import ExtractConfig
from ingest.core.errors import ConfigError
from ingest.extract.body.read import read_body
from ingest.extract.dom import parse_html

LINKS = "".join(f'<li><a href="/{name}">Menu {name}</a>' for name in "abcdefgh")
FRAMES = {
    "tags": f"<header><nav><ul>{LINKS}</ul></nav></header><main>{{}}</main><footer>© Acme Ltd</footer>",
    "classes": f'<div class="navbar"><ul>{LINKS}</ul></div><div>{{}}</div><div id="footer">© Acme Ltd</div>',
    "nothing": f"<div><ul>{LINKS}</ul></div><div>{{}}</div><div><ul>{LINKS}</ul>© Acme Ltd</div>",
}


def prose(topic, paragraphs=4):
    return "".join(
        f"<p>Part {number} on {topic} explains how the lamp is mounted, wired and dimmed, and what to check "
        "before the power is switched on again. It takes about ten minutes with a screwdriver.</p>"
        for number in range(paragraphs)
    )


def read(html, template=(), **options):
    return read_body(
        parse_html(html), "https://acme.test/lamp", ExtractConfig.model_construct(**options), template
    )


@pytest.fixture(params=FRAMES)
def chosen(request):
    def choose(content):
        markdown = read(FRAMES[request.param].format(content)).markdown
        assert "Menu" not in markdown
        assert "©" not in markdown
        return markdown

    return choose


def test_an_article_loses_what_stands_around_it(chosen):
    teasers = "".join(f'<div><a href="/{n}">Teaser {n}</a><p>How to pick a bulb…</p></div>' for n in range(4))
    markdown = chosen(
        f"<article><h1>Mounting</h1>{prose('mounting', 14)}</article>"
        f'<div class="related-posts"><h2>Related posts</h2>{teasers}</div>'
        f'<div id="comments"><h2>Comments</h2>{prose("gossip", 2)}</div>'
        '<div class="cookie-banner"><p>We use cookies to improve your visit.</p></div>'
    )
    assert markdown.startswith("# Mounting")
    assert markdown.count("on mounting") == 14
    assert not any(word in markdown for word in ("Teaser", "Related", "gossip", "cookies"))


@pytest.mark.parametrize(
    ("html", "fact"),
    [
        ("<form><span>$249.00</span><button>Add to cart</button></form>", "$249.00"),
        ('<form><div class="price">$249.00</div><button>Add to cart</button></form>', "$249.00"),
        ("<aside><p>Never open the housing.</p></aside>", "Never open the housing."),
        ('<div role="tabpanel" hidden><p>Ships in five days.</p></div>', "Ships in five days."),
        ("<details><summary>Is a bulb included?</summary>No.</details>", "Is a bulb included?\n\nNo."),
        ("<table><tr><th>Watts<td>9<tr><th>Lumen<td>800</table>", "| Lumen | 800 |"),
        ("<ul><li>Two-year warranty</li></ul>", "- Two-year warranty"),
        ("<pre>dim --to 40</pre>", "dim --to 40"),
        ('<img src="/r.png" alt="The rear socket">', "![The rear socket]"),
        ('<p><a href="/manual.pdf">Manual</a></p>', "https://acme.test/manual.pdf"),
        ('<p><a href="mailto:help@acme.test">help@acme.test</a></p>', "help@acme.test"),
        ('<section id="cookie-jar"><h2>Jar</h2><p>It holds twelve.</p></section>', "It holds twelve."),
        ("<h2>Recommended settings</h2><p>Dim to 40%.</p>", "Dim to 40%."),
        ("<p>Contact us on 555 0100.</p>", "555 0100"),
    ],
)
@pytest.mark.parametrize("layout", ["{fact}{prose}", "{prose}{fact}"])
def test_a_short_fact_beside_prose_is_kept(chosen, html, fact, layout):
    assert fact in chosen("<h1>Lamp</h1>" + layout.format(fact=html, prose=prose("the lamp", 8)))


@pytest.mark.parametrize("frame", FRAMES)
def test_a_short_page_is_kept_whole(frame):
    """An unmarked menu may stay too: with so little text it could be a listing, until the template tells."""
    markdown = read(FRAMES[frame].format("<h1>Hours</h1><p>Mon to Fri</p><p>9 to 5</p>")).markdown
    assert markdown.startswith("# Hours\n\nMon to Fri\n\n9 to 5")
    assert "Menu" not in markdown or frame == "nothing"


def test_a_listing_keeps_every_card_with_its_price(chosen):
    cards = "".join(f'<div><h3><a href="/{n}">Desk lamp L{n}</a></h3><div>$49</div></div>' for n in range(12))
    markdown = chosen(f"<h1>Lamps</h1><div>{cards}</div>")
    assert all(f"Desk lamp L{n} · $49" in markdown for n in range(12))


def test_a_thread_keeps_its_replies(chosen):
    replies = "".join(f'<div class="comment">{prose(f"reply {n}", 1)}</div>' for n in range(3))
    assert chosen(f"<h1>It flickers</h1>{prose('the fault', 2)}{replies}").count("on reply") == 3


def test_a_chinese_page_is_weighed_like_its_translation(chosen):
    text = "".join(
        f"<p>第{n}步：断开电源，拆下灯罩，按照说明书接好线路，再检查螺丝是否拧紧。</p>" for n in range(8)
    )
    others = "".join(f'<li><a href="/{n}">如何挑选灯泡{n}</a>' for n in range(6))
    markdown = chosen(f"<h1>安装</h1>{text}<p>保修两年</p><div><h3>相关文章</h3><ul>{others}</ul></div>")
    assert markdown.count("断开电源") == 8
    assert markdown.endswith("保修两年")


@pytest.mark.parametrize("name", ["modal-host", "sidebar-layout", "nav-open"])
def test_a_wrapper_is_not_judged_by_its_name(chosen, name):
    assert chosen(f'<div class="{name}"><h1>Lamp</h1>{prose("wiring")}</div>').count("on wiring") == 4


def test_a_logo_is_not_part_of_the_body():
    html = f'<header><a href="/"><img src="l.png" alt="Logo"></a></header><h1>Lamp</h1>{prose("wiring")}'
    assert "Logo" not in read(html).markdown


@pytest.mark.parametrize(("html", "markdown"), [("", ""), ("<nav><a href=/>Home</a></nav>", "Home")])
def test_a_page_with_no_body_gives_what_it_has(html, markdown):
    assert read(html).markdown == markdown


def test_a_selector_takes_each_match_once_less_what_is_dropped():
    html = "<p>out</p><div class=c><nav>a</nav><div class=c>b<i class=ad>ad</i> c</div></div><p class=c>d</p>"
    body = read(html, selector=".c", drop=[".ad"])
    assert (body.markdown, body.selector_matched) == ("a\n\nb c\n\nd", True)


@pytest.mark.parametrize("html", ["", '<div id="content"> </div>'])
def test_a_selector_that_finds_no_text_falls_back_and_says_so(html):
    body = read(FRAMES["tags"].format(html + prose("wiring")), selector="#content")
    assert body.selector_matched is False
    assert body.markdown == read(FRAMES["tags"].format(prose("wiring"))).markdown


def test_a_bad_selector_is_named():
    with pytest.raises(ConfigError, match="`div >`"):
        read("<p>a</p>", selector="div >")
