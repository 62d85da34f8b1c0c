"""Dates and times of day in their English and Chinese spellings."""

import re
from datetime import date

from ingest.restructure.grounding.numerals import read_han

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_ORDINAL = "(?:st|nd|rd|th)?"
_HAN_YEAR = r"(?P<y>\d{4}|[〇零一二三四五六七八九]{4}) ?年 ?"
_HAN_PART = r"\d\d?|[一二三四五六七八九十]{1,3}"
_FORMS = (
    r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)(?:T[\d:.]{5,15}(?:Z|[-+][\d:]{4,5})?)?",
    r"(?P<either>\d\d?)[-/.](?P<other>\d\d?)[-/.](?P<y>(?:19|20)\d\d)",
    rf"(?P<d>\d\d?){_ORDINAL}(?: of)? (?P<m>{_MONTH})(?:,? (?P<y>\d{{4}}))?",
    rf"(?P<m>{_MONTH}) (?P<d>\d\d?){_ORDINAL}\b(?:,? (?P<y>\d{{4}}))?",
    rf"(?P<m>{_MONTH})(?:,| of)? (?P<y>\d{{4}})",
    rf"(?:{_HAN_YEAR})?(?P<m>{_HAN_PART}) ?月 ?(?P<d>{_HAN_PART}) ?[日号]",
    rf"{_HAN_YEAR}(?P<m>{_HAN_PART}) ?月",
)
_READERS = tuple(re.compile(form) for form in _FORMS)
_HALF_DAY = r"(?i:[ap]\.m\.|[ap]m\b)"

DATE = "(?:" + re.sub(r"\?P<\w+>", "?:", "|".join(_FORMS)) + r")(?!(?<=\d)\d)"
TIME = (
    rf"(?:[上下]午|[早晚]上) ?\d\d?(?::\d\d| ?点)|\d\d?(?::[0-5]\d)? ?{_HALF_DAY}"
    r"|[0-2]?\d:[0-5]\d(?::\d\d)?(?!\d)"
)


def read_date(text: str) -> str | None:
    """A match of `DATE` as YYYY-MM-DD, YYYY-MM or MM-DD. None if it is no date, or one of two."""
    parts = next((match.groupdict() for reader in _READERS if (match := reader.fullmatch(text))), {})
    year, month, day = (_part(parts.get(name)) for name in "ymd")
    if "either" in parts:
        month, day = sorted((int(parts["either"]), int(parts["other"])))
        if month != day <= 12:
            return None
    try:
        written = date(year or 2000, month or 0, 1 if day is None else day).isoformat()
    except ValueError:
        return None
    return written[0 if year else 5 : 10 if day else 7]


def read_time(text: str) -> str:
    """A match of `TIME` on the 24-hour clock."""
    hour, *rest = (int(digits) for digits in re.findall(r"\d+", text))
    if re.search("[pP下晚]", text):
        hour = hour % 12 + 12
    elif re.search("[aA]", text):
        hour %= 12
    return ":".join(f"{part:02}" for part in (hour, *(rest or [0])))


def _part(text: str | None) -> int | None:
    if text is None:
        return None
    if text.isdecimal():
        return int(text)
    return _MONTHS.index(text[:3].lower()) + 1 if text.isascii() else int(read_han(text))
