import pytest

from ingest.core.errors import ModelUnavailableError, QuotaError
from ingest.core.prompts import Reply
from ingest.core.text import AnchorSpan, Passage
from ingest.restructure.rewrite import rewrite_part
from tests.restructure.models import Models, config

pytestmark = pytest.mark.anyio

PART = Passage("It costs $40 and weighs 3 kg.", path=("Details",))
GOOD = "The Lamp L2 weighs 3 kg and costs $40."
BAD = GOOD.replace("$40", "$45")


async def rewrite(ask, part=PART, category="other", **keys):
    settings = config(**keys).of_category(category)
    return await rewrite_part(part, title="Lamp L2", product="", config=settings, ask=ask)


async def test_the_user_turn_holds_only_the_pages_text_and_a_good_reply_ends_the_cascade():
    ask = Models(small=GOOD)
    result = await rewrite(ask)
    assert (result.value, result.model) == (Passage(GOOD, PART.path), "small")
    assert [prompt.user for prompt in ask.prompts] == [f"# Lamp L2\n\n## Details\n\n{PART.markdown}"]


async def test_the_large_model_is_told_what_was_wrong():
    ask = Models(small=BAD, large=GOOD)
    result = await rewrite(ask)
    assert (result.value.markdown, result.model, result.fell_back) == (GOOD, "large", False)
    assert "$45" in ask.prompts[1].system
    assert ask.prompts[1].user == ask.prompts[0].user


@pytest.mark.parametrize(
    "reply", [Reply(BAD), Reply(GOOD, "MAX_TOKENS"), Reply("", "RECITATION"), Reply(" ")]
)
async def test_two_refusals_leave_the_extracted_text_and_both_replies(reply):
    result = await rewrite(Models(small=reply, large=reply))
    assert (result.value, result.fell_back, result.provisional) == (PART, True, False)
    assert [(r.model, r.reply) for r in result.refusals] == [("small", reply.text), ("large", reply.text)]


async def test_a_fallback_for_want_of_the_large_model_is_provisional():
    result = await rewrite(Models(small=BAD, large=ModelUnavailableError()))
    assert (result.value, result.provisional) == (PART, True)
    assert result.refusals[0].facts == ("$45", "$40")


async def test_a_blocked_service_is_not_taken_for_a_bad_reply():
    with pytest.raises(QuotaError):
        await rewrite(Models(small=QuotaError()))


@pytest.mark.parametrize(
    "reply",
    [
        f"```markdown\n{GOOD}\n```",
        f"<think>It may be $99.</think>\n{GOOD}",
        f"Here is the rewritten page:\n\n{GOOD}\n\nLet me know if you need more.",
        f"# Lamp L2\n\n## Details\n\n{GOOD}",
    ],
)
async def test_wrapping_is_taken_off(reply):
    assert (await rewrite(Models(small=reply))).value.markdown == GOOD


async def test_when_and_the_prompt_can_be_set_per_category():
    keys = {"categories": {"help": {"when": "needed"}, "blog": {"prompt": "Be brief."}}}
    ask = Models(small=GOOD)
    assert (await rewrite(ask, category="help", **keys)).value is PART
    assert ask.asked == []
    await rewrite(ask, Passage(PART.markdown), category="help", **keys)
    await rewrite(ask, category="blog", **keys)
    assert [prompt.system.startswith("Be brief.") for prompt in ask.prompts] == [False, True]


async def test_a_translation_is_asked_for_and_kept():
    ask = Models(small="它售价 40 美元，重 3 千克。")
    assert (await rewrite(ask, language="Chinese", when="needed")).model == "small"
    assert "Chinese" in ask.prompts[0].system


async def test_a_renamed_heading_keeps_the_anchor_of_its_text():
    source = "## Care\n\nWipe the shade with a dry cloth.\n\n## Power\n\nThe cable plugs into any socket."
    power = source.index("## Power")
    part = Passage(source, anchor_spans=(AnchorSpan(0, 7, "care"), AnchorSpan(power, power + 8, "power")))
    reply = "## Cable\n\nThe cable plugs into any socket.\n\n## Cleaning\n\nWipe the shade with a dry cloth."
    marks = (await rewrite(Models(small=reply), part)).value.anchor_spans
    assert [(reply[m.start : m.end], m.anchor) for m in marks] == [
        ("## Cable", "power"),
        ("## Cleaning", "care"),
    ]
