import pytest

from ingest.restructure.arrange.wording import Source, fault_in_heading, fault_in_question

ENGLISH = Source(
    "The element is covered for up to 24 months. Shipping is free, and returns cost $6. The filter is not "
    "included. Refills are $4/month from Brita. It is BPA-free. Feel free to call 30 of our shops.",
    "Kettle K2 by Hooray! Home",
    ["Support"],
)
CHINESE = Source(
    "电热盘保修两年。全国包邮，退货运费 6 元。滤芯需另购，不支持上门维修。", "K2 电水壶", ["售后"]
)


@pytest.mark.parametrize(
    "heading",
    [
        "Kettle K2 warranty",
        "Warranty And Returns",
        "Price of refills",
        "Troubleshooting",
        "24-month cover for the element",
        "Twenty-four months of cover",
        "Free shipping",
        "Filter not included",
        "Monthly refills from Brita",
        "BPA-free materials",
        "Hooray! Home support",
        "What does it cost?",
        "How it works",
        "Customer reviews",
        "Best practices",
        "What's included",
    ],
)
def test_a_heading_may_name_a_topic_or_repeat_its_section(heading):
    assert fault_in_heading(heading, ENGLISH) is None


@pytest.mark.parametrize(
    "heading",
    [
        *("36-month warranty", "Three-year warranty", "24-year warranty", "Refills for $30", "Dual filters"),
        *("Kettle K3 warranty", "Kettle K2 Pro warranty", "Philips refills", "Refills From Philips"),
        *("Works with alexa", "iOS app", "Order at shop.example.de", "Mail help@example.com"),
        *("Lifetime warranty", "Free returns", "Free calls", "Filter included", "Unlimited refills"),
        *("Refills at no extra cost", "Yearly refills", "Refills for $4/year", "At least 24 months of cover"),
        *("Waterproof base", "Lead-free body", "Best kettle", "No warranty", "Guaranteed delivery"),
        *("Zero fees", "All sales final", "Refills under $6", "Filter supplied", "Free accessories"),
        *("The element is replaced", "Replaceable element", "Half-price refills", "Thousands of shops"),
        *(
            "Care\n# Price",
            "Care. Then more",
            "<b>Care</b>",
            "[Care](/x)",
            "Care \u202e",
            "---",
            "care " * 30,
        ),
    ],
)
def test_a_heading_that_says_more_is_left_out(heading):
    assert fault_in_heading(heading, ENGLISH)


@pytest.mark.parametrize(
    ("question", "stays"),
    [
        ("How long is the guarantee on my Kettle K2?", True),
        ("Is delivery free?", True),
        ("Is the filter included?", True),
        ("What if it doesn't turn on?", True),
        ("Is one of the parts covered?", True),
        ("Which refill is cheapest?", True),
        ("What's the monthly fee?", True),
        ("Why won't my kettle turn on?", True),
        ("Are returns free?", False),
        ("How do I get my free replacement?", False),
        ("Why is there no warranty?", False),
        ("Is it covered for five years?", False),
        ("Does it fit the K3?", False),
        ("Do you ship to Canada?", False),
        ("How long is the warranty", False),
        ("It never breaks. Does it?", False),
        ("How long? And how much?", False),
    ],
)
def test_questions(question, stays):
    assert (fault_in_question(question, ENGLISH) is None) == stays


@pytest.mark.parametrize(
    "heading", ["K2 电水壶保修政策", "2 年保修", "两年保修", "运费与退货", "滤芯价格", "用户评价"]
)
def test_a_chinese_heading_may_stay(heading):
    assert fault_in_heading(heading, CHINESE) is None


@pytest.mark.parametrize(
    "heading",
    [
        "三年保修",
        "半年保修",
        "两个月保修",
        "终身保修",
        "免费维修",
        "附赠滤芯",
        "K3 保修",
        "苏泊尔保修",
        "不支持退货",
        "Brita 滤芯",
        "支持上门维修",
        "含滤芯",
    ],
)
def test_a_chinese_heading_that_says_more_is_left_out(heading):
    assert fault_in_heading(heading, CHINESE)


@pytest.mark.parametrize(
    ("question", "stays"),
    [
        ("坏了能修多久？", True),
        ("寄回去要花多少钱？", True),
        ("包邮吗？", True),
        ("保修是五年吗？", False),
        ("怎么申请终身保修？", False),
        ("京东买的能修吗？", False),
        ("能修。要多久？", False),
    ],
)
def test_chinese_questions(question, stays):
    assert (fault_in_question(question, CHINESE) is None) == stays
