import pytest

from ingest.config.schema import ExtractConfig
from ingest.extract.page import ExtractOptions, extract, extract_page
from tests.world import html, prose

SITE = "https://acme.test"
TEXT = f"<p>{prose(0)}</p>"
BLANK = "data:image/gif;base64,R0lGOD"
SLICES = "".join(f'<p><img src="/d/{n}.jpg"></p>' for n in range(4))


def read(body, **settings):
    config = ExtractConfig(**{"selector": "#content"} | settings)
    return extract(html("Board S55", body).encode(), "text/html", f"{SITE}/s55", ExtractOptions(config))


def body_of(page):
    return page.markdown.removeprefix("# Board S55").strip()


def addresses(page):
    return [picture.address.removeprefix(SITE) for picture in page.pictures]


@pytest.mark.parametrize(
    ("markup", "address"),
    [
        (f'<img src="{BLANK}" data-lazy-src="/a.jpg">', "/a.jpg"),
        ('<img src="/s.jpg" srcset="/s.jpg 300w,/l.jpg 1600w, /m.jpg 800w">', "/l.jpg"),
        ('<img srcset="/w_1,h_2/a.jpg, /w_2,h_4/a.jpg 2x">', "/w_2,h_4/a.jpg"),
        ('<picture><source srcset="/a.webp 900w"><img src="/blank.gif"></picture>', "/a.webp"),
        (f'<img src="{BLANK}"><noscript><img src="/a.jpg"></noscript>', "/a.jpg"),
        ('<img src="/_next/image?url=%2Fmedia%2Fa.png&w=640&q=75" width=0 data-nimg=1>', "/media/a.png"),
        ('<img src="/a_1x1.jpg" width=1 height=1 data-srcset="/a.jpg 900w" alt="Board S55">', "/a.jpg"),
        ('<img src="/a.jpg" class="w-8 md:w-full">', "/a.jpg"),
        ('<table><tr><td><img src="/a.jpg"><td></tr><tr><td><td></table>', "/a.jpg"),
        ('<img src="/case-clear.png">', "/case-clear.png"),
        ('<img data-src="/files/a_{width}x.jpg?v=3">', "/files/a_2048x.jpg?v=3"),
        ('<img src="/a-300x200.jpg" data-orig-file="/a.jpg">', "/a.jpg"),
        (
            '<img src="https://static.wixstatic.com/media/1f~mv2.jpg/v1/fill/w_49,h_33,blur_2/a.jpg">',
            "https://static.wixstatic.com/media/1f~mv2.jpg",
        ),
    ],
)
def test_the_real_address_is_found(markup, address):
    page = read(TEXT + markup)
    assert addresses(page) == [address] and body_of(page) == prose(0)


@pytest.mark.parametrize(
    "markup",
    [
        '<img src="/a.png" width="16" height="16" alt="Arrow">',
        '<img src="/a.png" class="h-6 w-6" width="512" alt="Phone">',
        '<img src="/icons/truck.svg" alt="Truck">',
        '<img src="/a.gif" style="width: 1px; height: 1px" alt="Counter">',
        '<img src="https://www.facebook.com/tr?id=1&ev=PageView">',
        '<img src="/img/spacer.gif">',
        '<img src="/uploads/woocommerce-placeholder-400x400.png">',
        f'<img src="{BLANK}">',
    ],
)
def test_what_is_no_picture_leaves_nothing(markup):
    page = read(TEXT + markup)
    assert (body_of(page), page.pictures) == (prose(0), ())


@pytest.mark.parametrize(
    ("markup", "text", "count"),
    [
        ('<img src="/1.jpg" alt="Rear"><img src="/2.jpg" alt="Rear - image 2">', "[image: Rear]", 2),
        ('<img src="/1.jpg" alt="Red gel pen 2"><p>Red gel pen</p>', "Red gel pen", 1),
        ('<img src="/1.jpg" alt="Model 3"><p>Pick a model</p>', "[image: Model 3]\n\nPick a model", 1),
        (
            '<table><tr><th>Look<th>Price<tr><td><img src="/1.jpg" alt="Red"><td>$3</table>',
            "| Look | Price |\n| --- | --- |\n| Red | $3 |",
            1,
        ),
        ('<img src="/1.jpg" alt="board s55"><p>New.</p>', "New.", 1),
        ('<figure><img src="/1.jpg" alt="Two ports"><figcaption>Two ports.</figure>', "Two ports.", 1),
        ('<h2>Wall mount</h2><img src="/1.jpg" alt="Wall mount">', "## Wall mount", 1),
        (f'<img src="{BLANK}" alt="The wiring">', "[image: The wiring]", 0),
        ('<img src="/s.png" width=40 alt="4.5 stars">', "[image: 4.5 stars]", 0),
        (
            '<ul><li><img src="/1.jpg"><p>Pen</p><li><img src="/2.jpg"><li>Cap<img src="/3.jpg"><li>Ink</ul>',
            "- Pen\n- Cap\n- Ink",
            3,
        ),
        ('<ul><li><img src="/1.jpg"><h3>Pen</h3><p>$9</p></ul>', "### Pen\n\n- $9", 1),
        ("<p>Write <code>![alt](a.png)</code>.</p><img src=/1.jpg>", "Write ![alt](a.png).", 1),
    ],
)
def test_an_alt_text_is_said_once(markup, text, count):
    page = read(markup)
    assert (body_of(page), len(page.pictures)) == (text, count)


def test_the_public_markdown_has_the_pictures_with_an_alt_text():
    body = '<img src="/1.jpg"><img src="/2.jpg" alt="Rear"><h2 id="care">Care</h2><p>Wipe it.</p>'
    page = extract_page(html("Board S55", body), SITE, "#content")
    assert body_of(page) == f"![Rear]({SITE}/2.jpg)\n\n## Care\n\nWipe it."
    for found in (page, read(body)):
        assert found.markdown[found.landmarks[-1].start : found.landmarks[-1].end] == "## Care"


@pytest.mark.parametrize("detail", ["$9", "Refillable"])
def test_a_cards_picture_goes_with_its_own_name(detail):
    cards = "".join(f'<div><img src="/{n}.jpg"><h3>Pen {n}</h3><p>{detail}</p></div>' for n in (1, 2))
    page = read(TEXT + cards)
    lines = [page.markdown.split("\n")[page.markdown.count("\n", 0, p.at)] for p in page.pictures]
    assert len(lines) == 2 and "Pen 1" in lines[0] and "Pen 2" in lines[1]


def test_redact_covers_alt_texts_and_addresses():
    page = read('<img src="/qr?to=ann@acme.test" alt="Write to ann@acme.test">', redact=True)
    assert "ann@" not in repr(page) and "Write to" in page.markdown and not page.pictures


def test_a_markdown_file_loses_its_addresses_but_not_its_code():
    source = (
        '# Pump\n\n![Inlet](a_(1).png "Title")\n\n[![Seal][s]](/seal)\n\n<img src="c.png" alt="Hose">\n\n'
        "| ![Yes](y.png) | ![Yes](y.png) |\n\nType `![a](b)`.\n\n```\n![a](b)\n```\n\n[s]: /b.png"
    )
    page = extract(source.encode(), "text/markdown", f"{SITE}/pump.md", ExtractOptions())
    assert page.markdown == (
        "# Pump\n\n[image: Inlet]\n\n[image: Seal]\n\n[image: Hose]\n\n| Yes | Yes |\n\n"
        "Type `![a](b)`.\n\n```\n![a](b)\n```"
    )
    assert addresses(page) == ["/a_%281%29.png", "/b.png", "/c.png", "/y.png", "/y.png"]


@pytest.mark.parametrize("selector", ["#content", None])
@pytest.mark.parametrize(
    ("body", "alone"),
    [
        (f'{TEXT}<h2>Mounting</h2><img src="/m.png"><h2>Delivery</h2>{TEXT}', True),
        (f'{TEXT}<h2>规格参数</h2><p>单位：毫米</p><img src="/m.png" alt="表">', True),
        (f"{TEXT * 3}<div>商品详情</div><div>{SLICES}</div>", True),
        (f'{TEXT * 3}<p><b>Specifications</b></p><p><img src="/s.jpg"></p>', True),
        (SLICES, True),
        (f'<img src="/wide.jpg" width="1600" height="900">{TEXT}', False),
        (f"{TEXT * 3}<h2>Gallery</h2>{SLICES}", False),
        (f'{TEXT}<h2>Works with</h2><img src="/zoom-logo.png"><img src="/b.png" width="120">', False),
        (f'{TEXT}<h2>Pens</h2><a href="/pens"><img src="/pens.jpg"></a>', False),
    ],
)
def test_a_picture_is_alone_where_it_stands_in_for_text(body, alone, selector):
    assert any(picture.alone for picture in read(body, selector=selector).pictures) == alone


def test_a_selector_may_match_pictures_alone():
    page = read(f'{TEXT}<div id="detail">{SLICES}</div>', selector="#detail")
    assert (page.markdown, page.selector_matched, page.verdict, len(page.pictures)) == ("", True, None, 4)


def test_a_file_with_pictures_and_no_text_is_not_blamed_on_a_script():
    page = extract(b"![](logo.svg)", "text/markdown", "https://acme.example/logo.md", ExtractOptions())
    assert page.verdict.kind == "empty"
    assert "fetch.via" not in repr(page.verdict)
