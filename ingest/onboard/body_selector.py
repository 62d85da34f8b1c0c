"""Picks the selector that holds the body across a sample, and what to drop from inside it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from lxml.html import HtmlElement

from ingest.onboard.labelling import LabelledPage, Weight
from ingest.onboard.naming import selectors_for

_WHOLE_APPS = frozenset({"#root", "#app", "#__next", "#__nuxt", "#___gatsby"})
_HOLDS = 0.9
"""The share of a page's body that a selector must hold, wherever it matches at all."""
_MOST_TEMPLATES = 3
_MOST_DROPS = 5
_MOST_CANDIDATES = 60
_MOSTLY_FRAME = 0.8
_TOLERABLE_FRAME = 0.02
_LOSS_FACTOR = 3
"""A lost answer costs more than a stray line."""
_CLASS_PENALTY = 0.03
"""A class wins over an id only if it fits this much better."""
_DROP_PENALTY = 0.05
"""What is added beside the body later gets into a wide selector, so a narrow one is preferred."""


@dataclass(frozen=True, slots=True)
class Choice:
    selector: str
    drop: list[str]
    matched: int
    """On how many of the pages. On the others the body is found automatically."""


def choose_selector(pages: Sequence[LabelledPage], *, coverage: float = 0.8) -> Choice | None:
    """None where no stable name fits, since finding the body on each page then does better."""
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
    orphan = fmean(
        held.frame / max(held.total, 1) for held in (_held(page, selector, drop) for page in matched)
    )
    return Choice(selector, drop, len(matched)) if orphan <= _TOLERABLE_FRAME else None


def _candidates(pages: Sequence[LabelledPage]) -> list[str]:
    """A name that only one page has is that page's own, like an id made from its title."""
    counts: Counter[str] = Counter()
    for page in pages:
        holders = (e for e, weight in page.weights.items() if weight.body >= _HOLDS * page.whole.body)
        counts.update(list(dict.fromkeys(name for e in holders for name in _names(e))))
    return [name for name, count in counts.most_common(_MOST_CANDIDATES) if count >= min(2, len(pages))]


def _names(element: HtmlElement) -> list[str]:
    """Not a framework's mount point, nor a class of `body`: they would match after any redesign."""
    names = [name for name in selectors_for(element) if name not in _WHOLE_APPS]
    return [name for name in names if name[0] == "#"] if element.tag in ("html", "body") else names


def _loses_nothing(name: str, pages: Sequence[LabelledPage]) -> bool:
    held = ((page.weigh(page.matches(name)), page.whole) for page in pages)
    return all(weight.body >= _HOLDS * whole.body for weight, whole in held if weight.total)


def _cost(name: str, drop: Sequence[str], pages: Sequence[LabelledPage]) -> float:
    def on(page: LabelledPage) -> float:
        held = _held(page, name, drop)
        if not held.total:
            return 1.0
        lost, orphan = 1 - held.body / page.whole.body, 1 - held.body / held.total
        # Any frame at all costs something, however long the text beside it.
        framed = held.frame / page.whole.frame if held.frame else 0.0
        return _LOSS_FACTOR * lost + (orphan + framed) / 2

    penalty = 0.0 if name[0] == "#" else _CLASS_PENALTY if name.startswith((".", "[class")) else 0.01
    return fmean(map(on, pages)) + penalty + _DROP_PENALTY * len(drop)


def choose_drops(pages: Sequence[LabelledPage], selector: str = "body") -> list[str]:
    """Names of frame inside the selector that many pages have, and that hold body on none."""
    counts: Counter[str] = Counter()
    for page in pages:
        inside = (element for match in page.matches(selector) for element in match.iterdescendants())
        frames = (e for e in inside if e in page.weights and _is_frame(page.weights[e]))
        counts.update(list(dict.fromkeys(name for element in frames for name in selectors_for(element))))
    drop: list[str] = []

    often = max(2, sum(bool(page.matches(selector)) for page in pages) / 4)

    def left_with(*more: str) -> int:
        return sum(_held(page, selector, [*drop, *more]).frame for page in pages)

    for name, count in counts.most_common(_MOST_CANDIDATES):
        if len(drop) == _MOST_DROPS or count < often:
            break
        held = [weight for page in pages if (weight := page.weigh(page.matches(name))).total]
        if all(map(_is_frame, held)) and left_with(name) < left_with():
            drop.append(name)
    return drop


def _is_frame(weight: Weight) -> bool:
    return not weight.body and weight.frame >= _MOSTLY_FRAME * weight.total


def _held(page: LabelledPage, selector: str, drop: Sequence[str]) -> Weight:
    """The text that would be indexed."""
    matches = page.matches(selector)
    unwanted = page.matches(", ".join(drop)) if drop else []
    held = page.weigh(matches)
    dropped = page.weigh(e for e in unwanted if not set(matches).isdisjoint(e.iterancestors()))
    return Weight(held.body - dropped.body, held.frame - dropped.frame, held.total - dropped.total)
