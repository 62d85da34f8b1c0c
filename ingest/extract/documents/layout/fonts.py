"""Tells text from the gibberish that a font gives when it does not say what its glyphs mean.

liteparse recovers many such fonts, and its `is_garbled` both misses others and blames tables of numbers.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ingest.extract.documents.layout.words import CHINESE
from ingest.extract.documents.symbols import as_drawn

if TYPE_CHECKING:
    from liteparse import TextItem
    from pypdf import PdfReader

UNDECODED = re.compile("[\x01-\x08\x0e-\x1f\x80-\x9f\ufffd]|[\ue000-\uf8ff]{3}")
_SUBSET = re.compile(r"^/?(?:[A-Z]{6}\+)?")
_PLAUSIBLE = re.compile(
    rf"""[(\["']*(?:
        [$€£¥+-]?\d+(?:[.,:/x-]\d+)*(?:%|[A-Za-z]{{1,3}})?
        | [A-Z]{{1,4}}\d*
        | (?:(?=[^-\s]*[aeiouyAEIOUY])(?:[A-Z]?[a-zß-ÿ']+|[A-Z]+)[-/]?)++
        | [^\x00-\u036f]+ | .*[{CHINESE}].* | [-&x]
    )[)\]"'.,:;!?]*""",
    re.VERBOSE,
)
_DEEPEST_FORM = 4


def unmapped_fonts(reader: "PdfReader") -> set[str]:
    """The names of the fonts whose codes are only the numbers of glyphs."""
    seen: set[int] = set()
    fonts = (font for page in reader.pages for font in _fonts(page, seen))
    return {_SUBSET.sub("", str(font.get("/BaseFont", ""))) for font in fonts if _is_unmapped(font)}


def garbled_fonts(items: Iterable["TextItem"], unmapped: Collection[str]) -> set[str]:
    by_font = defaultdict(list)
    for item in items:
        by_font[item.font_name or ""].append(item)
    return {
        font
        for font, own in by_font.items()
        if (_SUBSET.sub("", font) in unmapped or 2 * sum(item.font_is_buggy for item in own) > len(own))
        and not _reads_as_text(own, font)
    }


def _fonts(owner: Any, seen: set[int], depth: int = 0) -> Iterator[Any]:
    if id(owner) in seen or depth > _DEEPEST_FORM:
        return
    seen.add(id(owner))
    resources = _entry(owner, "/Resources")
    fonts, forms = _entry(resources, "/Font"), _entry(resources, "/XObject")
    yield from filter(None, (_entry(fonts, name) for name in fonts))
    for name in forms:
        yield from _fonts(_entry(forms, name), seen, depth + 1)


def _entry(dictionary: Any, key: str) -> Any:
    """The dictionary under the key, or an empty one."""
    value = dictionary[key] if key in dictionary else None  # noqa: SIM401 - `get` leaves references unresolved
    return value if isinstance(value, dict) else {}


def _is_unmapped(font: Any) -> bool:
    if "/ToUnicode" in font:
        return False
    if font.get("/Subtype") == "/Type0":
        return font.get("/Encoding") in ("/Identity-H", "/Identity-V")
    return font.get("/Subtype") == "/Type3" or (
        font.get("/Subtype") == "/TrueType" and "/Encoding" not in font
    )


def _reads_as_text(items: Sequence["TextItem"], font: str) -> bool:
    text = " ".join(as_drawn(item.text, font) for item in items)
    # Where nothing else is known of a code, PDFium passes it on as if it were a character.
    codes = {code for item in items for code in item.char_codes}
    foreign = [character for character in text if not character.isascii()]
    if 2 * sum(ord(character) in codes for character in foreign) > max(len(foreign), len(text) / 5):
        return False
    words = text.split()
    if sum(bool(_PLAUSIBLE.fullmatch(word)) for word in words) < 0.7 * len(words):
        return False
    letters = "".join(re.findall("[a-z]{4,}", text.lower()))
    return len(letters) < 20 or sum(map(letters.count, "aeiouy")) > 0.28 * len(letters)
