import asyncio
import threading
import time
from dataclasses import replace

import pytest

from ingest.config.schema import RestructureConfig
from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.core.prompts import Prompt
from ingest.llms.openai import OpenAiLlm
from tests.adapters import closing
from tests.servers.base import HANG_UP, Answer
from tests.servers.openai import OpenAiServer, openai_error

pytestmark = pytest.mark.anyio

PROMPT = Prompt("qwen3", "Instructions.", "The page's own text.", 500)


@pytest.fixture
def server():
    with OpenAiServer(needs_key=False) as server:
        yield server


@pytest.fixture
async def llm(server):
    async with closing(OpenAiLlm(RestructureConfig(base_url=server.url), None)) as llm:
        yield llm


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
async def test_a_local_server_needs_no_key_and_its_address_may_be_pasted_in_any_form(server, ending):
    async with closing(OpenAiLlm(RestructureConfig(base_url=server.url + ending), None)) as llm:
        assert (await llm.complete(PROMPT)).text == PROMPT.user
    assert "Authorization" not in server.calls[0].headers


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<think>\nLet me see.\n</think>\n\nAnswer", "Answer"),
        ("Let me see.\n</think>\nAnswer", "Answer"),
        ("<think>Never finished", ""),
        ("The tags <think> and </think> wrap reasoning.", "The tags <think> and </think> wrap reasoning."),
        ("```json\n{}\n```", "```json\n{}\n```"),
    ],
)
async def test_reasoning_is_taken_out_and_nothing_else(server, llm, content, text):
    server.model = lambda *_: content
    assert (await llm.complete(PROMPT)).text == text


@pytest.mark.parametrize(("formats", "refusals"), [({"json_object"}, 1), (set(), 2)])
async def test_a_server_without_schemas_is_learnt_once(server, llm, formats, refusals):
    server.response_formats = formats
    server.model = lambda *_: '```json\n{"price": 1}\n```'
    for _ in range(2):
        assert (await llm.complete(replace(PROMPT, schema={"type": "object"}))).text == '{"price": 1}'
    assert [call.status for call in server.calls] == [400] * refusals + [200, 200]
    assert '{"type": "object"}' in server.calls[-1].json()["messages"][0]["content"]


async def test_a_reasoning_model_gets_the_parameters_that_it_asks_for(server, llm):
    def refuse(call):
        if "max_tokens" in call.json():
            return openai_error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        return "temperature" in call.json() and openai_error(400, "'temperature' does not support 0.2")

    server.intercept = refuse
    assert (await llm.complete(PROMPT)).usable
    assert server.calls[-1].json()["max_completion_tokens"] == 500


async def test_missing_usage_is_estimated_and_never_zero(server, llm):
    server.reports_usage = False
    reply = await llm.complete(PROMPT)
    assert (reply.input_tokens, reply.output_tokens) == (9, 6)


async def test_reasoning_counted_in_the_total_alone_is_billed(server, llm):
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 115}
    server.model = lambda *_: Answer({"choices": [{"message": {"content": "Text"}}], "usage": usage})
    assert (await llm.complete(PROMPT)).output_tokens == 105


async def test_check_allows_for_ollamas_tags_and_for_a_server_with_no_list(server, llm):
    await llm.check("anything")
    server.served = ["qwen3:latest"]
    await llm.check("qwen3")
    with pytest.raises(BlockedError, match="Name one that it has: qwen3:latest"):
        await llm.check("llama")


THINKING_OFF = {"thinking": {"type": "disabled"}, "reasoning_effort": "none"}


def switches(call):
    return {key: value for key, value in call.json().items() if key in THINKING_OFF}


@pytest.mark.parametrize(
    ("unknown", "complaint"),
    [
        ([], ""),
        (["reasoning_effort"], "reasoning_effort: unknown variant `none`"),
        (["thinking"], "Unrecognized request argument supplied: thinking"),
        (["thinking", "reasoning_effort"], "Bad request"),
    ],
)
async def test_thinking_is_turned_off_in_every_way_that_the_server_takes(server, llm, unknown, complaint):
    server.intercept = lambda call: switches(call).keys() & unknown and openai_error(400, complaint)
    for _ in range(2):
        assert (await llm.complete(PROMPT)).usable
    assert [call.status for call in server.calls] == [400] * len(unknown) + [200, 200]
    assert switches(server.calls[-1]) == {key: off for key, off in THINKING_OFF.items() if key not in unknown}


async def test_a_refused_page_does_not_turn_thinking_on_again(server, llm):
    server.model = lambda text, _: openai_error(400, "Too long") if text == "long" else text
    for _ in range(2):
        with pytest.raises(PermanentError):
            await llm.complete(replace(PROMPT, user="long"))
        await llm.complete(PROMPT)
        assert switches(server.calls[-1]) == THINKING_OFF


async def test_extra_body_adds_replaces_and_removes_keys_and_decides_on_thinking(server):
    extra = {"thinking": {"type": "enabled"}, "max_tokens": 9000, "temperature": None}
    async with closing(OpenAiLlm(RestructureConfig(base_url=server.url, extra_body=extra), None)) as llm:
        await llm.complete(PROMPT)
    sent = {key: value for key, value in server.calls[0].json().items() if key not in ("model", "messages")}
    assert sent == {"thinking": {"type": "enabled"}, "max_tokens": 9000}


async def test_time_in_the_queue_of_a_server_that_answers_one_at_a_time_does_not_count(server):
    server.model = lambda text, _: time.sleep(0.05) or text
    async with closing(OpenAiLlm(RestructureConfig(base_url=server.url, timeout=0.5), None)) as llm:
        replies = await asyncio.gather(*(llm.complete(PROMPT) for _ in range(16)))
    assert [reply.text for reply in replies] == [PROMPT.user] * 16


async def test_a_lost_request_times_out_while_others_are_answered(server):
    released = threading.Event()
    server.intercept = lambda call: b"lost" in call.body and released.wait(10) and HANG_UP
    async with closing(OpenAiLlm(RestructureConfig(base_url=server.url, timeout=0.5), None)) as llm:
        lost = asyncio.create_task(llm.complete(replace(PROMPT, user="lost")))
        while not lost.done():
            await llm.complete(PROMPT)
        released.set()
    with pytest.raises(TransientError, match="did not answer within"):
        await lost
