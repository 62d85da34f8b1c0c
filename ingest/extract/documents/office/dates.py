"""A spreadsheet's dates and times, as their number formats show them."""

import re
from datetime import datetime, timedelta

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|AM/PM|上午/下午|General|y+|m+|d+|h+|s+|a{3,}|.', re.IGNORECASE
)
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]")
_HALVES = ("am/pm", "上午/下午")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LAST_DAY = 2_957_000
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


def displayed_date(serial: float, code: str, *, from_1904: bool) -> str:
    """A date as its format shows it, with English names. Empty if the format is unknown, or not a date's."""
    tokens = _TOKEN.findall(code)
    tokens = tokens[: tokens.index(";")] if ";" in tokens else tokens
    fields = [t.lower().strip("[]") if t[0].lower() in "ymdhs" or _ELAPSED.match(t) else "" for t in tokens]
    if not any(fields) or not 0 <= serial < _LAST_DAY or {"0", "#", "e", "g", "b"} & set(tokens):
        return ""
    seconds = round(serial * 86400)
    # Excel takes 1900 for a leap year.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 if serial > 60 else 31)
    moment = start + timedelta(seconds=seconds)
    has_halves = any(token.lower() in _HALVES for token in tokens)
    pieces = []
    for index, (token, field) in enumerate(zip(tokens, fields, strict=True)):
        if _ELAPSED.match(token):
            pieces.append(f"{seconds // _SECONDS_IN[field[0]]:0{len(field)}}")
        elif field:
            before, after = "".join(fields[:index]), "".join(fields[index + 1 :])
            is_minute = len(field) < 3 and (before.endswith("h") or after.startswith("s"))
            pieces.append(_field(moment, field, is_minute=is_minute, has_halves=has_halves))
        elif token.lower() in _HALVES:
            pieces.append(token.upper().split("/")[moment.hour >= 12])
        elif token.startswith("aaa"):
            pieces.append("星期" * (len(token) > 3) + "一二三四五六日"[moment.weekday()])
        elif token[0] not in "[*":
            pieces.append({'"': token[1:-1], "\\": token[1:], "_": " "}.get(token[0], token))
    return "".join(pieces).strip()


def _field(moment: datetime, field: str, *, is_minute: bool, has_halves: bool) -> str:
    letter, length = field[0], len(field)
    if letter == "y":
        return str(moment.year)[0 if length > 2 else 2 :]
    if length > 2 and letter in "md":
        name = _MONTHS[moment.month - 1] if letter == "m" else _WEEKDAYS[moment.weekday()]
        return name[:3] if length == 3 else name
    numbers = {
        "m": moment.minute if is_minute else moment.month,
        "d": moment.day,
        "h": (moment.hour % 12 or 12) if has_halves else moment.hour,
        "s": moment.second,
    }
    return f"{numbers[letter]:0{min(length, 2)}}"
