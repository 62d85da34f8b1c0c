"""Records and queries for the stores' tests."""

import math
import struct

from ingest.core.records import Query, Record
from tests.servers.vectors import word_vector

WIDTH = 64


def unit(values):
    length = math.hypot(*values)
    return struct.pack(f"<{len(values)}f", *(value / length for value in values))


def record(key, text="Some text.", *, width=WIDTH, vector=None, **metadata):
    """A `None` leaves that key out."""
    usual = {"text": text, "site": "acme", "url": f"https://acme.test/{key}", "embedding_model": "small"}
    kept = {name: value for name, value in (usual | metadata).items() if value is not None}
    return Record(key, vector or unit(word_vector(text, width)), kept)


def query(text, k=5, mode="dense", *, width=WIDTH, vector=None, **where):
    return Query(text, vector or unit(word_vector(text, width)), k, mode, where)


async def ids_in(store, prefix=""):
    return [key async for page in store.ids(prefix) for key in page]


async def texts_found(store, asked):
    return [hit.text for hit in await store.search(asked)]
