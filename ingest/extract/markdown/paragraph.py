"""Collects the raw pieces of a paragraph, and spaces them as a reader sees them."""

import re

ELEMENT_EDGE = "\0"
"""Stands where two elements touch. A style sheet may or may not set them apart."""
BREAK = "\1"
"""Stands for `<br>`, since a newline in the source is only a space."""

CURRENCIES = "$€£¥₹₩￥"
_CJK = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
_CJK_CHARACTER = re.compile(f"[{_CJK}]")
_WRAPPED_CJK = re.compile(rf"(?<=[{_CJK}])[ \t]*+\n[ \t\n]*+(?=[{_CJK}])")
_INVISIBLE = re.compile("[\xad\u200b\u2060-\u2064\ufeff\ue000-\uf8ff]")  # icon fonts use the last range
_WHOLE_PRICE = re.compile(rf"[{CURRENCIES}] ?(?:\d{{1,3}}(?:(?P<group>[,.])\d{{3}})+|\d+)$")
_CENTS = re.compile(r"\d\d(?![\d%]|[.,]\d)")


class InlineText:
    """A link or a strike-out may be open across several paragraphs, so each is closed and reopened."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._linked = 0
        self._link_start: int | None = None
        self._strike_start: int | None = None

    @property
    def recent(self) -> str:
        return "".join(self.pieces[-6:])

    def open_link(self) -> None:
        self.close_link()
        self._link_start = len(self.pieces)

    def close_link(self) -> str:
        """Returns the link's text."""
        if self._link_start is None:
            return ""
        text = "".join(self.pieces[self._link_start :]).strip()
        self._linked += len(text)
        self._link_start = None
        return text

    def open_strike(self) -> bool:
        """False if the text is struck out already."""
        if self._strike_start is not None:
            return False
        self._strike_start = len(self.pieces)
        return True

    def close_strike(self) -> None:
        raw = "".join(self.pieces[self._strike_start :])
        if text := " ".join(normalize_spacing(raw).split()):
            before, after = " " * raw[0].isspace(), " " * raw[-1].isspace()
            self.pieces[self._strike_start :] = [f"{ELEMENT_EDGE}{before}~~{text}~~{after}{ELEMENT_EDGE}"]
        self._strike_start = None

    def take(self) -> tuple[str, int]:
        """The text so far, and how much of it is linked. The line starts afresh."""
        if self._link_start is not None:
            self.close_link()
            self._link_start = 0
        if self._strike_start is not None:
            self.close_strike()
            self._strike_start = 0
        text, linked = normalize_spacing("".join(self.pieces)), self._linked
        self.pieces.clear()
        self._linked = 0
        return text, min(linked, len(text))


def normalize_spacing(raw: str) -> str:
    if not raw.isascii():
        raw = _INVISIBLE.sub("", raw)
        if _CJK_CHARACTER.search(raw):
            raw = _WRAPPED_CJK.sub("", raw)
    if ELEMENT_EDGE in raw:
        raw = _space_elements(raw)
    text = " ".join(raw.split())
    if BREAK in text:
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in text.split(BREAK))).strip()
    return text


def decimal_mark(before: str, after: str) -> str:
    """What is missing between `$19` and a raised `99`. Empty if they are not a price and its cents."""
    price = _CENTS.match(after) and _WHOLE_PRICE.search(before[-20:].replace(ELEMENT_EDGE, ""))
    if not price:
        return ""
    return "," if price["group"] == "." else "."


def _space_elements(raw: str) -> str:
    closed: list[str] = []
    before = previous = ""
    for piece in filter(None, raw.split(ELEMENT_EDGE)):
        gap = _gap(before, previous, piece) if previous else ""
        closed += (gap, piece)
        before, previous = before[-20:] + gap + piece, piece
    return "".join(closed)


def _gap(before: str, left: str, right: str) -> str:
    end, start = left[-1], right[0]
    if not ((end.isalnum() or end in ":%!?~€") and (start.isalnum() or start in CURRENCIES or start == "~")):
        return ""
    if start.isdigit() and (mark := decimal_mark(before, right)):
        return mark
    if len(left) == 1 and (len(right) == 1 or (end.isalpha() and start.islower())):
        return ""  # a drop capital, or a word set letter by letter
    if end == ":" and before[-2:-1].isdigit() and start.isdigit():
        return ""  # a time
    return "" if _CJK_CHARACTER.search(end + start) else " "
