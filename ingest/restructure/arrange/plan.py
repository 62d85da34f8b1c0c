"""A model's plan: its schema, and what can be used of a reply."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

LAYOUTS = ("text", "list", "steps", "pairs", "table")
_SECTION = {
    "type": "object",
    "properties": {
        "start": {"type": "integer"},
        "heading": {"type": "string"},
        "questions": {"type": "array", "items": {"type": "string"}, "maxItems": 3},
        "answers": {"type": "array", "items": {"type": "integer"}, "maxItems": 3},
        "layout": {"type": "string", "enum": LAYOUTS},
        "columns": {"type": "integer"},
    },
    # The other keys are mostly at their defaults, and output tokens are the dear ones.
    "required": ["start", "heading", "questions"],
}
_MOST_SECTIONS = 12
_MOST_DROPS = 40


@dataclass(frozen=True, slots=True)
class Section:
    start: int
    heading: str = ""
    layout: str = "text"
    columns: int = 0
    questions: tuple[tuple[str, int | None], ...] = ()
    """Each question, with the index of the block that answers it if the model named one."""


@dataclass(frozen=True, slots=True)
class Plan:
    """Blocks are named by their index in the page. Sections are in order, and the first starts the part."""

    sections: tuple[Section, ...]
    drop: frozenset[int] = frozenset()


def plan_schema(blocks: int) -> dict[str, Any]:
    """The reply's JSON schema. Each list has a limit, or a small model goes on until its tokens run out."""
    sections = {"type": "array", "items": _SECTION, "maxItems": min(blocks, _MOST_SECTIONS)}
    drop = {"type": "array", "items": {"type": "integer"}, "maxItems": min(blocks, _MOST_DROPS)}
    return {
        "type": "object",
        "properties": {"sections": sections, "drop": drop},
        "required": ["sections", "drop"],
    }


def read_plan(reply: Mapping[str, Any], part: range) -> Plan | None:
    """The plan in a reply, which numbers the blocks of `part` from 1. Malformed entries are ignored."""

    def index_of(number: object) -> int | None:
        count = _integer(number)
        return part[count - 1] if 1 <= count <= len(part) else None

    if not isinstance(reply.get("sections"), list):
        return None
    sections: dict[int, Section] = {}
    for entry in reply["sections"]:
        if isinstance(entry, dict) and (start := index_of(entry.get("start"))) is not None:
            answers = dict(enumerate(map(index_of, _items(entry.get("answers")))))
            questions = [(_text(q), answers.get(n)) for n, q in enumerate(_items(entry.get("questions")))]
            section = Section(
                start,
                _text(entry.get("heading")),
                entry["layout"] if entry.get("layout") in LAYOUTS else "text",
                _integer(entry.get("columns")),
                tuple(question for question in questions if question[0]),
            )
            sections.setdefault(start, section)
    sections.setdefault(part.start, Section(part.start))
    drop = frozenset(index for index in map(index_of, _items(reply.get("drop"))) if index is not None)
    return Plan(tuple(sections[start] for start in sorted(sections)), drop)


def _integer(value: object) -> int:
    """The value as a whole number, or 0 if it is not one.

    A server that ignores the schema may quote numbers.
    """
    text = str(value).removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []
