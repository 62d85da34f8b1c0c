"""Counts and measures over one site's pages."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa

from ingest.state.causes import Reason
from ingest.state.page import Condition, Origin
from ingest.state.pages import FAILING, INDEXED, IS_NOTE, NEEDS_A_LOOK, SiteRows, column
from ingest.state.tables import outcomes, pages

_WANTED = column.included & ~column.absent
_LISTED = _WANTED & column.origin.in_([Origin.LISTED, Origin.FEED])


class Stats(SiteRows):
    def pages_by(self, name: str) -> dict[str, int]:
        return self._grouped(column[name])

    def indexed_by(self, name: str) -> dict[str, int]:
        return self._grouped(column[name], INDEXED)

    def indexed(self) -> int:
        return self._count(INDEXED)

    def without_version(self) -> int:
        """Indexed pages of which only the index knows the text."""
        return self._count(INDEXED, column.version.is_(None))

    def listed(self) -> int:
        return self._count(_LISTED)

    def failing(self) -> int:
        return self._count((FAILING & (_WANTED | INDEXED)) | column.mirror_error.is_not(None))

    def leaving(self) -> int:
        """Indexed pages that the site no longer has, and that no brake holds."""
        replaced = column.condition.in_([Condition.LEAVING, Condition.ALIAS])
        return self._count(INDEXED, column.hold.is_(None), ~_WANTED | replaced)

    def outdated(self, settings_hash: str | None) -> int:
        """Pages that are known to have work due, apart from those that failed, are held or are leaving."""
        rebuilt = column.settings_hash == settings_hash if settings_hash else sa.true()
        is_done = sa.and_(
            column.checked_at != 0,
            column.lastmod.is_not_distinct_from(column.checked_lastmod),
            column.settings_hash.is_not(None) & rebuilt,
            column.pending_ids.is_(None) & ~column.ids_unverified & column.forced_at.is_(None),
            column.condition.not_in([Condition.POSTPONED, Condition.HELD]),
        )
        counted_elsewhere = FAILING | (column.condition == Condition.LEAVING) | column.hold.is_not(None)
        return self._count(_WANTED, ~counted_elsewhere, ~is_done)

    def redirected_temporarily(self) -> Iterator[Any]:
        """Rows of the pages that are not in for that reason, unless their target is listed itself."""
        target = pages.alias()
        is_listed = sa.exists().where(
            target.c.site_id == self._site_id,
            target.c.url == column.alias_of,
            target.c.origin.not_in([Origin.REDIRECT, Origin.RECOVERED]),
        )
        shown = [column.url, column.temporary_target, column.condition, column.text_hash]
        return self._scan(shown, _LISTED, column.temporary_target.is_not(None), ~FAILING, ~is_listed)

    def never_found(self) -> list[str]:
        gone = column.reason_code.in_([Reason.NOT_FOUND, Reason.SOFT_404, Reason.REDIRECTS_HOME])
        never_in = (column.doc_id.is_(None), column.temporary_target.is_(None))
        return [url for (url,) in self._scan([column.url], _LISTED, gone, *never_in)]

    def absent(self) -> int:
        return self._count(INDEXED, column.absent, column.included, ~IS_NOTE)

    def unreconciled(self) -> int:
        return self._count(column.pending_ids.is_not(None))

    def chunks(self) -> int:
        return int(self._database.value(self._select(sa.func.sum(column.chunks)).where(INDEXED)) or 0)

    def needing_a_look(self) -> int:
        return self._count(NEEDS_A_LOOK)

    def provisional(self) -> int:
        return self._count(column.provisional)

    def untouched(self, run_id: str) -> dict[str, int]:
        """Pages that the run did not work on, counted by what they still are."""
        reported = sa.exists().where(outcomes.c.run_id == run_id, outcomes.c.url == column.url)
        kind = sa.case(
            (FAILING & column.included & (column.attempts > 0), "failing"),
            (FAILING, "other"),
            (INDEXED & ((column.condition == Condition.LEAVING) | ~_WANTED), "leaving"),
            (INDEXED, "unchanged"),
            (column.condition.in_([Condition.SKIPPED, Condition.ALIAS]), "skipped"),
            else_="other",
        )
        return self._grouped(kind.label("kind"), column.lane.is_(None), ~reported)

    def parts_per_page(self) -> float:
        return float(
            self._database.value(self._select(sa.func.avg(column.parts)).where(column.parts > 0)) or 1
        )

    def next_retry_at(self) -> float | None:
        failed_mirror = sa.case((column.mirror_error.is_not(None), column.mirror_due_at))
        earliest = self._select(sa.func.min(column.due_at), sa.func.min(failed_mirror)).where(column.included)
        return min((time for time in self._database.rows(earliest)[0] if time is not None), default=None)

    def measures(self) -> Iterator[Any]:
        """What drift is judged on, for each page of the site that is indexed or fails."""
        names = ("url", "category", "length", "selector_matched", "field_values", "fell_back")
        indexed = sa.and_(INDEXED, column.version.is_not(None))
        shown = [*(column[name] for name in names), indexed.label("indexed"), FAILING.label("failing")]
        return self._scan(shown, indexed | FAILING, ~IS_NOTE)

    def _grouped(self, key: Any, *where: sa.ColumnElement[bool]) -> dict[str, int]:
        statement = self._select(key, sa.func.count()).where(*where).group_by(key).order_by(key)
        return {str(value): count for value, count in self._database.rows(statement)}
