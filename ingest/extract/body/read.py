"""Reads the main body of a page as Markdown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lxml.html import HtmlElement

from ingest.core.text import AnchorSpan
from ingest.extract.body.choose import choose_blocks
from ingest.extract.body.repeats import without_template
from ingest.extract.dom import select
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.inline import web_address
from ingest.extract.markdown.walk import blocks_of
from ingest.extract.markdown.write import write_markdown


@dataclass(frozen=True, slots=True)
class Body:
    markdown: str
    landmarks: tuple[AnchorSpan, ...] = ()
    selector_matched: bool | None = None
    """None where there is no selector."""


def read_body(
    root: HtmlElement,
    url: str,
    *,
    selector: str | None = None,
    drop: Sequence[str] = (),
    template: Collection[str] = (),
    method: str = "auto",
) -> Body:
    """What `selector` matches, or else what `method` finds less the `template`. Changes the tree."""
    matches = _outermost(select(root, selector)) if selector else []
    drop_matches(root, drop)
    base = base_address(root, url)
    blocks = blocks_of([match for match in matches if _is_within(match, root)], base)
    if _has_text(blocks):
        return Body(*write_markdown(blocks), selector_matched=True)
    if method == "trafilatura":
        from ingest.extract.body.with_trafilatura import find_body

        blocks = blocks_of([find_body(root, url)], base)
    everything = blocks_of([root], base)
    blocks = without_template(
        blocks if _has_text(blocks) else choose_blocks(everything), everything, template
    )
    return Body(*write_markdown(blocks), selector_matched=False if selector else None)


def drop_matches(root: HtmlElement, selectors: Sequence[str]) -> None:
    for element in [match for selector in selectors for match in select(root, selector)]:
        element.clear(keep_tail=True)


def base_address(root: HtmlElement, url: str) -> str:
    base = root.find("head/base[@href]")
    return url if base is None else web_address(base.get("href", ""), url) or url


def _has_text(blocks: list[RenderedBlock]) -> bool:
    return any(block.kind != "image" for block in blocks)


def _outermost(elements: list[HtmlElement]) -> list[HtmlElement]:
    matched = set(elements)
    return [element for element in elements if matched.isdisjoint(element.iterancestors())]


def _is_within(element: HtmlElement, root: HtmlElement) -> bool:
    return element is root or root in element.iterancestors()
