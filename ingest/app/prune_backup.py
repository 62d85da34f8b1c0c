"""The file in which `ingest prune` saves what it deletes, and putting its records back.

Each line is one record: `id` and `metadata`. Its vector is made again from its text, because reading the
vectors could use up Pinecone's monthly allowance. Only a record with no text has its `values` saved.
"""

import os
import tempfile
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import orjson
from pydantic import BaseModel, Field

from ingest.app.adapters import folder_of
from ingest.app.services import connect
from ingest.config.site import Site
from ingest.core.errors import ConfigError
from ingest.core.records import Metadata, Record, pack_vector, unpack_vector
from ingest.core.text import FieldValue
from ingest.embedders.base import Embedder
from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Services

_RECORDS_AT_ONCE = 20
"""Few enough to stay within the tokens a minute that a free API key allows."""


class _SavedRecord(BaseModel):
    id: str = Field(min_length=1)
    metadata: dict[str, FieldValue]
    values: list[float] | None = None


async def save_records(services: Services, records: Mapping[str, Metadata]) -> Path:
    """Saves the records in a new file, and returns its path once it is flushed to disk."""
    textless = [id_ for id_, metadata in records.items() if not _text_of(metadata)]
    vectors = await RetryPolicy().call(partial(services.store.vectors, textless))
    folder = folder_of(services.site) / "pruned"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(".jsonl", time.strftime("%Y%m%d-%H%M%S-"), folder)
        with os.fdopen(descriptor, "wb") as file:
            for id_, metadata in records.items():
                values = {"values": unpack_vector(vectors[id_])} if vectors.get(id_) else {}
                line = {"id": id_, "metadata": metadata, **values}
                file.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
            file.flush()
            os.fsync(descriptor)
    except OSError as error:
        raise ConfigError(
            f"Nothing was deleted, because the records cannot be saved in {folder}: {error.strerror}. "
            "Make room there, or set INGEST_HOME to a folder that you can write to."
        ) from None
    return Path(name)


async def restore_records(site: Site, path: Path) -> int:
    """Writes a saved file's records back to the index, and returns their number. It is safe to repeat."""
    lines, retry = _read(path), RetryPolicy()
    async with connect(site, llm=False, mirror=False) as services:
        with services.state.lock(site.config.name, local=site.local):
            if not await retry.call(partial(services.store.open, site.config.embed.dimensions)):
                raise ConfigError(f"The index {services.store_target} does not exist. Check `store.index`.")
            size = min(_RECORDS_AT_ONCE, services.embedder.batch_size)
            for start in range(0, len(lines), size):
                records = await _with_vectors(lines[start : start + size], services.embedder, retry)
                await retry.call(partial(services.store.write, upsert=records))
    return len(lines)


async def _with_vectors(lines: list[_SavedRecord], embedder: Embedder, retry: RetryPolicy) -> list[Record]:
    texts = [_text_of(line.metadata) for line in lines if not line.values]
    embedded = iter((await retry.call(partial(embedder.embed, texts))).vectors if texts else ())
    return [
        Record(line.id, pack_vector(line.values) if line.values else next(embedded), line.metadata)
        for line in lines
    ]


def _read(path: Path) -> list[_SavedRecord]:
    try:
        rows = path.read_text("utf-8-sig", "surrogateescape").split("\n")
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}. Name a file that prune saved.") from None
    lines = []
    for number, row in enumerate(rows, 1):
        if not row.strip():
            continue
        try:
            line = _SavedRecord.model_validate_json(row)
        except ValueError:
            line = None
        if line is None or "site" in line.metadata or not (line.values or _text_of(line.metadata)):
            raise ConfigError(
                f"{path}, line {number}, is not a record that prune saved, so nothing was restored. "
                "Correct or delete that line."
            )
        lines.append(line)
    return lines


def _text_of(metadata: Metadata) -> str:
    text = metadata.get("text")
    return text if isinstance(text, str) and text.strip() else ""
