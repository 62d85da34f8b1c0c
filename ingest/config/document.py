"""Settings before validation, with the file and line that each came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Key = tuple[str | int, ...]
"""The way to a value, such as `("fetch", "actions", 0)`."""


@dataclass(frozen=True, slots=True)
class Place:
    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else str(self.file)


@dataclass(frozen=True, slots=True)
class ConfigDocument:
    data: Mapping[str, Any] = field(repr=False)
    places: Mapping[Key, Place] = field(default_factory=dict)

    def place_of(self, key: Key) -> Place | None:
        """Where the key is written, or else the nearest key above it."""
        ways = (key[:length] for length in range(len(key), -1, -1))
        return next((self.places[way] for way in ways if way in self.places), None)

    def locate(self, key: Key) -> str:
        """The start of a message about this key."""
        place = self.place_of(key)
        return f"{place}: `{dotted(key)}`" if place else f"`{dotted(key)}`"


def dotted(key: Key) -> str:
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in key).lstrip(".")


def map_texts(value: Any, change: Callable[[Key, str], Any], key: Key = ()) -> Any:
    """A copy of nested data with `change` applied to each string."""
    if isinstance(value, Mapping):
        return {name: map_texts(item, change, (*key, name)) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [map_texts(item, change, (*key, index)) for index, item in enumerate(value)]
    return change(key, value) if isinstance(value, str) else value
