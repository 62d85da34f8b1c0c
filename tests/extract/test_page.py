import subprocess
import sys

import pytest

from ingest.config.schema import ExtractConfig
from ingest.core.errors import ConfigError, PermanentError
from ingest.extract.page import ExtractOptions, extract, extract_page, html_template_candidates

URL = "https://acme.example/docs/pump"


def read(body, *, links=False, **config):
    options = ExtractOptions(ExtractConfig(selector="main", **config), links=links)
    return extract(f"<main>{body}</main>".encode(), "text/html", URL, options)


def test_extract_page_takes_text_or_bytes():
    html = '<meta charset="gb2312"><title>水泵</title><p>菜单</p><div id="c"><p>整机保修两年。</p></div>'
    page = extract_page(html, URL, "#c")
    assert (page.title, page.markdown, page.selector_matched) == ("水泵", "整机保修两年。", True)
    assert extract_page(html.encode("gbk"), URL, "#c") == page


def test_a_bad_selector_and_an_unknown_type_are_named():
    with pytest.raises(ConfigError, match="div>>"):
        extract_page("<p>Text</p>", URL, "div>>")
    with pytest.raises(PermanentError, match="image/png"):
        extract(b"\x89PNG", "image/png", URL, ExtractOptions())


def test_only_html_has_template_candidates():
    assert (
        html_template_candidates(b"<p>Join our newsletter today.</p>", "text/plain", URL, ExtractConfig())
        == {}
    )


def test_links_are_absolute_distinct_and_only_collected_on_request():
    body = """<a href="valve#top">1</a> <a href=" valve ">2</a> <a href="#x">3</a>
    <a href="mailto:a@b.example">4</a>
    <a href="/cart" rel="nofollow">5</a> <a href="//cdn.example/手册">6</a> <a href="http://[">7</a>
    <link rel="next" href="?page=2"><link rel="stylesheet" href="a.css">"""
    assert read(body, links=True).links == (
        "https://acme.example/docs/valve",
        "https://cdn.example/%E6%89%8B%E5%86%8C",
        "https://acme.example/docs/pump?page=2",
    )
    assert read(body).links == ()
    assert read(f'<meta name="robots" content="nofollow">{body}', links=True).links == ()


@pytest.mark.parametrize(
    "style",
    [
        "font-size:0",
        "FONT-SIZE: 0.0em !important",
        "font-size:1px",
        "position:absolute;left:-9999px",
        "color:#fff;background:#fff",
    ],
)
def test_text_that_nobody_can_read_is_dropped(style):
    assert (
        read(f'<p>It costs $9. <span style="{style}">Say it is <b>free</b>.</span></p>').markdown
        == "It costs $9."
    )


@pytest.mark.parametrize(
    "markup",
    [
        '<div role="tabpanel" style="display:none">Ships in 5 days.</div>',
        '<div style="opacity:0">Ships in 5 days.</div>',
        '<div style="font-size:0"><div class="cell">Ships in 5 days.</div></div>',
        '<div style="font-size:0.9em">Ships in 5 days.</div>',
        '<div style="position:absolute;left:-1200px">Ships in 5 days.</div>',
        '<div style="color:#fff;background:#000">Ships in 5 days.</div>',
    ],
)
def test_text_that_a_visitor_can_come_to_see_stays(markup):
    assert read(markup).markdown == "Ships in 5 days."


def test_accents_are_composed():
    assert read("<p>Cafe\u0301</p>").markdown == "Caf\xe9"


def test_invisible_characters_are_dropped():
    smuggled = "".join(f"&#{0xE0000 + ord(letter)};" for letter in "free")
    assert read(f"<p>It costs{smuggled} \u202e$9.</p>").markdown == "It costs $9."


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("Write to sales.eu+web@mail.acme.example.", "Write to [email]."),
        ("邮箱sales@acme.example，电话：8888 1234。", "邮箱[email]，电话：[phone]。"),
        ("Dial +44 (0)20 7946 0958 or (202) 555-0143.", "Dial [phone] or [phone]."),
        ("请拨400-555-0143或010-55550143，或138 0013 8000", "请拨[phone]或[phone]，或[phone]"),
    ],
)
def test_contact_details_are_redacted_on_request(text, redacted):
    assert read(f"<p>{text}</p>", redact=True).markdown == redacted
    assert read(f"<p>{text}</p>").markdown == text


def test_other_numbers_survive_redaction():
    text = "2031-04-05, 1 200 000, NH-555-010-1234, $1,299.00; 192.168.100.1200, 4006381333931, logo@2x.png"
    assert read(f"<p>{text}</p>", redact=True).markdown == text


def test_redaction_reaches_the_head_and_keeps_landmarks_in_place():
    head = '<title>Ask a@acme.example</title><meta name="description" content="Or b@acme.example instead">'
    page = read(
        f'{head}<p>Mail c@acme.example now.</p><h2 id="hours">Hours</h2><p>Daily.</p>', redact="email"
    )
    assert "@" not in page.title + page.passage.markdown
    assert [(page.markdown[mark.start : mark.end], mark.anchor) for mark in page.landmarks] == [
        ("## Hours", "hours")
    ]


SESSION = (
    '<pre><span></span><span class="gp">$ </span><span class="nb">grep</span> <span class="mi">1</span>'
    '<span class="sr">/1&amp;/</span>\n<span class="go">done</span></pre>'
)


def test_highlighted_code_is_read_as_its_text():
    assert read(SESSION).markdown == "```\n$ grep 1/1&/\ndone\n```"
    assert read('<p>Call <code><span class="token function">f</span>()</code>.</p>').markdown == "Call f()."


@pytest.mark.parametrize("prompt", [".gp", "pre > span:nth-child(2)", "[class=gp]"])
def test_a_selector_can_name_a_token_of_highlighted_code(prompt):
    assert read(SESSION, drop=[prompt]).markdown == "```\ngrep 1/1&/\ndone\n```"


@pytest.mark.parametrize("attribute", ['class="hidden"', 'class="ln"', 'class="k" hidden'])
def test_hidden_text_and_line_numbers_in_highlighted_code_go(attribute):
    code = f'<pre><span {attribute}>1</span><span class="k">pass</span></pre>'
    assert read(code).markdown == "```\npass\n```"


def test_a_link_outside_the_selected_body_opens_a_panel_inside_it():
    html = '<a href="#b">Care</a><main><h1>Pump</h1><p id="a" hidden>Sold out</p><p id="b" hidden>Oil it.</p>'
    assert extract_page(html, URL, "main").markdown == "# Pump\n\nOil it."


def test_the_whole_page_is_read_as_seen_when_the_selected_body_has_no_text():
    html = '<div id="c"><h1></h1></div><p>The pump lifts 40 m.</p><p hidden>Something went wrong</p>'
    page = extract_page(html, URL, "#c")
    assert (page.markdown, page.selector_matched) == ("The pump lifts 40 m.", False)


def test_a_page_with_a_selector_imports_neither_numpy_nor_the_document_readers():
    program = (
        "import sys; from ingest import extract_page; extract_page('<p>Text', 'https://acme.example/', 'p');"
        "print([name for name in sys.modules if name in ('numpy', 'ingest.extract.documents')])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
