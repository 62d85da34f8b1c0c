"""What the listings say about each page: that it is there, or that it no longer is."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from ingest.core.web import Route
from ingest.state.causes import Cause
from ingest.state.page import Condition, Origin, Stage
from ingest.state.pages import FAILING, INDEXED, SiteRows, column
from ingest.state.tables import pages


class ListedPage(NamedTuple):
    url: str
    address: str
    lastmod: float | None
    category: str


class Listings(SiteRows):
    def record(
        self, entries: Sequence[ListedPage], run_id: str, origin: Origin, source: str, depth: int = 0
    ) -> None:
        shared = {"origin": origin, "source": source, "depth": depth, "seen_run": run_id}
        insert = self._database.upsert(pages).values(site_id=self._site_id, **shared)
        renewed = {name: insert.excluded[name] for name in ("address", "lastmod", "category", *shared)}
        statement = insert.on_conflict_do_update(
            index_elements=["site_id", "url"], set_=renewed | {"absent": sa.false(), "included": sa.true()}
        )
        self._database.change(statement, [entry._asdict() for entry in entries])

    def introduce(self, entries: Sequence[ListedPage], origin: Origin) -> None:
        """Add pages that no listing of the site names. Those already known stay as they are."""
        insert = self._database.upsert(pages).values(site_id=self._site_id, origin=origin)
        self._database.change(insert.on_conflict_do_nothing(), [entry._asdict() for entry in entries])

    def credit_to_feed(self) -> None:
        """Pages that only the index remembers may have scrolled out of a feed."""
        self._set(column.origin == Origin.RECOVERED, origin=Origin.FEED)

    def apply_url_rules(self, route: Callable[[str], Route]) -> None:
        for row in self._scan([column.url, column.included, column.category]):
            now = route(row.url)
            category = now.category if now.included else row.category
            if (now.included, category) != (row.included, row.category):
                self._set(column.url == row.url, included=now.included, category=category)

    def links_at(self, run_id: str, depth: int) -> Iterator[Any]:
        """Rows of `url`, `links` and `text_hash`, for the pages that this run found at one depth."""
        found = (column.seen_run == run_id, column.depth == depth, column.links.is_not(None))
        return self._scan([column.url, column.links, column.text_hash], *found)

    def judge_absence(self, run_id: str, trusted_sources: Collection[str] | None) -> int:
        """Mark the pages that their own listing has dropped, and count the indexed ones.

        With None, every listing was whole, so pages whose listing is itself gone are absent too.
        """
        judged = [
            column.seen_run.is_distinct_from(run_id),
            column.origin.not_in([Origin.NAMED, Origin.FEED, Origin.NOTE]),
        ]
        if trusted_sources is not None:
            trusted = sa.func.coalesce(column.source, "").in_(list(trusted_sources))
            # What an earlier run found does not count.
            self._set(column.absent, ~trusted, column.origin != Origin.NOTE, absent=False)
            judged.append(trusted)
        if not self._set(*judged, absent=True):
            return 0
        alias = pages.alias()
        redirected_to = sa.exists().where(
            alias.c.site_id == self._site_id,
            alias.c.alias_of == column.url,
            alias.c.served_url == column.served_url,
            alias.c.included & ~alias.c.absent,
        )
        self._set(column.absent, redirected_to, absent=False)
        return self._count(*judged, column.absent, column.included, INDEXED)

    def forget_links(self, urls: Sequence[str]) -> None:
        self._set_among(urls, links=None)

    def has_unread_links(self, run_id: str, depth: int) -> bool:
        """Whether a page at this depth failed that had links, or that may yet turn out to have some."""
        unread = (FAILING, column.failed_step.in_([Stage.FETCH, Stage.EXTRACT]))
        may_link = column.links.is_not(None) | (column.condition == Condition.WAITING)
        return self._count(column.seen_run == run_id, column.depth == depth, *unread, may_link) > 0

    def mark_absent(self, urls: Sequence[str], cause: Cause) -> None:
        self._set_among(urls, absent=True, reason=cause.text, reason_code=cause.code)

    def mark_present(self, urls: Sequence[str]) -> None:
        self._set_among(urls, absent=False)

    def still_indexed_from(self, source: str, run_id: str) -> list[str]:
        """The pages that this listing used to name, that this run has not seen, and that are not leaving."""
        unseen = (column.source == source, column.seen_run.is_distinct_from(run_id), ~column.absent)
        return [url for (url,) in self._scan([column.url], INDEXED, column.included, *unseen)]

    def purge(self) -> None:
        """Drop the rows that nothing lists and that have left no trace in the index or the mirror."""
        traces = (column.published_at, column.confirmed_ids, column.pending_ids, column.mirror_handle)
        unlisted = column.absent | ~column.included
        self._database.change(pages.delete().where(self._mine, unlisted, *(t.is_(None) for t in traces)))
