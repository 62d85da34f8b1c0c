"""Cuts a page into the chunks that are embedded, each starting with the title and its heading path."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from ingest.chunk.cuts import Boundary, cut, read_units, render
from ingest.config.schema import ChunkConfig
from ingest.core.markdown import Block, HeadingScope
from ingest.core.text import Chunk, Passage, Picture, Question

_TARGET_SHARE = 0.5
"""Of `size`. Longer text is cut where it parts cleanly, since a chunk on one subject is found more often."""
_LEAST_SHARE = 0.12
"""Of `size`. A shorter piece says too little to stand alone."""
_AT = attrgetter("at")

_SEPARATOR = " > "
_END = "\n\n"
_SHORTEST_NAME = 24


def chunk_page(title: str, passages: Sequence[Passage], config: ChunkConfig) -> list[Chunk]:
    title = " ".join(title.split())
    chunks: dict[str, Chunk] = {}
    for chunk in _with_transcripts(title, passages, config):
        first = chunks.setdefault(chunk.text, chunk)
        if chunk.images:
            chunks[chunk.text] = replace(first, images=tuple(dict.fromkeys(first.images + chunk.images)))
    return list(chunks.values())


def _with_transcripts(title: str, passages: Sequence[Passage], config: ChunkConfig) -> Iterator[Chunk]:
    """What was read in a picture follows the chunk that has the picture, and shares none with other text."""
    waiting = dict.fromkeys(picture for passage in passages for picture in passage.pictures if picture.text)
    for chunk, pictures in _cut(title, passages, config):
        yield replace(chunk, images=_addresses(pictures)) if pictures else chunk
        for picture in filter(waiting.__contains__, pictures):
            del waiting[picture]
            yield from _transcript_chunks(title, picture, config)
    for picture in waiting:  # of a page that has no text of its own
        yield from _transcript_chunks(title, picture, config)


def _transcript_chunks(title: str, picture: Picture, config: ChunkConfig) -> Iterator[Chunk]:
    mark = _END + picture.MARK
    size = config.size - len(mark)
    smaller = config.model_copy(update={"size": size, "overlap": min(config.overlap, size // 2)})
    for chunk, _ in _cut(title, [Passage(picture.text, picture.path, anchor=picture.anchor)], smaller):
        yield replace(chunk, text=chunk.text + mark, images=_addresses([picture]))


def _addresses(pictures: Sequence[Picture]) -> tuple[str, ...]:
    return tuple(picture.address for picture in pictures if picture.address)


def _cut(
    title: str, passages: Sequence[Passage], config: ChunkConfig
) -> Iterator[tuple[Chunk, Sequence[Picture]]]:
    if config.method == "recursive":
        from ingest.chunk.recursive import recursive_chunks

        return recursive_chunks(title, passages, config)
    return (found for passage in passages for found in _Chunker(title, passage, config).chunks())


class _Chunker:
    def __init__(self, title: str, passage: Passage, config: ChunkConfig) -> None:
        self._markdown, self._breaks = passage.markdown, passage.breaks
        self._questions = sorted(passage.questions, key=_AT)
        self._pictures = sorted(passage.pictures, key=_AT)
        self._size, self._overlap = config.size, config.overlap
        self._breadcrumb = cache(lambda path: _write_breadcrumb(title, path, config.size // 3))
        self._target = int(config.size * _TARGET_SHARE)
        self._units = read_units(passage, title, self._room_for, self._target)

    def chunks(self) -> Iterator[tuple[Chunk, Sequence[Picture]]]:
        least, taken = int(self._size * _LEAST_SHARE), 0
        for first, stop in cut(
            self._markdown, self._units, fits=self._fits, target=self._target, least=least
        ):
            questions = self._questions_in(self._units[first].start, self._units[stop - 1].end)
            scope, text = self._write(self._with_overlap(first, stop, self._size - len(questions)), stop)
            end = self._units[stop].start if stop < len(self._units) else len(self._markdown)
            earlier, taken = taken, bisect_left(self._pictures, end, key=_AT)
            yield Chunk(text + questions, scope.path, scope.anchor), self._pictures[earlier:taken]

    def _room_for(self, block: Block) -> int:
        questions = self._questions_in(block.start, block.end)
        return self._size - len(self._breadcrumb(block.scope.path).text) - len(questions)

    def _questions_in(self, start: int, end: int) -> str:
        """Those whose answers are in this span, as they end its chunk."""
        first, stop = (bisect_left(self._questions, offset, key=_AT) for offset in (start, end))
        return "".join(Question.as_stored(question.text) for question in self._questions[first:stop])

    def _fits(self, first: int, stop: int) -> bool:
        start, end = self._units[first].start, self._units[stop - 1].end
        if bisect_right(self._breaks, start) < bisect_left(self._breaks, end):
            return False
        return len(self._write(first, stop)[1]) + len(self._questions_in(start, end)) <= self._size

    def _with_overlap(self, first: int, stop: int, room: int) -> int:
        """After a cut in running text, steps back over as much of that text as the overlap allows."""
        units = self._units
        reach = units[first].start - self._overlap
        while units[first].boundary >= Boundary.SENTENCES and units[first - 1].start >= reach:
            if len(self._write(first - 1, stop)[1]) > room:
                break
            first -= 1
        return first

    def _write(self, first: int, stop: int) -> tuple[HeadingScope, str]:
        units, last = self._units, self._units[stop - 1]
        inner = first
        while inner < stop - 1 and _heads(units[inner].block, last.block):
            inner += 1
        scope = units[inner].block.scope.shared_with(last.block.scope)
        breadcrumb = self._breadcrumb(scope.path)
        while (
            breadcrumb.whole
            and first < stop
            and units[first].block.in_path
            and _heads(units[first].block, last.block)
        ):
            first += 1
        body = render(self._markdown, units[first], last) if first < stop else ""
        return scope, (breadcrumb.text + body).rstrip()


def _heads(block: Block, other: Block) -> bool:
    """Whether the block is a heading or term above the other."""
    return block.kind in ("heading", "term") and block.scope.shared_with(other.scope) is block.scope


class Breadcrumb(NamedTuple):
    """The line that starts a chunk, so that it makes sense away from its page."""

    text: str
    """With the blank line that follows it."""
    whole: bool
    """Whether no name had to be shortened or left out."""


def _write_breadcrumb(title: str, path: tuple[str, ...], limit: int) -> Breadcrumb:
    """Where `limit` is too tight, outer headings go first, and then the longest names are shortened."""
    names = [name for name in (title, *path) if name]
    if not names:
        return Breadcrumb("", whole=True)
    text = _SEPARATOR.join(names) + _END
    if len(text) <= limit:
        return Breadcrumb(text, whole=True)
    while len(names) > 2 and _length(names, _SHORTEST_NAME) > limit:
        del names[1]
    width = next(width for width in range(limit, 0, -1) if _length(names, width) <= limit)
    shortened = (name if len(name) <= width else name[: width - 1] + "…" for name in names)
    return Breadcrumb(_SEPARATOR.join(shortened) + _END, whole=False)


def _length(names: list[str], width: int) -> int:
    return sum(min(len(name), width) for name in names) + len(_SEPARATOR) * (len(names) - 1) + len(_END)
