"""Works out which blocks each section of a plan covers, and where its heading may go.

A model's heading must not change which of the page's own headings a block is under, nor split a statement.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ingest.restructure.arrange.blocks import NumberedBlock
from ingest.restructure.arrange.cells import has_price, is_footnote, is_label, is_value
from ingest.restructure.arrange.plan import Section
from ingest.restructure.arrange.vocabulary import is_attribute, is_topic

_QUALIFIER = re.compile(r"[a-z/+(]|Per |Billed |[EI][xn]cl|Plus |[每起含]|不含")
"""The start of a line that qualifies the value above it: "per month", "/ user", "Excludes VAT"."""


class Subsection(NamedTuple):
    """The indexes of a section's blocks from one of the page's own headings to the next."""

    opening: range
    """The page's headings, and any dropped blocks among them."""
    body: range


def section_ranges(
    blocks: Sequence[NumberedBlock], sections: Sequence[Section]
) -> Iterator[tuple[Section, range]]:
    """Each section with the indexes of its blocks."""
    starts = [section.start for section in sections] + [len(blocks)]
    for number in range(1, len(sections)):
        starts[number] = max(_safe_start(blocks, starts[number]), starts[number - 1])
    for section, start, stop in zip(sections, starts, starts[1:], strict=False):
        yield section, range(start, stop)


def _safe_start(blocks: Sequence[NumberedBlock], start: int) -> int:
    """Moves a section's start by one block if it would part a value from its label, qualifier or footnote."""
    above, block = blocks[start - 1], blocks[start]
    if block.is_heading or above.kind == "heading":
        return start
    is_labelled_value = is_value(block.text) and (
        is_attribute(above.text) or (is_label(above.text) and has_price(block.text))
    )
    if above.text.endswith(":") or above.kind == "label" or is_labelled_value:
        return start - 1
    is_qualifier = is_value(above.text) and _QUALIFIER.match(block.text) is not None
    is_note = is_footnote(block.markdown) and not is_footnote(above.markdown)
    return start + 1 if block.kind == "paragraph" and (is_qualifier or is_note) else start


def subsections(
    blocks: Sequence[NumberedBlock], indexes: range, dropped: Collection[int]
) -> Iterator[Subsection]:
    """Cuts a section at the page's own headings. There is always at least one subsection."""
    start, end = indexes.start, indexes.stop
    while True:
        body = next((i for i in range(start, end) if blocks[i].kind != "heading" and i not in dropped), end)
        stop = next((i for i in range(body, end) if blocks[i].kind == "heading"), end)
        yield Subsection(range(start, body), range(body, stop))
        if stop == end:
            return
        start = stop


def heading_range(blocks: Sequence[NumberedBlock], body: range) -> range:
    """The blocks that a model's heading would cover. It never starts or ends inside a definition."""
    if not body or blocks[body.start].in_definition:
        return range(body.start, body.start)
    stop = body.stop
    while stop < len(blocks) and blocks[stop].in_definition:
        stop -= 1
    return range(body.start, stop)


def heading_level(blocks: Sequence[NumberedBlock], covered: range) -> int:
    """The level for a model's heading: under the page's heading before it, and not over the one after it."""
    following = next((block.scope.level for block in blocks[covered.stop :] if block.kind == "heading"), 0)
    return min(max(blocks[covered.start].parent.level + 1, following, 2), 6)


def is_another_card(blocks: Sequence[NumberedBlock], first: Subsection, later: Subsection) -> bool:
    """Whether `later` is one more review or product in the group that `first` starts.

    A heading of ordinary words, such as "Warranty", ends the group: the company speaks again there.
    """
    heading = blocks[later.opening.start]
    own = [blocks[index] for index in first.opening if blocks[index].kind == "heading"]
    level = max((own[0] if own else blocks[first.opening.start]).scope.level, 2)
    # The page's heading in `first` either names the whole group, or is that of its first card.
    starts_with_a_card = len(own) == 1 and level > 2 and not is_topic(own[0].text)
    is_inside = heading.scope.level > level or (starts_with_a_card and heading.scope.level == level)
    return is_inside and not is_topic(heading.text)
