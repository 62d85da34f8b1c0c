"""What a run is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class RunRequest:
    urls: Sequence[str] = ()
    """Only these pages, or the pages of these sitemaps."""
    limit: int | None = None
    recheck: bool = False
    force: bool = False
    dry_run: bool = False
    accept: bool = False
    retry: Literal["all", "due", "writes"] | None = None
    """Only the pages that wait: all of them, those whose time has come, or just the unfinished writes."""

    @property
    def whole_site(self) -> bool:
        return not self.urls and self.retry is None
