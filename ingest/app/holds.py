"""What the brakes hold back, as people are shown it before they accept it."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from ingest.app.services import known_site, open_state
from ingest.config.site import Site
from ingest.state.causes import Hold, Reason
from ingest.state.state import SiteState
from ingest.sync.site.drift import stored_drift


@dataclass(frozen=True, slots=True)
class HeldChange:
    url: str
    reason: str


@dataclass(frozen=True, slots=True)
class Brake:
    why: str
    action: Literal["remove", "publish"]
    """What accepting does to its pages."""
    pages: list[HeldChange]


@dataclass(frozen=True, slots=True)
class HeldBack:
    brakes: list[Brake]
    drift: list[str]
    up_to: int
    """The number of the latest hold shown. Releasing up to it leaves any later hold in place."""

    def __bool__(self) -> bool:
        return bool(self.brakes or self.drift)


def held_back(site: SiteState) -> HeldBack:
    drift, pages = stored_drift(site.row()), site.holds.every()
    brakes = [
        Brake(
            hold.wording,
            "publish" if hold is Hold.REDESIGN else "remove",
            [HeldChange(page.url, page.reason or Reason.UNLISTED.wording) for page in group],
        )
        for hold, group in groupby(sorted(pages, key=lambda page: page.hold.name), lambda page: page.hold)
    ]
    numbers = [page.number for page in pages] + [move.number for move in drift]
    return HeldBack(brakes, list(map(str, drift)), max(numbers, default=0))


def read_holds(site: Site) -> HeldBack:
    with open_state(site.env, local=site.local) as state:
        return held_back(state.site(known_site(state, site).id))
