"""Collects the raw pieces of a paragraph, and spaces them as a reader sees them."""

import re

APART = "\0"
"""Stands where two elements touch in the markup, and a style sheet sets them apart."""
MAYBE_APART = "\2"
"""Stands where the markup does not tell. Only the evident start of a new word then gets a space."""
BREAK = "\1"
"""Stands for `<br>`, since a newline in the source is only a space."""

CURRENCIES = "$€£¥₹₩￥"
_CJK = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
_CJK_CHARACTER = re.compile(f"[{_CJK}]")
_WRAPPED_CJK = re.compile(rf"(?<=[{_CJK}])[ \t]*+\n[ \t\n]*+(?=[{_CJK}])")
_INVISIBLE = re.compile("[\xad\u200b\u2060-\u2064\ufeff\ue000-\uf8ff]")  # icon fonts use the last range
_WHOLE_PRICE = re.compile(rf"[{CURRENCIES}] ?(?:\d{{1,3}}(?:(?P<group>[,.])\d{{3}})+|\d+)$")
_EDGES = re.compile(f"([{APART}{MAYBE_APART}]+)")
_NEW_WORD = re.compile(rf"[a-z\d%:!?] [A-Z][A-Za-z]|[a-z]{{2}}[a-z:] \d|[\w:%] [{CURRENCIES}]")
"""Two texts, with a space where they touch."""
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

    @property
    def is_after_a_box(self) -> bool:
        """Whether the last thing read was an element that a style sheet may set apart from the next."""
        return bool(self.pieces) and self.pieces[-1] in (APART, MAYBE_APART)

    def attach(self, text: str) -> None:
        """Adds it with no space before it."""
        while self.pieces and not self.pieces[-1].strip(f" \t\r\n{APART}{MAYBE_APART}"):
            self.pieces.pop()
        self.pieces[-1:] = [piece.rstrip() for piece in self.pieces[-1:]]
        self.pieces.append(text)

    def open_link(self) -> int:
        """Returns where it starts."""
        if self._link_start is not None:
            self.close_link()
        self._link_start = len(self.pieces)
        return self._link_start

    def address_link(self, start: int, text: str, address: str) -> None:
        """Gives the link just closed its address, unless it began in an earlier paragraph."""
        raw = "".join(self.pieces[start:])
        if raw.strip() == text:
            self.pieces[start:] = [raw.replace(text, f"[{text}]({address})")]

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
            self.pieces[self._strike_start :] = [f"{APART}{before}~~{text}~~{after}{APART}"]
        self._strike_start = None

    def take(self) -> tuple[str, int]:
        """The text so far, and how much of it is linked. The line starts afresh."""
        if self._link_start is not None:
            self.close_link()
            self._link_start = 0
        if self._strike_start is not None:
            self.close_strike()
            self._strike_start = 0
        raw, linked = "".join(self.pieces), self._linked
        text = "" if raw.isspace() else normalize_spacing(raw)
        self.pieces.clear()
        self._linked = 0
        return text, min(linked, len(text))


def normalize_spacing(raw: str) -> str:
    if not raw.isascii():
        raw = _INVISIBLE.sub("", raw)
        if "\n" in raw and _CJK_CHARACTER.search(raw):
            raw = _WRAPPED_CJK.sub("", raw)
    if APART in raw or MAYBE_APART in raw:
        raw = _space_elements(raw)
    # Of all kinds of space, only the plain one is printable. Most lines thus need not be split into words.
    text = raw.replace("\n", " ").strip()
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
    if BREAK in text:
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in text.split(BREAK))).strip()
    return text


def decimal_mark(before: str, after: str) -> str:
    """What is missing between `$19` and a raised `99`. Empty if they are not a price and its cents."""
    price = _CENTS.match(after) and _WHOLE_PRICE.search(_EDGES.sub("", before[-20:]))
    if not price:
        return ""
    return "," if price["group"] == "." else "."


def _space_elements(raw: str) -> str:
    first, *rest = _EDGES.split(raw)
    closed, before = [first], first
    for edge, piece in zip(rest[::2], rest[1::2], strict=True):
        gap = _gap(before, piece, APART in edge) if before and piece else ""
        closed += (gap, piece)
        before = before[-20:] + gap + piece
    return "".join(closed)


def _gap(left: str, right: str, is_apart: bool) -> str:
    end, start = left[-1], right[0]
    # `$1,299` and `95` can only be a price and its cents.
    if start.isdigit() and left[-4:-3] in (",", ".") and (mark := decimal_mark(left, right)):
        return mark
    if not is_apart:
        return " " if _NEW_WORD.search(f"{left[-3:].replace(' ', '_')} {right[:2].replace(' ', '_')}") else ""
    if end == ":" and left[-2:-1].isdigit() and start.isdigit():
        return ""  # a time
    is_decimal = start.isdigit() and not left[-2:-1].isalpha()
    ends_word = end.isalnum() or end in ":%!?~€+)" or (end in ".," and not is_decimal)
    return " " if ends_word and (start.isalnum() or start in CURRENCIES or start in "~(") else ""
