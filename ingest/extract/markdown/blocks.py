"""The pieces that a page is cut into. Any of them can be left out, and the rest still make sound Markdown."""

from dataclasses import dataclass
from typing import Literal

from lxml.html import HtmlElement

Kind = Literal["paragraph", "heading", "term", "code", "table", "image"]


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """A list item."""

    marker: str


@dataclass(frozen=True, slots=True, eq=False)
class Quote:
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    """A term or a question, with all that explains it."""

    term: str
    anchor: str


Container = Item | Quote | Definition
"""Compared by identity: two blocks are in the same container if they hold the same object."""


@dataclass(slots=True, eq=False)
class RenderedBlock:
    """Not frozen, only because that would triple the cost of making one."""

    kind: Kind
    text: str
    """Markdown, without the marks of a heading or of its containers."""
    element: HtmlElement
    """The nearest block-level element around the text."""
    containers: tuple[Container, ...] = ()
    linked: int = 0
    """How many characters are the text of a link or a button."""
    level: int = 0
    """Of a heading."""
    anchor: str = ""
    """Of a heading or a term."""
