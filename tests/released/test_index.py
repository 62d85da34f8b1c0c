"""A local index that a released version wrote still opens, and keywords are still cut as it cut them.

`index/N.sqlite.gz` is the file of format N for `RECORDS`. Never edit one.
For a new format, add the next with: python -m tests.released.test_index
"""

import asyncio
import gzip
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from ingest.stores.keywords import terms
from ingest.stores.local.schema import FORMAT
from ingest.stores.local.store import LocalStore
from tests import adapters
from tests.stores.records import ids_in, query, record, texts_found, unit

RELEASED = Path(__file__).parent / "index"
TEXTS = {
    "english": "Brass valves are guaranteed by the Café Müller.",
    "names": "Set shared_buffers on the S55Pro, then pass -E or --no-sync to the C++ tool.",
    "chinese": "土壤探头的保修期为两年。",
}
AXES = {key: unit([float(key == other) for other in TEXTS]) for key in TEXTS}
NEAR_ALL = unit([1.0] * len(TEXTS))
RECORDS = [record(key, text, vector=AXES[key], price=9.5, tags=["a", "b"]) for key, text in TEXTS.items()]


def unpacked(archive, folder):
    path = folder / archive.stem
    path.write_bytes(gzip.decompress(archive.read_bytes()))
    return path


@pytest.mark.anyio
@pytest.mark.parametrize("archive", sorted(RELEASED.glob("*.gz")), ids=lambda path: path.name)
async def test_a_released_index_is_read_searched_and_written(archive, tmp_path):
    async with adapters.closing(LocalStore(unpacked(archive, tmp_path))) as store:
        assert await store.open(len(TEXTS))
        assert await store.metadata(list(TEXTS)) == {each.id: each.metadata for each in RECORDS}
        for key, words in {"english": "guarantee", "names": "buffer", "chinese": "保修"}.items():
            assert await texts_found(store, query("", 1, vector=AXES[key])) == [TEXTS[key]]
            assert await texts_found(store, query(words, 1, "hybrid", vector=NEAR_ALL)) == [TEXTS[key]]
        await store.write(delete=["english"], upsert=[record("new", vector=NEAR_ALL)])
        assert await ids_in(store) == ["chinese", "names", "new"]


def test_keywords_change_only_with_the_format(tmp_path):
    """If this fails, raise `FORMAT` in the schema.py of both SQL stores, and migrate their terms."""
    with closing(sqlite3.connect(unpacked(RELEASED / f"{FORMAT}.sqlite.gz", tmp_path))) as database:
        stored = [row.split() for (row,) in database.execute("SELECT terms FROM keywords ORDER BY rowid")]
    assert stored == [terms(text) for text in TEXTS.values()]


async def release(path):
    async with adapters.closing(LocalStore(path)) as store:
        await store.create(len(TEXTS))
        await store.write(upsert=RECORDS)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, (RELEASED / f"{FORMAT}.sqlite.gz").open("xb") as archive:
        asyncio.run(release(Path(folder) / "index"))
        archive.write(gzip.compress((Path(folder) / "index").read_bytes(), mtime=0))
