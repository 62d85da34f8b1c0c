import json

import pytest

from ingest.config.schema import FieldConfig
from ingest.core.errors import ModelUnavailableError
from ingest.core.text import Extracted
from ingest.restructure.fields import read_fields
from tests.restructure.models import Models, config

pytestmark = pytest.mark.anyio

TEXT = "It costs **$2,999** and comes in red or blue. It is not dimmable. 于2026年3月3日上市。"


async def read(spec, ask=None, found=(), text=TEXT):
    page = Extracted("Lamp", text, field_texts={"it": found})
    return await read_fields(page, {"it": FieldConfig(**spec)}, config=config(), ask=ask)


def answer(value, quote):
    return json.dumps({"it": {"quote": quote, "value": value}})


@pytest.mark.parametrize(
    ("spec", "found", "value"),
    [
        ({"type": "number"}, "Now $2,999.00", 2999),
        ({"type": "number"}, "1.299,50 €", 1299.5),
        ({"type": "boolean"}, "https://schema.org/OutOfStock", False),
        ({"type": "date"}, "2026-03-03T10:00:00Z", "2026-03-03"),
        ({"type": "enum", "values": ["in_stock", "gone"]}, "In stock", "in_stock"),
        ({"type": "list"}, "red, blue、green", ["red", "blue", "green"]),
    ],
)
async def test_markup_is_typed_and_costs_no_call(spec, found, value):
    ask = Models()
    assert (await read(spec, ask, (found,))).values == {"it": value}
    assert ask.asked == []


@pytest.mark.parametrize(
    ("spec", "found", "why"),
    [
        ({"type": "number"}, "$10 or $20", "exactly one number"),
        ({"type": "number"}, "1.299 €", "ambiguous"),
        ({"type": "number", "max": 5}, "7", "above the maximum"),
        ({"type": "date"}, "03/04/2026", "unambiguous date"),
    ],
)
async def test_a_doubtful_value_is_left_empty_with_the_reason(spec, found, why):
    result = await read({**spec, "required": True}, found=(found,))
    assert result.values == {}
    assert why in result.problems[0]


@pytest.mark.parametrize(
    ("kind", "value", "quote"),
    [
        ("number", 2999, "It costs $2,999"),
        ("boolean", False, "It is not dimmable."),
        ("date", "2026-03-03", "于 2026 年 3 月 3 日上市"),
        ("list", ["red", "blue"], "comes in red or blue"),
    ],
)
async def test_a_models_value_counts_with_a_true_quotation(kind, value, quote):
    ask = Models(small=answer(value, quote))
    assert (await read({"type": kind}, ask)).values == {"it": value}
    assert ask.prompts[0].schema["required"] == ["it"]


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("number", answer(1999, "It costs $1,999")),
        ("number", answer(1999, "It costs $2,999")),
        ("number", answer(999, "999")),
        ("number", '{"it": 2999}'),
        ("number", "no JSON"),
        ("boolean", answer(True, "It is not dimmable.")),
        ("boolean", answer(True, "dimmable")),
        ("list", answer(["red", "green"], "comes in red or blue")),
    ],
)
async def test_an_unproven_value_is_escalated_and_then_left_empty(kind, reply):
    ask = Models(small=reply, large=reply)
    assert (await read({"type": kind}, ask)).values == {}
    assert ask.asked == ["small", "large"]


async def test_only_a_required_field_is_looked_for_twice():
    ask = Models(small=answer(None, None), large=ModelUnavailableError())
    assert not (await read({}, ask)).provisional
    assert (await read({"required": True}, ask)).provisional
    assert ask.asked == ["small", "small", "large"]


async def test_of_a_long_page_only_the_opening_and_the_relevant_blocks_are_sent():
    text = "A paragraph about light and shade.\n\n" * 500 + "The warranty lasts 24 months."
    ask = Models(small=answer(24, "The warranty lasts 24 months."))
    result = await read({"type": "number", "description": "Warranty in months"}, ask, text=text)
    assert result.values == {"it": 24}
    assert len(ask.prompts[0].user) < 1000
