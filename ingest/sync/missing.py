"""Listed pages that were skipped, though what keeps them out may be a fault of the site that will pass."""

from collections import Counter
from dataclasses import dataclass

from ingest.core.wording import several
from ingest.state.page import Condition
from ingest.state.state import SiteState
from ingest.sync.site.safety import too_many


@dataclass(frozen=True, slots=True)
class MissingPages:
    diverted: dict[str, str]
    """With their targets: a temporary redirect leads them to no page, or several to the same unlisted one."""
    not_found: frozenset[str]
    """Empty unless most of the listing is dead, since a few dead links in a sitemap are usual."""
    listed: int

    @classmethod
    def of(cls, site: SiteState) -> "MissingPages":
        listed, redirected = site.stats.listed(), list(site.stats.redirected_temporarily())
        targets = Counter(row.temporary_target for row in redirected)
        texts = Counter(row.text_hash for row in redirected)
        diverted = {
            row.url: row.temporary_target
            for row in redirected
            if row.condition == Condition.SKIPPED
            or targets[row.temporary_target] > 1
            or texts[row.text_hash] > 1
        }
        not_found = site.stats.never_found()
        is_broken = len(not_found) == listed or (
            2 * len(not_found) > listed and too_many(len(not_found), listed)
        )
        return cls(diverted, frozenset(not_found if is_broken else ()), listed)

    def __contains__(self, url: str) -> bool:
        return url in self.diverted or url in self.not_found

    @property
    def needs_attention(self) -> bool:
        count = len(self.diverted)
        return bool(self.not_found) or too_many(count, self.listed) or 2 * count > self.listed

    @property
    def concern(self) -> str | None:
        if self.not_found:
            count, example = len(self.not_found), min(self.not_found)
            what = f"{count:,} of {several(self.listed, 'listed page')} cannot be found, such as {example}."
        elif self.diverted:
            count, target = len(self.diverted), self.diverted[min(self.diverted)]
            what = f"Temporary redirects keep {several(count, 'listed page')} out. One leads to {target}."
        else:
            return None
        return f"{what} Every run asks again. If it lasts, check the site, or exclude these pages."
