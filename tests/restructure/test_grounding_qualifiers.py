import pytest

from ingest.restructure.grounding.check import check_rewrite

PLANS = "| Plan | Price per month | Maximum lamps |\n|---|---|---|\n| Home | $8 | 12 |\n| Studio | $20 | 60 |"


def kinds(source, reply, **options):
    return {fault.kind for fault in check_rewrite(source, reply, **options)}


@pytest.mark.parametrize(
    ("sentence", "spellings", "others"),
    [
        (
            "The Home plan costs {}.",
            ["$8/month", "$8/mo", "$8 / mo", "$8 a month", "$8 per month", "$8 monthly", "$8 each month"],
            ["$8", "$8/year", "$8 a week", "$8 annually", "$8 per user per month", "from $8/month"],
        ),
        (
            "The Team plan costs {}.",
            ["$8/user/month", "$8 per user per month", "$8 a month per seat", "$8 monthly for each user"],
            ["$8/month", "$8 per user", "$8/user/year", "$8 per device per month"],
        ),
        (
            "The Team plan costs {}.",
            ["$8/month, billed annually", "$8 a month (billed yearly)", "$8/mo with annual billing"],
            ["$8/month", "$8/month, billed monthly", "$8/year"],
        ),
        ("Cable costs {}.", ["$3 per metre", "$3/metre", "$3 for each metre"], ["$3", "$3 per roll"]),
        (
            "The hub sends {}.",
            ["500 text alerts per day", "500 text alerts a day", "500 daily text alerts"],
            ["500 text alerts", "500 text alerts per hour"],
        ),
        (
            "Lamps ship in {}.",
            ["3 business days", "3 working days"],
            ["3 days", "at least 3 business days"],
        ),
        ("Lamps ship in {}.", ["2-4 business days", "2 to 4 business days"], ["2-4 days"]),
        (
            "The hub runs {}.",
            ["up to 40 lamps", "a maximum of 40 lamps", "no more than 40 lamps", "40 lamps or fewer"],
            ["40 lamps", "at least 40 lamps", "over 40 lamps", "40+ lamps"],
        ),
        (
            "We light {} homes.",
            ["5,000+", "over 5,000", "more than 5,000", "5,000 or more", "at least 5,000"],
            ["5,000", "up to 5,000", "fewer than 5,000"],
        ),
        ("Shades are sold {}.", ["from $15", "starting at $15", "for as little as $15"], ["for $15"]),
        (
            "It survives {}.",
            ["up to 2 m of water for up to 20 minutes"],
            ["up to 2 m of water for 20 minutes", "2 m of water for up to 20 minutes"],
        ),
        ("It shines for {}.", ["up to about 9 hours"], ["about 9 hours", "at least about 9 hours"]),
        ("It films in {}.", ["up to 4K"], ["4K"]),
        ("It costs {}.", ["$8/month or $80/year"], ["$8/year or $80/month"]),
        (
            "It runs {}.",
            ["up to 9 lamps and up to 4 hubs", "up to 9 lamps and 4 hubs"],
            ["9 lamps and 4 hubs"],
        ),
        ("网关{}次。", ["每天最多同步 90 ", "每日至多同步 90 "], ["每天同步 90 ", "每月最多同步 90 "]),
        ("Return the lamp {}.", ["within 30 days", "in 30 days or less"], ["after 30 days"]),
        (
            "家庭版的价格是{}。",
            ["58 元/月", "每月 58 元", "58 元每月", "每个月 58 元"],
            ["58 元", "58 元/年", "每年 58 元", "每人每月 58 元", "58 元/月起"],
        ),
        ("团队版的价格是{}。", ["58 元/人/月", "每人每月 58 元"], ["每月 58 元", "58 元/人/年"]),
        ("灯罩的价格是{}。", ["99 元起", "最低 99 元", "低至 99 元"], ["99 元", "最高 99 元"]),
        (
            "网关{}台灯。",
            ["最多可连接 40 盏", "可连接至多 40 盏", "可连接不超过 40 盏", "可连接 40 盏以内的"],
            ["可连接 40 盏", "至少可连接 40 盏", "可连接 40 盏以上的"],
        ),
        ("订单金额{}可开发票。", ["在 200 元以上", "不低于 200 元"], ["为 200 元", "在 200 元以下"]),
        ("台灯在{}发货。", ["5 个工作日内", "5 个工作日以内"], ["5 天内", "5 个工作日后"]),
    ],
)
def test_a_bound_or_period_may_be_respelled_but_not_changed(sentence, spellings, others):
    first = sentence.format(spellings[0])
    for spelling in spellings:
        assert check_rewrite(first, sentence.format(spelling)) == []
        assert check_rewrite(sentence.format(spelling), first) == []
    for other in others:
        assert "changed" in kinds(first, sentence.format(other)), other
        assert "changed" in kinds(sentence.format(other), first), other


@pytest.mark.parametrize(
    ("source", "right", "old", "new"),
    [
        ("The plan is $8/month.", "The monthly price of the plan is $8.", "monthly", "yearly"),
        ("The hub runs up to 40 lamps.", "The hub's limit is 40 lamps.", "limit is", "lamps are"),
        ("Load capacity: 9 kg", "The arm takes a load of up to 9 kg.", "up to", "over"),
        (
            "Fee: $4 adult / $2 child per year",
            "The fee is $4 a year for adults. Children pay $2 a year.",
            "$2 a year",
            "$2",
        ),
        ("Home\n\n$8\n\n/month", "Home costs $8 a month.", " a month", ""),
        ("Shades\n\nStarting at\n\n$15", "Shades cost from $15.", "from ", ""),
        (
            "Prices are per month.\n\nHome: $8",
            "Prices are per month. Home costs $8/month.",
            "/month",
            "/year",
        ),
        ("Home is $8/month and Studio is $20/month.", PLANS, "Price per month", "Price per year"),
        (
            PLANS,
            "Home costs $8/month for up to 12 lamps. Studio costs $20/month for up to 60.",
            "8/month",
            "8/year",
        ),
        ("Plans cost $8/month or $20/month.", "Plans cost $8 or $20 a month.", "month", "day"),
        ("Shades: $15 - $40", "Shades cost from $15 up to $40.", "$40", "$40 a year"),
        (
            "Choose up to 64 GB of memory. The 64 GB option is sold in Canada.",
            "The 64 GB option is sold in Canada. You can choose up to 64 GB of memory.",
            "up to ",
            "",
        ),
        (
            "The plan costs $8/month.",
            "The plan costs $8/month.\n\n**What does the $8 plan cost?**\nIt costs $8 a month.",
            "$8/month",
            "$8",
        ),
    ],
)
def test_a_qualifier_may_stand_apart_from_its_value(source, right, old, new):
    assert "changed" not in kinds(source, right)
    assert "changed" in kinds(source, right.replace(old, new))


def test_a_translation_may_not_replace_a_qualifier():
    source = "家庭版每月 58 元。"
    assert kinds(source, "Home costs ¥58 a month.", translated=True) == set()
    assert kinds(source, "Home kostet ¥58 pro Monat.", translated=True) == set()
    assert kinds(source, "Home costs ¥58 a year.", translated=True) == {"changed"}
