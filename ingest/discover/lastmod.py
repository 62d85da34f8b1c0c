"""Dates as sitemaps and feeds spell them."""

import re
from datetime import UTC, datetime

_LONGEST = 64
_EPOCH = re.compile(r"([0-9]{10})(?:[0-9]{3}|\.[0-9]+)?")
_YEAR_FIRST = re.compile(r"(\d{4})(?:\s*[-/.年]\s*(\d{1,2})(?:\s*[-/.月]\s*(\d{1,2}))?)?[年月日]?(?!\d)(.*)")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(.*)")
_MONTH_NAME = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_CLOCK_SIGNS = str.maketrans({"时": ":", "点": ":", "分": ":", "秒": "", "：": ":"})


def parse_lastmod(text: str) -> datetime | None:
    """The moment in UTC, or None for anything unclear, such as 01/02/2024. No zone means UTC."""
    text = text.strip()
    if not text or len(text) > _LONGEST:
        return None
    try:
        moment = _read(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, ArithmeticError):
        return None
    # 0001-01-01 and 1970-01-01 are how programs print a date that was never set.
    return moment if moment.year > 1970 else None


def _read(text: str) -> datetime:
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1]), UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _read_loosely(_with_clear_date(text))


def _with_clear_date(text: str) -> str:
    if _MONTH_NAME.search(text) and re.search(r"\d{4}|\d:\d", text):
        return text
    if re.fullmatch(r"\d{12}|\d{14}", text):
        return text
    if date := _YEAR_FIRST.fullmatch(text):
        year, month, day, clock = date.groups("1")
    elif date := _YEAR_LAST.fullmatch(text):
        first, second, year, clock = date.groups()
        month, day = sorted((first, second), key=int)
        if int(month) < int(day) <= 12:
            raise ValueError("day and month could be either way round")
    else:
        raise ValueError("no date")
    clock = clock.translate(_CLOCK_SIGNS).lstrip("T ,").rstrip(":")
    clock = re.sub(r"([上下])午(.+)", lambda m: m[2] + (" AM" if m[1] == "上" else " PM"), clock)
    return f"{datetime(int(year), int(month), int(day)):%Y-%m-%d} {clock}"


def _read_loosely(text: str) -> datetime:
    from dateutil import parser

    # In `GMT+8` sites mean east of Greenwich, where dateutil would follow POSIX and go west.
    text = re.sub(r"(?:GMT|UTC)(?=[+-])", "", text)
    moment: datetime = parser.parse(text, default=datetime(1, 1, 1), tzinfos=_offset)
    return moment


def _offset(name: str | None, seconds: int | None) -> int:
    return _ZONE_HOURS.get(name or "", 0) * 3600 if seconds is None else seconds
