"""Reading one site's pages. The other modules here that touch pages build on this one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import fields
from itertools import islice
from typing import Any

import sqlalchemy as sa

from ingest.core.notes import NOTES_ORIGIN
from ingest.state.causes import Reason
from ingest.state.database import Database, Where
from ingest.state.page import Condition, Milestone, Origin, Page
from ingest.state.page_filter import PageFilter
from ingest.state.tables import pages

column = pages.c
PAGE_COLUMNS = [column[field.name] for field in fields(Page)]
_PAGE_NAMES = [field.name for field in fields(Page)]
_ROWS_PER_READ = 500

INDEXED = column.published_at.is_not(None)
FAILING = column.condition.in_([Condition.WAITING, Condition.DEAD])
IS_NOTE = column.url.startswith(NOTES_ORIGIN)
REASON = sa.case((column.included, column.reason), else_=Reason.EXCLUDED.wording).label("reason")
"""An excluded page gets no job, so its row does not say why it is to go."""
NEEDS_A_LOOK = sa.or_(
    FAILING,
    column.condition == Condition.HELD,
    column.hold.is_not(None),
    column.review.is_not(None),
    column.mirror_error.is_not(None),
    sa.and_(INDEXED, column.removal_confirmed | ~column.included),
)


def page_from(row: Sequence[Any]) -> Page:
    return Page(**dict(zip(_PAGE_NAMES, row, strict=True)))


def in_slices(urls: Sequence[str]) -> list[Where]:
    """Conditions that together select these pages, each short enough for one statement."""
    return [column.url.in_(urls[start : start + 500]) for start in range(0, len(urls), 500)]


class SiteRows:
    """Statements confined to one site's pages."""

    def __init__(self, database: Database, site_id: int) -> None:
        self._database = database
        self._site_id = site_id
        self._mine = column.site_id == site_id

    def _select(self, *columns: Any) -> sa.Select[Any]:
        return sa.select(*columns).select_from(pages).where(self._mine)

    def _count(self, *where: Where) -> int:
        return int(self._database.value(self._select(sa.func.count()).where(*where)))

    def _set(self, *where: Where, **values: Any) -> int:
        return self._database.change(pages.update().where(self._mine, *where).values(**values))

    def _set_among(self, urls: Sequence[str], *where: Where, **values: Any) -> None:
        for among in in_slices(urls):
            self._set(among, *where, **values)

    def _some(self, *where: Where, order: Sequence[Any] = (), limit: int | None = None) -> list[Page]:
        statement = self._select(*PAGE_COLUMNS).where(*where).order_by(*order).limit(limit)
        return [page_from(row) for row in self._database.rows(statement)]

    def _scan(self, columns: Sequence[Any], *where: Where) -> Iterator[Any]:
        """In URL order and a few rows at a time, so that memory stays flat and the caller may write."""
        statement = self._select(*columns).where(*where).order_by(column.url).limit(_ROWS_PER_READ)
        after = ""
        while rows := self._database.rows(statement.where(column.url > after)):
            yield from rows
            after = rows[-1].url

    def _each(self, *where: Where) -> Iterator[Page]:
        return map(page_from, self._scan(PAGE_COLUMNS, *where))


class Pages(SiteRows):
    def __init__(self, database: Database, site_id: int) -> None:
        super().__init__(database, site_id)
        self._same_text = self._select(*PAGE_COLUMNS).where(
            column.text_hash == sa.bindparam("hash"),
            column.url != sa.bindparam("me"),
            column.milestone != Milestone.FETCHED,
            column.alias_of.is_(None),
            column.condition.not_in([Condition.LEAVING, Condition.SKIPPED, Condition.POSTPONED]),
            column.included,
        )
        self._same_text = self._same_text.limit(50)

    def get(self, url: str) -> Page | None:
        return next(iter(self._some(column.url == url)), None)

    def among(self, urls: Sequence[str]) -> list[Page]:
        return [page for among in in_slices(urls) for page in self._some(among)]

    def by_doc_id(self, doc_ids: Sequence[str]) -> dict[str, Page]:
        return {str(page.doc_id): page for page in self._some(column.doc_id.in_(doc_ids))}

    def every(self) -> Iterator[Page]:
        return self._each()

    def indexed(self) -> Iterator[Page]:
        return self._each(INDEXED)

    def of_notes(self) -> Iterator[Page]:
        """The pages that are there only because a note is, or was."""
        return self._each(IS_NOTE | (column.origin == Origin.NOTE))

    def needing_a_look(self) -> Iterator[Page]:
        return self._each(NEEDS_A_LOOK)

    def under_review(self) -> Iterator[Page]:
        return self._each(column.review.is_not(None))

    def held(self) -> list[tuple[str, str]]:
        """URL and reason."""
        return list(self._scan([column.url, column.reason], column.condition == Condition.HELD))

    def with_text(self, text_hash: str, *, but: str) -> list[Page]:
        """Other pages that have this text, and that are no aliases."""
        rows = self._database.rows(self._same_text, {"hash": text_hash, "me": but})
        return [page_from(row) for row in rows]

    def canary_records(self, count: int) -> list[Page]:
        """A few published pages from both ends of the site: the index must have their records."""
        published = (column.doc_id.is_not(None), column.confirmed_ids.is_not(None))
        ends = (column.doc_id.asc(), column.doc_id.desc())
        return [page for order in ends for page in self._some(*published, order=[order], limit=count)]

    def likely_healthy(self) -> Page | None:
        """A page to probe a failing host with: an indexed one if there is any."""
        candidates = (column.condition == Condition.OK, column.included, ~column.absent, ~IS_NOTE)
        order = [column.published_at.desc().nulls_last(), column.url.desc()]
        return next(iter(self._some(*candidates, order=order, limit=1)), None)

    def sample_candidates(self) -> Iterator[Any]:
        """Rows of `url`, `category`, `snapshot` and `published_at`: HTML pages that were or can be read."""
        readable = sa.or_(column.media_type.startswith("text/html"), column.checked_at == 0)
        usable = (column.included, ~column.absent, column.condition == Condition.OK, readable, ~IS_NOTE)
        return self._scan([column.url, column.category, column.snapshot, column.published_at], *usable)

    def browse(
        self,
        *,
        search: str = "",
        ignore_params: Collection[str] = (),
        offset: int = 0,
        limit: int = 50,
        **equal: str,
    ) -> list[Page]:
        """For people: the pages that `search` finds, and whose named columns have these values."""
        wanted = PageFilter(search, ignore_params)
        rows = self._scan([column.url, column.title], *(column[k] == v for k, v in equal.items()))
        found = (row.url for row in rows if wanted.matches(row.url, row.title))
        return self._some(column.url.in_(list(islice(found, offset, offset + limit))), order=[column.url])
