"""The page as nested regions, each a run of consecutive blocks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from operator import mul

from lxml.html import HtmlElement

from ingest.extract.body.roles import BODY, FRAME, roles_of
from ingest.extract.markdown.blocks import RenderedBlock

_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_LETTERS_AN_IDEOGRAPH = 3
_FOOTERS = frozenset({"footer", "named footer"})
_HAVE_OWN_FOOTERS = frozenset({"article", "quote", "item", "named card", "named price"})


@dataclass(slots=True, eq=False)
class Region:
    """An element that holds `blocks[start:end]`."""

    parent: "Region | None"
    element: HtmlElement
    style: tuple[object, str]
    """The element's tag and classes."""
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

    def shares_before(self) -> list[float]:
        """For each block, how much of the whole comes before it."""
        whole = self.whole + 1
        return [before / whole for before in self._running[:-1]]


class Outline:
    def __init__(self, blocks: list[RenderedBlock]) -> None:
        self.blocks = blocks
        self.sizes = [_size(block) for block in blocks]
        self.size = Totals(self.sizes)
        self.unlinked_sizes = [
            size * max(0, 1 - block.linked / len(block.text))
            for block, size in zip(blocks, self.sizes, strict=True)
        ]
        self.unlinked = Totals(self.unlinked_sizes)
        self.regions: list[Region] = []
        """Parents come before their children."""
        self._enclosing: dict[float, list[Region]] = {}
        self._known: dict[HtmlElement, Region] = {}
        self.innermost = [self._region(block.element, index) for index, block in enumerate(blocks)]
        """The innermost region of each block."""
        for region in reversed(self.regions):
            if region.parent:
                region.parent.end = max(region.parent.end, region.end)
        self.title = self._find_title()
        """The index of the page's main heading."""
        self.roles = self._inherit_roles()
        """Of each block, with those of the regions around it."""
        has_main = any("wrapper main" in roles for roles in self.roles)
        self.inner = [r.isdisjoint(FRAME) and ("wrapper main" in r or not has_main) for r in self.roles]
        """Whether each block lies inside the site's frame."""
        self.inner_size = self.size_of(self.inner)

    def size_of(self, chosen: list[bool]) -> Totals:
        return Totals(map(mul, self.sizes, chosen))

    def around(self, element: HtmlElement) -> Region | None:
        """The nearest region around an element that has no text. None if part of the frame comes first."""
        for above in (element, *element.iterancestors()):
            if above in self._known:
                return self._known[above]
            if not roles_of(above).isdisjoint({*FRAME, "header"}):
                break
        return None

    def enclosing(self, size: float) -> list[Region]:
        """For each block, the smallest region around it that holds this much text."""
        if size not in self._enclosing:
            found: dict[Region, Region] = {}
            for region in self.regions:
                is_enough = self.size.within(region) >= size
                found[region] = region if is_enough or region.parent is None else found[region.parent]
            self._enclosing[size] = [found[region] for region in self.innermost]
        return self._enclosing[size]

    def core(self, part: Totals, share: float) -> Region:
        """The smallest region that holds this share of `part`, which is over a half."""
        return next(region for region in reversed(self.regions) if part.within(region) >= share * part.whole)

    def _find_title(self) -> int | None:
        titles = [index for index, block in enumerate(self.blocks) if block.level == 1]
        # A logo is often an `h1` too, but one that links to the home page.
        return min(titles, key=lambda index: self.blocks[index].linked > 0, default=None)

    def _inherit_roles(self) -> list[frozenset[str]]:
        inherited: dict[Region | None, frozenset[str]] = {None: frozenset()}
        for region in self.regions:
            roles = region.roles
            if roles and self._is_wrapper(region):
                roles = frozenset(f"wrapper {role}" for role in roles & BODY)
            elif roles & _FOOTERS and not inherited[region.parent].isdisjoint(_HAVE_OWN_FOOTERS):
                roles = roles - _FOOTERS | {"own footer"}
            inherited[region] = inherited[region.parent] | roles if roles else inherited[region.parent]
        return [inherited[region] for region in self.innermost]

    def _is_wrapper(self, region: Region) -> bool:
        """An element around the page itself, though it be called `sidebar-layout` or `modal-host`."""
        share = self.unlinked.within(region) / (self.unlinked.whole or 1)
        if self.title is not None and region.start <= self.title < region.end:
            return share > 0.25
        return share > (0.6 if region.roles.isdisjoint(FRAME) else 0.9)

    def _region(self, element: HtmlElement, index: int) -> Region:
        region = self._known.get(element)
        if region is None:
            above = element.getparent()
            parent = None if above is None else self._region(above, index)
            style = element.tag, element.get("class", "")
            region = self._known[element] = Region(parent, element, style, roles_of(element), index, index)
            self.regions.append(region)
        region.end = index + 1
        return region


def _size(block: RenderedBlock) -> float:
    """In letters, so that a Chinese paragraph weighs as much as its translation."""
    text = block.text
    return len(text) + (0 if text.isascii() else (_LETTERS_AN_IDEOGRAPH - 1) * len(_IDEOGRAPH.findall(text)))
