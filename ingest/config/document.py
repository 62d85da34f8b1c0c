"""Settings before validation, with the file and line that each came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Key = tuple[str | int, ...]
"""The path to a value, such as `("fetch", "actions", 0)`."""


@dataclass(frozen=True, slots=True)
class Location:
    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else str(self.file)


@dataclass(frozen=True, slots=True)
class ConfigDocument:
    data: Mapping[str, Any] = field(repr=False)
    locations: Mapping[Key, Location] = field(default_factory=dict)

    def location_of(self, key: Key) -> Location | None:
        """Where the key is written, or else the nearest key above it."""
        paths = (key[:length] for length in range(len(key), -1, -1))
        return next((self.locations[path] for path in paths if path in self.locations), None)

    def locate(self, key: Key) -> str:
        """The start of a message about this key."""
        location = self.location_of(key)
        return f"{location}: `{dotted(key)}`" if location else f"`{dotted(key)}`"


def dotted(key: Key) -> str:
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in key).lstrip(".")


def map_texts(value: Any, change: Callable[[Key, str], Any], key: Key = ()) -> Any:
    """A copy of nested data with `change` applied to each string."""
    if isinstance(value, Mapping):
        return {name: map_texts(item, change, (*key, name)) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [map_texts(item, change, (*key, index)) for index, item in enumerate(value)]
    return change(key, value) if isinstance(value, str) else value
