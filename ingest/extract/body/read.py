"""Reads the main body of a page as Markdown."""

from collections.abc import Collection

from lxml.html import HtmlElement

from ingest.config.schema import ExtractConfig
from ingest.core.text import Extracted
from ingest.extract.body.menus import drop_menus
from ingest.extract.dom import base_address, contains, drop_matches, is_inside, select
from ingest.extract.markdown.blocks import RenderedBlock, write_markdown
from ingest.extract.markdown.images import pictures_in
from ingest.extract.markdown.walk import blocks_of
from ingest.extract.template import without_template
from ingest.extract.visible.show import show_as_seen


def read_body(
    root: HtmlElement, url: str, config: ExtractConfig, template: Collection[str] = ()
) -> Extracted:
    """What the selector matches, or else what the method finds less the `template`. Changes the tree."""
    matches = _outermost(select(root, config.selector)) if config.selector else []
    drop_matches(root, config.drop)
    whole = _whole_body(matches)
    _prepare(root, matches, whole)
    base = base_address(root, url)
    blocks = blocks_of([match for match in matches if root in (match, *match.iterancestors())], base)
    if _has_text(blocks) or any(picture.may_be_large for picture in pictures_in(blocks)):
        return Extracted("", *write_markdown(blocks), selector_matched=True, pictures=pictures_in(blocks))
    if whole is not None:
        _prepare(root, matches)
    # Imported only now, since a site with a selector needs neither the model nor numpy.
    from ingest.extract.body.choose import choose_blocks

    if config.method == "trafilatura":
        from ingest.extract.body.with_trafilatura import find_body

        blocks = blocks_of([find_body(root, url)], base)
    everything = blocks_of([root], base)
    chosen = blocks if _has_text(blocks) else choose_blocks(everything)
    blocks = without_template(chosen, everything, template)
    matched = False if config.selector else None
    return Extracted("", *write_markdown(blocks), selector_matched=matched, pictures=pictures_in(blocks))


def _whole_body(matches: list[HtmlElement]) -> HtmlElement | None:
    """The only match, if it has the page's heading. It can be read without the rest of the page.

    A smaller part cannot: it may be a tab's panel, whose label stands outside it.
    """
    is_whole = len(matches) == 1 and contains(matches[0], "h1") and is_inside(matches[0], "body")
    return matches[0] if is_whole else None


def _prepare(root: HtmlElement, matches: list[HtmlElement], within: HtmlElement | None = None) -> None:
    if within is None:
        drop_menus(root, keep=set(matches))
    show_as_seen(root, keep=matches, within=within)


def _has_text(blocks: list[RenderedBlock]) -> bool:
    return any(block.kind != "image" for block in blocks)


def _outermost(elements: list[HtmlElement]) -> list[HtmlElement]:
    matched = set(elements)
    return [element for element in elements if matched.isdisjoint(element.iterancestors())]
