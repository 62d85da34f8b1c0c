"""Chooses the blocks of a page that has no selector."""

from ingest.extract.markdown.blocks import Block


def choose_blocks(blocks: list[Block]) -> list[Block]:
    kept = [
        b for b in blocks if not {"nav", "footer"} & {e.tag for e in (b.element, *b.element.iterancestors())}
    ]
    return kept or blocks
