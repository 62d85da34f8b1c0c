"""The metadata filters by which records are looked up."""

from collections.abc import Sequence
from typing import Any

from ingest.core.records import ADDRESS_KEYS
from ingest.stores.pinecone.schema import slices

Filter = dict[str, Any]

UNOWNED: Filter = {"site": {"$exists": False}}
_VALUES_PER_OPERATOR = 10_000


def of_another_model(model: str) -> Filter:
    # `$ne` alone also matches the records that name no model.
    return {"$and": [{"embedding_model": {"$exists": True}}, {"embedding_model": {"$ne": model}}]}


def of_pages(doc_ids: Sequence[str]) -> Filter:
    return {"doc_id": {"$in": list(doc_ids)}}


def unowned_of_pages(doc_ids: Sequence[str]) -> Filter:
    return {"$and": [UNOWNED, of_pages(doc_ids)]}


def unowned_at(addresses: Sequence[str]) -> Filter:
    under_any_key = [{"$and": [*_addressed_by(key), {key: {"$in": list(addresses)}}]} for key in ADDRESS_KEYS]
    return {"$and": [UNOWNED, {"$or": under_any_key}]}


def unowned_not_at(key: str, addresses: Sequence[str]) -> Filter:
    """Of the records whose address is under `key`."""
    others = [{key: {"$nin": list(some)}} for some in slices(["", *addresses], _VALUES_PER_OPERATOR)]
    return {"$and": [UNOWNED, *_addressed_by(key), *others]}


def _addressed_by(key: str) -> list[Filter]:
    earlier = ADDRESS_KEYS[: ADDRESS_KEYS.index(key)]
    empty = [{"$or": [{name: {"$exists": False}}, {name: {"$eq": ""}}]} for name in earlier]
    return [*empty, {key: {"$exists": True}}]
