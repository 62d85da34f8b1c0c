"""What every store promises."""

import asyncio
import uuid
from contextlib import AsyncExitStack, suppress

import pytest

from ingest.config.schema import StoreConfig
from ingest.core.errors import BlockedError
from ingest.stores.local.store import LocalStore
from ingest.stores.pinecone.store import PineconeStore
from tests.adapters import closing, eventually, live, required
from tests.servers.pinecone import PineconeServer
from tests.stores.records import WIDTH, ids_in, query, record, texts_found, unit

pytestmark = pytest.mark.anyio
only_hybrid_and_atomic = pytest.mark.parametrize("build", ["local", "pgvector"], indirect=True)


@pytest.fixture(params=["local", "pinecone", "pgvector", live("real-pinecone")])
def build(request, tmp_path):
    """Builds stores that all name one index, which does not exist yet."""
    name = f"ingest-test-{uuid.uuid4().hex[:8]}"
    match request.param:
        case "local":
            yield lambda: LocalStore(tmp_path / "index.sqlite")
        case "pgvector":
            url = request.getfixturevalue("postgres_database")
            from ingest.stores.pgvector.store import PgvectorStore  # which needs the `postgres` extra

            yield lambda: PgvectorStore(StoreConfig(index=name), url)
        case "pinecone":
            with PineconeServer(lag=0.01) as server:
                yield lambda: PineconeStore(StoreConfig(index=name, base_url=server.url), server.KEY)
        case "real-pinecone":
            from pinecone import NotFoundError, Pinecone

            key = required("PINECONE_API_KEY")
            yield lambda: PineconeStore(StoreConfig(index=name), key)
            with suppress(NotFoundError):
                Pinecone(key).indexes.delete(name)


@pytest.fixture
async def connect(build):
    async with AsyncExitStack() as stack:
        yield lambda: stack.enter_async_context(closing(build()))


@pytest.fixture
async def store(connect):
    store = await connect()
    await store.create(WIDTH)
    return store


async def fill(store, *records):
    await store.write(upsert=records)
    await eventually(lambda: ids_in(store), sorted({each.id for each in records}))


async def test_an_index_exists_only_once_it_is_created(connect):
    store = await connect()
    assert not await store.open(WIDTH)
    with pytest.raises(BlockedError, match="ingest run"):
        await store.search(query("anything"))
    await store.create(WIDTH)
    await fill(store, record("a"))

    later = await connect()
    assert await later.open(None)
    assert await ids_in(later) == ["a"]


async def test_several_may_create_the_index_at_once(connect):
    stores = [await connect() for _ in range(3)]
    await asyncio.gather(*(store.create(WIDTH) for store in stores))
    await asyncio.gather(*(store.write(upsert=[record(str(i))]) for i, store in enumerate(stores)))
    await eventually(lambda: ids_in(stores[0]), ["0", "1", "2"])


async def test_another_width_is_refused_and_both_are_named(store, connect):
    other = await connect()
    for attempt in (other.open, other.create):
        with pytest.raises(BlockedError, match=rf"{WIDTH} wide.*32"):
            await attempt(32)
    with pytest.raises(BlockedError):
        await store.write(upsert=[record("a", width=32)])


async def test_an_empty_index_answers_every_call(store):
    await store.write()
    await store.write(delete=["unknown"])
    assert await ids_in(store) == []
    assert await store.metadata([]) == await store.metadata(["unknown"]) == {}
    assert await store.other_model("small") is None
    assert await store.unowned(["doc"], ["https://acme.test/"]) == []
    assert await store.unowned_metadata(["https://acme.test/"]) == await store.vectors(["unknown"]) == {}
    assert await store.unowned_addresses() == set()
    assert [await store.search(query("anything", mode=mode)) for mode in store.modes] == [[]] * len(
        store.modes
    )


async def test_metadata_comes_back_as_it_was_written(store):
    text = "会议平板 😀 'single' \"double\" back\\slash 100%s {a,b}\nnext line"
    written = record("a#1", text, price=2999.5, ports=4, wireless=False, tags=["4K", "白板"], anchor="")
    await fill(store, written, record("b#1", text=""))
    found = await store.metadata(["a#1", "b#1", "unknown"])
    assert found == {"a#1": written.metadata, "b#1": record("b#1", text="").metadata}
    assert found["a#1"]["wireless"] is False


async def test_an_upsert_replaces_the_whole_record(store):
    await fill(store, record("a", "old words", price=1), record("b", "other things"))
    new = record("a", "fresh sentence")
    await store.write(upsert=[new])
    await eventually(lambda: store.metadata(["a"]), {"a": new.metadata})
    for mode in store.modes:
        assert await texts_found(store, query("fresh sentence", 1, mode)) == ["fresh sentence"]


async def test_a_write_deletes_before_it_upserts_and_is_safe_to_repeat(store):
    await fill(store, record("gone"), record("kept"), record("both"))
    for _ in range(2):
        await store.write(delete=["gone", "both", "unknown"], upsert=[record("both"), record("new")])
        await eventually(lambda: ids_in(store), ["both", "kept", "new"])


async def test_ids_come_in_byte_order_and_a_prefix_is_plain_text(store):
    keys = ["B#1", "a#1", "a#2", "a%#1", "a_#1", "ab#1"]
    await fill(store, *map(record, reversed(keys)))
    assert await ids_in(store) == keys
    assert [await ids_in(store, prefix) for prefix in ("a#", "a%", "a_", "b")] == [
        ["a#1", "a#2"],
        ["a%#1"],
        ["a_#1"],
        [],
    ]


