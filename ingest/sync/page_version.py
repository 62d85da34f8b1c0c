"""One version of a page as the index and the mirror are to hold it. This is a stored format."""

from dataclasses import dataclass
from itertools import accumulate

import orjson

from ingest.core.cores import CORE_KEY, write_spans
from ingest.core.hashing import digest
from ingest.core.records import Metadata, page_of
from ingest.core.text import Chunk, Edit, FieldValue, Refusal
from ingest.core.web import Validators
from ingest.mirrors.base import MirrorFile

_MOST_IMAGE_BYTES = 8000
_MOST_BYTES = 39_000
"""Of a record's metadata with its images. Pinecone holds 40 KB."""


@dataclass(frozen=True, slots=True)
class Transcript:
    """What the model read in one picture, and how a later run knows that this still holds."""

    source: str
    """The picture's address, or a scanned page's anchor."""
    text: str = ""
    settings: str = ""
    """A hash of the models and their instructions. Empty if the picture is to be read again."""
    content: str = ""
    """A hash of the picture's bytes, or of the PDF's."""
    validators: Validators | None = None
    reply_keys: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PageVersion:
    metadata: dict[str, FieldValue]
    """What all of the page's records share."""
    chunks: tuple[Chunk, ...]
    text: str
    extraction: str
    """Cache key of the text that it was made from."""
    refusals: tuple[Refusal, ...] = ()
    reply_keys: tuple[str, ...] = ()
    refused_keys: tuple[str, ...] = ()
    """The replies behind the parts that fell back. `ingest retry` asks for them again."""
    edits: tuple[Edit, ...] = ()
    """What the model's plans asked for, with their places in `text`."""
    transcripts: tuple[Transcript, ...] = ()

    def records(self) -> dict[str, Metadata]:
        """By vector id, in the page's order."""
        every = map(self._record, self.chunks)
        return {f"{self.metadata['doc_id']}#{digest(metadata)[:16]}": metadata for metadata in every}

    def _record(self, chunk: Chunk) -> Metadata:
        own = {"text": chunk.text, "heading_path": " > ".join(chunk.path), "anchor": chunk.anchor}
        record = self.metadata | own | ({CORE_KEY: write_spans(chunk.core)} if chunk.core else {})
        if not chunk.images:
            return record
        room = min(_MOST_IMAGE_BYTES, _MOST_BYTES - len(orjson.dumps(record)))
        sizes = accumulate(len(orjson.dumps(address)) + 1 for address in chunk.images)
        images = [address for address, size in zip(chunk.images, sizes, strict=True) if size <= room]
        return record | {"images": images} if images else record

    def mirror_file(self) -> MirrorFile:
        site, doc_id, title = (str(self.metadata[key]) for key in ("site", "doc_id", "title"))
        return MirrorFile(site, doc_id, page_of(self.metadata), title, self.text)
