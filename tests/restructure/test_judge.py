import pytest

from ingest.core.errors import ModelUnavailableError
from ingest.core.prompts import Reply
from ingest.core.text import Extracted
from ingest.restructure.judge import judge_page
from tests.restructure.models import Models

pytestmark = pytest.mark.anyio

PAGE = Extracted("Back soon", "We are upgrading our shop. " * 1000)


async def test_a_clear_answer_becomes_a_verdict_from_a_short_excerpt():
    ask = Models(small='```json\n{"kind": "maintenance"}\n```')
    assert (await judge_page(PAGE, model="small", ask=ask)).kind == "maintenance"
    assert len(ask.prompts[0].user) <= 2000


@pytest.mark.parametrize(
    "answer",
    [
        '{"kind": "content"}',
        '{"kind": ["login"]}',
        "login",
        Reply('{"kind": "login"}', "SAFETY"),
        ModelUnavailableError(),
    ],
)
async def test_without_a_clear_answer_the_page_counts_as_real(answer):
    assert await judge_page(PAGE, model="small", ask=Models(small=answer)) is None
