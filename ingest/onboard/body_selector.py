"""Picks the selector that holds the body across a sample, and what to drop from inside it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from lxml.html import HtmlElement

from ingest.onboard.labelling import LabelledPage, TextSize
from ingest.onboard.stable_selectors import selectors_for

_MOUNT_POINTS = frozenset({"#root", "#app", "#__next", "#__nuxt", "#___gatsby"})
_HOLDS = 0.9
"""The share of a page's body that a selector must hold, wherever it matches at all."""
_MOST_TEMPLATES = 3
_MOST_DROPS = 5
_MOST_CANDIDATES = 60
_MOSTLY_BOILERPLATE = 0.8
_TOLERABLE_BOILERPLATE = 0.02
_LOSS_FACTOR = 3
"""How much worse it is to lose body text than to keep boilerplate."""
_CLASS_PENALTY = 0.03
"""A class wins over an id only if it fits this much better."""
_DROP_PENALTY = 0.05
"""The cost of each `drop` that a selector needs. A wide selector would let in what the site adds later."""


@dataclass(frozen=True, slots=True)
class SelectorChoice:
    selector: str
    drop: list[str]
    matched: int
    """The number of pages that it matches. On the others the body is found automatically."""


def choose_selector(pages: Sequence[LabelledPage], *, coverage: float = 0.8) -> SelectorChoice | None:
    """The best selector for the pages' body.

    None if no stable one fits, so the body is found on each page.
    """
    safe = [name for name in _candidates(pages) if _loses_nothing(name, pages)]
    drops = {name: choose_drops(pages, name) for name in safe}
    chosen: list[str] = []
    left = list(pages)
    while left and len(chosen) < _MOST_TEMPLATES:
        options = [name for name in safe if any(page.matches(name) for page in left)]
        if not options:
            break
        chosen.append(min(options, key=lambda name: _cost(name, drops[name], left)))
        left = [page for page in left if not page.matches(chosen[-1])]
    if not chosen or len(left) > (1 - coverage) * len(pages):
        return None
    selector = ", ".join(chosen)
    matched = [page for page in pages if page.matches(selector)]
    drop = choose_drops(pages, selector)
    sizes = [page.indexed_size(selector, drop) for page in matched]
    noise = fmean(size.boilerplate / max(size.total, 1) for size in sizes)
    return SelectorChoice(selector, drop, len(matched)) if noise <= _TOLERABLE_BOILERPLATE else None


def _candidates(pages: Sequence[LabelledPage]) -> list[str]:
    """Selectors that hold the body on at least two pages.

    One that fits a single page may be made from its title.
    """
    counts: Counter[str] = Counter()
    for page in pages:
        holders = (e for e, size in page.sizes.items() if size.body >= _HOLDS * page.whole.body)
        counts.update(list(dict.fromkeys(name for e in holders for name in _names(e))))
    return [name for name, count in counts.most_common(_MOST_CANDIDATES) if count >= min(2, len(pages))]


def _names(element: HtmlElement) -> list[str]:
    """The element's selectors, except mount points and classes of `body`, which survive any redesign."""
    names = [name for name in selectors_for(element) if name not in _MOUNT_POINTS]
    return [name for name in names if name[0] == "#"] if element.tag in ("html", "body") else names


def _loses_nothing(name: str, pages: Sequence[LabelledPage]) -> bool:
    selected = ((page.indexed_size(name), page.whole) for page in pages)
    return all(size.body >= _HOLDS * whole.body for size, whole in selected if size.total)


def _cost(name: str, drop: Sequence[str], pages: Sequence[LabelledPage]) -> float:
    def on(page: LabelledPage) -> float:
        selected = page.indexed_size(name, drop)
        if not selected.total:
            return 1.0
        lost, noise = 1 - selected.body / page.whole.body, 1 - selected.body / selected.total
        # Any boilerplate at all costs something, however long the text beside it.
        kept = selected.boilerplate / page.whole.boilerplate if selected.boilerplate else 0.0
        return _LOSS_FACTOR * lost + (noise + kept) / 2

    penalty = 0.0 if name[0] == "#" else _CLASS_PENALTY if name.startswith((".", "[class")) else 0.01
    return fmean(map(on, pages)) + penalty + _DROP_PENALTY * len(drop)


def choose_drops(pages: Sequence[LabelledPage], selector: str = "body") -> list[str]:
    """Selectors for the boilerplate that many pages have inside `selector`. None of them holds body text."""
    counts: Counter[str] = Counter()
    for page in pages:
        inside = (element for match in page.matches(selector) for element in match.iterdescendants())
        unwanted = (e for e in inside if e in page.sizes and _is_boilerplate(page.sizes[e]))
        counts.update(list(dict.fromkeys(name for element in unwanted for name in selectors_for(element))))
    drop: list[str] = []
    often = max(2, sum(bool(page.matches(selector)) for page in pages) / 4)

    def left_with(*more: str) -> int:
        return sum(page.indexed_size(selector, [*drop, *more]).boilerplate for page in pages)

    for name, count in counts.most_common(_MOST_CANDIDATES):
        if len(drop) == _MOST_DROPS or count < often:
            break
        selected = [size for page in pages if (size := page.indexed_size(name)).total]
        if all(map(_is_boilerplate, selected)) and left_with(name) < left_with():
            drop.append(name)
    return drop


def _is_boilerplate(size: TextSize) -> bool:
    return not size.body and size.boilerplate >= _MOSTLY_BOILERPLATE * size.total
