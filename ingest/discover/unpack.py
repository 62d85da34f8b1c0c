"""From a listing's bytes to its text. The bytes decide, because names and labels are often wrong."""

import codecs
import contextlib
import re
import zlib

from ingest.core.errors import PermanentError

MAX_BYTES = 100 * 2**20
"""Twice what the sitemap protocol allows."""
_MAX_LAYERS = 3
_GZIP = b"\x1f\x8b"
_STEP = 2**14
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LABEL = re.compile(rb"""<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w-]{1,30})""")


def gunzip(data: bytes, url: str) -> tuple[bytes, bool]:
    """The content under any layers of gzip, and whether all of it was there."""
    whole = True
    for _ in range(_MAX_LAYERS):
        if not data.startswith(_GZIP):
            break
        data, layer_whole = _gunzip_once(data)
        whole &= layer_whole
        if len(data) > MAX_BYTES:
            break
    if len(data) > MAX_BYTES:
        raise PermanentError(f"{url} holds over {MAX_BYTES >> 20} MB. Split it under a sitemap index")
    return data, whole


def decode(data: bytes) -> str:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return data.decode(codec, "replace")
    if data[1:8:2] == b"\0" * 4 or data[0:8:2] == b"\0" * 4:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    for codec in ("utf-8", *_legacy_codecs(data)):
        with contextlib.suppress(UnicodeDecodeError):
            # An incremental decoder lets a file end in the middle of a character.
            return codecs.getincrementaldecoder(codec)().decode(data)
    return data.decode("utf-8", "replace")


def _gunzip_once(data: bytes) -> tuple[bytes, bool]:
    """Members may follow each other. Anything else after one, such as a cache's comment, is ignored."""
    content = bytearray()
    position = 0
    while data.startswith(_GZIP, position):
        member = zlib.decompressobj(zlib.MAX_WBITS | 16)
        while not member.eof:
            piece = data[position : position + _STEP]
            if not piece or len(content) > MAX_BYTES:
                return bytes(content), False
            try:
                content += member.decompress(piece)
            except zlib.error:
                return bytes(content), False
            position += len(piece) - len(member.unused_data)
    return bytes(content), True


def _legacy_codecs(data: bytes) -> list[str]:
    if data.isascii():
        return []
    label = _LABEL.search(data, 0, 2048)
    if label and not label[1].lower().startswith(b"utf"):
        from w3lib.encoding import resolve_encoding

        codec = resolve_encoding(label[1].decode())
        with contextlib.suppress(LookupError, UnicodeError):
            if codec and b"<?xml".decode(codec) == "<?xml":
                return [codec]
    lenient = data[: 2**20].decode("utf-8", "replace")
    faults = lenient.count("\ufffd")
    if len(re.findall(r"[^\0-\x7f\ufffd]", lenient)) > 2 * faults:
        return []  # UTF-8 with a few bad bytes
    # Chinese comes in runs of high bytes, and the accents of western languages stand alone.
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", data[: 2**20])]
    return ["gb18030", "cp1252"] if sum(runs) >= 2 * len(runs) else ["cp1252"]
