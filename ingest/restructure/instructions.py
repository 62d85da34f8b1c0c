"""What all requests share: the instructions in `prompts/`, and the reading of JSON replies."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import orjson

from ingest.core.prompts import Reply

THINKING_TOKENS = 1024
"""Room for a model's thoughts, which count against the bound on its output."""

_MOST_FAULTS = 8
_LONGEST_FAULT = 240


@cache
def instruction(name: Literal["arrange", "rewrite", "correction", "fields", "judge", "transcribe"]) -> str:
    return (files("ingest.restructure") / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()


def with_correction(system: str, faults: Sequence[str]) -> str:
    """Adds the last reply's faults to the instructions.

    They quote the page, so they go in as JSON strings.
    """
    if not faults:
        return system
    quoted = orjson.dumps([fault[:_LONGEST_FAULT] for fault in faults[:_MOST_FAULTS]]).decode()
    return f"{system}\n\n{instruction('correction')}\n{quoted}"


def json_object(reply: Reply) -> dict[str, Any] | None:
    """The object in a reply. Servers that ignore the schema put a fence or a remark around it."""
    if not reply.usable:
        return None
    try:
        found: dict[str, Any] = orjson.loads(reply.text[reply.text.find("{") : reply.text.rfind("}") + 1])
    except orjson.JSONDecodeError:
        return None
    return found


def object_schema(**properties: Any) -> dict[str, Any]:
    """The JSON schema of an object that has exactly these keys."""
    keys = list(properties)
    return {"type": "object", "properties": properties, "required": keys, "additionalProperties": False}
