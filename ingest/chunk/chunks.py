"""Cuts a page into the chunks that are embedded, each starting with the title and its heading path."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import filterfalse, islice
from operator import attrgetter
from typing import NamedTuple

from ingest.chunk.cuts import Boundary, Unit, cut, read_units, render
from ingest.config.schema import ChunkConfig
from ingest.core.cores import Spans, core_text
from ingest.core.markdown import Block, HeadingScope
from ingest.core.text import Chunk, Passage, Picture, Question

Range = tuple[int, int]
"""Of units."""

_TARGET_SHARE = 0.5
"""Of `size`. Longer text is cut where it parts cleanly, since a chunk on one subject is found more often."""
_CORE_SHARE = 0.38
"""The same, for a chunk that will have its context around it."""
_LEAST_SHARE = 0.1
"""Of `size`. A shorter piece says too little to stand alone."""
_FEWEST_WORDS = 3
_WORD_OUTSIDE_LABELS = re.compile(r"^#+ .*|\[image: [^\]\n]*\]|([\u3040-\u9fff]|\w+)", re.MULTILINE)
"""Headings and alt texts are matched too, so as to be passed over."""
_MOST_ON_ONE_SIDE = 0.7
"""Of the room that a core leaves for its context."""
_AT, _END_OF = attrgetter("at"), attrgetter("end")

_SEPARATOR = " > "
_END = "\n\n"
_SHORTEST_NAME = 24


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
    chunkers = (_Chunker(title, passage, config, with_context=with_context) for passage in passages)
    return (found for chunker in chunkers for found in chunker.chunks())


def _is_reference(passage: Passage) -> bool:
    """In a manual, an entry stands by itself, and the one beside it only gets in the way."""
    entries = (span for span in passage.anchor_spans if span.term and span.anchor)
    return "```" in passage.markdown or any(not span.term.endswith(("?", "？")) for span in entries)


class _Chunker:
    def __init__(self, title: str, passage: Passage, config: ChunkConfig, *, with_context: bool) -> None:
        self._markdown, self._breaks = passage.markdown, passage.breaks
        self._questions = sorted(passage.questions, key=_AT)
        self._pictures = sorted(passage.pictures, key=_AT)
        self._size, self._overlap = config.size, config.overlap
        self._breadcrumb = cache(lambda path: _write_breadcrumb(title, path, config.size // 3))
        self._title, self._with_context = (
            title,
            with_context and config.overlap > 0 and not _is_reference(passage),
        )
        self._target = int(config.size * (_CORE_SHARE if self._with_context else _TARGET_SHARE))
        self._units = read_units(passage, title, self._room_for, self._target)
        self._title_words = {word[0].casefold() for word in _WORD_OUTSIDE_LABELS.finditer(title)}
        self._starts = [unit.start for unit in self._units]
        tops = (at for at, start in enumerate(self._starts) if self._markdown.startswith("# ", start))
        self._tops = [0, *tops, len(self._units)]

    def chunks(self) -> Iterator[tuple[Chunk, Sequence[Picture]]]:
        least = int(self._size * _LEAST_SHARE)
        ranges = cut(self._markdown, self._units, fits=self._fits, target=self._target, least=least)
        cores = self._without_empty(ranges)
        # A text that fits one record has no more context to give than its few chunks hold.
        has_context = self._with_context and len(cores) > 1 and not self._fits(0, len(self._units))
        edges = [0, *self._starts[1:], len(self._markdown)]
        for core in cores:
            window = self._window(*core) if has_context else core
            first, stop = (bisect_left(self._pictures, edges[unit], key=_AT) for unit in window)
            yield self._chunk(core, window), self._pictures[first:stop]

    def _without_empty(self, ranges: Iterable[Range]) -> list[Range]:
        """A chunk that says little but its title would match any question on the page. It joins another."""
        joined: list[Range] = []
        was_empty = False
        for first, stop in ranges:
            is_empty = self._says_nothing(first, stop)
            if (is_empty or was_empty) and joined and self._fits(joined[-1][0], stop):
                joined[-1], was_empty = (joined[-1][0], stop), is_empty and was_empty
            else:
                joined.append((first, stop))
                was_empty = is_empty
        return joined

    def _says_nothing(self, first: int, stop: int) -> bool:
        text = self._markdown[self._starts[first] : self._units[stop - 1].end]
        words = (word[0].casefold() for word in _WORD_OUTSIDE_LABELS.finditer(text) if word[1])
        return (
            len(list(islice(filterfalse(self._title_words.__contains__, words), _FEWEST_WORDS)))
            < _FEWEST_WORDS
        )

    def _window(self, first: int, stop: int) -> Range:
        """The core, with as much of the text on each side as fits."""
        units, starts = self._units, self._starts
        start, end = starts[first], units[stop - 1].end
        reach = (self._room_for(units[first].block) - (end - start)) * _MOST_ON_ONE_SIDE
        # What a top-level heading starts, such as the site's contact details, is another subject.
        part = bisect_right(self._tops, first) - 1, bisect_left(self._tops, stop)
        low = bisect_left(starts, start - reach, self._tops[part[0]], first)
        high = bisect_right(units, end + reach, stop, self._tops[part[1]], key=_END_OF)
        while (low, high) != (first, stop):
            if low < first and units[low].boundary > Boundary.SENTENCES:
                low += 1
            elif high > stop and not self._may_end_at(high):
                high -= 1
            elif units[high - 1].end - starts[low] < self._size and self._fits(low, high):
                break
            elif start - starts[low] >= units[high - 1].end - end:
                low += 1
            else:
                high -= 1
        return low, high

    def _may_end_at(self, stop: int) -> bool:
        """Not on a heading, on a line that introduces the next, or within a sentence."""
        boundary = self._units[stop].boundary if stop < len(self._units) else Boundary.BLOCKS
        is_heading = self._units[stop - 1].block.kind in ("heading", "term", "label")
        return not is_heading and (boundary <= Boundary.LINES or boundary == Boundary.SENTENCES)

    def _chunk(self, core: Range, window: Range) -> Chunk:
        units, (first, stop) = self._units, core
        questions = self._questions_in(units[first].start, units[stop - 1].end)
        start = self._with_overlap(first, stop, self._size - len(questions))
        scope, head, body = self._write(start, stop)
        text = (head + body).rstrip() + questions
        if window != core and self._fits(*(window := (min(window[0], start), window[1]))):
            text = "".join(self._write(*window)[1:]).rstrip() + questions
        spans = _spans_of(body, text, len(questions)) if self._with_context else ()
        is_less = spans and len(core_text(self._title, scope.path, text, spans)) < len(text)
        return Chunk(text, scope.path, scope.anchor, core=spans if is_less else ())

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
        return self._length(first, stop) + len(self._questions_in(start, end)) <= self._size

    def _length(self, first: int, stop: int) -> int:
        _, head, body = self._write(first, stop)
        return len((head + body).rstrip())

    def _with_overlap(self, first: int, stop: int, room: int) -> int:
        """After a cut in running text, steps back over as much of that text as the overlap allows."""
        units = self._units
        reach = units[first].start - self._overlap
        while units[first].boundary >= Boundary.SENTENCES and units[first - 1].start >= reach:
            if self._length(first - 1, stop) > room:
                break
            first -= 1
        return first

    def _write(self, first: int, stop: int) -> tuple[HeadingScope, str, str]:
        """The scope of these units, its breadcrumb, and their text less what the breadcrumb says."""
        units, last = self._units, self._units[stop - 1]
        inner = first
        while inner < stop - 1 and _heads(units[inner].block, last.block):
            inner += 1
        scope = units[inner].block.scope.shared_with(last.block.scope)
        breadcrumb = self._breadcrumb(scope.path)
        reopened = _open_headings(units[inner], scope)
        while (
            breadcrumb.whole
            and first < stop
            and units[first].block.in_path
            and _heads(units[first].block, last.block)
        ):
            first += 1
        body = render(self._markdown, units[first], last) if first < stop else ""
        return scope, breadcrumb.text, (reopened + body).rstrip()


def _open_headings(unit: Unit, outer: HeadingScope) -> str:
    """Those above a text that starts inside a section and goes on beyond it, so that it keeps its meaning."""
    block, lines = unit.block, ""
    starts_section = block.kind in ("heading", "term") and unit.start == block.start
    scope = (starts_section and block.scope.parent) or block.scope
    while scope.depth > outer.depth and scope.parent:
        if scope.path != scope.parent.path:
            lines = f"{'#' * min(scope.level, 6)} {scope.path[-1]}\n\n{lines}"
        scope = scope.parent
    return lines


def _spans_of(body: str, text: str, questions: int) -> Spans:
    """Where a core stands in its window. A table's header and a code fence may stand apart from the rest."""
    spans: list[tuple[int, int]] = []
    done = 0
    for piece in [body] if body in text else body.splitlines(keepends=True):
        if (start := text.find(piece, done)) < 0 and (start := text.find(piece := piece.rstrip(), done)) < 0:
            return ()
        done = start + len(piece)
        spans.append((spans.pop()[0] if spans and spans[-1][1] == start else start, done))
    return (*spans, *[(len(text) - questions, len(text))] * bool(questions)) if body else ()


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
