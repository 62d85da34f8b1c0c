"""The coordinator's record of what the index holds. Only for use while no job is under way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from ingest.state.causes import Reason
from ingest.state.page import Condition, Milestone, Origin, Page
from ingest.state.pages import INDEXED, REASON, SiteRows, column
from ingest.state.tables import pages


class RemovalCandidate(NamedTuple):
    url: str
    category: str
    origin: Origin
    included: bool
    alias_of: str | None
    version: str | None
    checked_in: int
    reason_code: Reason | None
    reason: str
    due: bool
    """Otherwise its 12 hours have yet to pass."""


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

    def make_due(self, urls: Sequence[str]) -> None:
        """Have these pages taken through the steps again. One that is not sound will be in any case."""
        self._set_among(
            urls, column.condition == Condition.OK, column.snapshot.is_not(None), settings_hash=None
        )

    def keep_skipped(self, old_settings: str, new_settings: str) -> None:
        """The pages that were skipped under the old settings count as skipped under the new ones too."""
        skipped = (column.condition == Condition.SKIPPED, column.settings_hash == old_settings)
        self._set(*skipped, settings_hash=new_settings)

    def check_next(self, urls: Sequence[str]) -> None:
        """Put these pages first among those to ask about."""
        self._set_among(urls, checked_at=0)

    def text_changed(self, urls: Sequence[str]) -> None:
        """Have these pages built again, whatever the server says of them."""
        self._set_among(urls, checked_at=0, settings_hash=None, version_inputs=None)
        self._set_among(urls, column.milestone == Milestone.PUBLISHED, milestone=Milestone.EXTRACTED)

    def forget_lengths(self, urls: Sequence[str]) -> None:
        """Their next text comes from another source, so it is no damage if that is shorter."""
        self._set_among(urls, length=0)

    def mark_provisional(self, url: str) -> None:
        self._set(column.url == url, provisional=True)

    def leaving(self) -> list[RemovalCandidate]:
        """The indexed pages that have a reason to go."""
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
        shown = [*(column[name] for name in RemovalCandidate._fields[:-2]), REASON, due.label("due")]
        has_records = INDEXED | column.pending_ids.is_not(None)
        rows = self._scan(shown, has_records, due | (column.condition == Condition.LEAVING))
        return [RemovalCandidate(*row) for row in rows]

    def not_checked_for_overlap(self) -> dict[str, str]:
        """URLs by docId."""
        return dict(self._scan([column.doc_id, column.url], INDEXED, ~column.overlap_checked))

    def mark_checked_for_overlap(self, urls: Sequence[str]) -> None:
        self._set_among(urls, overlap_checked=True)

    def forget_doc_ids(self, urls: Sequence[str]) -> None:
        """For removed pages, so that the index is asked about each before it is written again."""
        self._set_among(urls, ~INDEXED, doc_id=None)

    def not_taken_over(self, limit: int) -> list[Page]:
        return self._some(INDEXED, column.version.is_not(None), ~column.taken_over, limit=limit)

    def mark_taken_over(self, urls: list[str]) -> None:
        self._set(column.url.in_(urls), taken_over=True)
