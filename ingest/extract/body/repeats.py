"""Recognises the blocks that a site repeats on every page."""

from collections import Counter
from collections.abc import Collection

from ingest.core.hashing import digest
from ingest.extract.markdown.blocks import Definition, RenderedBlock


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
