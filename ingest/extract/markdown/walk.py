"""Cuts a DOM into blocks, in one pass. This is the hot loop of a run, so plain tags take the shortest way."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from lxml.html import HtmlElement

from ingest.extract.dom import HEADINGS, SHORTEST_NOSCRIPT, contains, text_of
from ingest.extract.markdown import images, inline
from ingest.extract.markdown.anchors import heading_anchor, own_anchor
from ingest.extract.markdown.blocks import Container, Item, Quote, RenderedBlock, group_definitions
from ingest.extract.markdown.code import fenced, is_line_number
from ingest.extract.markdown.paragraph import APART, BREAK, InlineText
from ingest.extract.markdown.spacing import edge_between, has_own_box
from ingest.extract.markdown.tables import data_rows, join_cell, pipe_table
from ingest.extract.visible.values import uncloaked

_MOST_OPTIONS = 20
"""A longer drop-down lists countries or dates, not a product's variants."""
_LONGEST_TITLE = 300
_LONGEST_TABLE_WITH_PICTURES = 1000
CARD_TAG = "ingest-card"
"""Stands around the content of a product's card, which is read as one line."""


def blocks_of(elements: Iterable[HtmlElement], base: str) -> list[RenderedBlock]:
    """`base` is the address that images and downloads are relative to."""
    blocks = []
    for element in elements:
        walk = _Walk(element, base)
        _HANDLERS.get(element.tag, _Walk.span)(walk, element)
        walk.flush()
        blocks += walk.blocks
    return blocks


