"""Words at their positions, and the lines and tables that they form. Lengths are points from the top left."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise

from ingest.extract.documents.symbols import raised

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
CHINESE = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
"""The characters of Chinese and Japanese, which are both written without spaces."""
LIST_MARKER = re.compile(r"[-–•●○◦■▪*➢]|\(?(?:\d{1,2}|[a-z])[.)、](?!\d)")
MOST_WORDS_IN_A_CELL = 250
"""A frame or a tagged table with more in one cell lays out the page, and is not a table of data."""
_FIRST_UNBREAKABLE = re.compile(rf"[{CHINESE}]{{1,2}}|[^{CHINESE}-]*-?")
_LEFT_TO_RIGHT_RUN = re.compile(r"n(?:[Ln]|[.,:/+-](?=n))*+%?|L(?:[^R]*[Ln])?%?")
_MONOSPACED = re.compile("mono(?!type)|courier|consol", re.IGNORECASE)
_BRACKETED = re.compile(r"[()]([^()]*)[()]")
# Gaps, as shares of a line's height.
_TOUCHING = 0.05
_SPACE = 0.15
_NARROW_COLUMN_GAP = 0.45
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
    text: str
    spaced: bool | None = None
    """Whether a space comes before it. Where the file does not say, the gap decides."""
    font: str = ""
    upright: bool = True
    struck: bool = False
    mark: int | None = None
    """The number by which the file's tags refer to it."""
    starts_column: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class TextLine(Box):
    words: tuple[Word, ...]
    """Its words from left to right."""

    @classmethod
    def of(cls, words: Iterable[Word]) -> "TextLine":
        ordered = tuple(sorted(words, key=lambda word: word.left))
        box = around(ordered)
        return cls(box.left, box.top, box.right, box.bottom, ordered)

    @property
    def text(self) -> str:
        pieces = [self.words[0].text]
        for before, word in pairwise(self.words):
            pieces += (_between(before, word), word.text)
        if RIGHT_TO_LEFT.search("".join(pieces)):
            # liteparse has turned the letters of each word, but not the punctuation between words.
            parts = ([piece] if any(map(str.isalnum, piece)) else list(piece) for piece in pieces)
            return _in_reading_order(list(chain.from_iterable(parts)))
        position = 0
        for struck, run in groupby(self.words, lambda word: word.struck):
            start, position = position, position + 2 * len(list(run))
            if struck:
                pieces[start] = f"~~{pieces[start]}"
                pieces[position - 2] += "~~"
        return "".join(pieces)

    @property
    def is_monospaced(self) -> bool:
        monospaced = sum(word.width for word in self.words if _MONOSPACED.search(word.font))
        return monospaced > 0.8 * sum(word.width for word in self.words)

    def pieces(self, starts: Sequence[float] = ()) -> list["TextLine"]:
        """The line, cut at gaps too wide to be spaces, and between a number and a column in `starts`."""
        groups = [[self.words[0]]]
        for before, word in pairwise(self.words):
            is_wide = word.left - before.right > _COLUMN_GAP * max(before.height, word.height)
            follows_a_number = before.text[-1].isdigit() and any(abs(word.left - x) < 0.7 for x in starts)
            if is_wide or word.starts_column or follows_a_number:
                groups.append([])
            groups[-1].append(word)
        return [self] if len(groups) == 1 else list(map(TextLine.of, groups))

    def wraps_into(self, below: "TextLine", width: float) -> bool:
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
    """Whether its rules or its tags set the first row apart."""


def around(boxes: Collection[Box]) -> Box:
    return Box(
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )


def words_in(lines: Iterable[TextLine]) -> list[Word]:
    return [word for line in lines for word in line.words]


def lines_of(words: Iterable[Word]) -> list[TextLine]:
    """Groups words into lines, from top to bottom. A word that is set sideways is a line of its own."""
    groups: list[list[Word]] = []
    tallest = None
    for word in sorted(words, key=lambda word: word.y):
        if tallest and word.upright and tallest.upright and _are_level(tallest, word):
            groups[-1].append(word)
            tallest = word if word.height > tallest.height else tallest
        else:
            groups.append([tallest := word])
    return list(map(TextLine.of, groups))


def with_columns_marked(words: Sequence[Word]) -> list[Word]:
    """Marks each word that starts a column: three lines have a wide space before the same place."""
    after_gaps = [
        word
        for line in lines_of(words)
        if not LIST_MARKER.fullmatch(line.words[0].text)
        for before, word in pairwise(line.words)
        if word.left - before.right > _NARROW_COLUMN_GAP * word.height and not _MONOSPACED.search(word.font)
    ]
    counts = Counter(round(word.left, 1) for word in after_gaps)
    starts = {word for word in after_gaps if counts[round(word.left, 1)] > 2}
    return [replace(word, starts_column=True) if word in starts else word for word in words]


def _are_level(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.45 * min(one.height, other.height)


def _between(before: Word, word: Word) -> str:
    # liteparse may put spaces between the letters of a word that is drawn glyph by glyph.
    gap = word.left - before.right
    is_one_word = len(before.text) == len(word.text) == 1 and gap < _TOUCHING * word.height
    if (word.spaced and not is_one_word) or (word.spaced is None and gap > _SPACE * word.height):
        return " "
    is_raised = word.height < 0.9 * before.height and before.bottom - word.bottom > 0.2 * before.height
    return raised(word.text, before.text).removesuffix(word.text) if is_raised else ""


def _in_reading_order(parts: list[str]) -> str:
    """Undoes the bidirectional algorithm: all is reversed but numbers and Latin words."""
    kinds = "".join(map(_direction, parts))
    if kinds.count("L") > 2 * kinds.count("R"):
        runs = re.finditer("(R(?:[^L]*R)?)|[^R]+", kinds)
        return "".join((_in_reading_order if run[1] else "".join)(parts[slice(*run.span())]) for run in runs)
    for run in _LEFT_TO_RIGHT_RUN.finditer(kinds):
        parts[run.start() : run.end()] = reversed(parts[run.start() : run.end()])
    text = "".join(reversed(parts))
    # A bracket is recorded as it is drawn, as it was typed, or as a closing one on either side.
    return _BRACKETED.sub(r"(\1)", text)


def _direction(part: str) -> str:
    """R for right to left, L for left to right, n for a digit, and any other character as itself."""
    if RIGHT_TO_LEFT.search(part):
        return "R"
    return {"L": "L", "N": "n"}.get(unicodedata.category(part[0])[0], part[0])
