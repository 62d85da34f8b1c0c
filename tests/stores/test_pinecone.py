import asyncio
from contextlib import AsyncExitStack

import pytest

from ingest.config.schema import StoreConfig
from ingest.core.errors import BlockedError, PermanentError, QuotaError, ThrottledError, TransientError
from ingest.stores.pinecone.store import PineconeStore
from tests.adapters import closing
from tests.servers.base import HANG_UP, Answer, LoopbackServer
from tests.servers.pinecone import PineconeServer, monthly_limit, pinecone_error
from tests.stores.records import WIDTH, ids_in, query, record, unit

pytestmark = pytest.mark.anyio


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("pinecone._internal.http_client._async_retry_sleep", lambda _: asyncio.sleep(0))
    with PineconeServer() as server:
        yield server


@pytest.fixture
async def connect(server):
    def connect(key=server.KEY, **settings):
        config = StoreConfig(**{"index": "kb", "base_url": server.url, **settings})
        return stack.enter_async_context(closing(PineconeStore(config, key)))

    async with AsyncExitStack() as stack:
        yield connect


@pytest.fixture
async def store(server, connect):
    server.add_index("kb", WIDTH)
    store = await connect()
    await store.open(WIDTH)
    return store


async def test_a_new_index_is_a_cosine_vector_index_and_is_waited_for(server, connect):
    server.slow_start = 2
    store = await connect(cloud="gcp", region="europe-west4")
    await store.create(WIDTH)
    await store.write(upsert=[record("a")])
    assert (server.indexes["kb"].field, server.indexes["kb"].metric) == ("_values", "cosine")
    assert server.calls[0].json()["deployment"]["region"] == "europe-west4"
    assert server.metadata() == [record("a").metadata]


async def test_an_unknown_cloud_points_to_the_site_file(connect):
    with pytest.raises(BlockedError, match="Check `store`"):
        await (await connect(cloud="nimbus")).create(WIDTH)


async def test_a_document_index_is_refused(server, connect):
    server.add_index("kb", WIDTH, field="embedding")
    with pytest.raises(BlockedError, match="document or sparse index"):
        await (await connect()).open(WIDTH)


async def test_an_index_deleted_during_a_run_stops_it_and_can_be_made_anew(server, store):
    del server.indexes["kb"]
    with pytest.raises(BlockedError, match="is gone"):
        await store.write(delete=["a"])
    assert not await store.open(WIDTH)
    await store.create(WIDTH)
    await store.write(upsert=[record("a")])
    assert list(server.records()) == ["a"]


async def test_namespaces_are_apart(server, store, connect):
    other = await connect(namespace="staging")
    await store.write(upsert=[record("a")])
    await other.write(delete=["a"], upsert=[record("b")])
    assert (await ids_in(store), await ids_in(other)) == (["a"], ["b"])
    assert [hit.url for hit in await other.search(query("text"))] == ["https://acme.test/b"]


async def test_calls_that_start_together_share_one_connection(server, connect):
    server.add_index("kb", WIDTH)
    store = await connect()
    await asyncio.gather(*(store.write(upsert=[record(str(i))]) for i in range(6)))
    assert len(server.records()) == 6
    assert [call.path for call in server.calls].count("/indexes/kb") == 1


async def test_wide_vectors_are_cut_into_requests_by_their_bytes(server, connect):
    server.add_index("kb", 3072)
    vector = unit([-1 - i / 7 for i in range(3072)])
    await (await connect()).write(upsert=[record(str(i), "汉" * 1000, vector=vector) for i in range(70)])
    assert [call.status for call in server.writes()] == [200, 200]
    assert len(server.records()) == 70


@pytest.mark.parametrize(
    "bad",
    [record("a", "汉" * 14000), record("é"), record("x" * 513), record("a", title="\ud83d")],
    ids=["40 KB", "not ASCII", "long id", "surrogate"],
)
async def test_a_record_that_cannot_go_in_deletes_nothing(server, store, bad):
    with pytest.raises(PermanentError):
        await store.write(delete=["old"], upsert=[record("good"), bad])
    assert not server.writes()


def put(server, key, **metadata):
    server.records()[key] = {"id": key, "values": [1.0] * WIDTH, "metadata": metadata}


@pytest.fixture
def small_replies(server, store, monkeypatch):
    """Twenty matches to a query, and about five with a long text."""
    monkeypatch.setattr("ingest.stores.pinecone.schema.MATCHES_PER_QUERY", 20)
    monkeypatch.setattr("ingest.stores.pinecone.schema.MATCHES_THAT_ALWAYS_FIT", 2)
    server.indexes["kb"].most_matches, server.indexes["kb"].largest_reply = 20, 6000


@pytest.mark.parametrize("text", ["short", "long " * 200], ids=["too many", "too large"])
async def test_lookups_that_overflow_a_reply_are_complete_and_read_no_vector(
    server, store, small_replies, text
):
    urls = [f"https://acme.test/{page}" for page in range(6)]
    for page, url in enumerate(urls):
        for chunk in range(4):
            put(
                server, f"d{page}#{chunk}", doc_id=f"d{page}", site="acme", text=text, embedding_model="small"
            )
            put(server, f"uuid-{page}-{chunk}", product_url=url, text=text)
    theirs = {key for key in server.records() if key.startswith("uuid")}
    ours = server.records().keys() - theirs

    assert (await store.metadata(sorted(ours))).keys() == ours
    assert (await store.metadata(["d1#2", "d1#gone"])).keys() == {"d1#2"}
    assert await store.unowned_addresses() == set(urls)
    assert set(await store.unowned([], urls)) == (await store.unowned_metadata(urls)).keys() == theirs
    assert await store.other_model("large") == "small"
    assert server.vector_bytes_read == 0


