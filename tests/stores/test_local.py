"""What only a store in a file can get wrong. The contract suite has the rest."""

import random
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.stores.local import connection, schema
from ingest.stores.local import search as local_search
from ingest.stores.local.bm25 import Bm25
from ingest.stores.local.store import LocalStore
from tests.stores.records import WIDTH, ids_in, query, record, texts_found, unit

pytestmark = pytest.mark.anyio


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my data #1 100%?" / "索引.sqlite"


@pytest.fixture
async def store(path):
    store = LocalStore(path)
    yield store
    await store.close()


async def test_looking_for_an_index_creates_nothing(store, path):
    assert not await store.open(WIDTH)
    with pytest.raises(BlockedError, match="`ingest run` creates it"):
        await store.search(query("valve"))
    assert not path.parent.exists()


async def test_a_deleted_file_is_noticed_and_can_be_made_anew(store, path):
    await store.create(WIDTH)
    await store.write(upsert=[record("old")])
    path.unlink()
    assert not await store.open(WIDTH)
    await store.create(WIDTH)
    assert await ids_in(store) == []


async def test_a_damaged_file_is_named_and_left_alone(store, path):
    path.parent.mkdir()
    path.write_text("Not a database. " * 100)
    with pytest.raises(BlockedError, match=r"索引.*Delete the file"):
        await store.create(WIDTH)
    assert path.read_text() == "Not a database. " * 100


async def test_a_newer_format_is_refused(store, path):
    await store.create(WIDTH)
    with closing(sqlite3.connect(path)) as other:
        other.execute(f"PRAGMA user_version = {schema.FORMAT + 1}")
    with pytest.raises(BlockedError, match="Upgrade ingest"):
        await store.open(WIDTH)


async def test_another_writer_holds_up_writes_but_not_searches(store, path, monkeypatch):
    monkeypatch.setattr(connection, "_BUSY_SECONDS", 0.01)
    await store.create(WIDTH)
    await store.write(upsert=[record("a", "Brass valves")])
    with closing(sqlite3.connect(path)) as other:
        other.execute("DELETE FROM records")
        assert await texts_found(store, query("valve", mode="hybrid")) == ["Brass valves"]
        with pytest.raises(TransientError, match="locked"):
            await store.write(upsert=[record("b")])
    await store.write(upsert=[record("b")])
    assert await ids_in(store) == ["a", "b"]


async def test_a_lone_surrogate_fails_its_write_and_deletes_nothing(store):
    await store.create(WIDTH)
    await store.write(upsert=[record("old")])
    with pytest.raises(PermanentError, match="surrogate"):
        await store.write(delete=["old"], upsert=[record("good"), record("bad", title="\ud83d")])
    assert await ids_in(store) == ["old"]


async def test_a_replaced_record_leaves_no_keywords_behind(store):
    same = unit([1.0] * WIDTH)
    await store.create(WIDTH)
    await store.write(upsert=[record("a", "Brass valves and pumps", vector=same)])
    await store.write(upsert=[record("b", "Brass", vector=same)])
    await store.write(upsert=[record("b", "Steel", vector=same)])
    found = await texts_found(store, query("brass", mode="hybrid", vector=same))
    assert found == ["Brass valves and pumps", "Steel"]


async def test_an_open_store_sees_other_writers_and_a_file_made_anew(store, path):
    await store.create(WIDTH)
    for text in ("Brass valves", "Steel pumps", "Iron pipes"):
        if text == "Iron pipes":
            path.unlink()
        other = LocalStore(path)
        await other.create(WIDTH)
        await other.write(upsert=[record("a", text)])
        await other.close()
        [hit] = await store.search(query(text))
        assert (hit.text, hit.score) == (text, pytest.approx(1))


@pytest.mark.parametrize("kept_bytes", [0, 1 << 20])
async def test_a_scan_in_batches_is_exact(store, monkeypatch, kept_bytes):
    monkeypatch.setattr(local_search, "_KEPT_BYTES", kept_bytes)
    monkeypatch.setattr(local_search, "_SCAN_BYTES", 7 * 4 * WIDTH)
    chance = random.Random(0)
    asked, *vectors = (unit([chance.gauss() for _ in range(WIDTH)]) for _ in range(101))
    await store.create(WIDTH)
    await store.write(upsert=[record(str(n), str(n), vector=vector) for n, vector in enumerate(vectors)])
    cosines = [np.frombuffer(vector, "<f4") @ np.frombuffer(asked, "<f4") for vector in vectors]
    assert await texts_found(store, query("", 20, vector=asked)) == [
        str(n) for n in np.argsort(cosines)[:-21:-1]
    ]


async def test_keyword_scores_are_those_of_sqlite(store, path):
    chance = random.Random(0)
    texts = (" ".join(map(str, chance.sample(range(300), chance.randrange(250)))) for _ in range(40))
    await store.create(WIDTH)
    await store.write(upsert=[record(str(n), f"all {text}") for n, text in enumerate(texts)])
    await store.write(delete=["3", "17"])
    terms = ["all", "absent", *map(str, range(10))]
    with closing(sqlite3.connect(path)) as sqlite:
        statement = "SELECT -bm25(keywords) FROM keywords WHERE keywords MATCH ? ORDER BY rowid"
        expected = [score for (score,) in sqlite.execute(statement, (" OR ".join(terms),))]
        assert Bm25(sqlite).scores(sqlite, terms).tolist() == pytest.approx(expected, rel=1e-12)


async def test_a_weak_match_counts_for_a_near_record_behind_many_stronger_ones(store):
    near, far = unit([1.0] * WIDTH), unit([-1.0] * WIDTH)
    crowd = [record(f"far{n}", "Brass" if n < 150 else "Iron", vector=far) for n in range(400)]
    await store.create(WIDTH)
    await store.write(
        upsert=[*crowd, record("a", "Steel", vector=near), record("b", "Brass valves", vector=near)]
    )
    assert await texts_found(store, query("brass", 2, "hybrid", vector=near)) == ["Brass valves", "Steel"]


@pytest.mark.parametrize("mode", ["dense", "hybrid"])
async def test_a_filter_reaches_the_worst_record(store, mode):
    await store.create(WIDTH)
    crowd = [record(str(n), "Brass valves", category="blog") for n in range(1100)]
    await store.write(upsert=[*crowd, record("last", "Steel", category="product")])
    assert await texts_found(store, query("Brass valves", mode=mode, category="product")) == ["Steel"]
