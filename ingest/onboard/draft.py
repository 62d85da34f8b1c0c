"""What has been decided about a site so far."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ingest.config.document import map_texts
from ingest.config.environment import escape
from ingest.config.load import site_from_data
from ingest.config.schema import Action
from ingest.config.site import Site


@dataclass
class SiteDraft:
    path: Path
    start: list[str]
    follow_links: int = 0
    include: list[str] = field(default_factory=list)
    exclude: dict[str, str] = field(default_factory=dict)
    """Each rule, with its reason."""
    categories: dict[str, list[str]] = field(default_factory=dict)
    browser: bool = False
    actions: list[Action] = field(default_factory=list)
    selector: str | None = None
    drop: list[str] = field(default_factory=list)
    arrange: bool = False
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)

    remarks: dict[str, str] = field(default_factory=dict)
    """The comment above a top-level key."""
    notes: list[str] = field(default_factory=list)
    """What its reader should know: what was left out, and what is left to do."""
    local: bool = False
    """Whether it is tried without the services of the shared defaults."""

    def data(self) -> dict[str, Any]:
        """The site file's keys. Pages and models had a say in the values, so none may name a variable."""
        actions = [action.model_dump(exclude_defaults=True) for action in self.actions]
        keys = {
            "start": self.start[0] if len(self.start) == 1 else self.start,
            "follow_links": self.follow_links,
            "include": self.include,
            "exclude": list(self.exclude),
            "categories": self.categories,
            "fetch": _filled({"via": "browser" if self.browser else None, "actions": actions}),
            "extract": _filled({"selector": self.selector, "drop": self.drop}),
            "restructure": {"mode": "arrange"} if self.arrange else None,
            "fields": self.fields,
        }
        return dict(map_texts(_filled(keys), lambda _, text: escape(text)))

    def site(self) -> Site:
        """As a run would load it, over the shared defaults."""
        return site_from_data(self.data(), self.path, local=self.local)


def _filled(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}
