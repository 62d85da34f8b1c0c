"""The page as nested regions, each a run of consecutive blocks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from lxml.html import HtmlElement

from ingest.extract.body.roles import roles_of
from ingest.extract.markdown.blocks import Block

_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_LETTERS_AN_IDEOGRAPH = 3


@dataclass(slots=True, eq=False)
class Region:
    """An element that holds `blocks[start:end]`."""

    parent: "Region | None"
    element: HtmlElement
    roles: frozenset[str]
    start: int
    end: int


class Totals:
    """Sums a value over any run of blocks, in constant time."""

    def __init__(self, values: Iterable[float]) -> None:
        self._running = [0.0, *accumulate(values)]
        self.whole = self._running[-1]

    def between(self, start: int, end: int) -> float:
        return self._running[min(end, len(self._running) - 1)] - self._running[max(start, 0)]

    def within(self, region: Region) -> float:
        return self._running[region.end] - self._running[region.start]


class Outline:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.sizes = [_size(block) for block in blocks]
        self.size = Totals(self.sizes)
        self.regions: list[Region] = []
        """Parents come before their children."""
        self._known: dict[HtmlElement, Region] = {}
        self.homes = [self._region(block.element, index) for index, block in enumerate(blocks)]
        """The innermost region of each block."""
        for region in reversed(self.regions):
            if region.parent:
                region.parent.end = max(region.parent.end, region.end)

    def enclosing(self, size: float) -> list[Region]:
        """For each block, the smallest region around it that holds this much text."""
        found: dict[Region, Region] = {}
        for region in self.regions:
            is_enough = self.size.within(region) >= size
            found[region] = region if is_enough or region.parent is None else found[region.parent]
        return [found[home] for home in self.homes]

    def _region(self, element: HtmlElement, index: int) -> Region:
        region = self._known.get(element)
        if region is None:
            above = element.getparent()
            parent = None if above is None else self._region(above, index)
            region = self._known[element] = Region(parent, element, roles_of(element), index, index)
            self.regions.append(region)
        region.end = index + 1
        return region


def _size(block: Block) -> float:
    """In letters, so that a Chinese paragraph weighs as much as its translation."""
    if block.kind == "image":
        return 1
    text = block.text
    return len(text) + (0 if text.isascii() else (_LETTERS_AN_IDEOGRAPH - 1) * len(_IDEOGRAPH.findall(text)))
