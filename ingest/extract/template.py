"""A site's template: learned from a sample of its pages, and left out of each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from lxml.html import HtmlElement

from ingest.core.hashing import digest
from ingest.core.text import MIN_TEMPLATE_SAMPLE
from ingest.extract.body.menus import drop_menus
from ingest.extract.dom import base_address, drop_matches
from ingest.extract.markdown.blocks import Definition, RenderedBlock
from ingest.extract.markdown.walk import blocks_of
from ingest.extract.visible.show import show_as_seen

_MOST_PAGES = 0.6
_SUBJECT = frozenset({"tab", "named details", "named price", "named faq"})
"""Blocks in these roles are never template: a warranty that all products share is still content."""


def template_candidates(root: HtmlElement, url: str, drop: Sequence[str] = ()) -> dict[str, str]:
    """The text of each block of one page that could be template, by fingerprint.

    What is marked as a menu or a footer needs no learning, and its words may be content elsewhere.
    """
    from ingest.extract.body.outline import Outline  # it imports numpy, which a selector does not need

    drop_matches(root, drop)
    drop_menus(root)
    show_as_seen(root)
    page = Outline(blocks_of([root], base_address(root, url)))
    known = fingerprints(page.blocks)
    return {
        known[block]: block.text
        for block, roles, inner in zip(page.blocks, page.roles, page.inner, strict=True)
        if block in known and inner and roles.isdisjoint(_SUBJECT)
    }


def learn_template(samples: Sequence[tuple[str, Mapping[str, str]]]) -> dict[str, str]:
    """The blocks to leave out, from each sampled page's category and candidates."""
    if len(samples) < MIN_TEMPLATE_SAMPLE:
        return {}
    pages = Counter(category for category, _ in samples)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    texts: dict[str, str] = {}
    for category, candidates in samples:
        texts.update(candidates)
        for fingerprint in candidates:
            found[fingerprint][category] += 1
    return {key: texts[key] for key in sorted(found) if _is_site_wide(found[key], pages)}


def _is_site_wide(found: Counter[str], pages: Counter[str]) -> bool:
    """On most pages, and still on half of them without the category that has it most."""
    [(category, there)] = found.most_common(1)
    elsewhere = found.total() - there
    return found.total() > _MOST_PAGES * pages.total() and 2 * elsewhere >= pages.total() - pages[category]


def fingerprints(page: list[RenderedBlock]) -> dict[RenderedBlock, str]:
    """Of each block that could be template.

    How often the page says it is part of a fingerprint. So the contact page, which gives the address in its
    body as well as at its foot, keeps it.
    """
    blocks = [block for block in page if _may_be_template(block)]
    counts = Counter(block.text for block in blocks)
    return {block: digest(f"{counts[block.text]} {block.text}")[:16] for block in blocks}


def without_template(
    chosen: list[RenderedBlock], page: list[RenderedBlock], template: Collection[str]
) -> list[RenderedBlock]:
    """A page that has nothing else keeps its template."""
    if not template:
        return chosen
    repeated = {block.text for block, fingerprint in fingerprints(page).items() if fingerprint in template}
    kept = [block for block in chosen if not (block.text in repeated and _may_be_template(block))]
    return kept if any(block.kind not in ("heading", "image") for block in kept) else chosen


def _may_be_template(block: RenderedBlock) -> bool:
    """Headings, tables, code, specifications and answers are content, however many pages share them."""
    return (
        block.kind in ("paragraph", "image")
        and block.element.tag != "dd"
        and not any(isinstance(container, Definition) for container in block.containers)
    )
