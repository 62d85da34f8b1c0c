"""Recognises the blocks that a site repeats on every page."""

from collections.abc import Collection

from ingest.core.hashing import digest
from ingest.extract.markdown.blocks import Block


def fingerprint(block: Block) -> str:
    return digest(block.text)[:16]


def may_be_template(block: Block) -> bool:
    """Headings, terms, tables and code give a page its structure, however many pages share them."""
    return block.kind in ("paragraph", "image")


def without_template(blocks: list[Block], template: Collection[str]) -> list[Block]:
    if not template:
        return blocks
    kept = [block for block in blocks if not (may_be_template(block) and fingerprint(block) in template)]
    return kept if any(block.kind not in ("heading", "image") for block in kept) else blocks
