"""The mirror's step: which files are due, and which file belongs to which page."""

import sqlalchemy as sa

from ingest.state.page import Condition, Page
from ingest.state.pages import INDEXED, SiteRows, column

_DUE_ANY_TIME = column.mirror_due_at.is_not(None)


class MirrorQueue(SiteRows):
    def due(self, now: float, limit: int) -> list[Page]:
        return self._some(_DUE_ANY_TIME, column.mirror_due_at <= now, limit=limit)

    def size(self) -> int:
        return self._count(_DUE_ANY_TIME)

    def assign(self, url: str, handle: str | None, checksum: str | None = None) -> None:
        """Record a page's file. An indexed page has it looked at; any other keeps it for now."""
        due = sa.case((INDEXED, 0.0), else_=column.mirror_due_at)
        self._set(column.url == url, mirror_handle=handle, mirror_checksum=checksum, mirror_due_at=due)

    def release_orphans(self) -> None:
        """Have the files removed whose pages are not in the index and will not be."""
        unwanted = (
            column.absent | ~column.included | column.condition.in_([Condition.SKIPPED, Condition.ALIAS])
        )
        self._set(column.mirror_handle.is_not(None), ~INDEXED, ~_DUE_ANY_TIME, unwanted, mirror_due_at=0.0)

    def done(self, page: Page, handle: str | None, checksum: str | None) -> None:
        """The page stays due if it has had a new version meanwhile."""
        still_due = sa.case((column.version.is_distinct_from(page.version), 0.0))
        written = {"mirror_handle": handle, "mirror_checksum": checksum, "mirror_due_at": still_due}
        self._set(column.url == page.url, **written, mirror_attempts=0, mirror_error=None)

    def failed(self, page: Page, reason: str, due_at: float) -> None:
        # The write may have been applied, so the old checksum says nothing any more.
        waiting = {"mirror_error": reason, "mirror_due_at": due_at, "mirror_checksum": None}
        self._set(column.url == page.url, **waiting, mirror_attempts=page.mirror_attempts + 1)

    def make_all_due(self) -> None:
        self._set(_DUE_ANY_TIME, mirror_due_at=0.0)

    def start_over(self, *, wanted: bool) -> None:
        """For a new mirror, or for none."""
        due = sa.case((INDEXED, 0.0)) if wanted else None
        self._set(
            mirror_handle=None, mirror_checksum=None, mirror_error=None, mirror_attempts=0, mirror_due_at=due
        )
