"""The page as nested regions, each a run of consecutive blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from lxml.html import HtmlElement
from numpy.typing import NDArray

from ingest.extract.body.roles import BODY, FRAME, roles_of
from ingest.extract.markdown.blocks import RenderedBlock

Numbers = NDArray[np.float64]
Indexes = NDArray[np.intp]
Spans = tuple[Indexes, Indexes]
"""The starts and the ends of many runs of blocks."""

_IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_LETTERS_AN_IDEOGRAPH = 3
_LEAST_WRAPPER = 0.25
"""As a share of the text outside links."""
_FOOTERS = frozenset({"footer", "named footer"})
_HAVE_OWN_FOOTERS = frozenset({"article", "quote", "item", "named card", "named price"})


@dataclass(slots=True, eq=False)
class Region:
    """An element that holds `blocks[start:end]`."""

    parent: "Region | None"
    element: HtmlElement
    style: tuple[str, str]
    """The element's tag and classes."""
    roles: frozenset[str]
    number: int
    """Its place in `Outline.regions`."""
    start: int
    end: int


class Totals:
    """Sums a value over any run of blocks, in constant time."""

    def __init__(self, values: Sequence[float] | Numbers) -> None:
        self._running = np.zeros(len(values) + 1)
        np.add.accumulate(values, dtype=np.float64, out=self._running[1:])
        self.whole: float = self._running.item(-1)

    def within(self, region: Region) -> float:
        return self._running.item(region.end) - self._running.item(region.start)

    def within_each(self, spans: Spans) -> Numbers:
        return self._running[spans[1]] - self._running[spans[0]]

    def shares_before(self) -> Numbers:
        """For each block, how much of the whole comes before it."""
        return self._running[:-1] / (self.whole + 1)


class Outline:
    def __init__(self, blocks: list[RenderedBlock]) -> None:
        self.blocks = blocks
        self.sizes = np.array([_size(block.text) for block in blocks], np.float64)
        self.size = Totals(self.sizes)
        self.linked = np.array([block.linked / len(block.text) for block in blocks], np.float64)
        """The share of each block that is the text of links."""
        self.unlinked_sizes = self.sizes * np.maximum(0, 1 - self.linked)
        self.unlinked = Totals(self.unlinked_sizes)
        self.regions: list[Region] = []
        """Parents come before their children."""
        self._known: dict[HtmlElement, Region] = {}
        self.innermost = [self._region(block.element, index) for index, block in enumerate(blocks)]
        """The innermost region of each block."""
        for region in reversed(self.regions):
            if region.parent and region.parent.end < region.end:
                region.parent.end = region.end
        self._starts = np.array([region.start for region in self.regions], np.intp)
        self._ends = np.array([region.end for region in self.regions], np.intp)
        self._parents = np.array([(region.parent or region).number for region in self.regions], np.intp)
        self._innermost = np.array([region.number for region in self.innermost], np.intp)
        self.title = self._find_title()
        """The index of the page's main heading."""
        self.roles = self._inherit_roles()
        """Of each block, with those of the regions around it."""
        distinct = set(self.roles)
        has_main = any("wrapper main" in roles for roles in distinct)
        inner = {r for r in distinct if r.isdisjoint(FRAME) and ("wrapper main" in r or not has_main)}
        self.inner = [roles in inner for roles in self.roles]
        """Whether each block lies inside the site's frame."""
        self.inner_size = self.size_of(self.inner)

    def size_of(self, chosen: list[bool]) -> Totals:
        return Totals(self.sizes * chosen)

    def around(self, element: HtmlElement) -> Region | None:
        """The nearest region around an element that has no text. None if part of the frame comes first."""
        for above in (element, *element.iterancestors()):
            if above in self._known:
                return self._known[above]
            if not roles_of(above).isdisjoint({*FRAME, "header"}):
                break
        return None

    def enclosing(self, size: float) -> Spans:
        """For each block, the smallest region around it that holds this much text."""
        return self._nearest(self.size.within_each((self._starts, self._ends)) >= size)

    def shared_with(self, index: int) -> Spans:
        """For each block, the smallest region that holds both it and the block at `index`."""
        return self._nearest((self._starts <= index) & (index < self._ends))

    def depths(self) -> Indexes:
        """Of each block. An element that adds no text to its only child does not count."""
        lengths = self._ends - self._starts
        counts = lengths < lengths[self._parents]
        opened = np.bincount(self._starts[counts], minlength=len(self.blocks) + 1)
        closed = np.bincount(self._ends[counts], minlength=len(self.blocks) + 1)
        return np.cumsum(opened - closed)[:-1]

    def core(self, part: Totals, share: float) -> Region:
        """The smallest region that holds this share of `part`, which is over a half."""
        is_enough = part.within_each((self._starts, self._ends)) >= share * part.whole
        return self.regions[np.flatnonzero(is_enough).item(-1)]

    def _nearest(self, fits: NDArray[np.bool_]) -> Spans:
        """For each block, the nearest region around it that fits, or else the outermost."""
        nearest = np.where(fits, np.arange(len(fits)), self._parents)
        while ((farther := nearest[nearest]) != nearest).any():
            nearest = farther
        found = nearest[self._innermost]
        return self._starts[found], self._ends[found]

    def _find_title(self) -> int | None:
        titles = [index for index, block in enumerate(self.blocks) if block.level == 1]
        # A logo is often an `h1` too, but one that links to the home page.
        return min(titles, key=lambda index: self.blocks[index].linked > 0, default=None)

    def _inherit_roles(self) -> list[frozenset[str]]:
        inherited: list[frozenset[str]] = []
        shares = self.unlinked.within_each((self._starts, self._ends)) / (self.unlinked.whole or 1)
        for region, share in zip(self.regions, shares.tolist(), strict=True):
            above = inherited[region.parent.number] if region.parent else frozenset()
            roles = region.roles
            if not roles:
                inherited.append(above)
                continue
            if share > _LEAST_WRAPPER and self._is_wrapper(region, share):
                roles = frozenset(f"wrapper {role}" for role in roles & BODY)
            elif not roles.isdisjoint(_FOOTERS) and not above.isdisjoint(_HAVE_OWN_FOOTERS):
                roles = roles - _FOOTERS | {"own footer"}
            inherited.append(above if roles <= above else above | roles)
        return [inherited[region.number] for region in self.innermost]

    def _is_wrapper(self, region: Region, share: float) -> bool:
        """An element around the page itself, though it be called `sidebar-layout` or `modal-host`."""
        if self.title is not None and region.start <= self.title < region.end:
            return True
        return share > (0.6 if region.roles.isdisjoint(FRAME) else 0.9)

    def _region(self, element: HtmlElement, index: int) -> Region:
        region = self._known.get(element)
        if region is None:
            above = element.getparent()
            parent = None if above is None else self._region(above, index)
            style = str(element.tag), element.get("class", "")
            region = Region(parent, element, style, roles_of(element), len(self.regions), index, index)
            self._known[element] = region
            self.regions.append(region)
        region.end = index + 1
        return region


def _size(text: str) -> int:
    """In letters, so that a Chinese paragraph weighs as much as its translation."""
    if text.isascii():
        return len(text)
    return len(text) + (_LETTERS_AN_IDEOGRAPH - 1) * sum(map(len, _IDEOGRAPHS.findall(text)))
