"""One page after each step, read from the state."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import orjson

from ingest.core.text import Extracted
from ingest.state.cache import StepCache
from ingest.state.page import Page
from ingest.sync.notes.manifest import Manifest, Note
from ingest.sync.page_version import PageVersion


class Marked(NamedTuple):
    mark: Literal["kept", "added", "laid out", "dropped", "left out"]
    text: str


@dataclass(frozen=True, slots=True)
class PageView:
    page: Page
    extracted: Extracted | None
    """Of the last good response. For a held page, that is newer than the version."""
    version: PageVersion | None
    source: Extracted | None
    """The text that the version was made from."""
    note: Note | None
    """The note that the page is, or that replaces it."""

    @property
    def correction(self) -> str:
        """A note that replaces the page and says what it says now, for its owner to edit."""
        text = self.extracted or Extracted(self.page.title, "")
        title = orjson.dumps(text.title).decode()  # a JSON string is YAML too
        return f"---\nreplaces: {self.page.url}\ntitle: {title}\n---\n{text.passage.markdown}\n"

    @property
    def arranged(self) -> list[Marked]:
        return list(_marked_text(self.version)) if self.version and self.version.edits else []


def view_page(cache: StepCache, page: Page, manifest: Manifest | None = None) -> PageView:
    version = cache.load(PageVersion, page.version)
    source = cache.load(Extracted, version.extraction) if version else None
    return PageView(
        page,
        cache.load(Extracted, page.extraction),
        version,
        source,
        manifest.notes.get(page.url) if manifest else None,
    )


def _marked_text(version: PageVersion) -> Iterator[Marked]:
    """An arranged page in order, with what the model's plan did to it and what of the plan was not done."""
    position = 0
    for edit in version.edits:
        if kept := version.text[position : edit.start].strip("\n"):
            yield Marked("kept", kept)
        if edit.left_out:
            yield Marked("left out", f"{edit.kind} “{' '.join(edit.text.split())}”: {edit.left_out}")
        elif edit.kind == "drop":
            yield Marked("dropped", edit.text)
        else:
            yield Marked(
                "laid out" if edit.kind == "layout" else "added", version.text[edit.start : edit.end]
            )
        position = edit.end
    if kept := version.text[position:].strip("\n"):
        yield Marked("kept", kept)
