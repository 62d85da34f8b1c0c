"""What a check can find wrong."""

from dataclasses import dataclass
from typing import Literal

_LONGEST_QUOTE = 100


@dataclass(frozen=True, slots=True)
class Fault:
    kind: Literal["invented", "dropped", "moved", "changed", "reversed", "truncated", "bloated"]
    detail: str
    value: str = ""
    """The offending text, for a viewer to mark."""

    @property
    def reason(self) -> str:
        return f"{self.kind}: {self.detail}"


def quote(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'
