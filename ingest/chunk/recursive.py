"""`chunk.method: recursive`: the cuts of n8n's splitter. Importing this module imports LangChain."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from langchain_text_splitters import RecursiveCharacterTextSplitter

from ingest.config.schema import ChunkConfig
from ingest.core.markdown import HeadingScope, read_blocks
from ingest.core.text import Chunk, Passage, Picture, Question


class _N8nSplitter(RecursiveCharacterTextSplitter):
    """n8n runs LangChain.js, which counts UTF-16 units, and no separators toward the overlap."""

    def _merge_splits(self, splits: Iterable[str], separator: str) -> list[str]:
        chunks, total = [], 0
        window: deque[str] = deque()
        for split in splits:
            room = self._chunk_size - _length(split)
            if total + len(window) * len(separator) > room:
                chunks.append(separator.join(window).strip())
                while total > self._chunk_overlap or total + len(window) * len(separator) > room:
                    total -= _length(window.popleft())
            window.append(split)
            total += _length(split)
        return list(filter(None, [*chunks, separator.join(window).strip()]))


class _Block(NamedTuple):
    text: str
    scope: HeadingScope
    pictures: list[tuple[int, Picture]]
    """Each after so many of its letters."""


def recursive_chunks(
    title: str, passages: Sequence[Passage], config: ChunkConfig
) -> Iterator[tuple[Chunk, Sequence[Picture]]]:
    """Each has the path and the anchor of the place where it starts, and comes with its pictures."""
    blocks = [block for passage in passages for block in _blocks(passage, title)]
    markdown = "".join(block.text for block in blocks).lstrip("\n")
    splitter = _N8nSplitter(
        keep_separator=False, chunk_size=config.size, chunk_overlap=config.overlap, length_function=_length
    )
    # The splitter drops repeated separators, so a chunk is looked for without its white space.
    letters, start = _letters(markdown), 0
    ends = list(accumulate(len(_letters(block.text)) for block in blocks))
    pictures = [
        (before + place, picture)
        for before, block in zip([0, *ends], blocks, strict=False)
        for place, picture in block.pictures
    ]
    places = [place for place, _ in pictures]
    for text in splitter.split_text(markdown):
        start = letters.index(_letters(text), start)
        scope = blocks[bisect_right(ends, start)].scope
        own = pictures[bisect_left(places, start) : bisect_left(places, start + len(_letters(text)))]
        yield Chunk(text, scope.path, scope.anchor), [picture for _, picture in own]


def _blocks(passage: Passage, title: str) -> Iterator[_Block]:
    """Each with the gap before it, and followed by the questions that it answers."""
    markdown, end = passage.markdown, 0
    waiting = deque(sorted(passage.pictures, key=lambda picture: picture.at))
    for block in read_blocks(passage, title):
        gap, end = markdown[end : block.start] if end else "\n\n", block.end
        questions = (Question.as_stored(q.text) for q in passage.questions if block.start <= q.at < end)
        pictures = []
        while waiting and waiting[0].at < end:
            letters = len(_letters(markdown[block.start : waiting[0].at + 1]))
            pictures.append((max(letters - 1, 0), waiting.popleft()))
        yield _Block(gap + markdown[block.start : end] + "".join(questions), block.scope, pictures)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def _letters(text: str) -> str:
    return "".join(text.split())
