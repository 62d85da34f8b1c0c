"""Turns loose lines into a list, steps, pairs or a table, if they fit that shape.

A wrong table says what the page does not, so it needs evidence in the cells, and not only their count.
"""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from ingest.core.prompts import estimate_tokens
from ingest.restructure.arrange.blocks import NumberedBlock
from ingest.restructure.arrange.cells import is_label, is_placeholder, is_prose, is_value, value_type
from ingest.restructure.arrange.plan import Section
from ingest.restructure.arrange.vocabulary import is_attribute
from ingest.restructure.grounding.facts import scan
from ingest.restructure.grounding.words import plain, words_of

_MOST_TOKENS_IN_A_CELL = 100
_MOST_COLUMNS = 12
_OWN_NUMBER = re.compile(r"(?:step|part|phase) ?\d|\(?\d{1,2}[.)、:]|第.{1,2}步|步骤", re.IGNORECASE)
_ASIDE = re.compile(r"(?:warning|caution|note|tip|important|注意|警告|提示)\s*[:!]", re.IGNORECASE)
_CONTINUATION = re.compile(r"[a-z]+ |[/,;.)]")


class Layout(NamedTuple):
    name: str
    cells: range
    """The indexes of the blocks that it replaces."""
    markdown: str


def find_layout(
    blocks: Sequence[NumberedBlock], body: range, section: Section, dropped: Collection[int]
) -> Layout | None:
    """The section's layout applied to the first text in `body`, or None if that text does not fit it."""
    if section.layout == "text":
        return None
    for cells in _candidate_cells(blocks, body, section):
        kept = [blocks[index] for index in cells if index not in dropped]
        if kept and all(block.kind == "paragraph" for block in kept):
            # A lone paragraph can hold the lines itself, between line breaks.
            lines = [block.markdown for block in kept] if len(kept) > 1 else kept[0].markdown.split("\n")
            around = (_paragraph_at(blocks, cells.start - 1), _paragraph_at(blocks, cells.stop))
            if markdown := lay_out(lines, section.layout, section.columns, around):
                return Layout(section.layout, cells, markdown)
    return None


def _candidate_cells(blocks: Sequence[NumberedBlock], body: range, section: Section) -> list[range]:
    """The ranges to try, in order: the first run of text in `body`, with or without its opening line."""
    start = next((index for index in body if not blocks[index].is_heading), None)
    if start is None:
        return []
    first, rest = blocks[start], blocks[start : body.stop]
    run = list(takewhile(lambda block: block.scope is first.scope and not block.is_heading, rest))
    cells = range(start, start + len(run))
    is_caption = is_label(first.text) and set(words_of(first.text)) <= set(words_of(section.heading))
    if len(cells) == 1 or not (is_caption or first.text.endswith(":")):
        return [cells]
    # An introduction is never an item of a list. In pairs or a table, though, it may be the first label.
    return [cells[1:]] if section.layout in ("list", "steps") else [cells, cells[1:]]


def _paragraph_at(blocks: Sequence[NumberedBlock], index: int) -> str:
    return blocks[index].text if 0 <= index < len(blocks) and blocks[index].kind == "paragraph" else ""


def lay_out(cells: Sequence[str], layout: str, columns: int, around: tuple[str, str]) -> str | None:
    """The cells as Markdown, or None if they do not fit. `around` are the plain lines before and after."""
    lines = [plain(cell).strip() for cell in cells]
    if len(cells) < 2 or any(
        "\n" in cell or not line or estimate_tokens(line) > _MOST_TOKENS_IN_A_CELL
        for cell, line in zip(cells, lines, strict=True)
    ):
        return None
    if layout in ("list", "steps") and _are_items(lines, steps=layout == "steps"):
        numbered = layout == "steps" and not any(map(_OWN_NUMBER.match, lines))
        return "\n".join(f"{f'{n}.' if numbered else '-'} {cell}" for n, cell in enumerate(cells, 1))
    if layout == "pairs" and _are_pairs(lines) and not _is_offset(lines, *around):
        return "\n".join(f"- {_with_colon(label)}{value}" for label, value in _rows(cells, 2))
    if layout == "table" and _is_table(lines, columns) and not any("|" in cell for cell in cells):
        header, *body = _rows(cells, columns)
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * columns, *body))
    return None


