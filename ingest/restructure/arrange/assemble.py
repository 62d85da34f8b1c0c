"""Carries out the plans of a page. Every block stays in its place and its words, unless it may be dropped."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from ingest.core.text import Extracted, Question, Restructured
from ingest.restructure.arrange.blocks import NumberedBlock, without_addresses
from ingest.restructure.arrange.cells import has_price, is_footnote, is_label, is_value
from ingest.restructure.arrange.drops import allowed_drops
from ingest.restructure.arrange.layouts import lay_out
from ingest.restructure.arrange.plan import Plan, Section
from ingest.restructure.arrange.vocabulary import is_attribute, is_attribution, is_topic
from ingest.restructure.arrange.wording import Source, fault_in_heading, fault_in_question
from ingest.restructure.arrange.writer import Writer
from ingest.restructure.grounding.words import name_of, words_of

_QUALIFIER = re.compile(r"[a-z/+(]|Per |Billed |[EI][xn]cl|Plus |[每起含]|不含")
"""How a line starts that goes on from the value above it: "per month", "/ user", "Excludes VAT"."""
_CELLS = ("steps", "pairs", "table")
"""The layouts in which a line such as "Print" is content, and no button."""
_SHARE_FOR_QUESTIONS = 3
"""A section's questions take at most a third of a chunk, so that they always fit beside their answer."""


class _Run(NamedTuple):
    """Blocks of one section that are under the same heading of the page."""

    opening: range
    """The page's headings, and what is dropped among them."""
    body: range


