"""Numbers, dates and times in digits of any grouping, English words and Chinese numerals."""

import re
from datetime import date
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    w: n * 10 for n, w in enumerate(_TENS.split(), 2)
}
_HAN_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "〇": 0}
_HAN_PLACES = {"十": 10, "百": 100, "千": 1000}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALES |= {"千万": 10**7, "百万": 10**6, "万": 10**4, "亿": 10**8, "千": 10**3, "k": 10**3, "bn": 10**9}
SCALES |= {"K": 10**3, "M": 10**6, "B": 10**9}

_ONES = "|".join(_SMALL.split()[1:10])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS.split())})(?:[- ](?:{_ONES}))?|{'|'.join(_SMALL.split())})\b"
_SCALE_WORD = r"(?:dozen|hundred|thousand|million|billion)\b"

DIGITS = (
    r"\d{1,3}(?:(?:,\d{3}){1,6}(?:\.\d+)?|(?:\.\d{3}){1,6},\d{1,2}|(?:\.000){2,6}"
    r"|(?: \d{3}){1,6}(?:,\d\d)?(?= ?(?:€|EUR)))(?!\d)|\d{1,40},\d{1,2}(?= ?(?:€|EUR|kg|cm|mm|%))"
    r"|(?<=€)\d{1,40},\d\d(?!\d)|\d{1,40}(?:\.\d{1,40})?|(?<![^\s($])\.\d{1,40}"
)
IN_WORDS = rf"(?i:(?:{_BELOW_100}|a(?= {_SCALE_WORD}))(?: {_SCALE_WORD}(?:(?: and)? {_BELOW_100})?){{0,4}})"
IN_HAN = "[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千万亿]{0,15}"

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


def read_digits(text: str) -> Decimal:
    """Reads a match of `DIGITS`.

    A comma before three digits groups them, and before fewer is a decimal mark.
    """
    if re.search(r",\d{1,2}$", text) or text.count(".") > 1:
        text = text.replace(".", "").replace(",", ".")
    return Decimal(text.replace(",", "").replace(" ", ""))


def read_words(text: str) -> Decimal:
    total = group = 0
    for word in re.findall("[a-z]+", text.casefold()):
        scale = SCALES.get(word)
        if scale is None:
            group += _WORDS.get(word, 0)
        elif scale < 1000:
            group = (group or 1) * scale
        else:
            total, group = total + (group or 1) * scale, 0
    return Decimal(total + group)


def read_han(text: str) -> Decimal:
    total = group = digits = 0
    for character in text:
        if character in _HAN_DIGITS:
            digits = digits * 10 + _HAN_DIGITS[character]
        elif character in _HAN_PLACES:
            group, digits = group + (digits or 1) * _HAN_PLACES[character], 0
        else:
            total, group, digits = total + (group + digits) * SCALES[character], 0, 0
    if len(text) > 2 and text[-1] in _HAN_DIGITS and text[-2] in "百千万":  # 一万二 is 12,000
        digits *= (_HAN_PLACES | SCALES)[text[-2]] // 10
    return Decimal(total + group + digits)


def read_date(text: str) -> str | None:
    """A match of `DATE` as YYYY-MM-DD, YYYY-MM or MM-DD. None if it is invalid, or could be two dates."""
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
