"""What a site repeats is learned from a sample, and what its pages merely share is not."""

from ingest.config.schema import ExtractConfig
from ingest.core.text import MIN_TEMPLATE_SAMPLE
from ingest.extract.body.read import read_body
from ingest.extract.dom import parse_html
from ingest.extract.template import learn_template, template_candidates

URL = "https://acme.test/page"
BANNER = "Our showroom at 12 Mill Lane is open every weekday, and the coffee is on us while you look around."
WARRANTY = "Every lamp comes with a warranty of two years, which covers parts and labour."


def page(number, extra=""):
    text = f"Page {number} explains how the lamp is mounted, wired and dimmed, and what to check afterwards."
    return (
        f"<nav><a href=/>Lamps</a></nav><div id=c><h1>Page {number}</h1><p>{text}</p>{extra}"
        f"<div><p>{BANNER}</p></div></div>"
    )


def sample(count, category="", extra=""):
    return [
        (category, template_candidates(parse_html(page(f"{category}{n}", extra)), URL)) for n in range(count)
    ]


def read(html, template=(), **options):
    return read_body(parse_html(html), URL, ExtractConfig(**options), template).markdown


def test_a_banner_in_a_plain_div_is_learned_and_left_out():
    template = learn_template(sample(MIN_TEMPLATE_SAMPLE))
    assert list(template.values()) == [BANNER]
    assert read(page("new")) == f"{read(page('new'), template=template)}\n\n{BANNER}"


def test_too_few_pages_teach_nothing():
    assert learn_template(sample(MIN_TEMPLATE_SAMPLE - 1)) == {}


def test_a_block_on_half_the_pages_is_content():
    samples = sample(10) + sample(10, extra=f"<p>{WARRANTY}</p>")
    assert list(learn_template(samples).values()) == [BANNER]


def test_what_one_category_shares_is_content_however_large_the_category():
    samples = sample(18, "products", f"<p>{WARRANTY}</p>") + sample(2, "blog")
    assert list(learn_template(samples).values()) == [BANNER]


def test_shared_structure_is_content():
    shared = (
        "<h2>Specifications</h2><table><tr><th>Volts<th>Watts<tr><td>230<td>9</table><pre>dim</pre>"
        "<dl><dt>Socket<dd>E27</dl><details><summary>Is it dimmable?</summary><p>Yes.</p></details>"
        f'<div role="tabpanel"><p>{WARRANTY}</p></div><div class="price">$49</div>'
    )
    assert list(learn_template(sample(12, extra=shared)).values()) == [BANNER]


def test_a_page_that_says_it_in_its_own_right_keeps_it():
    assert BANNER in read(page("contact", f"<p>{BANNER}</p>"), template=learn_template(sample(12)))


def test_a_page_with_nothing_else_keeps_it():
    assert BANNER in read(f"<h1>Visit</h1><p>{BANNER}</p>", template=learn_template(sample(12)))


def test_it_does_not_apply_inside_a_selector():
    assert BANNER in read(page(1), selector="#c", template=learn_template(sample(12)))


def test_the_order_of_the_sample_does_not_matter():
    samples = sample(8, "products", f"<p>{WARRANTY}</p>") + sample(8, "blog", f"<p>{WARRANTY}</p>")
    assert list(learn_template(samples).items()) == list(learn_template(samples[::-1]).items())
    assert set(learn_template(samples).values()) == {BANNER, WARRANTY}


def test_dropped_elements_and_empty_pages_have_no_candidates():
    assert template_candidates(parse_html(page(1)), URL, drop=["#c", "nav"]) == {}
    assert template_candidates(parse_html(""), URL) == {}
