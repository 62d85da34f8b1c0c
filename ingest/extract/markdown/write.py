"""Joins blocks into Markdown, and notes where its headings and definitions lie."""

from collections.abc import Iterable

from ingest.core.markdown import escape_markup
from ingest.core.text import AnchorSpan
from ingest.extract.markdown.blocks import Container, Definition, Item, Quote, RenderedBlock

_DEEPEST_INDENT = 10


def write_markdown(blocks: Iterable[RenderedBlock]) -> tuple[str, tuple[AnchorSpan, ...]]:
    pieces: list[str] = []
    landmarks: list[AnchorSpan] = []
    spans: dict[Definition, tuple[int, int]] = {}
    marked: set[Container] = set()
    end = 0
    in_list = False
    for block in blocks:
        text, marks = _text(block), _marks(block)
        items = [mark for mark in marks if isinstance(mark, Item)]
        gap = "" if not pieces else "\n" if in_list and items and items[-1] not in marked else "\n\n"
        if marks:
            text = _indent(text, marks, marked)
            marked.update(marks)
        in_list = bool(items)
        pieces += (gap, text)
        start = end + len(gap)
        end = start + len(text)
        if block.kind == "heading" and block.anchor:
            landmarks.append(AnchorSpan(start, end, block.anchor))
        for container in block.containers:
            if isinstance(container, Definition) and (container in spans or block.kind == "term"):
                spans[container] = spans.get(container, (start,))[0], end
    landmarks += [AnchorSpan(*span, definition.anchor, definition.term) for definition, span in spans.items()]
    return "".join(pieces), tuple(sorted(landmarks, key=lambda landmark: (landmark.start, -landmark.end)))


def _text(block: RenderedBlock) -> str:
    text = block.text
    if block.kind == "heading":
        return f"{'#' * block.level} {text}"
    if block.kind in ("paragraph", "term") and (text[0] in "#`~" or "\n" in text):
        return escape_markup(text)
    return text


def _marks(block: RenderedBlock) -> list[Item | Quote]:
    """Headings, terms, tables and code stay at the margin, where they are recognised and left unchanged."""
    if not block.containers or block.kind not in ("paragraph", "image"):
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
