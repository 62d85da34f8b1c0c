"""A forgiving reader of the XML in sitemaps and feeds.

A strict parser stops at the first bare `&`, and libxml2's recovery drops text and closes a cut-off
element as if it were whole. This reader keeps what is whole and says whether anything was not.
It knows no DTDs, so it cannot be made to load or expand one.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ingest.core.urls import unescape

MAX_DEPTH = 200
_ENOUGH_TEXT = 8192
"""An element's text stops growing here. No address or date is longer, and appending is quadratic."""
_TOKEN = re.compile(
    r"""(?: <(?P<slash>/?)(?P<tag>[^\W\d][^\s<>/]*+)(?P<attributes>[^<>]*+)>
          | <!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)
          | <!--.*?(?:-->|\Z)
          | <[?!][^<>]*+>
          | (?P<stray><)
        )(?P<text>[^<]*+)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<!\S)([\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")


@dataclass(slots=True)
class Element:
    name: str
    """The tag's name in lower case, without its prefix."""
    prefix: str
    attributes: str
    text: str = ""
    """The element's own text, without that of its children."""
    children: list["Element"] = field(default_factory=list)
    closed: bool = False

    def attribute(self, name: str) -> str | None:
        for key, *spellings in _ATTRIBUTE.findall(self.attributes):
            if key.lower() == name:
                return unescape("".join(spellings))
        return None

    def all_text(self) -> str:
        return (self.text + "".join(child.all_text() for child in self.children)).strip()


class EntryReader:
    """Reads a document one entry at a time. Afterwards `whole` says whether it ended as it should."""

    def __init__(self, text: str, roots: Collection[str], entries: Collection[str]) -> None:
        self._text, self._roots, self._entries = text, roots, entries
        self._open: list[Element] = []
        self.whole = True

    def __iter__(self) -> Iterator[Element]:
        inside = self._open
        open_roots = 0
        for token in _TOKEN.finditer(self._text):
            slash, tag, attributes, cdata, stray, text = token.groups("")
            prefix, _, name = tag.lower().rpartition(":")
            is_empty = attributes.endswith("/")
            if name in self._roots:
                if inside:
                    yield self._close(0, properly=False)
                if not (slash or is_empty):
                    open_roots += 1
                elif slash and open_roots:
                    open_roots -= 1
            elif slash:
                depth = self._depth_of(name, prefix)
                if depth is not None:
                    element = self._close(depth)
                    if depth == 0:
                        yield element
            elif name and len(inside) >= MAX_DEPTH:
                self.whole = False
            elif name and (inside or name in self._entries):
                if len(inside) == 1 and (inside[0].name, inside[0].prefix) == (name, prefix):
                    yield self._close(0, properly=False)
                if inside or not is_empty:
                    inside.append(Element(name, prefix, attributes))
                    if is_empty:
                        self._close(len(inside) - 1)
            if inside and (text or cdata or stray) and len(inside[-1].text) < _ENOUGH_TEXT:
                inside[-1].text += cdata + stray + unescape(text)
        self.whole &= not (open_roots or inside)
        if inside:
            yield self._close(0, properly=False)

    def _depth_of(self, name: str, prefix: str) -> int | None:
        for depth in range(len(self._open) - 1, -1, -1):
            if self._open[depth].name == name and self._open[depth].prefix == prefix:
                return depth
        return None

    def _close(self, depth: int, *, properly: bool = True) -> Element:
        element = self._open[depth]
        # What follows a tag that was never closed, such as `<br>`, was not meant to be inside it.
        for unclosed in self._open[depth + 1 :]:
            element.children += [unclosed, *unclosed.children]
            unclosed.children = []
        del self._open[depth:]
        element.closed = properly
        if depth:
            self._open[-1].children.append(element)
        return element


def tag_names(text: str) -> Iterator[str]:
    """The names of the opening tags, in lower case and without prefixes."""
    for token in _TOKEN.finditer(text):
        if token["tag"] and not token["slash"]:
            yield token["tag"].lower().rpartition(":")[2]
