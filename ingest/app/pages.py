"""What the state holds about a site's pages: their problems, their texts and their records."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ingest.app.adapters import folder_of
from ingest.app.services import known_site, open_state
from ingest.config.site import Site
from ingest.core.errors import PermanentError
from ingest.core.text import Refusal
from ingest.core.urls import doc_id, normalize_url, try_resolve_url, twins_of
from ingest.core.wording import several
from ingest.state.causes import Reason
from ingest.state.page import Condition as Condition
from ingest.state.page import Page
from ingest.state.state import State
from ingest.sync.notes.manifest import Manifest
from ingest.sync.page_version import PageVersion
from ingest.sync.page_view import PageView, view_page


@dataclass(frozen=True, slots=True)
class PageProblem:
    """A page that waits for a retry, a review or a person."""

    url: str
    state: str
    step: str
    reason: str
    attempts: int
    next_attempt_at: str | None
    refusals: tuple[Refusal, ...]
    saved_html: str | None


class SitePages:
    def __init__(self, state: State, site_id: int) -> None:
        site = state.site(site_id)
        self._cache, self._pages, self._indexed = state.cache, site.pages, site.indexed
        self._memos = site.memos
        self.browse = self._pages.browse

    def view(self, url: str) -> PageView | None:
        page = self._pages.get(url)
        return view_page(self._cache, page, Manifest.load(self._memos)) if page else None

    def indexed_versions(self, url: str) -> list[PageVersion]:
        """All that a hit with this normalized URL may be from: the page, then each note that cites it."""
        known = self._pages.among(twins_of(url))
        targets = self._pages.among([page.alias_of for page in known if page.alias_of])
        own = self._as_indexed(sorted([*known, *targets], key=lambda page: page.url != url))[:1]
        notes = Manifest.load(self._memos).notes
        citing = [at for at, note in notes.items() if note.link and normalize_url(note.link) == url]
        return own + [each for each in self._as_indexed(self._pages.among(citing)) if each not in own]

    def _as_indexed(self, pages: Sequence[Page]) -> list[PageVersion]:
        """While a write is unfinished, the page's version is not yet what the index holds."""
        versions = ((page, self._cache.load(PageVersion, page.version)) for page in pages if page.indexed)
        return [each for page, each in versions if each and page.confirmed_ids.issuperset(each.records())]

    def example_url(self) -> str | None:
        """A page to look at when a message is about many: the first that is held, or else a sound one."""
        held = self._pages.browse(limit=1, condition=Condition.HELD)
        page = held[0] if held else self._pages.likely_healthy()
        return page.url if page else None

    def problems(self, save_in: Path | None = None) -> Iterator[PageProblem]:
        for page in self._pages.needing_a_look():
            version = self._cache.load(PageVersion, page.version) if page.review else None
            path = None
            if save_in and (body := self._cache.get_document(page.failed_response or page.snapshot)):
                path = save_in / f"{doc_id(page.url)}{_suffix_of(body)}"
                save_in.mkdir(parents=True, exist_ok=True)
                path.write_bytes(body)
            due_at = page.due_at if page.due_at is not None or not page.mirror_error else page.mirror_due_at
            yield PageProblem(
                page.url,
                *_what_waits(page),
                page.attempts or page.mirror_attempts,
                timestamp(due_at),
                version.refusals if version else (),
                str(path) if path else None,
            )

    def records(self) -> Iterator[dict[str, Any]]:
        """Raises at its end if it had to leave a page out."""
        lacking = []
        for page in self._pages.indexed():
            if version := self._cache.load(PageVersion, page.version):
                yield from ({"id": id_, **metadata} for id_, metadata in version.records().items())
            else:
                lacking.append(page.url)
                self._indexed.redo(page.url)
        if lacking:
            raise PermanentError(
                f"The data folder lacks the text of {several(len(lacking), 'indexed page')}, such as "
                f"{lacking[0]}, so that is left out. `ingest run` stores it again if the page can be read."
            )


@contextmanager
def open_pages(site: Site) -> Iterator[SitePages]:
    with open_state(site.env, local=site.local) as state:
        yield SitePages(state, known_site(state, site).id)


def read_indexed(sites: Sequence[Site], address: str) -> str:
    """A page's title, address and text as they are indexed. Nothing is fetched."""
    for site in sites:
        if not (url := try_resolve_url(site.address_of(address))):
            continue
        with site.scrubbing_errors(), open_state(site.env, local=site.local) as state:
            row = state.sites.find(site.config.name, local=site.local)
            url = normalize_url(url, site.config.ignore_params)
            if row and (versions := SitePages(state, row.id).indexed_versions(url)):
                return "\n\n---\n\n".join(
                    f"{each.metadata['title']}\n{each.metadata['url']}\n\n{each.text}" for each in versions
                )
    raise PermanentError(
        "No indexed page is on record at that address, and nothing is fetched. Use a URL that a search gave."
    )


def failed_pages(site: Site) -> list[PageProblem]:
    """Their responses are saved in the data folder, in place of the copies from the last call."""
    folder = folder_of(site) / "failed"
    shutil.rmtree(folder, ignore_errors=True)
    with open_pages(site) as pages:
        return list(pages.problems(folder))


def timestamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    moment = datetime.fromtimestamp(seconds, UTC) if seconds else datetime.now(UTC)  # 0 means at once
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def _suffix_of(body: bytes) -> str:
    """HTML is saved as text, so that opening it runs none of the page's scripts."""
    return ".pdf" if body.startswith(b"%PDF") else ".zip" if body.startswith(b"PK") else ".html.txt"


def _what_waits(page: Page) -> tuple[str, str, str]:
    """State, step and reason."""
    if page.condition in (Condition.WAITING, Condition.DEAD):
        return page.condition.value, page.failed_step, page.reason
    if page.indexed and not page.included:
        return "held", "remove", Reason.EXCLUDED.wording
    if page.condition == Condition.HELD:
        return "held", "extract", page.reason
    if page.indexed and (page.removal_confirmed or page.hold):
        return "held", "remove", page.reason or Reason.UNLISTED.wording
    if page.mirror_error:
        return "waiting", "mirror", page.mirror_error
    return "review", "restructure", page.review or ""
