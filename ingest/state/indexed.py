"""The coordinator's record of what the index holds. Only for use while no job is under way."""

from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa

from ingest.state.causes import Reason
from ingest.state.page import Condition, Origin, Page
from ingest.state.pages import INDEXED, SiteRows, column
from ingest.state.tables import pages


class RemovalCandidate(NamedTuple):
    url: str
    category: str
    origin: Origin
    included: bool
    removal_confirmed: bool
    checked_at: float
    reason: str
    reason_code: Reason | None


class IndexedPages(SiteRows):
    def expected(self) -> Iterator[Page]:
        """The pages that have, or may have, records."""
        return self._each(column.confirmed_ids.is_not(None) | column.pending_ids.is_not(None))

    def correct(self, page: Page, found: frozenset[str]) -> None:
        """Marks as pending every id on which the index and the row differ, so that a job reconciles it."""
        this = column.url == page.url
        if page.version is None and page.indexed:  # there is nothing to restore from, so read it anew
            self._set(this, confirmed_ids=found, checked_at=0)
            return
        pending = page.pending_ids | (page.confirmed_ids ^ found)
        self._set(this, confirmed_ids=page.confirmed_ids & found, pending_ids=pending)

    def adopt(self, url: str, doc_id: str, ids: frozenset[str], now: float) -> None:
        """Take note of records that are in the index though nothing here says so."""
        self._set(column.url == url, doc_id=doc_id, confirmed_ids=ids, published_at=now, chunks=len(ids))

    def forget_versions(self) -> None:
        """After a change of embedding model, under which no stored record is of use."""
        cleared = ("version", "version_inputs", "confirmed_ids", "pending_ids", "published_at", "doc_id")
        self._set(**dict.fromkeys(cleared), taken_over=False)

    def redo(self, url: str) -> None:
        """Have the next job build this page again, though its text is the same."""
        self._set(column.url == url, version_inputs=None, settings_hash=None)

    def mark_provisional(self, url: str) -> None:
        self._set(column.url == url, provisional=True)

    def leaving(self) -> list[RemovalCandidate]:
        """The indexed pages that are due to go."""
        target = pages.alias()
        is_in = (
            target.c.published_at.is_not(None) & target.c.version.is_not(None) & target.c.alias_of.is_(None)
        )
        redirects_to_a_copy = (target.c.served_url == column.served_url) & (
            target.c.condition == Condition.ALIAS
        )
        replaced = sa.exists().where(
            target.c.site_id == self._site_id,
            target.c.url == column.alias_of,
            is_in | redirects_to_a_copy,
            target.c.included & ~target.c.removal_confirmed,
        )
        due = sa.or_(
            column.removal_confirmed, ~column.included, sa.and_(column.condition == Condition.ALIAS, replaced)
        )
        shown = [column[name] for name in RemovalCandidate._fields]
        return [
            RemovalCandidate(*row)
            for row in self._scan(shown, INDEXED | column.pending_ids.is_not(None), due)
        ]

    def not_taken_over(self, limit: int) -> list[Page]:
        return self._some(INDEXED, column.version.is_not(None), ~column.taken_over, limit=limit)

    def mark_taken_over(self, urls: list[str]) -> None:
        self._set(column.url.in_(urls), taken_over=True)