class _Walk:
    def __init__(self, root: HtmlElement, base: str) -> None:
        self.blocks: list[RenderedBlock] = []
        self._base = base
        self._line = InlineText()
        self._pieces = self._line.pieces
        self._add = self._pieces.append
        self._images: list[RenderedBlock] = []
        self._owner = root
        self._containers: tuple[Container, ...] = ()
        self._markers: dict[HtmlElement, str] = {}
        self._in_cell = False

    def children(self, element: HtmlElement) -> None:
        # Space at the start of a line is left out, so that a block which holds only blocks has no line.
        pieces = self._pieces
        if (text := element.text) and (pieces or not text.isspace()):
            pieces.append(text)
        if not len(element):
            return
        touching = None
        for child in element[:]:  # quicker than lxml's iterator
            handler = _HANDLERS.get(child.tag, _Walk.span)
            if touching is not None and pieces and handler is not _Walk.block:
                pieces.append(edge_between(touching, child, element))
            handler(self, child)
            if (tail := child.tail) and (pieces or not tail.isspace()):
                pieces.append(tail)
            touching = None if tail else child

    def flush(self) -> None:
        """Ends the paragraph. Images wait for this, so that they do not cut a sentence in two."""
        if self._pieces:
            text, linked = self._line.take()
            if text:
                self.blocks.append(RenderedBlock("paragraph", text, self._owner, self._containers, linked))
        if self._images:
            self.blocks += self._images
            self._images.clear()

    # Block-level elements

    def block(self, element: HtmlElement, container: Container | None = None) -> None:
        if self._pieces or self._images:
            self.flush()
        outer = self._owner, self._containers
        self._owner = element
        if container:
            self._containers += (container,)
        if (self._in_cell or not len(element)) and element.tag in ("div", "p"):  # it may be an icon
            self.span(element)
        else:
            self.children(element)
        if self._pieces or self._images:
            self.flush()
        self._owner, self._containers = outer

    def heading(self, element: HtmlElement) -> None:
        if block := self._one_line(element):
            block.kind, block.level = "heading", int(str(element.tag)[1])
            block.anchor = heading_anchor(element)

    def card(self, element: HtmlElement) -> None:
        self.flush()
        start = len(self.blocks)
        is_listed = bool(self._containers) and isinstance(self._containers[-1], Item)
        containers = self._containers if is_listed else (*self._containers, Item("- "))
        self.block(element)
        parts = [block for block in self.blocks[start:] if block.kind != "image"]
        if parts:
            text = " · ".join(dict.fromkeys(" ".join(part.text.split()) for part in parts))
            linked = min(len(text), sum(part.linked for part in parts))
            pictures = images.after_text(self.blocks[start:], element, containers)
            self.blocks[start:] = [RenderedBlock("paragraph", text, element, containers, linked), *pictures]

    def quote(self, element: HtmlElement) -> None:
        self.block(element, Quote())

    def item(self, element: HtmlElement) -> None:
        self.block(element, Item(self._markers.pop(element, "- ")))

    def numbered_list(self, element: HtmlElement) -> None:
        step = -1 if "reversed" in element.attrib else 1
        items = element.findall("li")
        number = _number(element.get("start"), len(items) if step < 0 else 1)
        for item in items:
            number = _number(item.get("value"), number)
            self._markers[item] = f"{number}. "
            number += step
        self.block(element)

    def definitions(self, element: HtmlElement) -> None:
        """Reads `dl` and `details`. A term's definition runs until the next term, or the end."""
        self.flush()
        start = len(self.blocks)
        self.block(element)
        self.blocks[start:] = group_definitions(self.blocks[start:], len(self._containers))

    def term(self, element: HtmlElement) -> None:
        if contains(element, *HEADINGS):
            self.block(element)
        elif block := self._one_line(element):
            block.kind = "term"
            block.anchor = own_anchor(element) if element.tag == "dt" else heading_anchor(element)

    def code(self, element: HtmlElement) -> None:
        if self._in_cell:
            self.block(element)
        elif text := fenced(element):
            self.flush()
            self.blocks.append(RenderedBlock("code", text, element, self._containers))

    def table(self, element: HtmlElement) -> None:
        rows = [] if self._in_cell else data_rows(element)
        if not rows:
            self.block(element)
            return
        for caption in element.iterchildren("caption"):
            self.block(caption)
        self.flush()
        linked = 0
        pictures: list[RenderedBlock] = []

        def cell_text(cell: HtmlElement) -> str:
            nonlocal linked
            start = len(self.blocks)
            self.block(cell)
            blocks, self.blocks[start:] = self.blocks[start:], []
            linked += sum(block.linked for block in blocks)
            pictures.extend(images.after_text(blocks, element, self._containers))
            return join_cell([block for block in blocks if block.kind != "image"]) or inline.wordless_cell(
                cell
            )

        self._in_cell = True
        text = pipe_table(rows, cell_text)
        self._in_cell = False
        if text:
            self.blocks.append(RenderedBlock("table", text, element, self._containers, linked))
        # A longer table is cut into chunks, and the last would get the pictures of every row.
        if len(text) <= _LONGEST_TABLE_WITH_PICTURES:
            self.blocks += pictures

    def layout_cell(self, element: HtmlElement) -> None:
        if is_line_number(element):
            return
        if next(element.iterdescendants(*_NOT_INLINE), None) is not None:
            self.block(element)
        else:
            self._add(" ")
            self.children(element)

    def noscript(self, element: HtmlElement) -> None:
        if sum(len(text_of(p)) for p in element.iter("p", "li", "td")) >= SHORTEST_NOSCRIPT:
            self.block(element)

    def _one_line(self, element: HtmlElement) -> RenderedBlock | None:
        """Reads the element, and merges its first paragraphs into the block that is returned."""
        self.flush()
        start = len(self.blocks)
        self.block(element)
        parts = [block for block in self.blocks[start:] if block.kind == "paragraph"]
        # After an unclosed tag, a heading holds the rest of the page.
        if sum(len(part.text) for part in parts) > _LONGEST_TITLE:
            parts = parts[:1]
        if not parts:
            return None
        text = " ".join(part.text for part in parts).replace("\n", " ")
        merged = RenderedBlock(
            "paragraph", text, element, self._containers, sum(part.linked for part in parts)
        )
        self.blocks[start:] = [merged, *(block for block in self.blocks[start:] if block not in parts)]
        return merged

    # Inline elements

    def span(self, element: HtmlElement) -> None:
        classes, style = element.get("class", ""), element.get("style", "")
        look, is_boxed = inline.styling(classes, style)
        is_sized = look == "small" or element.tag == "small"
        may_be_cents = look == "raised" or (
            is_sized and self._line.is_after_a_box and inline.is_smaller(element)
        )
        if may_be_cents and (cents := inline.cents(element, self._line.recent)):
            self._line.attach(cents)
            return
        # A letter in a box of its own belongs to a word that is set letter by letter.
        if is_apart := is_boxed and (len(element) or len(element.text or "") > 1 or "badge" in classes):
            self._add(APART)
        if len(element):
            if self._in_cell and inline.is_labelled_icon(element):
                self.icon(element)
            else:
                self.children(element)
        elif look != "icon" and (text := element.text):
            self._add(text)
        else:
            self.icon(element)
        if is_apart:
            self._add(APART)

    def verbatim(self, element: HtmlElement) -> None:
        """Code within a line. Its markup is only highlighting, unless it breaks the line."""
        if not len(element):
            self._add(element.text or "")
        elif contains(element, "pre", "br", "div"):
            self.children(element)
        else:
            self._add(text_of(element))

    def link(self, element: HtmlElement) -> None:
        href = element.get("href")
        if href is None:
            self.span(element)
            return
        if "#" in href:
            if text_of(element).strip() in inline.PERMALINK_MARKS:
                return
            href = uncloaked(href)
        line, before = self._line, self._line.recent
        edge = APART * has_own_box(element.get("class", ""))
        self._add(edge)
        start = line.open_link()
        self.children(element)
        text = line.close_link()
        if target := inline.link_target(href, text, self._base):
            self._add(f" ({target})" if text or self._in_cell or ":/" not in target else "")
        elif target := inline.followed_address(element, href, text, before, self._base):
            line.address_link(start, text, target)
        self._add(edge)

    def button(self, element: HtmlElement) -> None:
        self._add(" ")
        self._line.open_link()
        self.children(element)
        self._line.close_link()
        self._add(" ")

    def options(self, element: HtmlElement) -> None:
        options = [text for option in element.iter("option") if (text := text_of(option).strip())]
        if len(options) <= _MOST_OPTIONS and not all(map(str.isdigit, options)):
            self._add(f" {' / '.join(options)} ")

    def struck(self, element: HtmlElement) -> None:
        opened = self._line.open_strike()
        self.children(element)
        if opened:
            self._line.close_strike()

    def raised(self, element: HtmlElement) -> None:
        self._add(inline.raised(element, self._line.recent))

    def lowered(self, element: HtmlElement) -> None:
        if self._line.recent[-1:].isdigit() and (element.text or "")[:1].isdigit():
            self._add("_")
        self.children(element)

    def embedded(self, element: HtmlElement) -> None:
        if address := inline.download_address(element.get("src", ""), self._base):
            self._add(f" ({address}) ")

    def image(self, element: HtmlElement) -> None:
        alt = images.alt_text(element)
        label = alt or inline.icon_label(element, in_cell=self._in_cell)
        if inline.is_yes_or_no(label):
            self._add(f" {label} ")
            return
        picture = images.picture_of(element, alt, self._base)
        if label and (self._in_cell or not alt):
            self._add(f" {label} ")
            picture = replace(picture, alt="") if picture and picture.address else None
        if picture:
            waiting = self._images if self._line.recent.strip() else self.blocks
            waiting.append(images.image_block(picture, self._owner, self._containers))

    def icon(self, element: HtmlElement) -> None:
        if text := inline.icon_label(element, in_cell=self._in_cell):
            self._add(f" {text} ")

    def formula(self, element: HtmlElement) -> None:
        self._add(f"{APART}{text_of(element)}{APART}")

    def line_break(self, _: HtmlElement) -> None:
        self._add(BREAK)

    def skip(self, _: HtmlElement) -> None:
        pass


