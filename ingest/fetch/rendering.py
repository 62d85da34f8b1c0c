"""What the fetchers that run a page's JavaScript have in common."""

from dataclasses import dataclass
from typing import Protocol

from ingest.core.errors import PermanentError
from ingest.fetch.transport import HttpResponse

MAX_PAGE_BYTES = 20 * 2**20


@dataclass(frozen=True, slots=True)
class Rendered:
    html: bytes
    """UTF-8."""

    @classmethod
    def of(cls, html: str, url: str) -> "Rendered":
        data = html.encode(errors="replace")
        if len(data) > MAX_PAGE_BYTES:
            raise too_large(url, MAX_PAGE_BYTES)
        return cls(data)


@dataclass(frozen=True, slots=True)
class Moved:
    """A script sent the visitor on. The new address has yet to pass the host rule and robots.txt."""

    location: str


class Renderer(Protocol):
    async def render(self, page: HttpResponse) -> Rendered | Moved:
        """`page` is HTML that plain HTTP has just got, so its address is final and allowed."""


def too_large(url: str, limit: int) -> PermanentError:
    return PermanentError(f"{url} is larger than the limit of {limit >> 20} MB. Split it, or exclude it")
