"""A request to a language model, and its reply."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

PROBE_TEXT = "Our shop opens at nine in the morning, and closes at five. It is closed on Sundays."
_OBJECTIONS = {"RECITATION", "SAFETY", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "CONTENT_FILTER", "REFUSAL"}
_IMAGE_TOKENS = 1120
"""What Gemini counts for an image of any size."""
_MOST_IMAGE_TOKENS = 9000
"""Models that count patches of 28 pixels, as Qwen does, take this many for the largest tile."""


@dataclass(frozen=True, slots=True)
class Image:
    data: bytes
    media_type: str


@dataclass(frozen=True, slots=True)
class Prompt:
    model: str
    system: str
    user: str
    max_output_tokens: int
    """Thinking included. The budget reserves this much before the call."""
    schema: Mapping[str, Any] | None = None
    """A JSON schema that the reply must follow."""
    estimate: "Reply | None" = None
    """What a dry run takes as the reply. By default that is the user turn, or an empty JSON object."""
    probe: str = PROBE_TEXT
    """A user turn of the same form that any working model answers."""
    image: Image | None = None
    """Goes in the user turn, before its text."""

    @property
    def input_tokens(self) -> int:
        """An estimate, without the schema."""
        return estimate_tokens(self.system + self.user) + self.image_tokens

    @property
    def image_tokens(self) -> int:
        return _IMAGE_TOKENS if self.image else 0

    @property
    def most_image_tokens(self) -> int:
        return _MOST_IMAGE_TOKENS if self.image else 0


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    finish: str = "STOP"
    """`STOP`, or the provider's word for what went wrong."""
    input_tokens: int = 0
    output_tokens: int = 0
    """Thinking included."""
    model_version: str = ""
    tries_left: int | None = None
    """Set by a run on an unusable reply: how often the request may still fail. At 0 the reply is final."""

    @property
    def usable(self) -> bool:
        return self.finish == "STOP" and bool(self.text.strip())

    @property
    def fault(self) -> str:
        """Why it is unusable, or else empty."""
        if self.finish != "STOP":
            return f"the reply ended with {self.finish}"
        return "" if self.usable else "the reply is empty"

    @property
    def declined(self) -> bool:
        """Whether the provider says that it objects to this very text."""
        return self.finish in _OBJECTIONS


Ask = Callable[[Prompt], Awaitable[Reply]]
"""How a stage reaches a model. The caller has added caching, retries, rate limits and the budget."""


def estimate_tokens(text: str) -> int:
    """About four ASCII characters make a token, and any other character one."""
    ascii_count = len(text.encode("ascii", "ignore"))
    return ascii_count // 4 + len(text) - ascii_count + 1
