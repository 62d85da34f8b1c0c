import pytest

from tests.chunk.pages import paragraph
from tests.restructure.arrange.plans import PROSE, arrange, section


def left_of(*texts, sections=()):
    """What stays when a plan drops everything."""
    arranged = arrange([PROSE, *texts, "It boils fast, too."], *sections, drop=range(len(texts) + 3))
    return arranged.text.split("\n\n")[1:-1]


@pytest.mark.parametrize(
    "text",
    [
        *("Slide 2 of 7", "Page 3 of 9", "03 / 08", "Showing 1-24 of 96 results", "Go to item 4"),
        *("7 people found this helpful.", "Was this article helpful? Yes No", "Helpful (31)"),
        *("Add to cart", "Skip to content", "‹ Previous | Next ›", "Share on Facebook", "Learn more →"),
        *("- Open media 1 in modal\n- Open media 2 in modal", "![clock icon](https://a.example/c.svg)"),
        *("1 of 5", "Thanks for your feedback!", "Helpful? Yes (3) No (0)", "Back to top", "Shop kettles"),
        *("加入购物车", "返回顶部", "第 2 页", "没帮助 (4)", "分享到：微信 微博"),
    ],
)
def test_interface_text_goes(text):
    assert left_of(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("It holds two litres.", "$40", "Add to cart $40", "* While stocks last", "† See more", "## Share"),
        *("per month", "Billed annually", "Sold separately", "Out of stock", "See terms", "Open 24/7"),
        *("4.8 out of 5", "Pack of 2", "View from any angle", "Go to Settings", "- Share\n- Steel body"),
        *("Tap Next.", "1. Share\n2. Print", "Shop closed today", "Back to base warranty", "Browse offline"),
        *("Item 20417", "09/30", "Contact us", "点击这里注册。", "共 500 张"),
        *("仅限中国大陆", "另购", "不含税", "| Next |\n| --- |\n| Back |", "```\nnext\n```"),
    ],
)
def test_anything_else_stays(text):
    assert left_of(text) == [text]


def test_a_cell_stays_though_it_reads_like_a_button():
    assert left_of("Zoom", "10x") == ["Zoom", "10x"]
    assert left_of("Works with:", "Zoom") == ["Works with:", "Zoom"]
    assert left_of("Teams", "Zoom", "Webex") == ["Teams", "Zoom", "Webex"]
    assert "Print" in left_of("Task", "Print", sections=[section(2, layout="table", columns=9)])


def test_a_repeat_goes_and_its_first_copy_stays():
    slides = ["It is quiet at night.", "It is light to lift."]
    assert left_of(*slides, *slides) == slides
    assert left_of(paragraph(1), slides[0], paragraph(1)) == [paragraph(1), slides[0]]
    assert left_of("Made in Leeds", "Made in Leeds") == ["Made in Leeds"]
    assert left_of("## Care", "Care") == ["## Care"]


@pytest.mark.parametrize(
    "texts",
    [
        ["The K3 is red.", "A filter is not included.", "The K4 is blue.", "A filter is not included."],
        ["## K3", paragraph(1), "## K4", paragraph(1)],
        ["K3", paragraph(1), "K4", paragraph(1)],
        ["The K3 is our red kettle.", paragraph(1), "The K4 is our blue kettle.", paragraph(1)],
        ["Support", "Email only", "Email only", "Phone"],
        ["Yes", "Yes"],
        ["Refills cost $4 each.", "Refills cost $4 each."],
    ],
)
def test_the_same_words_about_something_else_are_no_repeat(texts):
    assert left_of(*texts) == texts


def test_a_doubled_run_goes_whole_or_not_at_all():
    reviews = ["Ann", "It leaks at the base.", "Bo", "It is quiet at night."]
    assert arrange(reviews * 2, drop=[5, 6, 7, 8]).text.split("\n\n") == reviews
    assert arrange(reviews * 2, drop=[6, 7]).text.split("\n\n") == reviews * 2


def test_a_page_is_never_dropped_whole():
    assert arrange(["Add to cart"], drop=[1]).text == "Add to cart"
