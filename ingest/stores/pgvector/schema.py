"""The layout of a pgvector table. Its first four columns are those that n8n's PGVector node reads."""

import re
from typing import Any

import orjson

from ingest.core.cores import core_of
from ingest.core.errors import BlockedError, ConfigError
from ingest.core.records import Record, Vector
from ingest.stores.keywords import terms
from ingest.stores.pgvector.connection import Postgres, fetch_all
from ingest.stores.sql import address_from, as_json, require_known_format

FORMAT = 1
"""Of the columns and of the terms. It is kept in the comment on `terms`, which moves with the table."""
COLUMNS = ("id", "text", "metadata", "embedding", "terms", "term_count")
WHOLE_METADATA = "metadata || jsonb_strip_nulls(jsonb_build_object('text', text))"
MODEL = "(metadata ->> 'embedding_model')"
UNOWNED = "NOT metadata ? 'site'"
ADDRESS = address_from("metadata ->> '{}'")

_OLDEST_PGVECTOR = (0, 8)  # from which an index scan goes on until a filter is satisfied
_WIDEST = 16000
_WIDEST_INDEXED = 4000  # at half precision; at full precision, 2000 would leave Gemini's 3072 out
_CREATION_LOCK = int.from_bytes(b"pgvector") >> 1


def half_type(width: int) -> str | None:
    """The type under which the vectors are indexed, if they can be."""
    return f"halfvec({width})" if width <= _WIDEST_INDEXED else None


def quoted(name: str) -> str:
    if not re.fullmatch(r"[\w-]+", name) or len(name.encode()) > 63:
        raise ConfigError(
            "For pgvector, `store.index` is at most 63 letters, digits, _ and -, like acme_docs."
        )
    return f'"{name}"'


async def find_width(connection: Postgres, table: str) -> int | None:
    """None if there is no such table."""
    statement = """
        SELECT attname, atttypmod, col_description(attrelid, attnum) FROM pg_attribute
        WHERE attrelid = to_regclass(%s)"""
    columns = {name: facts for name, *facts in await fetch_all(connection, statement, [table])}
    if not columns:
        return None
    if missing := [column for column in COLUMNS if column not in columns]:
        raise BlockedError(
            f"The table {table} was not made by `ingest`: it lacks {', '.join(missing)}. "
            "Put a new name in `store.index`, and the next run creates that table."
        )
    (width, _), (_, comment) = columns["embedding"], columns["terms"]
    # A table whose comment is gone, as after `pg_dump --no-comments`, counts as format 1.
    if stated := re.match(r"ingest format (\d+)", comment or ""):
        require_known_format(f"The table {table}", int(stated[1]), FORMAT)
    return int(width)


async def create(connection: Postgres, table: str, width: int) -> None:
    if width > _WIDEST:
        raise BlockedError(f"pgvector holds vectors up to {_WIDEST} wide. Lower `embed.dimensions`.")
    # `IF NOT EXISTS` alone fails when two workers start at once.
    await connection.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
    await _turn_on_pgvector(connection)
    if await find_width(connection, table):
        return
    await connection.execute(f"""
        CREATE TABLE {table} (
            id text COLLATE "C" PRIMARY KEY,
            text text,
            metadata jsonb NOT NULL,
            embedding vector({width}) NOT NULL,
            terms text[] COLLATE "C" NOT NULL,
            term_count integer GENERATED ALWAYS AS (cardinality(terms)) STORED
        );
        COMMENT ON COLUMN {table}.terms IS 'ingest format {FORMAT}';
        CREATE INDEX ON {table} USING gin (terms);
        CREATE INDEX ON {table} ({MODEL});
        CREATE INDEX ON {table} (id) WHERE {UNOWNED}""")
    if half := half_type(width):
        await connection.execute(
            f"CREATE INDEX ON {table} USING hnsw ((embedding::{half}) halfvec_cosine_ops)"
        )


def row(record: Record) -> tuple[str, object, str, str, str]:
    """The values of the columns that are written. No term holds a space, so spaces can join them."""
    metadata = {key: _without_nul(value) for key, value in record.metadata.items()}
    text, keywords = metadata.pop("text", None), " ".join(terms(core_of(record.metadata)))
    return record.id, text, as_json(metadata), as_literal(record.vector), keywords


def as_literal(vector: Vector) -> str:
    import numpy as np

    return orjson.dumps(np.frombuffer(vector, "<f4"), option=orjson.OPT_SERIALIZE_NUMPY).decode()


async def _turn_on_pgvector(connection: Postgres) -> None:
    await connection.execute("CREATE EXTENSION IF NOT EXISTS vector")
    ((version,),) = await fetch_all(
        connection, "SELECT extversion FROM pg_extension WHERE extname = 'vector'"
    )
    if tuple(map(int, version.split(".")[:2])) < _OLDEST_PGVECTOR:
        raise BlockedError(
            f"The database has pgvector {version}, and `ingest` needs 0.8. Install a newer one, "
            "and run `ALTER EXTENSION vector UPDATE`."
        )


def _without_nul(value: Any) -> Any:
    """PostgreSQL's text cannot hold it, and text from a PDF sometimes does."""
    if isinstance(value, list):
        return [_without_nul(item) for item in value]
    return value.replace("\0", "") if isinstance(value, str) else value
