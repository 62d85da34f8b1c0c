import asyncio
import random
import shutil
import socket
import struct
from contextlib import AsyncExitStack
from urllib.parse import quote

import pytest

pytest.importorskip("psycopg", reason="the `postgres` extra is not installed")

import psycopg

from ingest.app.search import search_site
from ingest.config.schema import StoreConfig
from ingest.core.errors import BlockedError, ConfigError, PermanentError, TransientError
from ingest.core.records import Record
from ingest.stores.local.store import LocalStore
from ingest.stores.pgvector.schema import FORMAT
from ingest.stores.pgvector.store import PgvectorStore
from tests.adapters import closing
from tests.servers.postgres import PASSWORD
from tests.stores.records import WIDTH, ids_in, query, record, texts_found, unit

pytestmark = pytest.mark.anyio


@pytest.fixture
async def connect(postgres_database):
    def connect(url=postgres_database, **settings):
        store = PgvectorStore(StoreConfig(**{"index": "kb", **settings}), url)
        return stack.enter_async_context(closing(store))

    async with AsyncExitStack() as stack:
        yield connect


@pytest.fixture
async def store(connect):
    store = await connect()
    await store.create(WIDTH)
    return store


@pytest.fixture
def sql(postgres_database):
    import psycopg

    with psycopg.connect(postgres_database, autocommit=True) as connection:
        yield connection.execute


async def test_a_chatbot_can_read_the_table_with_plain_sql(store, sql):
    await store.write(upsert=[record("a", "red apple"), record("b", "blue sky")])
    nearest = "ORDER BY embedding <=> (SELECT embedding FROM kb WHERE id = 'b') LIMIT 1"
    assert sql(f"SELECT text, metadata ->> 'url' FROM kb {nearest}").fetchall() == [
        ("blue sky", "https://acme.test/b")
    ]


@pytest.mark.parametrize(("width", "indexes"), [(3072, 1), (4096, 0)])
async def test_wide_vectors_are_indexed_where_pgvector_can(connect, sql, width, indexes):
    store = await connect()
    await store.create(width)
    await store.write(upsert=[record("a", "red apple", width=width), record("b", "blue sky", width=width)])
    assert await texts_found(store, query("sky", 1, width=width)) == ["blue sky"]
    assert sql("SELECT count(*) FROM pg_indexes WHERE indexdef ~ 'hnsw'").fetchone() == (indexes,)


async def test_a_narrow_filter_is_satisfied_where_the_index_scan_gives_up(store, connect, postgres_database):
    chance = random.Random(0)
    vectors = [unit([chance.gauss() for _ in range(WIDTH)]) for _ in range(400)]
    await store.write(upsert=[record(str(i), str(i), vector=v, n=i) for i, v in enumerate(vectors)])
    like_a_large_table = quote("-c enable_seqscan=off -c hnsw.max_scan_tuples=1")
    reader = await connect(f"{postgres_database}?options={like_a_large_table}")
    assert await texts_found(reader, query("", 1, vector=vectors[7])) == ["7"]
    opposite = unit([-value for value in struct.unpack(f"<{WIDTH}f", vectors[7])])
    assert await texts_found(reader, query("", vector=opposite, n=7)) == ["7"]


async def test_hybrid_scores_equal_those_of_the_local_store(store, tmp_path):
    chance = random.Random(0)
    words = [f"w{a}{b}" for a in "abcdefgh" for b in "klmnop"]
    records = [record(str(i), " ".join(chance.choices(words, k=chance.randint(3, 30)))) for i in range(80)]
    async with closing(LocalStore(tmp_path / "index")) as local:
        await local.create(WIDTH)
        scores = []
        for each in (local, store):
            await each.write(upsert=records)
            scores.append({hit.url: hit.score for hit in await each.search(query("wak whp", 10, "hybrid"))})
    assert scores[1] == pytest.approx(scores[0], abs=1e-4)


async def test_a_row_that_the_server_refuses_rolls_back_the_whole_write(store):
    await store.write(upsert=[record("old")])
    not_a_number = Record("z", b"\xff" * 4 * WIDTH, {})
    with pytest.raises(PermanentError):
        await store.write(delete=["old"], upsert=[record("good"), not_a_number])
    assert await ids_in(store) == ["old"]


async def test_a_nul_does_not_cost_the_page(store):
    await store.write(upsert=[record("a", "be\0fore", tags=["x\0"])])
    (found,) = (await store.metadata(["a"])).values()
    assert (found["text"], found["tags"]) == ("before", ["x"])


async def test_a_lost_connection_is_transient_and_the_next_call_reconnects(store, sql):
    sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE application_name = 'ingest' AND datname = current_database()"
    )
    with pytest.raises(TransientError):
        await store.write(upsert=[record("a")])
    await store.write(upsert=[record("b")])
    assert await ids_in(store) == ["b"]


