"""The pages that a brake holds back. Each hold is numbered, so that a person can release just those shown."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from ingest.state.causes import Hold
from ingest.state.pages import INDEXED, REASON, SiteRows, column, in_slices
from ingest.state.sites import next_number

HELD = column.hold.is_not(None) & INDEXED


class HeldPage(NamedTuple):
    url: str
    hold: Hold
    number: int
    reason: str


class Holds(SiteRows):
    """Only for writing while no job is under way. A job that changes a page's condition ends its hold."""

    def every(self) -> list[HeldPage]:
        # In one statement, or a hold placed meanwhile might have a lower number than the highest shown.
        statement = self._select(column.url, column.hold, column.hold_number, REASON).where(HELD)
        return [HeldPage(*row) for row in self._database.rows(statement.order_by(column.url))]

    def counts(self) -> dict[Hold, int]:
        statement = self._select(column.hold, sa.func.count()).where(HELD).group_by(column.hold)
        return dict(self._database.rows(statement.order_by(column.hold)))

    def place(self, held: Mapping[str, Hold], *, instead_of: Collection[Hold] = ()) -> None:
        """A page that is held already keeps its number. Other holds of the kinds in `instead_of` end."""
        ended = [page.url for page in self.every() if page.hold in instead_of and page.url not in held]
        self._set_among(ended, hold=None)
        for hold in set(held.values()):
            for among in in_slices([url for url in held if held[url] is hold]):
                new = next_number(self._database, self._site_id)
                number = sa.case((column.hold.is_(None), new), else_=column.hold_number)
                self._set(among, hold=hold, hold_number=number)
