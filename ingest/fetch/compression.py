"""Content-Encoding, undone within a limit. httpx would expand a bomb before its size could be seen."""

import zlib

from ingest.core.errors import PermanentError

ACCEPTED = "gzip, deflate"
_GZIP = b"\x1f\x8b"


def inflate(raw: bytes, encoding: str, most: int, url: str) -> tuple[bytes, bool]:
    """Up to `most` bytes of content, and whether that is all of it."""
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
    content = b""
    while len(content) < most:
        member = zlib.decompressobj(window)
        try:
            content += member.decompress(raw, most - len(content))
        except zlib.error:
            break
        raw = member.unused_data
        if not raw.startswith(_GZIP):
            return content, member.eof
    return content, False
