import pytest

from ingest.core.web import Fetched
from ingest.extract.dom import parse_html
from ingest.onboard.body_selector import choose_selector
from ingest.onboard.labelling import label_automatically
from ingest.onboard.stable_selectors import selectors_for
from tests.onboard.project import page
from tests.world import prose


def choice_for(*pages):
    responses = [
        Fetched(f"https://acme.test/{n}", html.encode(), "text/html") for n, html in enumerate(pages)
    ]
    return choose_selector(label_automatically(responses))


def pages_in(wrap, count=4, name="Page"):
    return [page(f"{name} {n}", wrap=wrap.replace("N", str(n))) for n in range(count)]


@pytest.mark.parametrize(
    ("wrap", "selector"),
    [
        ('<div id="content" class="text">{}</div>', "#content"),
        ('<div class="css-1q2w3e mx-auto prose">{}</div>', ".prose"),
        ('<article id="post-1N" class="post-1N">{}</article>', "article"),
        ('<div class="Layout_main__a8Kd2">{}</div>', "[class*=Layout_main__]"),
        ('<div id="page"><nav>Shop and support</nav><div class="entry">{}</div></div>', ".entry"),
    ],
)
def test_the_narrowest_stable_name_wins(wrap, selector):
    assert choice_for(*pages_in(wrap)).selector == selector


@pytest.mark.parametrize(
    "name", ["css-xkcd", "sc-bdVaJa", "gTrwXy", "_1a2b3", "col-md-8", "md:flex", "a1b2c3"]
)
def test_generated_and_layout_classes_are_no_names(name):
    assert not list(selectors_for(parse_html(f'<div class="{name}">x</div>').find("body/div")))


def test_with_no_stable_name_there_is_no_selector():
    assert choice_for(*pages_in('<div class="css-9f8e7d">{}</div>')) is None
    assert choice_for() is None


def test_each_template_gets_its_name():
    products, posts = pages_in('<div id="product">{}</div>'), pages_in('<div id="post">{}</div>', 3, "Post")
    assert choice_for(*products, *posts).selector == "#product, #post"


def test_a_selector_that_would_lose_part_of_one_page_is_passed_over():
    wrap = '<div id="outer"><div id="inner">{}</div>X</div>'
    with_more = page("Odd", wrap=wrap.replace("X", f"<h2>Specifications</h2><p>{prose('more', 6)}</p>"))
    assert choice_for(*pages_in(wrap.replace("X", ""), 9), with_more).selector == "#outer"


def test_navigation_inside_the_body_is_dropped_and_a_shared_fact_is_not():
    crumbs = '<div class="breadcrumbs"><a href="/">Home</a> <a href="/shop">Shop</a></div>'
    warranty = '<p class="warranty">Every product is covered for three years from the day of delivery.</p>'
    choice = choice_for(*pages_in(f"<main>{crumbs}{{}}{warranty}</main>"))
    assert (choice.selector, choice.drop) == ("main", [".breadcrumbs"])
