"""A page's blocks, and how they are joined. Any can be left out, and the rest are still valid Markdown."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lxml.html import HtmlElement

from ingest.core.markdown import escape_markup
from ingest.core.text import AnchorSpan

Kind = Literal["paragraph", "heading", "term", "code", "table", "image"]

_LONGEST_PAIR = 120
_DEEPEST_INDENT = 10


@dataclass(slots=True, eq=False)
class Item:
    """A list item."""

    marker: str


@dataclass(frozen=True, slots=True, eq=False)
class Quote:
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    """A term or a question, with all that explains it."""

    term: str
    anchor: str


Container = Item | Quote | Definition
"""Compared by identity: two blocks are in the same container if they hold the same object."""


@dataclass(slots=True, eq=False)
class RenderedBlock:
    """Not frozen, only because that would triple the cost of making one."""

    kind: Kind
    text: str
    """Markdown, without the marks of a heading or of its containers."""
    element: HtmlElement
    """The nearest block-level element around the text."""
    containers: tuple[Container, ...] = ()
    linked: int = 0
    """How many characters are the text of a link or a button."""
    level: int = 0
    """Of a heading."""
    anchor: str = ""
    """Of a heading or a term."""


def group_definitions(blocks: list[RenderedBlock], depth: int) -> list[RenderedBlock]:
    """Binds each term of one `dl` or `details`, inside `depth` containers, to the blocks that explain it."""
    groups: list[list[RenderedBlock]] = [[]]
    for block in blocks:
        if _is_free_term(block, depth) and not (groups[-1] and _is_free_term(groups[-1][-1], depth)):
            groups.append([])
        groups[-1].append(block)
    grouped = groups[0]
    for group in groups[1:]:
        grouped += [_pair(*group)] if _is_pair(group) else _define(group, depth)
    return grouped


def _is_free_term(block: RenderedBlock, depth: int) -> bool:
    """The terms of an inner list have been bound already."""
    return block.kind == "term" and len(block.containers) == depth


def _is_pair(group: list[RenderedBlock]) -> bool:
    """A line of a specification sheet, such as `Weight: 2 kg`."""
    if len(group) != 2:
        return False
    term, value = group
    return (
        term.element.tag == "dt"
        and not term.anchor
        and not term.text.endswith(("?", "？"))
        and value.kind == "paragraph"
        and value.containers == term.containers
        and "\n" not in value.text
        and len(term.text) + len(value.text) <= _LONGEST_PAIR
    )


def _pair(term: RenderedBlock, value: RenderedBlock) -> RenderedBlock:
    text = f"{term.text.rstrip(':： ')}: {value.text}"
    return RenderedBlock("paragraph", text, value.element, value.containers, term.linked + value.linked)


def _define(group: list[RenderedBlock], depth: int) -> list[RenderedBlock]:
    """Several terms may share one definition. The first names it."""
    anchor = next((block.anchor for block in group if block.anchor and _is_free_term(block, depth)), "")
    definition = Definition(group[0].text, anchor)
    for block in group:
        block.containers = (*block.containers[:depth], definition, *block.containers[depth:])
    return group


def write_markdown(blocks: Iterable[RenderedBlock]) -> tuple[str, tuple[AnchorSpan, ...]]:
    """The Markdown, and where its headings and definitions lie."""
    pieces: list[str] = []
    anchor_spans: list[AnchorSpan] = []
    spans: dict[Definition, tuple[int, int]] = {}
    marked: set[Container] = set()
    end = 0
    in_list = False
    for block in blocks:
        text, gap, in_item = _text(block), "\n\n" if pieces else "", False
        if block.containers and (marks := _marks(block)):
            items = [mark for mark in marks if isinstance(mark, Item)]
            if in_list and items and items[-1] not in marked:
                gap = "\n"
            text, in_item = _indent(text, marks, marked), bool(items)
            marked.update(marks)
        in_list = in_item
        pieces += (gap, text)
        start = end + len(gap)
        end = start + len(text)
        if block.kind == "heading" and block.anchor:
            anchor_spans.append(AnchorSpan(start, end, block.anchor))
        for container in block.containers:
            if isinstance(container, Definition) and (container in spans or block.kind == "term"):
                spans[container] = spans.get(container, (start,))[0], end
    anchor_spans += [
        AnchorSpan(*span, definition.anchor, definition.term) for definition, span in spans.items()
    ]
    return "".join(pieces), tuple(sorted(anchor_spans, key=lambda span: (span.start, -span.end)))


def _text(block: RenderedBlock) -> str:
    text = block.text
    if block.kind == "heading":
        return f"{'#' * block.level} {text}"
    if block.kind in ("paragraph", "term") and (text[0] in "#`~" or "\n" in text):
        return escape_markup(text)
    return text


def _marks(block: RenderedBlock) -> list[Item | Quote]:
    """Headings, terms, tables and code stay at the margin, where they are recognised and left unchanged."""
    if block.kind not in ("paragraph", "image"):
        return []
    marks: list[Item | Quote] = []
    for container in block.containers:
        if isinstance(container, Definition):
            marks.clear()
        else:
            marks.append(container)
    return marks[-_DEEPEST_INDENT:]


def _indent(text: str, marks: list[Item | Quote], marked: set[Container]) -> str:
    """An item's marker goes on the first of its blocks that is written."""
    first = rest = ""
    for mark in marks:
        indent = "> " if isinstance(mark, Quote) else " " * len(mark.marker)
        first += mark.marker if isinstance(mark, Item) and mark not in marked else indent
        rest += indent
    return first + text.replace("\n", f"\n{rest}")
