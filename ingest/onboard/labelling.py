"""Sorts the text of sampled pages into body, boilerplate and the rest, so that selectors can be compared."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from lxml.html import HtmlElement
from w3lib.encoding import html_to_unicode

from ingest.core.web import Fetched
from ingest.extract.body.choose import choose_blocks
from ingest.extract.body.outline import Outline
from ingest.extract.dom import drop_matches, select
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.walk import blocks_of
from ingest.extract.visible.parts import parse_page
from ingest.extract.visible.show import show_as_seen

_MOST_PAGES = 0.6
_NAVIGATION_ROLES = frozenset({"named contents", "named crumbs"})
_SHINGLE = 4
_TOKEN = re.compile(r"[a-z0-9]+|[^\W_]")


@dataclass(slots=True)
class TextSize:
    """An amount of text in characters, by its label."""

    body: int = 0
    boilerplate: int = 0
    """Menus and footers: marked as such, or on most pages and not taken for body."""
    total: int = 0

    def add(self, other: "TextSize", times: int = 1) -> None:
        self.body += times * other.body
        self.boilerplate += times * other.boilerplate
        self.total += times * other.total


class LabelledPage:
    def __init__(self, response: Fetched, drop: Sequence[str] = ()) -> None:
        self.root = parse_page(html_to_unicode(response.media_type, response.body)[1])
        drop_matches(self.root, drop)
        show_as_seen(self.root)
        self.blocks = [block for block in blocks_of([self.root], response.url) if block.kind != "image"]
        self._marked = _marked_as_boilerplate(self.blocks) if self.blocks else set()
        self.sizes: dict[HtmlElement, TextSize] = defaultdict(TextSize)
        """The size of the text in each element that has any."""
        self._matches: dict[str, list[HtmlElement]] = {}

    @property
    def whole(self) -> TextSize:
        return self.sizes[self.root]

    def label(self, likely_body: Collection[RenderedBlock], repeated: Collection[str]) -> None:
        for block in self.blocks:
            length, is_common = len(block.text), block.text in repeated
            is_boilerplate = block in self._marked or (is_common and block not in likely_body)
            is_body = block in likely_body and not (is_boilerplate or is_common)
            size = TextSize(length * is_body, length * is_boilerplate, length)
            for element in (block.element, *block.element.iterancestors()):
                self.sizes[element].add(size)

    def matches(self, selector: str) -> list[HtmlElement]:
        """The selector's matches that hold text, without those inside another match."""
        if selector not in self._matches:
            found = [element for element in select(self.root, selector) if element in self.sizes]
            every = set(found)
            self._matches[selector] = [e for e in found if every.isdisjoint(e.iterancestors())]
        return self._matches[selector]

    def indexed_size(self, selector: str, drop: Sequence[str] = ()) -> TextSize:
        """The size of the text that this selector and these drops would index."""
        matches, size = set(self.matches(selector)), TextSize()
        for element in matches:
            size.add(self.sizes[element])
        for element in self.matches(", ".join(drop)) if drop else ():
            if not matches.isdisjoint(element.iterancestors()):
                size.add(self.sizes[element], times=-1)
        return size


def label_automatically(responses: Sequence[Fetched], drop: Sequence[str] = ()) -> list[LabelledPage]:
    """Labels as body what a run would extract with no selector, except text that most pages share."""
    return _labelled(responses, drop, lambda _, page: choose_blocks(page.blocks))


def label_by_old_text(
    responses: Sequence[Fetched], old_texts: Sequence[str], drop: Sequence[str] = ()
) -> list[LabelledPage]:
    """Labels as body the text that each page had when it was last indexed."""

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


def _marked_as_boilerplate(blocks: list[RenderedBlock]) -> set[RenderedBlock]:
    """The blocks marked as menus or footers, and tables of contents or breadcrumbs made of links."""
    page = Outline(blocks)
    marked = {block for block, is_inner in zip(blocks, page.inner, strict=True) if not is_inner}
    for region in page.regions:
        if region.roles & _NAVIGATION_ROLES and 2 * page.unlinked.within(region) < page.size.within(region):
            marked.update(blocks[region.start : region.end])
    return marked


def _shingles(text: str) -> set[tuple[str, ...]]:
    """Runs of words, in which each Chinese character counts as one."""
    tokens = _TOKEN.findall(text.lower())
    starts = range(max(len(tokens) - _SHINGLE, 0) + 1) if tokens else ()
    return {tuple(tokens[start : start + _SHINGLE]) for start in starts}
