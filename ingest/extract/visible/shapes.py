"""Tells a tick, a cross and a dash by their corners, for drawings that have no name."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lxml.html import HtmlElement

TICK, CROSS, DASH = "✓", "✗", "–"

_Point = tuple[float, float]

_MOST_ELEMENTS = 8
_LONGEST_PATH = 1500
_COMMAND = re.compile(r"([MLHVCSQTA])([^MLHVCSQTAZ]*)", re.IGNORECASE)
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_NUMBERS = re.compile(_NUMBER)
# An arc's two flags are single digits, which minifiers run together with what follows.
_ARC = re.compile(rf"(?:(?>{_NUMBER})[ ,]*){{3}}[01][ ,]*[01][ ,]*((?>{_NUMBER}))[ ,]*({_NUMBER})")
_ARGUMENTS = {"m": 2, "l": 2, "t": 2, "a": 2, "h": 1, "v": 1, "s": 4, "q": 4, "c": 6}


def shape_of(drawing: HtmlElement) -> str:
    """Empty for any other shape."""
    parts = list(drawing.iter("path", "polyline", "polygon", "line"))
    if len(parts) > _MOST_ELEMENTS or any("rotate" in e.get("transform", "") for e in drawing.iter()):
        return ""
    path = "".join(map(_as_path, parts))
    return _shape(path) if 0 < len(path) <= _LONGEST_PATH else ""


def _as_path(part: HtmlElement) -> str:
    if part.tag == "line":
        return "M" + " ".join(part.get(name, "0") for name in ("x1", "y1", "x2", "y2"))
    # Each path starts at the origin, even one that opens with a relative move.
    return f"M0 0{part.get('d', '')}" if part.tag == "path" else f"M{part.get('points', '')}"


@lru_cache(maxsize=1024)
def _shape(path: str) -> str:
    strokes = sorted((stroke for stroke in _strokes(path) if len(stroke) > 1), key=_extent)
    # The largest strokes may be a ring or a box around the mark, or the inner and outer edge of one.
    for count in range(len(strokes), max(len(strokes) - 4, 0), -1):
        inner, frames = strokes[:count], strokes[count:]
        points = [point for stroke in inner for point in stroke]
        if (not frames or _extent(frames[0]) > 1.15 * _extent(points)) and (
            shape := _classify(points, inner)
        ):
            return shape if shape != DASH or len(strokes) == 1 else ""
    return ""


def _strokes(path: str) -> Iterator[list[_Point]]:
    """The ends of each segment, for each unbroken stroke."""
    x = y = 0.0
    stroke: list[_Point] = []
    for match in _COMMAND.finditer(path):
        command, kind = match[1], match[1].lower()
        found = (
            [n for end in _ARC.findall(match[2]) for n in end] if kind == "a" else _NUMBERS.findall(match[2])
        )
        numbers, size = list(map(float, found)), _ARGUMENTS[kind]
        if kind == "m":
            yield stroke
            stroke = []
        for end in range(size, len(numbers) + 1, size):
            origin = (x, y) if command == kind else (0.0, 0.0)
            x = x if kind == "v" else origin[0] + numbers[end - min(size, 2)]
            y = y if kind == "h" else origin[1] + numbers[end - 1]
            stroke.append((x, y))
        if stroke and path[match.end() : match.end() + 1] in ("z", "Z"):
            x, y = stroke[0]
    yield stroke


def _extent(points: list[_Point]) -> float:
    return float(max(max(axis) - min(axis) for axis in zip(*points, strict=True)))


def _classify(points: list[_Point], strokes: list[list[_Point]]) -> str:
    xs, ys = zip(*points, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    if height < 0.2 * width:
        return DASH
    if not 0.5 * width <= height <= 1.2 * width or not 0 < width < 1e9:
        return ""
    # From here on the shape fills the unit square, and y grows downwards.
    unit = [((x - min(xs)) / width, (y - min(ys)) / height) for x, y in points]
    if all(min(abs(x - y), abs(x + y - 1)) < 0.26 for x, y in unit):
        corners = {(x > 0.5, y > 0.5) for x, y in unit if min(abs(x - 0.5), abs(y - 0.5)) > 0.25}
        has_waist = any(max(abs(x - 0.5), abs(y - 0.5)) < 0.26 for x, y in unit)
        are_diagonals = len(strokes) == 2 and all(_is_slanted(stroke, width) for stroke in strokes)
        if len(corners) == 4 and (has_waist or are_diagonals):
            return CROSS
    (foot, _), (_, left), (right, _) = max(unit, key=lambda p: p[1]), min(unit), min(unit, key=lambda p: p[1])
    if not (0.2 < foot < 0.46 and 0.3 < left < 0.8 and right > 0.75):
        return ""

    def stem(x: float) -> float:
        return float(left + (1 - left) * x / foot if x < foot else (1 - x) / (1 - foot))

    return TICK if all(-0.45 < y - stem(x) < 0.3 for x, y in unit) else ""


def _is_slanted(stroke: list[_Point], width: float) -> bool:
    """Whether it keeps to one diagonal."""
    sums, differences = [x + y for x, y in stroke], [x - y for x, y in stroke]
    return min(max(sums) - min(sums), max(differences) - min(differences)) < 0.35 * width