async def test_calls_take_more_records_than_one_request_holds(store):
    keys = [f"{i:016x}#{i:032x}" for i in range(1050)]
    await fill(store, *map(record, keys))
    assert len(await store.metadata(keys)) == len(keys)
    await store.write(delete=keys[1:])
    await eventually(lambda: ids_in(store), keys[:1])


async def test_another_model_is_noticed_but_a_record_without_one_is_not(store):
    await fill(store, record("ours"), record("foreign", embedding_model=None))
    assert await store.other_model("small") is None
    assert await store.other_model("large") == await store.other_model("tiny") == "small"


async def test_unowned_records_are_found_by_doc_id_or_address(store):
    address = "https://acme.test/it's"
    await fill(
        store,
        record("by-id", site=None, doc_id="d1"),
        record("by-url", site=None, url=None, product_url=address),
        record("by-both", site=None, doc_id="d1", url=address),
        record("unrelated", site=None, doc_id="d2"),
        record("owned", doc_id="d1", product_url=address),
    )
    assert sorted(await store.unowned(["d1"], [address])) == ["by-both", "by-id", "by-url"]
    assert sorted(await store.unowned([], [address])) == ["by-both", "by-url"]
    assert await store.unowned([], []) == []


async def test_an_unowned_records_address_is_the_first_key_that_is_filled(store):
    a, b, c, d = (f"https://acme.test/{path}" for path in ("a", "b", "中", "d"))
    records = [
        record("1", site=None, url=a, product_url=d),
        record("2", site=None, url="", product_url=b, source="blob"),
        record("3", site=None, url=None, source=c),
        record("none", site=None, url=None),
        record("owned", url=d),
    ]
    await fill(store, *records)
    assert await store.unowned_addresses() == {a, b, c}
    assert await store.unowned_addresses([b, d]) == {a, c}
    assert await store.unowned_metadata([a, b, c]) == {each.id: each.metadata for each in records[:3]}
    assert await store.unowned([], [d, "blob"]) == []


async def test_vectors_come_back_as_they_were_written(store):
    written = record("a", vector=unit([1, -1, 1, 1] + [0] * (WIDTH - 4)))
    await fill(store, written, record("b"))
    assert await store.vectors(["a", "unknown"]) == {"a": written.vector}


async def test_dense_search_ranks_by_cosine(store):
    def towards(x, y):
        return unit([x, y] + [0] * (WIDTH - 2))

    near = record("near", "near", vector=towards(4, 3), title="Near", anchor="specs")
    await fill(store, record("far", vector=towards(0, 1)), near, record("same", vector=towards(1, 0)))
    first, second = await store.search(query("", 2, vector=towards(1, 0)))
    assert (first.score, second.score) == pytest.approx((1, 0.8), abs=0.005)
    assert (second.url, second.title, second.text) == ("https://acme.test/near#specs", "Near", "near")
    assert second.metadata == near.metadata


async def test_a_filter_matches_values_and_items_of_lists(store):
    await fill(
        store,
        record("a", "a", category="it's", price=5, wireless=True, tags=["usb", "hdmi"]),
        record("b", "b", category="blog", price=5.5, wireless=False, tags=["usb"]),
        record("c", "c", **{"weight in kg": 2}),
    )
    cases = [
        ({"category": "it's"}, ["a"]),
        ({"price": 5.0}, ["a"]),
        ({"wireless": False}, ["b"]),
        ({"tags": "usb"}, ["a", "b"]),
        ({"tags": "usb", "price": 5.5}, ["b"]),
        ({"weight in kg": 2}, ["c"]),
        ({"category": "blo"}, []),
        ({"unknown": "x"}, []),
    ]
    for mode in store.modes:
        for where, expected in cases:
            assert sorted(await texts_found(store, query("a b c", mode=mode, **where))) == expected, where


@only_hybrid_and_atomic
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what is the warranty of the AM25X", "The AM25X has a warranty."),
        ("mounting", "It mounts on the wall."),
        ("保修期多久", "会议平板的保修期为两年。"),
        ('AM25X\' OR "x" & !(y) | NEAR* %s \\ \0', "The AM25X has a warranty."),
    ],
)
async def test_hybrid_search_finds_the_rare_word_where_vectors_cannot_tell(store, question, answer):
    texts = [f"What is the warranty of the board number {n}? The warranty is long." for n in range(100, 120)]
    texts += [
        "The AM25X has a warranty.",
        "It mounts on the wall.",
        "会议平板的保修期为两年。",
        "会议室很大。",
    ]
    alike = unit([1] * WIDTH)
    await fill(store, *(record(f"{i:02}", text, vector=alike) for i, text in enumerate(texts)))
    assert await texts_found(store, query(question, 1, "hybrid", vector=alike)) == [answer]


@only_hybrid_and_atomic
async def test_hybrid_search_without_a_known_word_is_dense_search(store):
    await fill(store, record("a", "red apple"), record("b", "blue sky"))
    for question in ("?!", "zebra"):
        asked = query(question, 1, "hybrid", vector=record("b", "blue sky").vector)
        assert await texts_found(store, asked) == ["blue sky"]


@only_hybrid_and_atomic
async def test_a_failed_write_changes_nothing(store):
    assert store.atomic
    await fill(store, record("old"))
    with pytest.raises(BlockedError):
        await store.write(delete=["old"], upsert=[record("good"), record("z", width=32)])
    assert await ids_in(store) == ["old"]