async def test_someone_elses_table_is_left_alone(connect, sql):
    sql("CREATE TABLE kb (id integer, customer text)")
    store = await connect()
    for attempt in (store.open, store.create):
        with pytest.raises(BlockedError, match="not made by `ingest`"):
            await attempt(WIDTH)


async def test_a_newer_format_is_refused(store, sql):
    (comment,) = sql("SELECT description FROM pg_description WHERE objoid = 'kb'::regclass").fetchone()
    sql(f"COMMENT ON COLUMN kb.terms IS '{comment.replace(str(FORMAT), str(FORMAT + 1))}'")
    for attempt in (store.open, store.create):
        with pytest.raises(BlockedError, match=f"format {FORMAT + 1}.*Upgrade ingest"):
            await attempt(WIDTH)


async def test_a_table_restored_without_its_comments_opens(store, sql):
    sql("COMMENT ON COLUMN kb.terms IS NULL")
    assert await store.open(WIDTH)


async def test_a_dropped_table_stops_the_run_and_can_be_made_anew(store, sql):
    sql("DROP TABLE kb")
    with pytest.raises(BlockedError, match="`ingest run` creates it"):
        await store.write(upsert=[record("a")])
    assert not await store.open(WIDTH)


async def test_a_plain_user_is_told_who_must_turn_pgvector_on(connect, sql, postgres_database):
    sql(f"CREATE ROLE plain LOGIN PASSWORD '{PASSWORD}'; GRANT CREATE ON SCHEMA public TO plain")
    store = await connect(postgres_database.replace("//postgres:", "//plain:"))
    with pytest.raises(BlockedError, match="CREATE EXTENSION vector"):
        await store.create(WIDTH)
    sql("CREATE EXTENSION vector")
    await store.create(WIDTH)
    assert await store.open(WIDTH)


async def test_the_sites_own_database_wins(connect, postgres_database):
    store = await connect(None, base_url=postgres_database, index="知识库-1")
    await store.create(WIDTH)
    assert await store.open(WIDTH)


@pytest.mark.parametrize(
    ("right", "wrong", "family"),
    [
        (PASSWORD, "hush-hush", BlockedError),
        ("/test_", "/absent_", BlockedError),
        (PASSWORD, "hush@hush", ConfigError),
        (PASSWORD, "hush/hush", ConfigError),
        (PASSWORD, "hush%hush", ConfigError),
        ("postgresql://", "mysql://", ConfigError),
    ],
)
async def test_a_bad_address_names_its_setting_and_hides_the_password(
    connect, postgres_database, right, wrong, family
):
    with pytest.raises(family, match="INGEST_DATABASE_URL") as caught:
        await (await connect(postgres_database.replace(right, wrong))).open(WIDTH)
    assert "hush" not in str(caught.value) and PASSWORD not in str(caught.value)


async def test_a_server_that_is_down_is_transient(connect):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(TransientError):
            await (await connect(f"postgresql://127.0.0.1:{deaf.getsockname()[1]}/kb")).open(WIDTH)


@pytest.mark.parametrize("name", ['kb"; DROP TABLE kb; --', "100%", "x" * 64])
def test_a_name_that_no_table_should_have_is_refused(name):
    with pytest.raises(ConfigError, match=r"store\.index"):
        PgvectorStore(StoreConfig(index=name), None)


@pytest.mark.parametrize(
    ("site", "table"), [("acme", "acme"), ("docs.acme.com", "docs_acme_com"), ("3m-shop", "site_3m_shop")]
)
def test_a_default_name_suits_n8n(site, table):
    default, typed = (StoreConfig(provider="pgvector", index=i).named_after(site) for i in ("", "as-typed"))
    assert (default.index, default.is_a_table_that_n8n_refuses) == (table, False)
    assert (typed.index, typed.is_a_table_that_n8n_refuses) == ("as-typed", True)


@pytest.mark.parametrize("table", ["3m-shop", "site_3m_shop"])
def test_a_table_keeps_the_default_name_that_it_was_made_under(world, postgres_database, table):
    store = {"provider": "pgvector", "base_url": postgres_database}
    world.settings |= {"name": "3m-shop", "restructure": "none", "mirror": "none"}
    world.settings["store"] = store | ({"index": table} if "-" in table else {})
    world.fill(1)
    world.run()

    world.settings["store"] = store
    assert world.run().pages.unchanged == 1
    shutil.rmtree(world.home)
    assert len(asyncio.run(search_site(world.load(), "article", k=1))) == 1
    assert world.run().pages.unchanged == 1
    with psycopg.connect(postgres_database) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
    assert tables == [(table,)]
