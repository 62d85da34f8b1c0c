"""What every language model adapter promises."""

import json
import os
from contextlib import ExitStack

import pytest

from ingest.config.schema import RestructureConfig
from ingest.core.errors import BlockedError
from ingest.core.prompts import Prompt
from ingest.llms.gemini import GeminiLlm
from ingest.llms.openai import OpenAiLlm
from tests.adapters import closing, live, required
from tests.servers.gemini import GeminiServer
from tests.servers.openai import OpenAiServer

pytestmark = pytest.mark.anyio

MODEL = RestructureConfig().model
REPEAT = "Repeat the user's message exactly, and add nothing."


@pytest.fixture(params=["gemini", "openai", live("real-gemini"), live("real-openai")])
def provider(request):
    """The adapter's class, its settings and its key."""
    with ExitStack() as stack:
        match request.param:
            case "gemini":
                server = stack.enter_context(GeminiServer())
                yield GeminiLlm, RestructureConfig(base_url=server.url), server.KEY
            case "openai":
                server = stack.enter_context(OpenAiServer())
                server.served = [MODEL]
                yield OpenAiLlm, RestructureConfig(base_url=server.url), server.KEY
            case "real-gemini":
                yield GeminiLlm, RestructureConfig(), required("GEMINI_API_KEY")
            case "real-openai":
                model, address = required("INGEST_TEST_OPENAI_MODEL"), os.getenv("INGEST_TEST_OPENAI_URL")
                yield OpenAiLlm, RestructureConfig(model=model, base_url=address), required("OPENAI_API_KEY")


@pytest.fixture
def model(provider):
    return provider[1].model


@pytest.fixture
async def llm(provider):
    adapter, config, key = provider
    async with closing(adapter(config, key)) as llm:
        yield llm


async def test_a_reply_comes_with_its_usage(llm, model):
    reply = await llm.complete(Prompt(model, REPEAT, "The board costs $2,999. 保修两年。", 2000))
    assert reply.usable and "2,999" in reply.text and "保修两年" in reply.text
    assert reply.input_tokens > 0 and reply.output_tokens > 0 and reply.model_version


async def test_a_cut_off_reply_is_billed_but_not_usable(llm, model):
    reply = await llm.complete(Prompt(model, REPEAT, " ".join(map(str, range(300))), 20))
    assert (reply.finish, reply.usable) == ("MAX_TOKENS", False)
    assert reply.input_tokens > 0


async def test_a_reply_follows_a_schema(llm, model):
    schema = {"type": "object", "properties": {"price": {"type": "number"}}, "required": ["price"]}
    reply = await llm.complete(Prompt(model, REPEAT, '{"price": 2999}', 2000, schema))
    assert json.loads(reply.text) == {"price": 2999}


async def test_check_tells_a_model_from_a_typo(llm, model):
    await llm.check(model)
    for attempt in (llm.check, lambda name: llm.complete(Prompt(name, REPEAT, "Hello", 100))):
        with pytest.raises(BlockedError, match="no-such-model"):
            await attempt("no-such-model")


@pytest.mark.parametrize("key", ["wrong-key", "wrong-key\n", "“wrong-key”"])
async def test_a_bad_key_names_its_variable_and_is_not_shown(provider, model, key):
    adapter, config, _ = provider
    async with closing(adapter(config, key)) as llm:
        with pytest.raises(BlockedError, match="_API_KEY") as caught:
            await llm.check(model)
    assert "wrong-key" not in str(caught.value)
