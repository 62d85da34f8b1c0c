"""Markdown as statements (sentences, rows, headings, lines of code), each knowing what it stands under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ingest.core.markdown import read_lines
from ingest.restructure.grounding.facts import Fact, scan
from ingest.restructure.grounding.units import units_in
from ingest.restructure.grounding.words import CLAUSE_END, is_negated, plain, words_of, yes_or_no
from ingest.restructure.interface_text import is_interface_text

Role = Literal["sentence", "question", "heading", "header", "row", "code", "image"]

_BULLET = re.compile(r"[\s>]*(?:[-*+•]\s+|(?=[*_]{0,2}\d{1,3}[.)、]))")
_NUMBERING = re.compile(
    r"(?:(?:\d{1,3}\.){1,5}\s|\(?\d{1,3}\)|\d{1,3}[.、](?=\D)|\(?[一二三四五六七八九十]{1,2}[、)]"
    r"|(?i:step|question|answer|[QA]|问题?|答案?|步骤) ?\d{0,2} ?(?:[:.](?!\d)|$)"
    r"|第[一二三四五六七八九十\d]{1,2}步[:,]?)\s*"
)
_TARGET = r"\(<?((?:[^()\s<>]|\([^()\s]{0,200}\)){0,2048})>?(?: \"[^\"]{0,200}\")?\)"
_IMAGE = re.compile(rf"(?:!\[|\[image: )([^\[\]]{{0,1000}})\](?:{_TARGET})?")
_LINK = re.compile(rf"\[((?:[^\[\]]|\[[^\[\]]{{0,80}}\]){{0,500}})\]{_TARGET}")
_RULE = re.compile(r"[\s|:]*-[-\s|:]*")
_CELL_END = re.compile(r"(?<!\\)\|")
_BOLD_LINE = re.compile(r"\s*\*\*[^*]+\*\*:?\s*")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!\b(?:Jan|Feb|Mar|Apr|Aug|Sep|Oct|Nov|Dec)\.)(?<!\.[a-z]\.)(?<!\bvs\.)"
    r"(?!(?<=\bft\.) \d)\s+(?![a-z])|(?<=。)|(?<=[!?])(?=[\u3400-\u9fff])"
)
_ADDRESS = re.compile(r" <[^<>\s]*>")
_LONGEST_LABEL = 6
# What heads other text without being a heading has a level below the six real ones.
_BOLD_HEADING = 7
_LIST_INTRODUCTION = 8
_GROUP_OF_ROWS = 1000


@dataclass(frozen=True, slots=True)
class Clause:
    """A sentence's clause or a row's cell, as terms in order: words, and the values of facts."""

    text: str
    terms: tuple[str, ...]
    facts: tuple[tuple[int, Fact], ...]
    """Each fact, with its index among the terms."""
    negated: bool
    labels: tuple[str, ...] = ()
    """For a cell, the terms of its column's header and its row's first cell."""


def read_clauses(sentence: str) -> tuple[Clause, ...]:
    facts = scan(sentence)
    within_facts = {position for fact in facts for position in range(fact.start, fact.end)}
    cuts = [end.end() for end in CLAUSE_END.finditer(sentence) if end.start() not in within_facts]
    spans = zip([0, *cuts], [*cuts, len(sentence)], strict=True)
    return tuple(_clause(sentence, start, end, facts) for start, end in spans if sentence[start:end].strip())


def read_cell(text: str, *labels: Clause) -> Clause:
    """Reads a table's cell. A bare number takes the unit that its labels name, as under "Weight (kg)"."""
    facts = scan(text)
    if facts and len(named := units_in(" ".join(label.text for label in labels if not label.facts))) == 1:
        facts = [replace(fact, implied_unit=fact.implied_unit or min(named)) for fact in facts]
    cell = _clause(text, 0, len(text), facts)
    if (answer := yes_or_no(text)) is not None:
        # "N/A" may mean no, but as often that nobody filled the cell in.
        cell = replace(cell, terms=(), negated=not answer and text.casefold() != "n/a")
    return replace(cell, labels=tuple(term for label in labels for term in label.terms))


def _clause(text: str, start: int, end: int, facts: list[Fact]) -> Clause:
    terms: list[str] = []
    placed = []
    position = start
    for fact in (fact for fact in facts if start <= fact.start < end):
        if fact.firm:
            terms += words_of(text[position : fact.start])
            position = fact.end
        placed.append((len(terms), fact))
        if fact.firm:
            terms.append(fact.value)
    terms += words_of(text[position:end])
    return Clause(text[start:end], tuple(terms), tuple(placed), is_negated(text[start:end]))


@dataclass(frozen=True)
class Statement:
    text: str
    role: Role
    clauses: tuple[Clause, ...]
    headings: tuple["Statement", ...] = field(default=(), repr=False, compare=False)
    """The headings above it, outermost first. A line that introduces a list counts as one."""
    previous: "Statement | None" = field(default=None, repr=False, compare=False)
    """The sentence before it in its paragraph, or the question or short label that it answers."""
    numbering: str = ""
    is_item: bool = False
    """Whether it is an item of a list."""
    is_control: bool = False
    """Whether it is interface text, or the number in a form field that such text labels."""

    @cached_property
    def terms(self) -> list[str]:
        return [term for clause in self.clauses for term in clause.terms]

    @cached_property
    def facts(self) -> list[Fact]:
        return [fact for clause in self.clauses for _, fact in clause.facts]

    @property
    def firm_facts(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.firm]

    @property
    def is_optional(self) -> bool:
        """Whether a rewrite may leave it out, values and all."""
        return self.role == "image" or self.is_control

    @property
    def is_short(self) -> bool:
        return len(self.terms) <= _LONGEST_LABEL and not self.text.endswith((".", "。", "!"))

    @property
    def is_label(self) -> bool:
        """Whether it only names what follows."""
        return self.text.endswith("?") or (self.role == "sentence" and self.is_short and not self.facts)

    @cached_property
    def is_value(self) -> bool:
        """Whether it is bare numbers, or a price and a few words: the lines beside it say of what."""
        numbers = [fact for fact in self.firm_facts if fact.kind == "number"]
        if not numbers or self.role not in ("sentence", "heading"):
            return False
        is_price_line = numbers[0].is_money and not numbers[0].start and self.is_short
        return is_price_line or len(self.terms) == len(numbers)