def _are_items(lines: Sequence[str], *, steps: bool) -> bool:
    """Whether the lines can be a list. A value among text, or a sentence's rest, belongs to its neighbour."""
    values = sum(value_type(line) is not None and len(line.split()) <= 2 for line in lines)
    continuations = sum(bool(_CONTINUATION.match(line)) for line in lines)
    if steps and (values or any(map(_ASIDE.match, lines))):
        return False
    return values in (0, len(lines)) and continuations in (0, len(lines))


def _are_pairs(lines: Sequence[str]) -> bool:
    if len(lines) % 2:
        return False
    labels = lines[::2]
    if not all(map(is_label, labels)) or len(set(labels)) < len(labels):
        return False
    if any(value.endswith(":") or _is_a_label_itself(value, label) for label, value in _rows(lines, 2)):
        return False
    # Two plain words, such as "Fast" and "Quiet", may as well be two items of a list, and so may two models.
    evident = sum(
        _is_known_label(label) or is_value(value) or is_prose(value) or _has_facts(value) > _has_facts(label)
        for label, value in _rows(lines, 2)
    )
    return 3 * evident >= 2 * len(labels)


def _is_known_label(line: str) -> bool:
    return line.endswith(":") or is_attribute(line)


def _is_a_label_itself(value: str, label: str) -> bool:
    """Whether the supposed value is really the next label.

    "Weight" after "Model" is one. "Lithium battery" after "Battery" is not, and nor is "2-year warranty".
    """
    return (
        is_attribute(value) and not is_value(value) and label.casefold().rstrip(":") not in value.casefold()
    )


def _is_offset(lines: Sequence[str], before: str, after: str) -> bool:
    """Whether the lines around show that the pairs are cut in the wrong place, as where values come first."""
    if is_value(after) or (is_value(before) and (not after or is_label(after))):
        return True
    # In "Our numbers, 500+, Customers, 20, Countries", the label that is left over owns the last value.
    return is_label(after) and all(map(is_value, lines[1::2])) and not _is_known_label(lines[0])


def _is_table(lines: Sequence[str], columns: int) -> bool:
    if not 2 <= columns <= _MOST_COLUMNS or len(lines) % columns or len(lines) < 2 * columns:
        return False
    header, *body = _rows(lines, columns)
    if len(set(header)) < columns or not all(is_label(cell) or cell.casefold() == "free" for cell in header):
        return False
    # A header that is too short leaves its last labels in the first row.
    if all(map(is_attribute, body[0])):
        return False
    # "Brand, Acme, Width, 20 cm" is a list of pairs, whose first is no header.
    if columns == 2 and not is_attribute(header[1]) and all(is_attribute(row[0]) for row in (header, *body)):
        return False
    if _are_alike(list(zip(*body, strict=True))):
        return True
    # A comparison has a product in each column, so there the values of each row are alike.
    return columns > 2 and all(is_label(row[0]) for row in body) and _are_alike([row[1:] for row in body])


def _are_alike(groups: Sequence[Sequence[str]]) -> bool:
    """Whether each group is of one type. One must hold values, since text would fit any width."""
    types = [{_type_of(cell) for cell in group if not is_placeholder(cell)} for group in groups]
    return all(len(found) <= 1 for found in types) and any(found - {None} for found in types)


def _type_of(cell: str) -> str | None:
    is_model = not is_prose(cell) and [fact.kind for fact in scan(cell) if fact.firm] == ["code"]
    return value_type(cell) or ("code" if is_model else None)


def _has_facts(line: str) -> bool:
    return any(fact.firm for fact in scan(line))


def _rows(cells: Sequence[str], columns: int) -> list[Sequence[str]]:
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def _with_colon(label: str) -> str:
    return label if label.endswith("：") else f"{label} " if label.endswith(":") else f"{label}: "