def assemble(
    page: Extracted, blocks: Sequence[NumberedBlock], plans: Sequence[Plan], chunk_size: int
) -> Restructured:
    sections = list(_with_ranges(blocks, [section for plan in plans for section in plan.sections]))
    assembler = _Assembler(page, blocks, sections, {index for plan in plans for index in plan.drop})
    for section, indexes in sections:
        assembler.write(section, indexes, chunk_size // _SHARE_FOR_QUESTIONS)
    return assembler.writer.finish()


def _with_ranges(
    blocks: Sequence[NumberedBlock], sections: Sequence[Section]
) -> Iterator[tuple[Section, range]]:
    """Each section with its blocks. A start that would part two lines of one statement is moved."""
    starts = [section.start for section in sections] + [len(blocks)]
    for number in range(1, len(sections)):
        starts[number] = max(_between_statements(blocks, starts[number]), starts[number - 1])
    for section, start, stop in zip(sections, starts, starts[1:], strict=False):
        yield section, range(start, stop)


def _between_statements(blocks: Sequence[NumberedBlock], start: int) -> int:
    above, block = blocks[start - 1], blocks[start]
    before, line = " ".join(above.lines), " ".join(block.lines)
    if block.is_heading or above.kind == "heading":
        return start
    is_labelled_value = is_value(line) and (is_attribute(before) or (is_label(before) and has_price(line)))
    if before.endswith(":") or above.kind == "label" or is_labelled_value:
        return start - 1
    is_qualifier = is_value(before) and _QUALIFIER.match(line) is not None
    is_note = is_footnote(block.markdown) and not is_footnote(above.markdown)
    return start + 1 if block.kind == "paragraph" and (is_qualifier or is_note) else start


class _Assembler:
    def __init__(
        self,
        page: Extracted,
        blocks: Sequence[NumberedBlock],
        sections: Sequence[tuple[Section, range]],
        drop: set[int],
    ) -> None:
        self.writer = Writer(page)
        self._title, self._blocks, self._drop = page.title, blocks, drop
        self._own_headings = {name_of(" ".join(block.lines)) for block in blocks if block.kind == "heading"}
        self._asked: set[tuple[str, tuple[str, ...]]] = set()
        cells = {i for section, indexes in sections if section.layout in _CELLS for i in indexes}
        self._dropped = allowed_drops(blocks, drop, cells)

    def write(self, section: Section, indexes: range, room_for_questions: int) -> None:
        """The heading and the layout apply up to the page's next heading, and the questions to all of it."""
        first, *rest = self._runs(indexes)
        self._write_run(section, first)
        # Reviews and product cards often have a heading each, and each must say whose words it holds.
        is_carried = is_attribution(section.heading)
        for run in rest:
            is_carried = is_carried and self._is_another_card(first, run)
            self._write_run(Section(run.opening.start, section.heading if is_carried else ""), run)
        self._write_questions(
            section, first.opening, range(first.body.start, indexes.stop), room_for_questions
        )

    def _runs(self, indexes: range) -> Iterator[_Run]:
        blocks, start = self._blocks, indexes.start
        while True:
            rest = range(start, indexes.stop)
            text = next(
                (i for i in rest if blocks[i].kind != "heading" and i not in self._dropped), rest.stop
            )
            stop = next((i for i in range(text, rest.stop) if blocks[i].kind == "heading"), rest.stop)
            yield _Run(range(start, text), range(text, stop))
            if (start := stop) == indexes.stop:
                return

    def _write_run(self, section: Section, run: _Run) -> None:
        """The page's own headings come first, so that the model's is beneath them."""
        self._write_blocks(run.opening)
        reach = self._reach_of_heading(run.body)
        cells, layout = self._layout(section, run.body)
        if section.heading:
            self._write_heading(section.heading, run.opening, reach, layout)
        if section.layout != "text" and not layout:
            self.writer.note("layout", section.layout, "the blocks do not fit it")
        for stretch in (reach, range(reach.stop, run.body.stop)):
            if layout and cells.start in stretch:
                self._write_blocks(range(stretch.start, cells.start))
                self.writer.add_layout(
                    section.layout, layout, self._blocks[cells.start], self._blocks[cells[-1]]
                )
                self._note_drops(cells)
                stretch = range(cells.stop, stretch.stop)
            self._write_blocks(stretch)
            self.writer.close_heading()

    def _reach_of_heading(self, body: range) -> range:
        """A heading holds a definition wholly or not at all, and is never inside one."""
        blocks, stop = self._blocks, body.stop
        if not body or blocks[body.start].in_definition:
            return range(body.start, body.start)
        while stop < len(blocks) and blocks[stop].in_definition:
            stop -= 1
        return range(body.start, stop)

    def _write_heading(self, heading: str, opening: range, reach: range, layout: str | None) -> None:
        text = heading.lstrip("# ").strip("* ").rstrip(":：")
        if not reach or name_of(text) == name_of((self._title, *self._blocks[reach.start].parent.path)[-1]):
            fault: str | None = "the page has its own heading here"
        elif name_of(text) in self._own_headings and not is_attribution(text):
            fault = "it is the heading of another part of the page"
        else:
            fault = fault_in_heading(text, self._source(opening, reach, layout))
        if fault:
            self.writer.note("heading", heading, fault)
        else:
            self.writer.open_heading(text, self._level_for(reach))

    def _is_another_card(self, first: _Run, run: _Run) -> bool:
        """Whether `run` is one more review or product. Under "Warranty", the company speaks again."""
        heading = self._blocks[run.opening.start]
        own = [self._blocks[index] for index in first.opening if self._blocks[index].kind == "heading"]
        level = max((own[0] if own else self._blocks[first.opening.start]).scope.level, 2)
        # The section's own heading either opens the group of cards, or is that of the first card.
        starts_with_a_card = len(own) == 1 and level > 2 and not is_topic(" ".join(own[0].lines))
        is_inside = heading.scope.level > level or (starts_with_a_card and heading.scope.level == level)
        return is_inside and not is_topic(" ".join(heading.lines))

    def _level_for(self, reach: range) -> int:
        """Below the page's heading above, and never above the page's next one, which it would then hold."""
        later = (self._blocks[index] for index in range(reach.stop, len(self._blocks)))
        following = next((block.scope.level for block in later if block.kind == "heading"), 0)
        return min(max(self._blocks[reach.start].parent.level + 1, following, 2), 6)

    def _layout(self, section: Section, body: range) -> tuple[range, str | None]:
        """The blocks that would be its cells, with their Markdown if they fit the layout."""
        blocks = self._blocks
        start = next((index for index in body if not blocks[index].is_heading), body.stop)
        if section.layout == "text" or start == body.stop:
            return body, None
        run = takewhile(
            lambda index: blocks[index].scope is blocks[start].scope and not blocks[index].is_heading,
            range(start, body.stop),
        )
        cells = range(start, max(run) + 1)
        # An introduction, or a caption that the heading repeats, is no cell. A label may end in a colon.
        opening = " ".join(blocks[start].lines)
        is_caption = is_label(opening) and set(words_of(opening)) <= set(words_of(section.heading))
        after_opening = cells[1:] if is_caption or opening.endswith(":") else None
        candidates = (
            [after_opening or cells] if section.layout in ("list", "steps") else [cells, after_opening]
        )
        for candidate in filter(None, candidates):
            kept = self._kept(candidate)
            if kept and all(block.kind == "paragraph" for block in kept):
                # A lone paragraph can hold the lines itself, between line breaks.
                lines = [block.markdown for block in kept] if kept[1:] else kept[0].markdown.split("\n")
                around = (self._line_at(candidate.start - 1), self._line_at(candidate.stop))
                if markdown := lay_out(lines, section.layout, section.columns, around):
                    return candidate, markdown
        return cells, None

    def _write_blocks(self, indexes: range) -> None:
        for index in indexes:
            self._note_drops([index])
            if index not in self._dropped:
                self.writer.add_block(self._blocks[index])

    def _note_drops(self, indexes: Sequence[int]) -> None:
        for index in indexes:
            if index in self._dropped:
                self.writer.note("drop", self._blocks[index].shown)
            elif index in self._drop:
                self.writer.note("drop", self._blocks[index].shown, "it is neither a control nor a repeat")

    def _write_questions(self, section: Section, opening: range, body: range, room: int) -> None:
        kept = self._kept(body)
        source = self._source(opening, body, None) if kept else None
        for text, answer in dict(section.questions).items():
            length = len(Question.as_stored(text))
            fault = fault_in_question(text, source) if source else "the section has no text"
            if (asked := (text, self._blocks[min(body.start, body.stop - 1)].scope.path)) in self._asked:
                fault = "it is already asked under this heading"
            if fault or length > room:
                self.writer.note("question", text, fault or "a chunk has no room for it")
                continue
            room -= length
            self._asked.add(asked)
            span = (
                self._answer_at(answer, body.stop) if answer is not None and answer in body else []
            ) or kept
            self.writer.add_question(text, span[0].start, span[-1].end)

    def _answer_at(self, index: int, stop: int) -> list[NumberedBlock]:
        """The block itself, or for a heading the text under it."""
        if not self._blocks[index].is_heading:
            return self._kept([index])
        text = dropwhile(lambda block: block.is_heading, self._kept(range(index, stop)))
        return list(takewhile(lambda block: not block.is_heading, text))

    def _source(self, opening: range, body: range, layout: str | None) -> Source:
        texts = [without_addresses(layout or ""), *(block.shown for block in self._kept([*opening, *body]))]
        return Source("\n".join(texts), self._title, self._blocks[body.start].parent.path)

    def _kept(self, indexes: Sequence[int]) -> list[NumberedBlock]:
        return [self._blocks[index] for index in indexes if index not in self._dropped]

    def _line_at(self, index: int) -> str:
        is_line = 0 <= index < len(self._blocks) and self._blocks[index].kind == "paragraph"
        return " ".join(self._blocks[index].lines) if is_line else ""
