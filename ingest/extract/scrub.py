"""Takes out of a page's texts what must not leave the machine, and characters that only a model can see."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import chain

from ingest.core.text import Extracted

Replacement = Callable[[re.Match[str]], str]

# Controls, which stores refuse; overrides of direction; and Unicode's invisible copy of ASCII.
_INVISIBLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]+")
# The same in UTF-8, where 0xF3 is the first byte of the invisible ASCII.
_INVISIBLE_BYTES = bytes([*range(9), 0x0B, *range(0x0E, 0x20), 0x7F, 0xF3])
_OVERRIDE_BYTES = re.compile(rb"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])")
_DECOMPOSED = re.compile(".[\u0300-\u036f\u3099\u309a]+")
EMAIL = re.compile(
    r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]{1,64}(?:[@＠]| ?[\[(]at[\])] ?)(?:[A-Za-z0-9-]{1,63}\.){1,8}"
    r"(?!(?:png|jpe?g|gif|webp|svg|avif)\b)[A-Za-z]{2,24}"
)
_DIGITS = r"(?:[ .\-–]?(?:\(\d{1,4}\)|\d))"
PHONE = re.compile(
    rf"""
    (?P<label>(?:\b(?:tel|(?:tele)?phone|fax|mobile|call(?:\ us)?(?:\ at|\ on)?|whatsapp|hotline)
        |电话|電話|手机|手機|传真|傳真|热线|熱線|致电)[ .:：|]{{0,4}})\(?\+?\d\)?{_DIGITS}{{6,14}}(?!\d)
    | (?<![A-Za-z0-9.,/=$€£¥_+-])(?:
        \+[1-9]{_DIGITS}{{6,14}}                                # international
        | (?:1[ .-])?(?:\(\d{{3}}\)\ ?|\d{{3}}[.-])\d{{3}}[.-]\d{{4}}  # North America
        | 1[3-9]\d[ -]?\d{{4}}[ -]?\d{{4}}                      # China, mobile
        | [48]00[ -]\d{{3,4}}[ -]\d{{3,4}}                      # China, service lines
        | (?:0\d{{2,4}}[ -]|[(（]0\d{{2,4}}[)）]\ ?)\d{{3,4}}[ -]?\d{{3,4}}  # with an area code
    )(?![A-Za-z0-9]|[.,-]\d)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_REDACTIONS: dict[str, tuple[re.Pattern[str], Replacement]] = {
    "email": (EMAIL, lambda _: "[email]"),
    "phone": (PHONE, lambda match: f"{match['label'] or ''}[phone]"),
}


def scrubbed(page: Extracted, redact: Collection[str]) -> Extracted:
    texts = (
        page.title,
        page.markdown,
        page.head_facts,
        page.product_name,
        *chain(*page.field_texts.values()),
    )
    if any(map(_may_have_invisible, texts)):
        page = _replaced(page, _INVISIBLE, lambda _: "")
    if not unicodedata.is_normalized("NFC", page.title + page.markdown + page.head_facts):
        # As keyboards type it, so that a search for "café" finds it.
        page = _replaced(page, _DECOMPOSED, lambda match: unicodedata.normalize("NFC", match[0]))
    for kind, (pattern, replacement) in _REDACTIONS.items():
        if kind in redact:
            page = _replaced(page, pattern, replacement)
    return page


def _may_have_invisible(text: str) -> bool:
    """Searching for single bytes is many times as fast as the pattern."""
    data = text.encode(errors="replace")
    return any(map(data.__contains__, _INVISIBLE_BYTES)) or _OVERRIDE_BYTES.search(data) is not None


def _replaced(page: Extracted, pattern: re.Pattern[str], replacement: Replacement) -> Extracted:
    starts: list[int] = []
    shifts = [0]

    def noting_shift(match: re.Match[str]) -> str:
        text = replacement(match)
        starts.append(match.start())
        shifts.append(shifts[-1] + len(text) - len(match[0]))
        return text

    def moved(position: int) -> int:
        return position + shifts[bisect_left(starts, position)]

    def clean(text: str) -> str:
        return pattern.sub(replacement, text)

    markdown = pattern.sub(noting_shift, page.markdown)
    spans = (replace(s, start=moved(s.start), end=moved(s.end), term=clean(s.term)) for s in page.landmarks)
    return replace(
        page,
        title=clean(page.title),
        markdown=markdown,
        landmarks=tuple(spans) if starts else page.landmarks,
        head_facts=clean(page.head_facts),
        product_name=clean(page.product_name),
        field_texts={name: tuple(map(clean, texts)) for name, texts in page.field_texts.items()},
    )
