"""A page as the blocks that a plan refers to by number."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ingest.core.markdown import HeadingScope, read_blocks
from ingest.core.text import Passage
from ingest.restructure.grounding.words import plain

Kind = Literal["heading", "term", "label", "code", "table", "list", "quote", "image", "paragraph"]

_TARGET = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
_IMAGE = re.compile(rf"(?:(!)\[|\[image: )(?P<alt>(?:[^\[\]\n]|\[\w++\])*+)\](?(1){_TARGET})")
_LINK = re.compile(rf"\[([^\[\]\n]*+)\]{_TARGET}")
_IMAGE_ADDRESS = re.compile(
    r"<img\b[^<>]*+>|data:image/[^\s\"')>]*+|(?<![^\s\"'(<])(?:https?://|\.{0,2}/)"
    r"[^\s\"'()<>]{1,2000}?\.(?:png|jpe?g|gif|webp|svg|avif)\b[^\s\"')>]*+",
    re.IGNORECASE,
)
_LIST_MARKER = re.compile(r"^ *(?:(?:[-*+]|\d{1,9}[.)]) +)+", re.MULTILINE)


@dataclass(frozen=True)
class NumberedBlock:
    markdown: str
    start: int
    kind: Kind
    scope: HeadingScope

    @property
    def end(self) -> int:
        return self.start + len(self.markdown)

    @cached_property
    def shown(self) -> str:
        """The block as the model sees it, without the addresses of links and images."""
        return without_addresses(self.markdown)

    @cached_property
    def lines(self) -> list[str]:
        """Its lines as plain text, without list markers. An image is its alt text."""
        text = plain(_LIST_MARKER.sub("", without_addresses(_IMAGE.sub(r"\g<alt>", self.markdown))))
        return [line.strip() for line in text.split("\n") if line.strip()]

    @property
    def text(self) -> str:
        """Its plain text on one line."""
        return " ".join(self.lines)

    @property
    def is_heading(self) -> bool:
        """Whether it names the text after it."""
        return self.kind in ("heading", "term", "label")

    @property
    def parent(self) -> HeadingScope:
        """The section or definition that holds the block.

        For a heading, that is not the one that it opens.
        """
        return (self.kind in ("heading", "term") and self.scope.parent) or self.scope

    @property
    def in_definition(self) -> bool:
        return self.parent.end is not None


def numbered_blocks(page: Passage, title: str) -> list[NumberedBlock]:
    blocks: list[NumberedBlock] = []
    ends: list[int] = []
    for block in read_blocks(page, title):
        markdown = page.markdown[block.start : block.end]
        kind = _kind_of_text(markdown) if block.kind == "text" else block.kind
        # An item's further paragraphs belong to its list, or a heading could part a product from its price.
        if blocks and blocks[-1].kind == "list" and block.kind == "text" and markdown[0].isspace():
            ends[-1] = block.end
        else:
            blocks.append(NumberedBlock(markdown, block.start, kind, block.scope))
            ends.append(block.end)
    return [replace(b, markdown=page.markdown[b.start : end]) for b, end in zip(blocks, ends, strict=True)]


def without_addresses(markdown: str) -> str:
    """Images keep their alt text and links their words. The addresses cost tokens, and say nothing."""
    return _IMAGE_ADDRESS.sub("", _LINK.sub(r"\1", _IMAGE.sub(r"[image: \g<alt>]", markdown)))


def _kind_of_text(markdown: str) -> Kind:
    if _LIST_MARKER.match(markdown) or markdown[0].isspace():
        return "list"
    if markdown.startswith(">"):
        return "quote"
    return "paragraph" if _IMAGE.sub("", markdown).strip() else "image"
