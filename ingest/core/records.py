"""What a vector store holds and returns."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ingest.core.text import FieldValue
from ingest.core.urls import doc_id, try_resolve_url

Vector = bytes
"""Little-endian float32s of unit length. Bytes keep NumPy out of the runs that embed nothing."""

Metadata = Mapping[str, FieldValue]
SearchMode = Literal["dense", "hybrid"]

METADATA_KEYS = (
    "text",
    "doc_id",
    "url",
    "site",
    "title",
    "category",
    "product_name",
    "product_url",
    "heading_path",
    "anchor",
    "language",
    "embedding_model",
)
"""Every record has these, as strings. A site's `fields` come beside them."""

ADDRESS_KEYS = ("url", "product_url", "source")
"""Where we, an n8n workflow and LangChain's loaders put a page's address. The first that is filled counts."""


def pack_vector(values: Sequence[float]) -> Vector:
    return struct.pack(f"<{len(values)}f", *values)


def unpack_vector(vector: Vector) -> tuple[float, ...]:
    return struct.unpack(f"<{len(vector) // 4}f", vector)


def address_in(metadata: Metadata) -> str:
    return str(next((metadata[key] for key in ADDRESS_KEYS if metadata.get(key, "") != ""), ""))


def page_of(metadata: Metadata) -> str:
    """The address of our record's page. It differs from `url` only where a note cites another."""
    own = str(metadata.get("doc_url", ""))  # checked, since a site's field may have this name
    is_own = try_resolve_url(own) and doc_id(own) == metadata.get("doc_id")
    return own if is_own else str(metadata.get("url", ""))


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    vector: Vector
    metadata: Metadata


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    vector: Vector
    k: int
    mode: SearchMode
    where: Mapping[str, str | float | bool] = field(default_factory=dict)
    """Metadata that a hit must have. A list matches if it holds the value."""
    english_only: bool = False
    """Whether the embedding model reads English alone, so that fusion can weigh it by the question."""


@dataclass(frozen=True, slots=True)
class Hit:
    url: str
    """The page, with the anchor of the chunk's section."""
    title: str
    text: str
    score: float
    metadata: Metadata = field(default_factory=dict, repr=False)
    copies: tuple["Hit", ...] = field(default=(), repr=False)
    """The hits with the same text, from the page's other locales or versions, that this one stands for."""
    cosine: float = field(default=0.0, repr=False, compare=False)
    """In a hybrid search, the part of the score that comes from the vector."""

    @classmethod
    def of(cls, metadata: Metadata, score: float, cosine: float = 0.0) -> "Hit":
        url, anchor = address_in(metadata), metadata.get("anchor")
        title, text = str(metadata.get("title", "")), str(metadata.get("text", ""))
        return cls(f"{url}#{anchor}" if anchor else url, title, text, score, metadata, cosine=cosine)
