import json

import pytest

from ingest.chunk.parts import split_parts
from ingest.config.schema import SiteConfig
from ingest.core.prompts import Reply
from ingest.core.text import Extracted
from ingest.restructure.page import restructure_page
from tests.chunk.pages import paragraph
from tests.restructure.models import Models, config

pytestmark = pytest.mark.anyio

TEXT = paragraph(1, 8)
PLAN = json.dumps({"sections": [{"start": 1, "heading": "Overview"}]})


async def restructure(ask, markdown=TEXT, head_facts="", category="other", **keys):
    page = Extracted("Valve", markdown, head_facts=head_facts)
    site = SiteConfig(name="a", start=["https://a.example"], restructure=config(**{"mode": "arrange"} | keys))
    parts = split_parts(page.passage, page.title)
    return await restructure_page(page, parts, product="", category=category, config=site, ask=ask)


async def test_the_model_gets_numbered_blocks_without_image_addresses():
    ask = Models(small=PLAN)
    pictures = (
        '![Seal](https://a.example/s_(1).png)\n\n| ![Yes](/t) | <img src="x"> https://a.example/y.jpg?w=9 |'
    )
    await restructure(ask, f"## Care\n\n{TEXT}\n\n{pictures}", prompt="Call it a tap.")
    [prompt] = ask.prompts
    blocks = {"1": "## Care", "2": TEXT, "3": "[image: Seal]", "4": "| [image: Yes] |   |"}
    assert json.loads(prompt.user) == {"title": "Valve", "path": [], "blocks": blocks}
    assert [prompt.schema["properties"][key]["maxItems"] for key in ("sections", "drop")] == [4, 4]
    assert prompt.system.startswith("Plan") and prompt.system.endswith("Call it a tap.")


@pytest.mark.parametrize("reply", ["Sure!", "{}", '{"sections": 1}', Reply(PLAN, "MAX_TOKENS")])
async def test_a_reply_that_is_no_plan_goes_to_the_large_model_and_then_the_text_stays(reply):
    assert (await restructure(Models(small=reply, large=PLAN))).text == f"## Overview\n\n{TEXT}"
    result = await restructure(Models(small=reply, large=reply))
    assert result.text == TEXT and result.parts[0].fell_back


async def test_a_poor_plan_costs_no_second_call_and_no_review():
    ask = Models(small='```json\n{"sections": [{"start": 1, "heading": "Free valves"}, 7], "drop": [1]}\n```')
    result = await restructure(ask)
    assert (ask.asked, result.text, result.parts[0].refusals) == (["small"], TEXT, ())


async def test_little_text_costs_no_call_of_its_own():
    ask = Models(small=PLAN)
    await restructure(ask, "Call us. " + "![Map](https://a.example/" + "x" * 900 + ")")
    assert not ask.prompts
    await restructure(ask, paragraph(1, 62), "# About this page\n\n- Description: " + paragraph(2, 5))
    assert len(ask.prompts) == 1


async def test_a_heading_stays_within_its_part():
    ask = Models(small=PLAN)
    result = await restructure(ask, "\n\n".join(paragraph(seed, 8) for seed in range(20)))
    assert result.text.count("## Overview") == len(ask.prompts) > 1


async def test_a_category_has_its_own_mode_and_not_the_other_modes_prompt():
    ask = Models(small=TEXT)
    await restructure(ask, category="blog", prompt="Call it a tap.", categories={"blog": {"mode": "rewrite"}})
    assert ask.prompts[0].system.startswith("You rewrite") and not ask.prompts[0].schema


async def test_when_needed_skips_a_well_structured_part():
    ask = Models(small=PLAN)
    await restructure(ask, f"## Care\n\n{TEXT}", when="needed")
    assert not ask.prompts
