"""One version of a page as the index and the mirror are to hold it. This is a stored format."""

from dataclasses import dataclass

from ingest.core.hashing import digest
from ingest.core.records import Metadata
from ingest.core.text import Chunk, Edit, FieldValue, Refusal
from ingest.mirrors.base import MirrorFile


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

    def records(self) -> dict[str, Metadata]:
        """By vector id, in the page's order."""
        every = (
            self.metadata | {"text": c.text, "heading_path": " > ".join(c.path), "anchor": c.anchor}
            for c in self.chunks
        )
        return {f"{self.metadata['doc_id']}#{digest(metadata)[:16]}": metadata for metadata in every}

    def mirror_file(self) -> MirrorFile:
        site, doc_id, url, title = (str(self.metadata[key]) for key in ("site", "doc_id", "url", "title"))
        return MirrorFile(site, doc_id, url, title, self.text)
