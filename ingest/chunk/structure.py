"""`chunk.method: structure`: cuts that follow a passage's headings, paragraphs, tables and code."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from ingest.chunk.context import Windows, core_spans, is_reference
from ingest.chunk.cuts import Boundary, Range, cut
from ingest.chunk.writer import ChunkWriter
from ingest.config.schema import ChunkConfig
from ingest.core.cores import core_text
from ingest.core.text import Chunk, Passage, Picture

_TARGET_SHARE = 0.5
"""Of `size`. Longer text is cut where it parts cleanly, since a chunk on one subject is found more often."""
_CORE_SHARE = 0.38
"""The same, for a chunk that will have its context around it."""
_LEAST_SHARE = 0.1
"""Of `size`. A shorter piece says too little to stand alone."""
_FEWEST_WORDS = 3
_WORD_OUTSIDE_LABELS = re.compile(r"([\u3040-\u9fff]|\w++)|^#+ .*|\[image: [^\]\n]*\]", re.MULTILINE)
"""Headings and alt texts are matched too, so as to be passed over."""
_AT = attrgetter("at")


def structure_chunks(
    title: str, passage: Passage, config: ChunkConfig, *, with_context: bool
) -> Iterator[tuple[Chunk, Sequence[Picture]]]:
    """Each starts with its breadcrumb, and comes with its pictures."""
    with_context = with_context and config.overlap > 0 and not is_reference(passage)
    markdown, size = passage.markdown, config.size
    target = int(size * (_CORE_SHARE if with_context else _TARGET_SHARE))
    writer = ChunkWriter(title, passage, size, target)
    ranges = cut(markdown, writer.units, fits=writer.fits, target=target, least=int(size * _LEAST_SHARE))
    cores = _without_empty(title, markdown, writer, ranges)
    # A text that fits one record has no more context to give than its few chunks hold.
    has_context = with_context and len(cores) > 1 and not writer.fits(0, len(writer.units))
    windows = Windows(markdown, writer) if has_context else None
    pictures, edges = sorted(passage.pictures, key=_AT), [0, *writer.starts[1:], len(markdown)]
    for core in cores:
        window = windows.around(*core) if windows else core
        chunk = _chunk(title, writer, core, window, config.overlap, with_context)
        yield chunk, pictures and _between(pictures, edges[window[0]], edges[window[1]])


def _without_empty(title: str, markdown: str, writer: ChunkWriter, ranges: Iterable[Range]) -> list[Range]:
    """A chunk that says little but its title would match any question on the page. It joins another."""
    title_words = {word[0].casefold() for word in _WORD_OUTSIDE_LABELS.finditer(title)}
    joined: list[Range] = []
    was_empty = False
    for first, stop in ranges:
        is_empty = _says_nothing(markdown[writer.starts[first] : writer.units[stop - 1].end], title_words)
        if (is_empty or was_empty) and joined and writer.fits(joined[-1][0], stop):
            joined[-1], was_empty = (joined[-1][0], stop), is_empty and was_empty
        else:
            joined.append((first, stop))
            was_empty = is_empty
    return joined


def _says_nothing(text: str, title_words: set[str]) -> bool:
    words = 0
    for match in _WORD_OUTSIDE_LABELS.finditer(text):
        if (word := match[1]) and word.casefold() not in title_words:
            words += 1
            if words == _FEWEST_WORDS:
                return False
    return True


def _chunk(
    title: str, writer: ChunkWriter, core: Range, window: Range, overlap: int, with_context: bool
) -> Chunk:
    first, stop = core
    questions = writer.questions_in(writer.starts[first], writer.units[stop - 1].end)
    first = _with_overlap(writer, first, stop, overlap, writer.size - len(questions))
    written = writer.write(first, stop)
    text, scope = written.text + questions, written.scope
    if not with_context:
        return Chunk(text, scope.path, scope.anchor)
    with_overlap = min(window[0], first), window[1]
    if window != core and writer.fits(*with_overlap):
        text = writer.write(*with_overlap).text + questions
    spans = core_spans(written.body, text, len(questions))
    is_shorter = len(core_text(title, scope.path, text, spans)) < len(text)
    return Chunk(text, scope.path, scope.anchor, core=spans if is_shorter else ())


def _with_overlap(writer: ChunkWriter, first: int, stop: int, overlap: int, room: int) -> int:
    """After a cut in running text, steps back over as much of that text as the overlap allows."""
    units = writer.units
    reach = units[first].start - overlap
    while units[first].boundary >= Boundary.SENTENCES and units[first - 1].start >= reach:
        if len(writer.write(first - 1, stop).text) > room:
            break
        first -= 1
    return first


def _between(pictures: Sequence[Picture], start: int, end: int) -> Sequence[Picture]:
    return pictures[bisect_left(pictures, start, key=_AT) : bisect_left(pictures, end, key=_AT)]
