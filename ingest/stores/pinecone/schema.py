"""The kind of index that n8n and LangChain read, and records cut into requests within Pinecone's limits."""

from collections.abc import Sequence
from typing import Any

import orjson
from pinecone import IndexModel
from pinecone.models.indexes.schema import DenseVectorField, SemanticTextField

from ingest.core.errors import BlockedError, PermanentError
from ingest.core.records import Metadata, Record, Vector

IDS_PER_DELETE = 1000
IDS_PER_FETCH = 100  # they travel in the URL
HITS_PER_QUERY = 1000
MATCHES_PER_QUERY = 10_000
MATCHES_THAT_ALWAYS_FIT = 90  # in a reply of 4 MB, with 40 KB of metadata each

_VECTOR_FIELD = "_values"  # any other name makes a document index, which n8n cannot read
_RECORDS_PER_UPSERT = 1000
_BYTES_PER_UPSERT = 1_990_000  # 2 MB, less the envelope
_METADATA_BYTES = 40 * 1024
_ID_LENGTH = 512
_DECIMALS = 7  # moves a cosine by under a millionth, and halves a request
_BYTES_PER_VALUE = len("-0.,") + _DECIMALS
_RECORD_FRAME = len('{"id":"","values":[],"metadata":},')


def of_index(width: int) -> dict[str, Any]:
    return {"fields": {_VECTOR_FIELD: {"type": "dense_vector", "dimension": width, "metric": "cosine"}}}


def width_and_metric(index: IndexModel) -> tuple[int | None, str]:
    """An older integrated index takes vectors too, but may not state their width."""
    fields = index.schema.fields
    if isinstance(dense := fields.get(_VECTOR_FIELD), DenseVectorField):
        return dense.dimension, dense.metric
    for field in fields.values():
        if isinstance(field, SemanticTextField):
            return field.dimension, field.metric or "cosine"
    raise wrong_kind(index.name)


def wrong_kind(name: str) -> BlockedError:
    return BlockedError(
        f"The Pinecone index {name} is a document or sparse index, and `ingest` writes dense "
        "vectors. Put a new name in `store.index`, and the next run creates that index."
    )


def slices(items: Sequence[str], size: int) -> list[Sequence[str]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def upsert_batches(records: Sequence[Record]) -> list[list[Record]]:
    # In a request that has the letters "null" anywhere, the SDK looks at every float in Python, for a NaN.
    plain: list[Record] = []
    searched: list[Record] = []
    for record in records:
        (searched if "null" in str(record.metadata.get("text")) else plain).append(record)
    return _packed(plain) + _packed(searched)


def _packed(records: Sequence[Record]) -> list[list[Record]]:
    batches: list[list[Record]] = []
    room = 0
    for record in records:
        size = _json_size(record)
        if size > room or len(batches[-1]) == _RECORDS_PER_UPSERT:
            batches.append([])
            room = _BYTES_PER_UPSERT
        batches[-1].append(record)
        room -= size
    return batches


def rows(records: Sequence[Record]) -> list[tuple[str, list[float], Metadata]]:
    values = short_floats([record.vector for record in records])
    return [(record.id, row, dict(record.metadata)) for record, row in zip(records, values, strict=True)]


def short_floats(vectors: Sequence[Vector]) -> list[list[float]]:
    import numpy as np

    matrix = np.frombuffer(b"".join(vectors), "<f4").reshape(len(vectors), -1)
    rounded: list[list[float]] = matrix.astype(np.float64).round(_DECIMALS).tolist()
    return rounded


def _json_size(record: Record) -> int:
    """An upper bound, since no component of a unit vector exceeds 1."""
    try:
        metadata = len(orjson.dumps(record.metadata, default=dict))
    except orjson.JSONEncodeError as error:
        raise PermanentError(f"The metadata of {record.id} cannot be sent as JSON: {error}.") from None
    if metadata > _METADATA_BYTES:
        raise PermanentError(
            f"The metadata of {record.id} takes {metadata:,} bytes, and Pinecone holds 40 KB. "
            "Lower `chunk.size`, or narrow the selectors of the site's `fields`."
        )
    if len(record.id) > _ID_LENGTH or not record.id.isascii():
        raise PermanentError(f"Pinecone's ids are up to {_ID_LENGTH} ASCII characters: {record.id[:60]!r}")
    return _RECORD_FRAME + len(record.id) + metadata + len(record.vector) // 4 * _BYTES_PER_VALUE
