"""Metadata and ids as the JSON text that the SQL stores take."""

import orjson

from ingest.core.errors import PermanentError


def as_json(value: object) -> str:
    try:
        return orjson.dumps(value).decode()
    except orjson.JSONEncodeError as error:
        raise PermanentError(f"The metadata cannot be stored as JSON: {error}.") from None
