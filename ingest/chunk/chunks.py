"""Cuts a page into chunks by the site's method, adds what was read in its pictures, and drops repeats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ingest.chunk.structure import structure_chunks
from ingest.config.schema import ChunkConfig
from ingest.core.cores import core_text
from ingest.core.text import Chunk, Passage, Picture


def chunk_page(title: str, passages: Sequence[Passage], config: ChunkConfig) -> list[Chunk]:
    title = " ".join(title.split())
    chunks: dict[str, Chunk] = {}
    for chunk in _with_transcripts(title, passages, config):
        first = chunks.setdefault(core := core_text(title, chunk.path, chunk.text, chunk.core), chunk)
        if chunk.images:
            chunks[core] = replace(first, images=tuple(dict.fromkeys(first.images + chunk.images)))
    # The same text twice would fill two of a chatbot's few places with one answer.
    taken = set(chunks)
    for core, chunk in chunks.items():
        if chunk.core and chunk.text in taken:
            chunks[core] = replace(chunk, text=core, core=())
        taken.add(chunk.text)
    return list(chunks.values())


def _with_transcripts(title: str, passages: Sequence[Passage], config: ChunkConfig) -> Iterator[Chunk]:
    """What was read in a picture follows the chunk that has the picture, and shares none with other text."""
    waiting = dict.fromkeys(picture for passage in passages for picture in passage.pictures if picture.text)
    for chunk, pictures in _cut(title, passages, config):
        if not pictures:
            yield chunk
            continue
        yield replace(chunk, images=_addresses(pictures))
        for picture in filter(waiting.__contains__, pictures):
            del waiting[picture]
            yield from _transcript_chunks(title, picture, config)
    for picture in waiting:  # of a page that has no text of its own
        yield from _transcript_chunks(title, picture, config)


def _transcript_chunks(title: str, picture: Picture, config: ChunkConfig) -> Iterator[Chunk]:
    mark = f"\n\n{picture.MARK}"
    size = config.size - len(mark)
    smaller = config.model_copy(update={"size": size, "overlap": min(config.overlap, size // 2)})
    passage = Passage(picture.text, picture.path, anchor=picture.anchor)
    for chunk, _ in _cut(title, [passage], smaller, with_context=False):
        yield replace(chunk, text=chunk.text + mark, images=_addresses([picture]), core=())


def _addresses(pictures: Sequence[Picture]) -> tuple[str, ...]:
    return tuple(picture.address for picture in pictures if picture.address)


def _cut(
    title: str, passages: Sequence[Passage], config: ChunkConfig, *, with_context: bool = True
) -> Iterator[tuple[Chunk, Sequence[Picture]]]:
    if config.method == "recursive":
        from ingest.chunk.recursive import recursive_chunks

        return recursive_chunks(title, passages, config)
    return chain.from_iterable(
        structure_chunks(title, passage, config, with_context=with_context) for passage in passages
    )
