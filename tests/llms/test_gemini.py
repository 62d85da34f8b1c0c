from dataclasses import replace

import pytest

from ingest.config.schema import RestructureConfig
from ingest.core.prompts import Prompt
from ingest.llms.gemini import GeminiLlm
from tests.adapters import closing
from tests.servers.base import Answer
from tests.servers.gemini import GeminiServer

pytestmark = pytest.mark.anyio

PROMPT = Prompt("gemini-3.8-flash", "Instructions.", "The page's own text.", 500)


@pytest.fixture
def server():
    with GeminiServer() as server:
        yield server


@pytest.fixture
async def llm(server):
    async with closing(GeminiLlm(RestructureConfig(base_url=server.url), server.KEY)) as llm:
        yield llm


async def test_instructions_page_and_schema_travel_apart(server, llm):
    await llm.complete(replace(PROMPT, schema={"type": "object"}))
    body = server.calls[0].json()
    assert body["systemInstruction"]["parts"] == [{"text": PROMPT.system}]
    assert server.prompts == [PROMPT.user]
    assert body["generationConfig"]["responseJsonSchema"] == {"type": "object"}


async def test_limits_on_lists_are_not_sent(server, llm):
    rows = {"type": "array", "maxItems": 12, "items": {"type": "array", "maxItems": 3}}
    await llm.complete(replace(PROMPT, schema={"properties": {"maxItems": rows}}))
    sent = server.calls[0].json()["generationConfig"]["responseJsonSchema"]
    assert sent == {"properties": {"maxItems": {"type": "array", "items": {"type": "array"}}}}


@pytest.mark.parametrize(
    ("model", "limited"),
    [("gemini-3.8-flash", True), ("gemini-3.5-flash-lite", False), ("gemini-2.5-flash-lite", False)],
)
async def test_thinking_is_turned_down_only_where_that_saves_tokens(server, llm, model, limited):
    await llm.complete(replace(PROMPT, model=model))
    assert ("thinkingConfig" in server.calls[0].json()["generationConfig"]) is limited


async def test_thinking_is_billed_as_output(server, llm):
    server.thinking_tokens = 100
    assert (await llm.complete(PROMPT)).output_tokens == 100 + len(PROMPT.user) // 4


@pytest.mark.filterwarnings("ignore:.*not a valid FinishReason")
@pytest.mark.parametrize(
    ("text", "finish"), [(None, "RECITATION"), ("Half", "SAFETY"), (" ", "STOP"), ("Text", "A_NEW_REASON")]
)
async def test_a_bad_outcome_is_returned_with_its_reason(server, llm, text, finish):
    server.model = lambda *_: (text, finish)
    reply = await llm.complete(PROMPT)
    assert (reply.finish, reply.usable) == (finish, False)


async def test_a_blocked_prompt_is_returned_with_its_reason(server, llm):
    server.model = lambda *_: Answer({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})
    assert (await llm.complete(PROMPT)).finish == "PROHIBITED_CONTENT"


async def test_an_offer_to_continue_is_not_taken(server, llm):
    content = {"role": "model", "parts": [{"text": "Half"}]}
    offer = {"content": content, "finishReason": "CONTINUATION", "continuationToken": "bW9yZQ=="}
    offers = iter([Answer({"candidates": [offer]})])
    server.model = lambda text, _: next(offers, text)
    assert not (await llm.complete(PROMPT)).usable
    assert len(server.calls) == 1


async def test_googles_variables_switch_neither_key_nor_backend(llm, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "another")
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    assert (await llm.complete(PROMPT)).text == PROMPT.user


async def test_a_latest_alias_goes_to_v1beta_and_no_other_model_does(server, llm):
    await llm.check("gemini-flash-latest")
    for model in ("gemini-flash-latest", PROMPT.model):
        assert (await llm.complete(replace(PROMPT, model=model))).usable
    assert [call.path.split("/")[1] for call in server.calls] == ["v1beta", "v1beta", "v1"]


async def test_extra_body_is_merged_in_and_its_thinking_replaces_ours(server):
    extra = {"generationConfig": {"thinkingConfig": {"thinkingBudget": 0}}, "safetySettings": []}
    async with closing(
        GeminiLlm(RestructureConfig(base_url=server.url, extra_body=extra), server.KEY)
    ) as llm:
        await llm.complete(replace(PROMPT, model="gemini-flash-latest"))
    body = server.calls[0].json()
    assert body["generationConfig"] == {"maxOutputTokens": 500, "thinkingConfig": {"thinkingBudget": 0}}
    assert body["safetySettings"] == []