def statements_of(markdown: str) -> list[Statement]:
    return list(_StatementReader().read(markdown))


class _StatementReader:
    def __init__(self) -> None:
        self._headings: dict[float, Statement] = {}
        self._columns: Sequence[Clause] = ()
        self._last: Statement | None = None

    def read(self, markdown: str) -> Iterator[Statement]:
        lines = [line for line in read_lines(markdown) if line.kind != "fence"]
        for line, following in zip(lines, [*(line.text for line in lines[1:]), ""], strict=False):
            if not line.text.strip():
                self._columns = ()
            elif line.kind == "code":
                yield self._statement(plain(line.text).strip(), "code")
            elif not _RULE.fullmatch(line.text):
                for image in _IMAGE.finditer(line.text):
                    yield self._statement(
                        plain(f"{image[1]} <{image[2]}>" if image[2] else image[1]), "image"
                    )
                text = _LINK.sub(r"\1 <\2>", _IMAGE.sub(" ", line.text))
                if line.kind in ("heading", "label"):
                    yield self._heading(text.lstrip(" #"), line.level or _BOLD_HEADING)
                elif "|" in following and _RULE.fullmatch(following):
                    yield self._header(text)
                elif text.lstrip().startswith("|") or (self._columns and "|" in text):
                    yield self._row(text)
                else:
                    yield from self._prose(text)

    def _statement(self, text: str, role: Role, previous: Statement | None = None) -> Statement:
        numbering = found[0] if role != "code" and (found := _NUMBERING.match(text)) else ""
        text = text[len(numbering) :]
        role = "question" if role == "sentence" and text.endswith("?") else role
        clauses, label = read_clauses(text), self._last
        # A bare yes or no answers the line above, as a cell does its column. A dash may be a mere bullet.
        is_answer = role == "sentence" and text != "-" and yes_or_no(text) is not None
        if is_answer and label and label.is_short and not label.text.endswith("?"):
            clauses = (read_cell(text, *label.clauses),)
        is_field = label is not None and label.is_control and text.isdecimal() and len(text) < 3
        is_control = role != "code" and (is_field or _is_control(text))
        headings = tuple(self._headings.values())
        return Statement(text, role, clauses, headings, previous, numbering, is_control=is_control)

    def _close(self, level: float) -> None:
        self._headings = {depth: heading for depth, heading in self._headings.items() if depth < level}

    def _heading(self, text: str, level: float) -> Statement:
        self._close(level)
        heading = self._statement(plain(text).strip(), "heading")
        self._last = self._headings[level] = heading
        return heading

    def _header(self, text: str) -> Statement:
        self._close(_GROUP_OF_ROWS)
        self._columns = [read_cell(cell) for cell in _cells(text)]
        return replace(self._row(text), role="header", clauses=tuple(self._columns))

    def _row(self, text: str) -> Statement:
        cells = _cells(text)
        columns = [*self._columns, *[read_cell("")] * len(cells)]
        first = read_cell(cells[0], columns[0])
        rest = (read_cell(cell, column, first) for cell, column in zip(cells[1:], columns[1:], strict=False))
        row = Statement(" | ".join(cells), "row", (first, *rest), tuple(self._headings.values()))
        self._last = None
        if len(cells) > 1 and not any(cells[1:]):  # heads the rows below it
            self._headings[_GROUP_OF_ROWS] = replace(row, headings=())
        return row

    def _prose(self, line: str) -> Iterator[Statement]:
        bullet = _BULLET.match(line)
        # What introduces a list heads it until the list, or the indentation, ends.
        level = _LIST_INTRODUCTION + len(line) - len(line.lstrip()) + (0.5 if bullet else 0)
        if _BOLD_LINE.fullmatch(line) and not line.rstrip("* ").endswith((".", "。")):
            yield self._heading(line, _BOLD_HEADING)
            return
        self._close(level)
        last = self._last
        previous = last if last and last.is_label and (not bullet or last.text.endswith("?")) else None
        text = plain(line[bullet.end() if bullet else 0 :]).lstrip("> ").rstrip()
        numbering = found[0] if (found := _NUMBERING.match(text)) else ""
        is_all_controls = _is_control(text)
        for sentence in filter(None, _SENTENCE_END.split(text[len(numbering) :])):
            statement = self._statement(numbering + sentence.strip(), "sentence", previous)
            is_control = statement.is_control or is_all_controls
            self._last = previous = replace(statement, is_item=bullet is not None, is_control=is_control)
            numbering = ""
            yield previous
        if previous and (previous.is_label or previous.text.endswith(":")):
            self._headings[level] = previous


def _is_control(text: str) -> bool:
    return is_interface_text(_ADDRESS.sub("", text))


def _cells(row: str) -> list[str]:
    return [plain(cell).strip() for cell in _CELL_END.split(row.strip().removeprefix("|").removesuffix("|"))]
