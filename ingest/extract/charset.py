"""Reads bytes in the charset that they really have, whatever they are labelled."""

import codecs
import re

from w3lib.encoding import http_content_type_encoding, read_bom, resolve_encoding

_DECLARATION = re.compile(
    rb"""<(?:meta\s[^>]{0,300}?charset|\?xml\s[^>]{0,100}?encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE
)


def as_utf8(body: bytes, content_type: str = "") -> bytes:
    """Valid UTF-8, without a BOM."""
    encoding, bom = read_bom(body)
    if encoding and bom:
        return body[len(bom) :].decode(encoding, "replace").encode()
    try:
        body.decode()
    except UnicodeDecodeError:
        declared = _DECLARATION.search(body)
        label = http_content_type_encoding(content_type) or (
            declared and resolve_encoding(declared[1].decode())
        )
        return codecs.decode(body, label or "cp1252", "replace").encode()
    return body
