"""What the remote embedders promise, and how each copes with its service."""

import os
from contextlib import AsyncExitStack

import numpy as np
import pytest

from ingest.config.schema import EmbedConfig
from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.embedders.gemini import GeminiEmbedder
from ingest.embedders.openai import OpenAiEmbedder
from tests.adapters import closing, live, required
from tests.servers.base import Answer
from tests.servers.gemini import GeminiServer
from tests.servers.openai import OpenAiServer, openai_error

pytestmark = pytest.mark.anyio

FIRST, SECOND = "gemini-embedding-001", "gemini-embedding-2"
TEXTS = ["The warranty lasts two years.", "Shipping takes five days.", "会议平板支持无线投屏。"]


@pytest.fixture
def gemini():
    with GeminiServer() as server:
        yield server


@pytest.fixture
def openai():
    with OpenAiServer() as server:
        yield server


@pytest.fixture
async def connect():
    def connect(server, model="any", **settings):
        adapter = GeminiEmbedder if isinstance(server, GeminiServer) else OpenAiEmbedder
        config = EmbedConfig(model=model, base_url=server.url, **settings)
        return stack.enter_async_context(closing(adapter(config, server.KEY)))

    async with AsyncExitStack() as stack:
        yield connect


@pytest.fixture(
    params=[FIRST, SECOND, "openai", *map(live, [f"real-{FIRST}", f"real-{SECOND}", "real-openai"])]
)
async def embedder(request, gemini, openai):
    model = request.param.removeprefix("real-")
    if request.param == "real-openai":
        model, address = required("INGEST_TEST_OPENAI_EMBEDDER"), os.getenv("INGEST_TEST_OPENAI_URL")
        built = OpenAiEmbedder(EmbedConfig(model=model, base_url=address), required("OPENAI_API_KEY"))
    elif request.param != model:
        built = GeminiEmbedder(EmbedConfig(model=model, dimensions=256), required("GEMINI_API_KEY"))
    elif model == "openai":
        built = OpenAiEmbedder(EmbedConfig(model=model, base_url=openai.url), openai.KEY)
    else:
        built = GeminiEmbedder(EmbedConfig(model=model, dimensions=256, base_url=gemini.url), gemini.KEY)
    async with closing(built):
        yield built


def matrix(*vectors):
    return np.array([np.frombuffer(vector, "<f4") for vector in vectors])


async def test_each_text_gets_its_own_unit_vector_in_order(embedder):
    width = await embedder.width()
    embedded = await embedder.embed(TEXTS)
    vectors = matrix(*embedded.vectors)
    assert vectors.shape == (3, width) and embedded.tokens > 0
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    questions = matrix(*[await embedder.embed_query(text) for text in ("warranty", "shipping", "无线投屏")])
    assert (questions @ vectors.T).argmax(axis=1).tolist() == [0, 1, 2]


async def test_the_end_of_a_long_text_counts(embedder):
    filler = "lorem ipsum " * 3000
    one, other = matrix(*(await embedder.embed([filler + text for text in TEXTS[:2]])).vectors)
    assert np.abs(one - other).max() > 1e-4


async def test_no_text_is_no_call_and_an_empty_text_is_refused(embedder, gemini, openai):
    assert not (await embedder.embed([])).vectors
    with pytest.raises(PermanentError):
        await embedder.embed(["Text.", " \n"])
    assert not gemini.calls and not openai.calls


async def test_geminis_first_model_is_told_the_task_by_a_parameter(connect, gemini):
    embedder = await connect(gemini, FIRST)
    assert await embedder.width() == len((await embedder.embed(["page"])).vectors[0]) // 4 == 3072
    await embedder.embed_query("question")
    tasks = [call.json()["requests"][0]["taskType"] for call in gemini.calls]
    assert (tasks, gemini.embedded) == (["RETRIEVAL_DOCUMENT", "RETRIEVAL_QUERY"], ["page", "question"])


async def test_geminis_second_model_is_told_the_task_by_a_prefix(connect, gemini):
    embedder = await connect(gemini, SECOND, dimensions=128)
    await embedder.embed(["page"])
    await embedder.embed_query("question")
    assert gemini.embedded == ["title: none | text: page", "task: search result | query: question"]


async def test_a_full_batch_with_a_long_text_keeps_within_geminis_hundred(connect, gemini):
    embedder = await connect(gemini, FIRST, dimensions=128)
    texts = ["汉" * 3000] + ["Text."] * (embedder.batch_size - 1)
    assert len((await embedder.embed(texts)).vectors) == 100
    assert "".join(gemini.embedded) == "".join(texts) and len(gemini.calls) == 2


async def test_a_width_that_the_model_lacks_stops_the_run(connect, gemini, openai):
    with pytest.raises(BlockedError, match="settings"):
        await (await connect(gemini, FIRST, dimensions=4000)).embed(TEXTS)
    for answer in (openai_error(400, "No 'dimensions' here"), Answer({"data": [{"embedding": [1, 2]}]})):
        openai.intercept = lambda call, answer=answer: answer
        with pytest.raises(BlockedError, match=r"embed\.dimensions"):
            await (await connect(openai, dimensions=64)).embed(["Text."])


async def test_a_server_may_ignore_or_refuse_base64(connect, openai):
    expected = (await (await connect(openai)).embed(TEXTS)).vectors
    openai.speaks_base64 = False
    assert (await (await connect(openai)).embed(TEXTS)).vectors == expected
    openai.intercept = lambda call: b"base64" in call.body and openai_error(400, "Bad encoding_format")
    assert (await (await connect(openai)).embed(TEXTS)).vectors == expected


async def test_a_small_batch_limit_is_learnt_once_and_no_text_is_paid_twice(connect, openai):
    openai.batch_limit = 10
    embedder, texts = await connect(openai), [f"Text {i}" for i in range(40)]
    await embedder.embed(texts)
    assert openai.embedded == texts
    openai.calls.clear()
    await embedder.embed(texts)
    assert [call.status for call in openai.calls] == [200] * 4


@pytest.mark.parametrize(
    ("rows", "family"),
    [
        ([[1, 2]], TransientError),
        ([[1, 2], [1]], TransientError),
        ([[], []], TransientError),
        ([[1, 2], [None, 1]], TransientError),
        ([[1, 2], [0, 0]], PermanentError),
    ],
)
async def test_faulty_vectors_never_reach_the_index(connect, gemini, openai, rows, family):
    gemini.intercept = lambda call: Answer({"embeddings": [{"values": row} for row in rows]})
    openai.intercept = lambda call: Answer({"data": [{"embedding": row} for row in rows]})
    for server in (gemini, openai):
        with pytest.raises(family):
            await (await connect(server, FIRST, dimensions=2)).embed(TEXTS[:2])
