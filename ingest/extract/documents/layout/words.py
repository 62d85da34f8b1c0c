"""Words at their positions, and the lines and tables that they form. Lengths are points from the top left."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ingest.extract.markdown.paragraph import decimal_mark

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
CHINESE = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
"""With Japanese. Both are written without spaces."""
LIST_MARKER = re.compile(r"[-–•●○◦■▪*➢]|\(?(?:\d{1,2}|[a-z])[.)、](?!\d)")
_FIRST_UNBREAKABLE = re.compile(rf"[{CHINESE}]{{1,2}}|[^{CHINESE}-]*-?")
_LEFT_TO_RIGHT_RUN = re.compile(r"n(?:[Ln]|[.,:/+-](?=n))*+%?|L(?:[^R]*[Ln])?%?")
_MONOSPACED = re.compile("mono(?!type)|courier|consol", re.IGNORECASE)
_MIRRORED = str.maketrans("()[]", ")(][")
# Gaps, as shares of a line's height.
_SPACE = 0.15
_COLUMN_GAP = 0.8


@dataclass(frozen=True, slots=True, eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre is inside."""
        return self.left <= other.x <= self.right and self.top <= other.y <= self.bottom

    def overlap(self, other: "Box") -> float:
        """The width that both share, or minus the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass(frozen=True, slots=True, eq=False)
class Word(Box):
    """In a line with right-to-left text, a single glyph."""

    text: str
    spaced: bool | None = None
    """Whether a space comes before it. Where the file does not say, the gap decides."""
    font: str = ""
    upright: bool = True
    struck: bool = False
    mark: int | None = None
    """The number by which the file's tags refer to it."""


@dataclass(frozen=True, slots=True, eq=False)
class Line(Box):
    words: tuple[Word, ...]
    """From left to right."""

    @classmethod
    def of(cls, words: Iterable[Word]) -> "Line":
        ordered = tuple(sorted(words, key=lambda word: word.left))
        box = around(ordered)
        return cls(box.left, box.top, box.right, box.bottom, ordered)

    @property
    def text(self) -> str:
        pieces = [self.words[0].text]
        for before, word in pairwise(self.words):
            pieces += (_between(before, word), word.text)
        if RIGHT_TO_LEFT.search("".join(pieces)):
            return _in_reading_order(list(filter(None, pieces)))
        position = 0
        for struck, run in groupby(self.words, lambda word: word.struck):
            start, position = position, position + 2 * len(list(run))
            if struck:
                pieces[start] = f"~~{pieces[start]}"
                pieces[position - 2] += "~~"
        return "".join(pieces)

    @property
    def is_monospaced(self) -> bool:
        return sum(w.width for w in self.words if _MONOSPACED.search(w.font)) > 0.8 * sum(
            w.width for w in self.words
        )

    def pieces(self, starts: Sequence[float] = ()) -> list["Line"]:
        """Cut at the gaps that are too wide to be spaces, and after a number at which a column starts."""
        groups = [[self.words[0]]]
        for before, word in pairwise(self.words):
            is_wide = word.left - before.right > _COLUMN_GAP * max(before.height, word.height)
            if is_wide or (before.text[-1].isdigit() and any(abs(word.left - x) < 0.7 for x in starts)):
                groups.append([])
            groups[-1].append(word)
        return [self] if len(groups) == 1 else list(map(Line.of, groups))

    def wraps_into(self, below: "Line", width: float) -> bool:
        """Whether the next line's first word would not have fitted on this one."""
        word = below.words[0]
        if RIGHT_TO_LEFT.search(self.text):
            return self.width > 0.8 * width
        start = _FIRST_UNBREAKABLE.match(word.text)
        share = len(start[0]) / len(word.text) if start else 1
        return self.width + self.height / 2 + word.width * share > width


Slots = list[list[list[Word]]]
"""The words of each slot of each row. A merged cell has one list for all of its slots."""


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    words: list[Word]
    rows: Slots
    columns: list[Box]
    has_header: bool = False
    """Whether its lines set the first row apart."""


def around(boxes: Sequence[Box]) -> Box:
    return Box(
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )


def lines_of(words: Iterable[Word]) -> list[Line]:
    """From top to bottom. A word that is set sideways is a line of its own."""
    groups: list[list[Word]] = []
    tallest = None
    for word in sorted(words, key=lambda word: word.y):
        if tallest and word.upright and tallest.upright and _are_level(tallest, word):
            groups[-1].append(word)
            tallest = word if word.height > tallest.height else tallest
        else:
            groups.append([tallest := word])
    return list(map(Line.of, groups))


def _are_level(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.45 * min(one.height, other.height)


def _between(before: Word, word: Word) -> str:
    if word.spaced or (word.spaced is None and word.left - before.right > _SPACE * word.height):
        return " "
    is_raised = word.height < 0.9 * before.height and before.bottom - word.bottom > 0.2 * before.height
    if is_raised and before.text[-1].isalnum() and re.match(r"[-−]?\d", word.text):
        return decimal_mark(before.text, word.text) or "^"
    return ""


def _in_reading_order(glyphs: list[str]) -> str:
    """Undoes the bidirectional algorithm: all is reversed but numbers and Latin words."""
    kinds = "".join(map(_direction, glyphs))
    if kinds.count("L") > 2 * kinds.count("R"):
        runs = re.finditer("(R(?:[^L]*R)?)|[^R]+", kinds)
        return "".join((_in_reading_order if run[1] else "".join)(glyphs[slice(*run.span())]) for run in runs)
    for run in _LEFT_TO_RIGHT_RUN.finditer(kinds):
        glyphs[run.start() : run.end()] = reversed(glyphs[run.start() : run.end()])
    text = "".join(reversed(glyphs))
    # Some programs record a bracket as it is drawn, and others as it was typed.
    return text.translate(_MIRRORED) if re.match(r"[^(\[]*[)\]].*[(\[]", text) else text


def _direction(glyph: str) -> str:
    """R for right to left, L for left to right, n for a digit, and any other character as itself."""
    if RIGHT_TO_LEFT.search(glyph):
        return "R"
    return {"L": "L", "N": "n"}.get(unicodedata.category(glyph[0])[0], glyph[0])
