"""Carries out a page's plans, section by section.

Each heading, layout, drop and question is checked first, and one that fails is left out and noted.
Every block that is not dropped keeps its place and its words.
"""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from ingest.core.text import Extracted, Question, Restructured
from ingest.restructure.arrange.blocks import NumberedBlock, without_addresses
from ingest.restructure.arrange.drops import allowed_drops
from ingest.restructure.arrange.layouts import Layout, find_layout
from ingest.restructure.arrange.plan import Plan, Section
from ingest.restructure.arrange.sections import (
    Subsection,
    heading_level,
    heading_range,
    is_another_card,
    section_ranges,
    subsections,
)
from ingest.restructure.arrange.vocabulary import is_attribution
from ingest.restructure.arrange.wording import Source, fault_in_heading, fault_in_question
from ingest.restructure.arrange.writer import Writer
from ingest.restructure.grounding.words import name_of

_LAYOUTS_OF_CELLS = ("steps", "pairs", "table")
"""In these layouts a line such as "Print" is content, and not a button."""


def assemble(
    page: Extracted, blocks: Sequence[NumberedBlock], plans: Sequence[Plan], chunk_size: int
) -> Restructured:
    sections = list(section_ranges(blocks, [section for plan in plans for section in plan.sections]))
    cells = {i for section, indexes in sections if section.layout in _LAYOUTS_OF_CELLS for i in indexes}
    wanted_drops = {index for plan in plans for index in plan.drop}
    assembler = _Assembler(page, blocks, wanted_drops, allowed_drops(blocks, wanted_drops, cells))
    for section, indexes in sections:
        # Questions take at most a third of a chunk, so that they always fit beside their answer.
        assembler.write_section(section, indexes, room_for_questions=chunk_size // 3)
    return assembler.writer.finish()


class _Assembler:
    def __init__(
        self, page: Extracted, blocks: Sequence[NumberedBlock], wanted_drops: set[int], dropped: set[int]
    ) -> None:
        self.writer = Writer(page)
        self._title, self._blocks = page.title, blocks
        self._wanted_drops, self._dropped = wanted_drops, dropped
        self._page_headings = {name_of(block.text) for block in blocks if block.kind == "heading"}
        self._asked: set[tuple[str, tuple[str, ...]]] = set()
        """Each question so far, with the heading path that it was asked under."""

    def write_section(self, section: Section, indexes: range, room_for_questions: int) -> None:
        """The heading and the layout apply to the first subsection, and the questions to all of them."""
        first, *rest = subsections(self._blocks, indexes, self._dropped)
        self._write_subsection(section, first)
        # Reviews and product cards often have a heading each, so "Customer reviews" is repeated under each.
        repeats_heading = is_attribution(section.heading)
        for later in rest:
            repeats_heading = repeats_heading and is_another_card(self._blocks, first, later)
            heading = section.heading if repeats_heading else ""
            self._write_subsection(Section(later.opening.start, heading), later)
        body = range(first.body.start, indexes.stop)
        self._write_questions(section, first.opening, body, room_for_questions)

    def _write_subsection(self, section: Section, subsection: Subsection) -> None:
        opening, body = subsection
        covered = heading_range(self._blocks, body)
        layout = find_layout(self._blocks, body, section, self._dropped)
        self._write_blocks(opening)  # the page's own headings come first, so the model's is beneath them
        if section.heading:
            self._open_heading(section.heading, opening, covered, layout)
        if section.layout != "text" and not layout:
            self.writer.note("layout", section.layout, "the blocks do not fit it")
        self._write_text(covered, layout)
        self.writer.close_heading()
        self._write_text(range(covered.stop, body.stop), layout)

    def _open_heading(self, heading: str, opening: range, covered: range, layout: Layout | None) -> None:
        text = heading.lstrip("# ").strip("* ").rstrip(":：")
        if fault := self._fault_in_heading(text, opening, covered, layout):
            self.writer.note("heading", heading, fault)
        else:
            self.writer.open_heading(text, heading_level(self._blocks, covered))

    def _fault_in_heading(
        self, text: str, opening: range, covered: range, layout: Layout | None
    ) -> str | None:
        name = name_of(text)
        if not covered or name == name_of((self._title, *self._blocks[covered.start].parent.path)[-1]):
            return "the page has its own heading here"
        if name in self._page_headings and not is_attribution(text):
            return "it is the heading of another part of the page"
        return fault_in_heading(text, self._source(opening, covered, layout))

    def _write_text(self, indexes: range, layout: Layout | None) -> None:
        """Writes these blocks, with the layout in place of its cells if they are among them."""
        if not layout or layout.cells.start not in indexes:
            self._write_blocks(indexes)
            return
        cells = layout.cells
        self._write_blocks(range(indexes.start, cells.start))
        self.writer.add_layout(layout.name, layout.markdown, self._blocks[cells[0]], self._blocks[cells[-1]])
        for index in cells:
            self._note_drop(index)
        self._write_blocks(range(cells.stop, indexes.stop))

    def _write_blocks(self, indexes: range) -> None:
        for index in indexes:
            self._note_drop(index)
            if index not in self._dropped:
                self.writer.add_block(self._blocks[index])

    def _note_drop(self, index: int) -> None:
        """If the plan drops this block, records that it was dropped, or why it was not."""
        if index in self._dropped:
            self.writer.note("drop", self._blocks[index].shown)
        elif index in self._wanted_drops:
            self.writer.note("drop", self._blocks[index].shown, "it is neither a control nor a repeat")

    def _write_questions(self, section: Section, opening: range, body: range, room: int) -> None:
        kept = self._kept(body)
        source = self._source(opening, body) if kept else None
        # An empty body starts past its last block, so the heading before it gives the path.
        path = self._blocks[min(body.start, body.stop - 1)].scope.path
        for text, answer in dict(section.questions).items():
            length = len(Question.as_stored(text))
            fault = fault_in_question(text, source) if source else "the section has no text"
            if (text, path) in self._asked:
                fault = "it is already asked under this heading"
            if fault or length > room:
                self.writer.note("question", text, fault or "a chunk has no room for it")
                continue
            room -= length
            self._asked.add((text, path))
            span = self._answer_blocks(answer, body) or kept
            self.writer.add_question(text, span[0].start, span[-1].end)

    def _answer_blocks(self, index: int | None, body: range) -> list[NumberedBlock]:
        """The block that the model named as the answer or, if it is a heading, the text under it."""
        if index is None or index not in body:
            return []
        if not self._blocks[index].is_heading:
            return self._kept([index])
        text = dropwhile(lambda block: block.is_heading, self._kept(range(index, body.stop)))
        return list(takewhile(lambda block: not block.is_heading, text))

    def _source(self, opening: range, body: range, layout: Layout | None = None) -> Source:
        laid_out = without_addresses(layout.markdown) if layout else ""
        texts = [laid_out, *(block.shown for block in self._kept([*opening, *body]))]
        return Source("\n".join(texts), self._title, self._blocks[body.start].parent.path)

    def _kept(self, indexes: Sequence[int]) -> list[NumberedBlock]:
        return [self._blocks[index] for index in indexes if index not in self._dropped]
