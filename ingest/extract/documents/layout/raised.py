"""liteparse may run a raised digit into the one before it, so that `$19.99` reads `$1999`.

pypdf tells where the size of the type changes. It is slower, so it reads only pages with a tall number.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING

from ingest.extract.documents.symbols import raised

if TYPE_CHECKING:
    from liteparse import TextItem
    from pypdf import PageObject

_NUMBER = re.compile(r"\W?[\d.,×x]*\d[-−]?\d+[.,;)]?")
_TALLER = 1.08


def raised_numbers(items: Sequence["TextItem"], page: "PageObject") -> dict[tuple[float, float], str]:
    """The corrected text of each number that has raised digits, by its top left corner."""
    heights: defaultdict[object, list[float]] = defaultdict(list)
    for item in items:
        heights[item.font_name, item.font_size] += [word.height for word in item.words]
    usual = {font: median(own) for font, own in heights.items() if own}
    tall = [
        word
        for item in items
        for word in item.words
        if word.height > _TALLER * usual[item.font_name, item.font_size] and _NUMBER.fullmatch(word.text)
    ]
    corrected = _with_smaller_ends(page) if tall else {}
    return {
        (word.x, word.y): corrected[number] + word.text.removeprefix(number)
        for word in tall
        if (number := word.text.rstrip(".,;)")) in corrected
    }


def _with_smaller_ends(page: "PageObject") -> dict[str, str]:
    runs: list[tuple[str, float]] = []

    def keep(text: str, _placing: object, matrix: Sequence[float], _font: object, size: float) -> None:
        if text.strip():
            runs.append((text, size * math.hypot(matrix[2], matrix[3])))

    page.extract_text(visitor_text=keep)
    ends = [
        (before.split()[-1], after.split()[0])
        for (before, large), (after, small) in pairwise(runs)
        if small < 0.9 * large
    ]
    return {before + after: before + raised(after, before) for before, after in ends}
