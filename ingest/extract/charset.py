"""Reads bytes in the charset that they really have, whatever they are labelled."""

import codecs
import re

from w3lib.encoding import resolve_encoding

_LABEL = r"""\s*=\s*["']?\s*([\w:.-]{1,40})"""
_IN_HEADER = re.compile(f"charset{_LABEL}", re.IGNORECASE)
_IN_MARKUP = re.compile(rf"<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding){_LABEL}".encode(), re.IGNORECASE)
_MARKUP = re.compile(rb"<[A-Za-z/!][^<>]*>")
_NON_ASCII_RUN = re.compile(rb"[A-Za-z ]{0,40}[\x80-\xff][^\n]{0,400}")
_GBK_EURO = re.compile(rb"((?:[\x81-\xfe].)++)|\x80")
_SAMPLE_BYTES = 20_000
_ENOUGH_TO_REFUTE = 24

_WESTERN = "cp1252"
_MULTI_BYTE = ("gb18030", "big5hkscs", "cp932", "euc_jp", "cp949")
_SINGLE_BYTE = (_WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "koi8-r")
_OTHER_LABELS = re.compile(r"iso8859-\d+|cp125\d|cp866|koi8-u|mac-roman")
_EVERYDAY = {"gb2312": b"\xd8", "big5": b"\xc6\xa0", "euc_jp": b"\xd0", "euc_kr": b"\xc9"}
"""Each national standard lists the characters in daily use first, below this code."""


def as_utf8(body: bytes, content_type: str = "") -> bytes:
    """Valid UTF-8, without a BOM. What is valid UTF-8 already is never second-guessed."""
    body = body.removeprefix(codecs.BOM_UTF8)
    if encoding := _self_evident(body):
        return body.decode(encoding, "replace").encode()
    try:
        body.decode()
    except UnicodeDecodeError:
        return _decode_damaged_or_legacy(body, content_type).encode()
    return body


def _self_evident(body: bytes) -> str | None:
    """The charsets that a BOM, zero bytes or escapes give away. Some would pass for UTF-8."""
    if body.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = body[0:200:2].count(0), body[1:200:2].count(0)
    if abs(even - odd) > len(body[:200]) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "iso2022_jp_ext" if b"\x1b$B" in body and body.isascii() else None


def _decode_damaged_or_legacy(body: bytes, content_type: str) -> str:
    text = body.decode(errors="surrogateescape")
    orphans = len(body) - len(text.encode(errors="ignore"))
    sound = len(text) - len(text.encode("ascii", "ignore")) - orphans
    labels = _labels(body, content_type)
    # Chinese in its own charsets is sound UTF-8 here and there, by chance.
    is_contested = any(label in _MULTI_BYTE and "\ufffd" not in _decode(body, label) for label in labels)
    if sound >= orphans * (3 if is_contested else 1):
        # UTF-8 with a summary cut in the middle of a character, or a footer pasted from an older system.
        return re.sub("[\udc80-\udcff]+", _mended, text)
    sample = b"\n".join(_NON_ASCII_RUN.findall(_MARKUP.sub(b"\n", body)) or _NON_ASCII_RUN.findall(body))
    sample = sample[:_SAMPLE_BYTES]
    believed = next((label for label in labels if _is_believable(label, sample)), None)
    return _decode(body, believed or _detect(sample, labels))


def _mended(orphans: re.Match[str]) -> str:
    data = orphans[0].encode(errors="surrogateescape")
    return data.decode(_WESTERN, "replace") if len(data) == 1 else "\ufffd"


def _labels(body: bytes, content_type: str) -> list[str]:
    """As browsers widen them, gb2312 to gb18030 and so on. Latin-1 comes last: servers add it unasked."""
    header, markup = _IN_HEADER.search(content_type), _IN_MARKUP.search(body)
    written = [*([header[1]] if header else []), *([markup[1].decode()] if markup else [])]
    known = ((resolve_encoding(name) or "").replace("gbk", "gb18030") for name in written)
    labels = [name for name in known if name in _MULTI_BYTE + _SINGLE_BYTE or _OTHER_LABELS.fullmatch(name)]
    return sorted(labels, key=lambda label: label == _WESTERN)


def _is_believable(label: str, sample: bytes) -> bool:
    """Rare characters alone do not refute a label: they may be a name, or a classical text."""
    if _fits(sample, label):
        return True
    text = _decode(sample, label)
    if label not in _MULTI_BYTE or "\ufffd" in text:
        return False
    is_short = sum(not character.isascii() for character in text) < _ENOUGH_TO_REFUTE
    return is_short or not any(_fits(sample, other) for other in _MULTI_BYTE)


def _fits(sample: bytes, encoding: str) -> bool:
    """Nearly any bytes decode in these charsets, so the test is whether the result looks like writing."""
    if encoding in _MULTI_BYTE:
        return _everyday_share(sample, encoding) >= 0.85
    if encoding == _WESTERN:
        # Accents stand alone among plain letters. Other scripts come in runs.
        runs = re.findall(rb"[\x80-\x9f\xa1-\xff]+", sample)
        return 2 * sum(len(run) for run in runs if len(run) > 2) <= sum(map(len, runs))
    return True


def _everyday_share(sample: bytes, encoding: str) -> float:
    characters = [character for character in _decode(sample, encoding) if not character.isascii()]
    everyday = {character for character in set(characters) if _is_everyday(character)}
    return sum(character in everyday for character in characters) / max(len(characters), 1)


def _is_everyday(character: str) -> bool:
    codes = ((character.encode(standard, "ignore"), end) for standard, end in _EVERYDAY.items())
    return any(b"\xa1" <= code < end for code, end in codes)


def _detect(sample: bytes, labels: list[str]) -> str:
    from charset_normalizer import from_bytes

    if _fits(sample, _WESTERN) and not re.search(rb"[\x80-\xff]{4}", sample):
        candidates = [_WESTERN, "cp1250", "cp1254"]
    else:
        candidates = [encoding for encoding in _MULTI_BYTE if _fits(sample, encoding)]
    # Korean read as GBK is all everyday characters too, but only Korean has spaces between its words.
    if "cp949" in candidates and len(re.findall(rb"[\xb0-\xfe] [\xb0-\xc8]", sample)) > len(sample) / 25:
        return "cp949"
    if len(candidates) == 1:
        return candidates[0]
    found = from_bytes(
        sample, cp_isolation=candidates or [*labels, *_SINGLE_BYTE], preemptive_behaviour=False
    )
    best = found.best()
    if best is None:
        return (candidates or labels or [_WESTERN])[0]
    # A short text leaves the detector little to go on, and then the more widespread charset wins.
    close = {
        codecs.lookup(name).name
        for match in found
        if match.chaos <= best.chaos + 0.02 and match.coherence >= best.coherence - 0.1
        for name in match.could_be_from_charset
    }
    return next((encoding for encoding in candidates if encoding in close), best.encoding)


def _decode(data: bytes, encoding: str) -> str:
    """Browsers know additions that Python keeps apart: Windows' to Big5, and its euro sign in GBK."""
    text = data.decode(encoding, "replace")
    if "\ufffd" not in text:
        return text
    if encoding == "big5hkscs":
        return min(text, data.decode("cp950", "replace"), key=lambda text: text.count("\ufffd"))
    if encoding == "gb18030":
        return _GBK_EURO.sub(lambda match: match[1] or "€".encode(encoding), data).decode(encoding, "replace")
    return text
