"""Writes an arranged page twice: as the passage for the index, and as the mirror's text with its FAQ."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from ingest.core.text import AnchorSpan, Edit, EditKind, Extracted, Passage, Picture, Question, Restructured
from ingest.restructure.arrange.blocks import NumberedBlock, without_addresses
from ingest.restructure.arrange.vocabulary import synonyms_for
from ingest.restructure.excerpts import ranked, terms_in
from ingest.restructure.grounding.words import words_of

_GAP = "\n\n"
_END_OF_SECTION = "---"
"""Markdown cannot close a heading, so the mirror has a rule where the text after it is not its own."""
_FAQ = {"en": ("FAQ", "See “{}”."), "zh": ("常见问题", "见“{}”。")}
_LONGEST_QUOTATION = 200
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|[。！？]|$)", re.MULTILINE)
_SOURCE_START = attrgetter("source_start")


class _CopiedSpan(NamedTuple):
    """Where a span of the extracted text is in the passage."""

    source_start: int
    source_end: int
    start: int
    end: int
    heading: str
    mirror_start: int


class _TextBuilder:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.end = 0

    def add(self, piece: str) -> tuple[int, int]:
        start = self.end + len(_GAP) if self.pieces else 0
        self.pieces.append(piece)
        self.end = start + len(piece)
        return start, self.end

    def __str__(self) -> str:
        return _GAP.join(self.pieces)


class Writer:
    def __init__(self, page: Extracted) -> None:
        self._page = page
        self._passage, self._mirror = _TextBuilder(), _TextBuilder()
        self._copies: list[_CopiedSpan] = []
        self._headings: list[AnchorSpan] = []
        self._open_heading: AnchorSpan | None = None
        self._has_just_closed = False
        self._breaks: list[int] = []
        self._questions: list[tuple[str, int, int]] = []
        self._edits: list[Edit] = []

    def add_block(self, block: NumberedBlock) -> None:
        heading = (self._page.title, *block.scope.path)[-1]
        self._copy(block.markdown, block.start, block.end, heading, is_heading=block.kind == "heading")

    def add_layout(self, name: str, markdown: str, first: NumberedBlock, last: NumberedBlock) -> None:
        span = self._copy(markdown, first.start, last.end, (self._page.title, *first.scope.path)[-1])
        self._edits.append(Edit("layout", name, *span))

    def open_heading(self, text: str, level: int) -> None:
        line = f"{'#' * level} {text}"
        self._open_heading, self._has_just_closed = AnchorSpan(*self._passage.add(line), term=text), False
        self._edits.append(Edit("heading", text, *self._mirror.add(line)))

    def close_heading(self) -> None:
        if self._open_heading:
            self._headings.append(replace(self._open_heading, end=self._passage.end))
            self._open_heading, self._has_just_closed = None, True

    def add_question(self, text: str, source_start: int, source_end: int) -> None:
        """Adds a question whose answer is in this span of the extracted text."""
        self._questions.append((text, source_start, source_end))

    def note(self, kind: EditKind, text: str, left_out: str = "") -> None:
        """Records an edit that adds no text: a drop, or a proposal refused for the reason `left_out`."""
        quotation = text if len(text) <= _LONGEST_QUOTATION else text[:_LONGEST_QUOTATION] + "…"
        self._edits.append(Edit(kind, quotation, self._mirror.end, self._mirror.end, left_out))

    def finish(self) -> Restructured:
        markdown = str(self._passage)
        questions = [self._locate(markdown, *question) for question in self._questions]
        self._write_faq(questions)
        moved = [
            replace(span, start=self._start_of(span.start), end=self._end_of(span.end))
            for span in self._page.landmarks
        ]
        spans = sorted([*moved, *self._headings], key=lambda span: (span.start, -span.end))
        pictures = list(self._pictures())
        passage = Passage(
            markdown,
            anchor_spans=tuple(spans),
            questions=tuple(questions),
            breaks=tuple(self._breaks),
            pictures=tuple(picture for picture, _ in pictures),
        )
        mirrored = tuple(picture for _, picture in pictures)
        return Restructured((passage,), str(self._mirror), edits=tuple(self._edits), pictures=mirrored)

    def _copy(
        self, markdown: str, source_start: int, source_end: int, heading: str, *, is_heading: bool = False
    ) -> tuple[int, int]:
        """Appends the text to both the passage and the mirror, and returns its span in the mirror."""
        start, end = self._passage.add(markdown)
        if self._has_just_closed and not is_heading:
            self._breaks.append(start)
            self._mirror.add(_END_OF_SECTION)
        self._has_just_closed = False
        heading = self._open_heading.term if self._open_heading else heading
        span = self._mirror.add(markdown)
        self._copies.append(_CopiedSpan(source_start, source_end, start, end, heading, span[0]))
        return span

    def _pictures(self) -> Iterator[tuple[Picture, Picture]]:
        """Each picture as placed in the passage and in the mirror.

        If its block was dropped, it joins the block before.
        """
        for picture in self._page.pictures:
            copy = self._copy_at(picture.at)
            at = min(max(picture.at - copy.source_start, 0), copy.end - copy.start - 1)
            yield replace(picture, at=copy.start + at), replace(picture, at=copy.mirror_start + at)

    def _copy_at(self, source_offset: int) -> _CopiedSpan:
        return self._copies[max(bisect_right(self._copies, source_offset, key=_SOURCE_START) - 1, 0)]

    def _start_of(self, source_offset: int) -> int:
        return self._copy_at(source_offset).start

    def _end_of(self, source_offset: int) -> int:
        return self._copies[max(bisect_left(self._copies, source_offset, key=_SOURCE_START) - 1, 0)].end

    def _locate(self, markdown: str, text: str, source_start: int, source_end: int) -> Question:
        """Places a question at the sentence that shares its rarest words, where the answer most likely is."""
        start, end = self._start_of(source_start), self._end_of(source_end)
        every = list(_SENTENCE.finditer(markdown, start, end))
        sentences = [sentence for sentence in every if not sentence[0].startswith(("#", "| ---"))] or every
        terms = {*words_of(text), *synonyms_for(text)} - set(words_of(self._page.title))
        ranking = ranked([terms_in(without_addresses(sentence[0])) for sentence in sentences], terms)
        return Question(text, start, end, sentences[ranking[0] if ranking else 0].start())

    def _write_faq(self, questions: list[Question]) -> None:
        """Ends the mirror with an FAQ.

        It points to each answer's heading, so that no fact is stated twice.
        """
        is_chinese = any(question.text.endswith("？") for question in questions)
        title, pointer = _FAQ["zh" if is_chinese else "en"]
        entries = []
        for question in questions:
            copy = self._copies[bisect_right(self._copies, question.at, key=attrgetter("start")) - 1]
            entries.append((question.text, pointer.format(without_addresses(copy.heading).rstrip(".:。："))))
        if entries:
            self._edits.append(Edit("faq", title, *self._mirror.add(f"# {title}")))
        for text, answer in entries:
            self._edits.append(Edit("question", text, *self._mirror.add(f"**{text}**\n{answer}")))
