"""Content hashes. They are stored, so their spelling must not change."""

import orjson
import xxhash


def digest(*parts: object) -> str:
    """128 bits over JSON-like values and dataclasses, as hex."""
    return xxhash.xxh3_128_hexdigest(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS))


def digest_bytes(data: bytes) -> str:
    return xxhash.xxh3_128_hexdigest(data)
