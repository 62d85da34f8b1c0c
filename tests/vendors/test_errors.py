"""Each fault of a model's service becomes one family of error, the same for rewriting and embedding."""

import re
import socket
import threading
import time
from dataclasses import replace
from email.utils import formatdate

import pytest

from ingest.config.schema import EmbedConfig, RestructureConfig
from ingest.core.errors import (
    BlockedError,
    IngestError,
    OverloadedError,
    PermanentError,
    QuotaError,
    ThrottledError,
    TransientError,
)
from ingest.core.prompts import Prompt
from ingest.embedders.gemini import GeminiEmbedder
from ingest.embedders.openai import OpenAiEmbedder
from ingest.llms.gemini import GeminiLlm
from ingest.llms.openai import OpenAiLlm
from ingest.vendors.http import retry_after
from tests.adapters import closing
from tests.servers import gemini, openai
from tests.servers.base import HANG_UP, Answer
from tests.servers.gemini import GeminiServer, gemini_error
from tests.servers.openai import OpenAiServer, openai_error

pytestmark = pytest.mark.anyio

VENDORS = {GeminiServer: (GeminiLlm, GeminiEmbedder), OpenAiServer: (OpenAiLlm, OpenAiEmbedder)}
PROMPT = Prompt("gemini-3.8-flash", "Instructions.", "Text.", 100)
ANY_VENDORS = [
    (HANG_UP, TransientError, "could not be reached"),
    (Answer("<h1>Bad gateway</h1>", 502), TransientError, "502"),
    (Answer("<h1>Sign in to the network</h1>"), TransientError, "unreadable|format"),
    (Answer([1]), TransientError, "unreadable|format|0 vectors"),
    (Answer({}), TransientError, "unreadable|format|0 vectors"),
]
GEMINIS = [
    (gemini.minute_quota(), ThrottledError, "429"),
    (gemini.overloaded(), OverloadedError, "overloaded"),
    (gemini_error(429, "RESOURCE_EXHAUSTED", "Try later."), ThrottledError, "Try later"),
    (gemini.daily_quota(), QuotaError, "daily quota of 500"),
    (gemini_error(429, "RESOURCE_EXHAUSTED", "Quota exceeded, limit: 0"), QuotaError, "billing"),
    (gemini.no_credit(), BlockedError, "Add credit"),
    (gemini.unsupported_region(), BlockedError, "region"),
    (gemini_error(403, "PERMISSION_DENIED", f"{GeminiServer.KEY} is suspended"), BlockedError, "suspended"),
    (gemini.invalid("Thinking level is not supported."), BlockedError, "settings"),
    (gemini.invalid("The input is too long."), PermanentError, "too long"),
]
OPENAIS = [
    (openai.minute_quota(), ThrottledError, "429"),
    (openai_error(503, "Server busy"), OverloadedError, "busy"),
    (openai_error(500, f"No worker for {OpenAiServer.KEY}"), TransientError, "No worker"),
    (openai.daily_quota(), QuotaError, "resets"),
    (openai.insufficient_quota(), ThrottledError, "429"),
    (openai_error(403, "No more", "insufficient_quota"), BlockedError, "Add credit"),
    (openai_error(402, "Insufficient Balance"), BlockedError, "Add credit"),
    (openai_error(403, "Country not supported"), BlockedError, "region"),
    (openai_error(400, "Model Not Exist"), BlockedError, "does not serve"),
    (openai_error(400, "The input is too long."), PermanentError, "too long"),
    (openai_error(500, "input is too large to process"), PermanentError, "too large"),
    (Answer({"detail": [{"msg": "Too long", "input": "Your credit balance"}]}, 422), PermanentError, "422"),
]


async def failures(server, text="Text."):
    """What one rewrite and one embedding raise."""
    llm, embedder = VENDORS[type(server)]
    async with (
        closing(llm(RestructureConfig(base_url=server.url), server.KEY)) as llm,
        closing(
            embedder(EmbedConfig(model="gemini-embedding-2", base_url=server.url), server.KEY)
        ) as embedder,
    ):
        with pytest.raises(IngestError) as rewriting:
            await llm.complete(replace(PROMPT, user=text))
        with pytest.raises(IngestError) as embedding:
            await embedder.embed([text])
    return rewriting.value, embedding.value


@pytest.mark.parametrize(
    ("vendor", "answer", "family", "words"),
    [(GeminiServer, *case) for case in ANY_VENDORS + GEMINIS]
    + [(OpenAiServer, *case) for case in ANY_VENDORS + OPENAIS],
)
async def test_a_fault_raises_its_family_after_one_attempt(vendor, answer, family, words):
    with vendor() as server:
        server.intercept = lambda call: answer
        for error in await failures(server):
            assert isinstance(error, family) and isinstance(error, QuotaError) == (family is QuotaError)
            assert re.search(words, str(error)) and server.KEY not in str(error)
        without_thinking_keys = 2 if (vendor, family) == (OpenAiServer, PermanentError) else 0
        assert len(server.calls) == 2 + without_thinking_keys


@pytest.mark.parametrize(
    ("vendor", "answer"), [(GeminiServer, gemini.minute_quota(26)), (OpenAiServer, openai.minute_quota(26))]
)
async def test_a_stated_wait_is_passed_on(vendor, answer):
    with vendor() as server:
        server.intercept = lambda call: answer
        assert [error.retry_after for error in await failures(server)] == [26, 26]


async def test_insufficient_quota_is_final_at_openai_itself(monkeypatch):
    monkeypatch.setattr("ingest.vendors.openai._OPENAI_HOST", "127.0.0.1")
    with OpenAiServer() as server:
        server.intercept = lambda call: openai.insufficient_quota()
        for error in await failures(server):
            assert isinstance(error, BlockedError) and "Add credit" in str(error)


async def test_text_that_cannot_be_encoded_fails_its_page_alone():
    with OpenAiServer() as server:
        errors = await failures(server, "half a pair \ud83d")
    assert [isinstance(error, PermanentError) for error in errors] == [True, True]


@pytest.mark.parametrize("vendor", VENDORS)
async def test_a_reply_has_a_deadline(vendor):
    released = threading.Event()
    with vendor() as server:
        server.intercept = lambda call: released.wait(10) and HANG_UP
        config = RestructureConfig(base_url=server.url, timeout=0.05)
        async with closing(VENDORS[vendor][0](config, server.KEY)) as llm:
            with pytest.raises(TransientError, match=r"within 0\.05 s"):
                await llm.complete(PROMPT)
        released.set()


@pytest.mark.parametrize("vendor", VENDORS)
@pytest.mark.parametrize(("scheme", "family"), [("socks5", TransientError), ("socks", BlockedError)])
async def test_a_proxy_that_is_down_differs_from_one_that_is_misspelt(vendor, scheme, family, monkeypatch):
    with vendor() as server, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"{scheme}://me:hush@127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        for error in await failures(server):
            assert isinstance(error, family) and "hush" not in str(error)


def test_retry_after_is_a_delay_or_a_date():
    values = ["2.5", "-1", formatdate(time.time() + 600, usegmt=True), "soon", "inf", ""]
    assert [retry_after({"retry-after": value}) for value in values] == [
        2.5,
        0,
        pytest.approx(600, abs=30),
        None,
        None,
        None,
    ]
