"""Which of the blocks that a plan drops may go: interface text, and repeats that say nothing new."""

from collections.abc import Collection, Sequence

from ingest.core.prompts import estimate_tokens
from ingest.restructure.arrange.blocks import NumberedBlock
from ingest.restructure.arrange.cells import has_price, is_footnote, is_placeholder, is_prose, is_value
from ingest.restructure.grounding.facts import scan
from ingest.restructure.grounding.words import name_of
from ingest.restructure.interface_text import is_interface_text

_LEAST_TOKENS_IN_A_PARAGRAPH = 50
_REACH = 40
"""How many blocks back the first copy of a repeat is looked for."""


def allowed_drops(
    blocks: Sequence[NumberedBlock], wanted: Collection[int], cells: Collection[int]
) -> set[int]:
    """The `wanted` drops that are safe. `cells` are the blocks that the plan takes for steps or cells."""
    wanted = {index for index in wanted if _may_ever_go(blocks[index])}
    controls = {index for index in wanted if _is_control(blocks, index, index in cells)}
    copies = {index for index in wanted if index not in cells and not _is_figure(blocks[index])}
    allowed = controls | {index for index in copies if _is_repeat(blocks, index, controls | copies)}
    return allowed if len(allowed) < len(blocks) else set()  # a page with no text would fail


def _may_ever_go(block: NumberedBlock) -> bool:
    return block.kind in ("paragraph", "list", "quote", "image") and not is_footnote(block.markdown)


def _is_figure(block: NumberedBlock) -> bool:
    return has_price(block.text) or is_value(block.text)


def _is_control(blocks: Sequence[NumberedBlock], index: int, is_cell: bool) -> bool:
    block = blocks[index]
    is_numbered_steps = block.kind == "list" and block.markdown[0].isdigit()
    if is_numbered_steps or not all(is_interface_text(x) and not is_placeholder(x) for x in block.lines):
        return False
    if block.kind == "image":
        return True
    # "Zoom" is a button in a gallery, but also the label of "10x", or an item after "Works with:" or "Teams".
    if _text_at(blocks, index - 1).endswith(":"):
        return False
    words = max((len(line.split()) if line.isascii() else len(line) // 2 for line in block.lines), default=0)
    if words == 1 and (_is_loose_line(blocks, index - 1) or _is_loose_line(blocks, index + 1)):
        return False
    has_value = _is_loose_line(blocks, index + 1) and is_value(_text_at(blocks, index + 1))
    return words > 2 or not (is_cell or has_value)


def _is_loose_line(blocks: Sequence[NumberedBlock], index: int) -> bool:
    """Whether the block is a short line of content, such as a label or a value."""
    line = _text_at(blocks, index)
    return (
        bool(line) and blocks[index].kind == "paragraph" and not (is_prose(line) or is_interface_text(line))
    )


def _is_repeat(blocks: Sequence[NumberedBlock], index: int, droppable: Collection[int]) -> bool:
    """Whether the block only repeats nearby text. A copy that may be about another product is no repeat."""
    block, text = blocks[index], _text_at(blocks, index)
    copies = [other for other in range(max(index - _REACH, 0), index) if _is_same(blocks[other], block)]
    if any(_is_in_doubled_run(blocks, index, index - copy, droppable) for copy in copies):
        return True
    if block.kind == "image":
        return index - 1 in copies or _is_named_beside(blocks, index)
    if block.kind == "paragraph" and not is_prose(text):
        return _is_named_beside(blocks, index) or (index - 1 in copies and _is_amid_prose(blocks, index))
    if not copies or estimate_tokens(text) < _LEAST_TOKENS_IN_A_PARAGRAPH:
        return False
    between = [_text_at(blocks, other) for other in range(copies[-1] + 1, index)]
    names_a_product = any(fact.kind == "code" for line in between for fact in scan(line))
    return not names_a_product and all(map(is_prose, between[-1:]))


def _is_named_beside(blocks: Sequence[NumberedBlock], index: int) -> bool:
    """Whether the heading next to it says the same."""
    name = name_of(_text_at(blocks, index))
    beside = (other for other in (index - 1, index + 1) if 0 <= other < len(blocks))
    return any(blocks[other].is_heading and name_of(_text_at(blocks, other)) == name for other in beside)


def _is_amid_prose(blocks: Sequence[NumberedBlock], index: int) -> bool:
    """Whether the block's copies have prose around them. Among short lines, they are a table's cells."""
    sides = (range(index - 1, -1, -1)[:_REACH], range(index + 1, len(blocks))[:_REACH])
    others = ([other for other in side if not _is_same(blocks[other], blocks[index])] for side in sides)
    return not any(_is_loose_line(blocks, side[0]) if side else len(blocks) > _REACH for side in others)


def _is_in_doubled_run(
    blocks: Sequence[NumberedBlock], index: int, length: int, droppable: Collection[int]
) -> bool:
    """Whether it is among `length` blocks that repeat the `length` blocks before them, as in a carousel.

    Such a run goes whole or not at all, or a reviewer's name would be left under another's words.
    """
    runs = (range(first, first + length) for first in range(max(index - length + 1, length), index + 1))
    return any(
        all(other in droppable and _is_same(blocks[other - length], blocks[other]) for other in run)
        and any(blocks[other].kind != "paragraph" or is_prose(_text_at(blocks, other)) for other in run)
        for run in runs
    )


def _is_same(one: NumberedBlock, other: NumberedBlock) -> bool:
    return one.scope is other.scope and one.shown == other.shown


def _text_at(blocks: Sequence[NumberedBlock], index: int) -> str:
    return blocks[index].text if 0 <= index < len(blocks) else ""
