"""Text, lists, code and widgets, as Markdown."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.config.schema import ExtractConfig
from ingest.core.errors import PermanentError
from ingest.extract.body.read import read_body
from ingest.extract.dom import MAX_DEPTH, parse_html


def read(html):
    return read_body(
        parse_html(f"<body>{html}"), "https://acme.test/shop/lamp", ExtractConfig(selector="body")
    )


def render(html):
    return read(html).markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("$19<sup>99</sup>", "$19.99"),
        ("<sup>$</sup>19<sup>99</sup>", "$19.99"),
        ("<span>$</span><span>1,299</span><span>95</span>", "$1,299.95"),
        ("€1.299<sup>95</sup>", "€1.299,95"),
        ("$19.<sup>99</sup>", "$19.99"),
        ("$19<sup>,99</sup>", "$19,99"),
        ("19<sup>99</sup> €", "19^99 €"),
        ("<del>$49</del><ins>$39</ins>", "~~$49~~ $39"),
        ('<span class="old-price">¥599</span> ¥499', "~~¥599~~ ¥499"),
        ('<span style="text-decoration: line-through">49 €</span> 39 €', "~~49 €~~ 39 €"),
        ('<div class="compare-price"><b>$49</b> now <b>$39</b></div>', "$49 now $39"),
        ("<form><span>$249</span><input value=1><button>Add to cart</button></form>", "$249 Add to cart"),
        ("<select><option>55 inch<option>65 inch</select>", "55 inch / 65 inch"),
    ],
)
def test_a_price_keeps_its_meaning(html, markdown):
    assert render(html) == markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<span>Weight</span><span>2 kg</span>", "Weight 2 kg"),
        ('<span class="cores">4</span><span class="memory">16 GB</span>', "4 16 GB"),
        ("<b>un</b><i>believable</i>", "unbelievable"),
        ("<span>O</span><span>nce</span>", "Once"),
        ("H<sub>2</sub>O, 10<sup>6</sup> m<sup>2</sup>, 1<sup>st</sup>", "H2O, 10^6 m^2, 1st"),
        ('Since 2019<sup><a href="#n">3</a></sup>', "Since 2019[3]"),
        ("<span>保修期</span><span>两年</span>，支持<b>4K</b>输出", "保修期两年，支持4K输出"),
        ("<p>高温高压\n    管道</p>", "高温高压管道"),
        ("one\n two<br>three", "one two\nthree"),
        ("in&shy;vis&#x200b;i&#x2063;ble", "invisible"),
        ("<p># not a heading<br>``` nor code</p>", "\\# not a heading\n\\``` nor code"),
        ("<script>a()</script><style>b{}</style><noscript>Enable JavaScript</noscript>text", "text"),
        ("<p>before</p></body></html><p>after</p>", "before\n\nafter"),
    ],
)
def test_text_is_spaced_as_a_reader_sees_it(html, markdown):
    assert render(html) == markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<ul><li>a<ul><li>b<li>c</ul><li>d</ul>", "- a\n  - b\n  - c\n- d"),
        ("<ol start=9><li>a<li><p>b<p>c</ol>", "9. a\n10. b\n\n    c"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
        ('<ul><li><i class="fa fa-check"></i>SSO<li><i class="fa fa-times"></i>API</ul>', "- ✓ SSO\n- ✗ API"),
        ("<dl><dt>Weight<dd>2 kg<dt>Colour:<dd>Red</dl>", "Weight: 2 kg\n\nColour: Red"),
        ("<blockquote>a<br>b</blockquote>", "> a\n> b"),
    ],
)
def test_lists_keep_their_shape(html, markdown):
    assert render(html) == markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            '<pre><code class="language-yaml">a:\n\tb:  1 \n\n# c</code></pre>',
            "```yaml\na:\n\tb:  1 \n\n# c\n```",
        ),
        ("<pre>```\nx\n```</pre>", "````\n```\nx\n```\n````"),
        ("<pre><button>Copy</button><div>a</div><div>  b</div></pre>", "```\na\n  b\n```"),
        ('<pre><span class="line">a</span><span class="line"> b</span></pre>', "```\na\n b\n```"),
        ('<pre><span class="line">a</span>\n<span class="line">b</span></pre>', "```\na\nb\n```"),
        ('<pre><span class="linenos">1</span>a\n<span class="linenos">2</span>b</pre>', "```\na\nb\n```"),
        ("<ul><li>Run<pre>  make</pre></ul>", "- Run\n\n```\n  make\n```"),
        ("<code><span>os</span><span>.</span><span>path</span></code>", "os.path"),
    ],
)
def test_code_is_unchanged(html, markdown):
    assert render(html) == markdown


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            '<figure><img src="a b.png" alt="Rear panel"><figcaption>Two ports</figcaption></figure>',
            "![Rear panel](https://acme.test/shop/a%20b.png)\n\nTwo ports",
        ),
        (
            '<p>A <img src="data:," data-src="/l.png" alt="lamp"> sentence</p>',
            "A sentence\n\n![lamp](https://acme.test/l.png)",
        ),
        ('<img src="/x.png" alt="IMG_1.png">text', "![](https://acme.test/x.png)\n\ntext"),
        ('<a href="/m.pdf">Manual</a> <a href="/about">About</a>', "Manual (https://acme.test/m.pdf) About"),
        ('<a href="mailto:help@acme.test">Write</a>', "Write (help@acme.test)"),
        ('<h2>Setup<a href="#setup">¶</a></h2>', "## Setup"),
    ],
)
def test_images_and_links_say_only_what_is_an_answer(html, markdown):
    assert render(html) == markdown


@pytest.mark.parametrize(
    "html",
    [
        "<details><summary>Is it safe?</summary><p>Yes.</p></details>",
        "<div><button><span>Is it safe?</span><svg></svg></button><div hidden>Yes.</div></div>",
        '<div role="button" aria-expanded="false">Is it safe?</div><div>Yes.</div>',
        "<dl><dt>Is it safe?<dd>Yes.</dl>",
    ],
)
def test_a_question_is_bound_to_its_answer(html):
    body = read(f"<p>Before</p>{html}<p>After</p>")
    [landmark] = body.landmarks
    assert landmark.term == "Is it safe?"
    assert body.markdown[landmark.start : landmark.end] == "Is it safe?\n\nYes."


def test_landmarks_carry_the_anchors_that_will_last():
    body = read(
        '<section id="setup"><h2>Setup</h2></section><h2 id="a3f9c2e17b">Hashed</h2>'
        '<dl><dt id="Lamp">class Lamp<dd><p>A lamp.<dl><dt id="Lamp.on">on()<dd>Lights it.</dl></dl>'
    )
    assert [(mark.anchor, body.markdown[mark.start : mark.end]) for mark in body.landmarks] == [
        ("setup", "## Setup"),
        ("Lamp", "class Lamp\n\nA lamp.\n\non()\n\nLights it."),
        ("Lamp.on", "on()\n\nLights it."),
    ]


@pytest.mark.parametrize("tag", ["<div>", "<font>", "<ul><li>", "<table><tr><td>", "<dl><dd>", "<details>"])
@pytest.mark.parametrize("selector", ["body", None])
def test_tags_that_are_never_closed_lose_nothing(tag, selector):
    html = "".join(f"{tag}This is the sentence with word{number}. " for number in range(600))
    markdown = read_body(parse_html(html), "https://acme.test/", ExtractConfig(selector=selector)).markdown
    assert re.findall(r"word(\d+)", markdown) == [str(number) for number in range(600)]


def test_a_page_too_deep_to_parse_is_refused_and_not_cut_short():
    with pytest.raises(PermanentError, match="never closed"):
        parse_html("<div>x" * (MAX_DEPTH + 10))


TAGS = (
    "a b blockquote button caption code dd del details div dl dt h1 h2 li ol p pre span summary sup table td "
    "th tr ul"
)
SOUP = st.lists(
    st.sampled_from([f"<{end}{tag}>" for tag in TAGS.split() for end in ("", "", "/")]), max_size=25
)


@given(SOUP, st.booleans())
def test_no_word_is_lost_in_any_soup_of_tags(tags, with_text):
    words = [f" w{number}x " if with_text or number % 3 == 0 else "" for number in range(len(tags))]
    html = "".join(tag + word for tag, word in zip(tags, words, strict=True))
    body = read(html)
    if not {"<pre>", "<button>"} <= set(tags):  # a button in code is its copy button
        assert all(word.strip() in body.markdown for word in words)
    assert all(0 <= mark.start < mark.end <= len(body.markdown) for mark in body.landmarks)
    assert bool(read_body(parse_html(html), "https://acme.test/", ExtractConfig()).markdown) == bool(
        body.markdown
    )