async def test_metadata_that_no_query_shows_is_fetched(server, store, small_replies):
    for chunk in range(23):
        put(server, f"long#{chunk}", doc_id="long")
    put(server, "uuid", text="theirs")
    put(server, "odd#1", text="no doc_id")
    assert await store.metadata(list(server.records())) == {
        i: r["metadata"] for i, r in server.records().items()
    }
    assert server.vector_bytes_read == 5 * len(str([1.0] * WIDTH))


async def test_a_lookup_that_is_refused_at_any_size_is_an_error(server, store):
    server.intercept = lambda call: pinecone_error(400, "Bad filter")
    with pytest.raises(PermanentError, match="Bad filter"):
        await store.unowned(["a", "b", "c"], [])


@pytest.mark.parametrize("stated", [{"dimension": WIDTH, "metric": "cosine"}, {"dimension": 0}])
async def test_an_older_integrated_index_is_a_vector_index(server, connect, stated):
    server.add_index("kb", WIDTH).integrated = {"type": "semantic_text", "model": "e5", **stated}
    store = await connect()
    with pytest.raises(BlockedError, match=f"{WIDTH} wide"):
        await store.open(32)
    assert await store.open(WIDTH)
    await store.write(upsert=[record("a")])
    assert (await store.search(query("Some text.")))[0].score == pytest.approx(1)


async def test_an_integrated_index_of_sparse_vectors_is_refused(server, connect):
    server.add_index("kb", 0).integrated = {"type": "semantic_text", "model": "sparse"}
    with pytest.raises(BlockedError, match="document or sparse index"):
        await (await connect()).open(WIDTH)


@pytest.mark.parametrize("metric", ["euclidean", "dotproduct"])
async def test_scores_are_cosines_under_any_metric(server, connect, metric):
    server.add_index("kb", 2, metric=metric)
    store = await connect()
    await store.write(upsert=[record("a", vector=unit([4, 3]))])
    (hit,) = await store.search(query("", vector=unit([1, 0])))
    assert hit.score == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("answer", "family", "words"),
    [
        (pinecone_error(400, "Bad metadata"), PermanentError, "Bad metadata"),
        (pinecone_error(402, "Payment required"), BlockedError, "plan"),
        (pinecone_error(403, "Read-only key"), BlockedError, "PINECONE_API_KEY"),
        (pinecone_error(404, "Namespace not found"), BlockedError, "Namespace not found"),
        (monthly_limit(), QuotaError, "monthly"),
        (pinecone_error(429, "Slow down", reason="RATE_LIMIT_EXCEEDED"), ThrottledError, "Slow down"),
        (Answer("<h1>Bad gateway</h1>", 502), TransientError, "502"),
        (Answer("<h1>Sign in to the network</h1>"), TransientError, "no usable answer"),
        (Answer({}), TransientError, "no usable answer"),
        (HANG_UP, TransientError, "no usable answer"),
    ],
)
async def test_a_failed_upsert_raises_its_family(server, store, answer, family, words):
    server.intercept = lambda call: answer
    with pytest.raises(family, match=words) as caught:
        await store.write(upsert=[record("a")])
    assert caught.type is family


async def test_a_stated_wait_is_passed_on(server, store):
    server.intercept = lambda call: pinecone_error(429, "Slow down", headers={"Retry-After": "7"})
    with pytest.raises(TransientError) as caught:
        await store.write(delete=["a"])
    assert caught.value.retry_after == 7


async def test_one_failed_batch_fails_the_write(server, store):
    server.intercept = lambda call: b'"id":"1000"' in call.body and pinecone_error(400, "No")
    with pytest.raises(PermanentError):
        await store.write(upsert=[record(str(i)) for i in range(1001)])
    assert len(server.records()) == 1000


@pytest.mark.parametrize("key", ["pcsk-wrong", "pcsk-wrong\n", "pcsk-wrong“"])
async def test_a_bad_key_names_its_variable_and_is_not_shown(connect, key):
    with pytest.raises(BlockedError, match="PINECONE_API_KEY") as caught:
        await (await connect(key)).open(WIDTH)
    assert "pcsk-wrong" not in str(caught.value)


async def test_the_proxy_variables_are_obeyed(server, connect, monkeypatch):
    with LoopbackServer() as proxy:
        proxy.intercept = server.dispatch
        server.add_index("kb", WIDTH)
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        await ids_in(await connect())
        assert [call.path for call in proxy.calls] == ["/indexes/kb", "/vectors/list"]

        monkeypatch.setenv("no_proxy", "127.0.0.1")
        await ids_in(await connect())
        assert (len(proxy.calls), len(server.calls)) == (2, 4)

        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("http_proxy", proxy.url.replace("http:", "socks:"))
        with pytest.raises(BlockedError, match="HTTPS_PROXY"):
            await ids_in(await connect())
