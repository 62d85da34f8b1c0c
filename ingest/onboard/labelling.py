"""Sorts the text of sampled pages into body, frame and the rest, so that selectors can be weighed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from lxml.html import HtmlElement
from w3lib.encoding import html_to_unicode

from ingest.core.web import Fetched
from ingest.extract.body.choose import choose_blocks
from ingest.extract.body.outline import Outline
from ingest.extract.dom import drop_concealed, drop_matches, parse_html, select
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.walk import blocks_of

_MOST_PAGES = 0.6
_SIGNPOSTS = frozenset({"named contents", "named crumbs"})
_SHINGLE = 4
_TOKEN = re.compile(r"[a-z0-9]+|[^\W_]")


@dataclass(slots=True)
class Weight:
    """In characters."""

    body: int = 0
    frame: int = 0
    """Menus and footers: marked as such, or on most pages and not taken for body."""
    total: int = 0

    def add(self, other: "Weight") -> None:
        self.body += other.body
        self.frame += other.frame
        self.total += other.total


class LabelledPage:
    def __init__(self, response: Fetched, drop: Sequence[str] = ()) -> None:
        self.root = parse_html(html_to_unicode(response.media_type, response.body)[1])
        drop_concealed(self.root)
        drop_matches(self.root, drop)
        self.blocks = [block for block in blocks_of([self.root], response.url) if block.kind != "image"]
        self.framing = _marked_as_frame(self.blocks) if self.blocks else set()
        self.weights: dict[HtmlElement, Weight] = defaultdict(Weight)
        """Of each element that holds text."""
        self._matches: dict[str, list[HtmlElement]] = {}

    @property
    def whole(self) -> Weight:
        return self.weights[self.root]

    def label(self, likely_body: Collection[RenderedBlock], repeated: Collection[str]) -> None:
        for block in self.blocks:
            size, is_common = len(block.text), block.text in repeated
            is_frame = block in self.framing or (is_common and block not in likely_body)
            is_body = block in likely_body and not (is_frame or is_common)
            weight = Weight(size * is_body, size * is_frame, size)
            for element in (block.element, *block.element.iterancestors()):
                self.weights[element].add(weight)

    def matches(self, selector: str) -> list[HtmlElement]:
        """The outermost that hold text."""
        if selector not in self._matches:
            found = [element for element in select(self.root, selector) if element in self.weights]
            every = set(found)
            self._matches[selector] = [e for e in found if every.isdisjoint(e.iterancestors())]
        return self._matches[selector]

    def weigh(self, elements: Iterable[HtmlElement]) -> Weight:
        weight = Weight()
        for element in elements:
            weight.add(self.weights[element])
        return weight


def label_automatically(responses: Sequence[Fetched], drop: Sequence[str] = ()) -> list[LabelledPage]:
    """The body is what a run would take with no selector, less what the pages share."""
    return _labelled(responses, drop, lambda _, page: choose_blocks(page.blocks))


def label_by_old_text(
    responses: Sequence[Fetched], old_texts: Sequence[str], drop: Sequence[str] = ()
) -> list[LabelledPage]:
    """The body is what each page said before."""

    def said_before(index: int, page: LabelledPage) -> list[RenderedBlock]:
        lines = old_texts[index].splitlines()
        known = _shingles(old_texts[index]).union(*map(_shingles, lines))
        return [b for b in page.blocks if (own := _shingles(b.text)) and 2 * len(own & known) >= len(own)]

    return _labelled(responses, drop, said_before)


def share_kept(old: str, new: str) -> float:
    """How much of the old text the new one still has."""
    before = _shingles(old)
    return len(before & _shingles(new)) / len(before) if before else 1.0


def _labelled(
    responses: Sequence[Fetched],
    drop: Sequence[str],
    body_of: Callable[[int, LabelledPage], list[RenderedBlock]],
) -> list[LabelledPage]:
    pages = [LabelledPage(response, drop) for response in responses]
    # One page under two addresses would make all of its text look shared.
    distinct = {frozenset(block.text for block in page.blocks) for page in pages}
    counts = Counter(text for texts in distinct for text in texts)
    repeated = {text for text, count in counts.items() if count > max(1, _MOST_PAGES * len(distinct))}
    for index, page in enumerate(pages):
        page.label(set(body_of(index, page)), repeated)
    return [page for page in pages if page.whole.body]


def _marked_as_frame(blocks: list[RenderedBlock]) -> set[RenderedBlock]:
    """Also a table of contents or a trail of crumbs, if it is mostly links."""
    page = Outline(blocks)
    framing = {block for block, is_inner in zip(blocks, page.inner, strict=True) if not is_inner}
    for region in page.regions:
        if region.roles & _SIGNPOSTS and 2 * page.unlinked.within(region) < page.size.within(region):
            framing.update(blocks[region.start : region.end])
    return framing


def _shingles(text: str) -> set[tuple[str, ...]]:
    """Runs of words, in which each Chinese character counts as one."""
    tokens = _TOKEN.findall(text.lower())
    starts = range(max(len(tokens) - _SHINGLE, 0) + 1) if tokens else ()
    return {tuple(tokens[start : start + _SHINGLE]) for start in starts}
