"""Decompression within a limit. httpx and `gzip` would expand a bomb before its size could be seen."""

import zlib

from ingest.core.errors import PermanentError

_GZIP = b"\x1f\x8b"
_STEP = 2**14
"""Fed in steps, a damaged file still gives what comes before the damage."""


def inflate(raw: bytes, encoding: str, most: int, url: str) -> tuple[bytes, bool]:
    """Undoes a Content-Encoding. Returns up to `most` bytes of content, and whether that is all of it."""
    whole = True
    for name in reversed(encoding.lower().replace(" ", "").split(",")):
        if name in ("br", "zstd", "compress") and raw:
            raise PermanentError(
                f"{url} came as `{name}`, which was not asked for. Check the server's caching"
            )
        # Servers also say `gzip` of plain text, and put charsets in this header.
        if name in ("gzip", "x-gzip", "deflate") and raw.startswith(_GZIP):
            raw, ended = _expand(raw, zlib.MAX_WBITS | 16, most)
            whole &= ended
        elif name == "deflate" and raw:
            has_header = raw[0] & 0x0F == 8 and int.from_bytes(raw[:2]) % 31 == 0
            raw, ended = _expand(raw, zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS, most)
            whole &= ended
    return raw[:most], whole and len(raw) <= most


def _expand(raw: bytes, window: int, most: int) -> tuple[bytes, bool]:
    """Gzip members may follow each other. Anything else after one, such as a cache's comment, is ignored."""
    content, position, member = bytearray(), 0, zlib.decompressobj(window)
    while len(content) < most and (piece := raw[position : position + _STEP]):
        try:
            content += member.decompress(piece, most - len(content))
        except zlib.error:
            break
        position += len(piece) - len(member.unused_data)
        if member.eof:
            if not raw.startswith(_GZIP, position):
                return bytes(content), True
            member = zlib.decompressobj(window)
    return bytes(content), False
