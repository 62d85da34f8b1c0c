"""Which of the blocks that a plan drops may go: interface text, and repeats that say nothing new."""

import re
from collections.abc import Collection, Sequence

from ingest.core.prompts import estimate_tokens
from ingest.restructure.arrange.blocks import NumberedBlock
from ingest.restructure.arrange.cells import has_price, is_prose, is_value
from ingest.restructure.interface_text import is_interface_text
from ingest.restructure.outline import name_of

_FOOTNOTE = re.compile(r"\s*(?:\\?\*|[†‡§※¹²³⁴-⁹]|[\[(^]\d|注[:：\d])")
_LEAST_TOKENS_IN_A_PARAGRAPH = 50
_REACH = 40
"""How many blocks back the first copy of a repeat is looked for."""


def allowed_drops(
    blocks: Sequence[NumberedBlock], wanted: Collection[int], cells: Collection[int]
) -> set[int]:
    """`cells` are the blocks that the plan itself takes for cells of a table."""
    allowed = {
        index
        for index in wanted
        if blocks[index].kind in ("paragraph", "list", "quote", "image")
        and not _FOOTNOTE.match(blocks[index].markdown)
        and (_is_control(blocks, index, index in cells) or (index not in cells and _is_repeat(blocks, index)))
    }
    return allowed if len(allowed) < len(blocks) else set()  # a page with no text would fail


def _is_control(blocks: Sequence[NumberedBlock], index: int, is_cell: bool) -> bool:
    block = blocks[index]
    if not all(map(is_interface_text, block.lines)):
        return False
    if block.kind == "image":
        return True
    # "Zoom" is a button in a gallery, but the label of "10x" or the value of "Works with:".
    before, after = _line_at(blocks, index - 1), _line_at(blocks, index + 1)
    if before.endswith(":"):
        return False
    words = max((len(line.split()) if line.isascii() else len(line) // 2 for line in block.lines), default=0)
    has_value = is_value(after) and not is_interface_text(after)
    return words > 2 or not (is_cell or has_value)


def _is_repeat(blocks: Sequence[NumberedBlock], index: int) -> bool:
    """The same words can be said of another product, so a copy is a repeat only in the same context."""
    block, text = blocks[index], " ".join(blocks[index].lines)
    if has_price(text) or is_value(text):
        return False
    distances = range(1, min(index, _REACH) + 1)
    copies = [index - d for d in distances if _is_same(blocks[index - d], block)]
    if block.kind == "image":
        return index - 1 in copies or _is_named_beside(blocks, index)
    if block.kind == "paragraph" and not is_prose(text):
        return _is_named_beside(blocks, index) or (index - 1 in copies and _is_amid_prose(blocks, index))
    is_long = estimate_tokens(text) >= _LEAST_TOKENS_IN_A_PARAGRAPH
    has_caption = index > 0 and not is_prose(_line_at(blocks, index - 1))
    return any(
        _is_in_doubled_run(blocks, index, index - copy) or (is_long and not has_caption) for copy in copies
    )


def _is_named_beside(blocks: Sequence[NumberedBlock], index: int) -> bool:
    """Whether the heading next to it says the same."""
    name = name_of(_line_at(blocks, index))
    beside = (other for other in (index - 1, index + 1) if 0 <= other < len(blocks))
    return any(blocks[other].is_heading and name_of(_line_at(blocks, other)) == name for other in beside)


def _is_amid_prose(blocks: Sequence[NumberedBlock], index: int) -> bool:
    """Copies among other short lines, such as "Email support" for each plan, are cells."""
    sides = (range(index - 1, -1, -1), range(index + 1, len(blocks)))
    nearest = (next((i for i in side if not _is_same(blocks[i], blocks[index])), None) for side in sides)
    return all(i is None or blocks[i].kind != "paragraph" or is_prose(_line_at(blocks, i)) for i in nearest)


def _is_in_doubled_run(blocks: Sequence[NumberedBlock], index: int, length: int) -> bool:
    """Whether it is among `length` blocks that repeat the `length` blocks before them, as in a carousel."""
    repeats = [
        length <= other < len(blocks) and _is_same(blocks[other - length], blocks[other])
        for other in range(index - length + 1, index + length)
    ]
    return any(all(repeats[first : first + length]) for first in range(length))


def _is_same(one: NumberedBlock, other: NumberedBlock) -> bool:
    return one.scope is other.scope and one.shown == other.shown


def _line_at(blocks: Sequence[NumberedBlock], index: int) -> str:
    return " ".join(blocks[index].lines) if 0 <= index < len(blocks) else ""