def _number(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 9 else default


_BLOCK_TAGS = (
    "address article aside body caption center dd dialog div fieldset figcaption figure footer form "
    "header hgroup hr html legend main menu nav p section tbody tfoot thead tr ul"
)
_NOT_INLINE = (*_BLOCK_TAGS.split(), "br", "table", "pre")
_TAGS: dict[Callable[[_Walk, HtmlElement], None], str] = {
    _Walk.block: _BLOCK_TAGS,
    _Walk.heading: "h1 h2 h3 h4 h5 h6",
    _Walk.card: CARD_TAG,
    _Walk.quote: "blockquote",
    _Walk.item: "li",
    _Walk.numbered_list: "ol",
    _Walk.definitions: "dl details",
    _Walk.term: "dt summary",
    _Walk.code: "pre",
    _Walk.table: "table",
    _Walk.layout_cell: "td th",
    _Walk.noscript: "noscript",
    _Walk.verbatim: "code kbd samp tt",
    _Walk.link: "a",
    _Walk.button: "button",
    _Walk.options: "select",
    _Walk.struck: "del s strike",
    _Walk.raised: "sup",
    _Walk.lowered: "sub",
    _Walk.embedded: "iframe embed",
    _Walk.image: "img",
    _Walk.icon: "svg",
    _Walk.formula: "math",
    _Walk.line_break: "br",
    _Walk.skip: "audio canvas datalist head input noembed noframes rp rt script style template "
    "textarea title video",
}
_HANDLERS: dict[object, Callable[[_Walk, HtmlElement], None]] = {
    tag: handler for handler, tags in _TAGS.items() for tag in tags.split()
}
