"""Turns the raw pieces of a paragraph into text that is spaced as a reader sees it."""

import re

SEAM = "\0"
"""Stands where two elements touch. A style sheet may or may not set them apart."""
BREAK = "\1"
"""Stands for `<br>`, since a newline in the source is only a space."""

CURRENCIES = "$€£¥₹₩￥"
_CJK = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
_CJK_CHARACTER = re.compile(f"[{_CJK}]")
_WRAPPED_CJK = re.compile(rf"(?<=[{_CJK}])[ \t]*+\n[ \t\n]*+(?=[{_CJK}])")
_INVISIBLE = re.compile("[\xad\u200b\u2060-\u2064\ufeff\ue000-\uf8ff]")  # icon fonts use the last range
_WHOLE_PRICE = re.compile(rf"[{CURRENCIES}] ?(?:\d{{1,3}}(?:(?P<group>[,.])\d{{3}})+|\d+)$")
_CENTS = re.compile(r"\d\d(?![\d%]|[.,]\d)")


def collect_garbage(raw: str) -> str:
    if not raw.isascii():
        raw = _INVISIBLE.sub("", raw)
        if _CJK_CHARACTER.search(raw):
            raw = _WRAPPED_CJK.sub("", raw)
    if SEAM in raw:
        raw = _close_seams(raw)
    text = " ".join(raw.split())
    if BREAK in text:
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in text.split(BREAK))).strip()
    return text


def decimal_mark(before: str, after: str) -> str:
    """What is missing between `$19` and a raised `99`. Empty if they are not a price and its cents."""
    price = _CENTS.match(after) and _WHOLE_PRICE.search(before[-20:].replace(SEAM, ""))
    if not price:
        return ""
    return "," if price["group"] == "." else "."


def _close_seams(raw: str) -> str:
    closed: list[str] = []
    before = previous = ""
    for piece in filter(None, raw.split(SEAM)):
        gap = _gap(before, previous, piece) if previous else ""
        closed += (gap, piece)
        before, previous = before[-20:] + gap + piece, piece
    return "".join(closed)


def _gap(before: str, left: str, right: str) -> str:
    end, start = left[-1], right[0]
    if not ((end.isalnum() or end in ":%!?~€") and (start.isalnum() or start in CURRENCIES or start == "~")):
        return ""
    if start.isdigit() and (mark := decimal_mark(before, right)):
        return mark
    if len(left) == 1 and (len(right) == 1 or (end.isalpha() and start.islower())):
        return ""  # a drop capital, or a word set letter by letter
    if end == ":" and before[-2:-1].isdigit() and start.isdigit():
        return ""  # a time
    return "" if _CJK_CHARACTER.search(end + start) else " "
