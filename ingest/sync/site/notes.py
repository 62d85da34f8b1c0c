"""Listing the notes: the folder goes into the state, and each page whose note has changed becomes due."""

import asyncio
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ingest.core.errors import BlockedError
from ingest.core.notes import is_note_address, note_address
from ingest.core.urls import twins_of
from ingest.core.web import Route
from ingest.state.causes import Reason
from ingest.state.listings import ListedPage
from ingest.state.page import Condition, Origin, Page
from ingest.sync.context import Run
from ingest.sync.notes.manifest import Manifest, Note
from ingest.sync.site.safety import too_many

if TYPE_CHECKING:
    from ingest.sync.notes.folder import FolderContents


async def list_notes(run: Run) -> dict[str, Route]:
    """Returns what becomes of each file. After the site's listings, which say how its pages are spelled."""
    rows = {page.url: page for page in run.db.pages.of_notes()}
    if not (run.config.notes or rows or run.manifest != Manifest()):
        return {}
    return await _NoteListing(run, rows).read()


class _NoteListing:
    def __init__(self, run: Run, rows: Mapping[str, Page]) -> None:
        self._run, self._rows, self._before = run, rows, run.manifest.notes
        self._notes: dict[str, Note] = {}
        self._problems: list[str] = []
        self._left_out: dict[str, str] = {}
        self._targets: set[str] = set()
        """Replaced pages that a note names by an address which leads to them."""

    async def read(self) -> dict[str, Route]:
        run, contents = self._run, await self._read_folder()
        if "" in contents.unread and not self._before and run.db.stats.without_version():
            raise BlockedError(
                f"{contents.unread['']} The data folder was lost too, so a run could not tell which pages "
                "are replaced by notes, and would overwrite those."
            )
        self._problems += contents.unread.values()
        self._left_out |= contents.skipped | {name: "it cannot be read" for name in contents.unread if name}
        for name, why in contents.skipped.items():
            run.warn(f"{name} in the notes folder is not indexed: {why}.")

        unread = [self._address(name) for name in contents.unread]
        last_good = [note for note in self._before.values() if _is_among(self._address(note.file), unread)]
        in_force = {(note.file, note.replaces) for note in self._before.values()}
        # Of two notes for one page, the one that is in force stays so.
        for note in sorted([*contents.notes, *last_good], key=lambda n: (n.file, n.replaces) not in in_force):
            self._place(note)
        self._hold_many_withdrawals()
        deleted = (url for url in self._rows if url not in self._notes and not _is_among(url, unread))
        self._record([url for url in deleted if not self._rows[url].absent])
        return dict(self._routes())

    async def _read_folder(self) -> "FolderContents":
        from ingest.sync.notes.folder import read_folder

        run = self._run
        # A page may be failing because its stored file was damaged, so that one is stored again.
        sound = (
            page.url for page in run.db.pages.among(list(self._before)) if page.condition == Condition.OK
        )
        stored = {self._before[url].document for url in sound}

        def keep(key: str, body: bytes) -> None:
            if key not in stored:
                run.cache.put_document(key, body)

        return await asyncio.to_thread(read_folder, run.services.site, keep)

    def _address(self, file: str) -> str:
        return note_address(self._run.config.name, file)

    def _place(self, note: Note) -> None:
        url = self._replaced_page(note) if note.replaces else self._address(note.file)
        if not self._run.scope.route(url).included:  # since its last good version was read
            return
        if (other := self._notes.setdefault(url, note)) is not note:
            self._left_out[note.file] = f"{other.file} replaces the same page"
            self._problems.append(
                f"The notes {other.file} and {note.file} both replace {url}, and only {other.file} is "
                "indexed. Merge them, or delete one."
            )

    def _replaced_page(self, note: Note) -> str:
        """The URL under which the site's own text is indexed, which may be a twin or a redirect's target."""
        run = self._run
        url = run.scope.identify(note.replaces)
        known = filter(None, map(run.db.pages.get, twins_of(url)))
        page = min(known, key=lambda page: (page.origin == Origin.NOTE, page.absent), default=None)
        if page is None:
            return url
        target = page.alias_of or run.scope.identify(page.served_url or page.url)
        if target == page.url or not run.scope.route(target).included:
            return page.url
        self._targets.add(target)
        return target

    def _hold_many_withdrawals(self) -> None:
        """A page gets its own text back without a removal, so the brake on removals would not see this."""
        files = {note.file for note in self._notes.values()} | self._left_out.keys()
        withdrawn = {
            url: note
            for url, note in self._before.items()
            if note.replaces and url not in self._notes and note.file not in files
        }
        if too_many(len(withdrawn), len(self._before)) and not self._run.request.accept:
            self._notes |= withdrawn
            self._problems.append(
                f"{len(withdrawn)} notes that replace pages are gone from the notes folder at once, so they "
                "stay in force. If the pages are meant to get their own text back, run with --accept."
            )

    def _record(self, deleted: list[str]) -> None:
        run, notes, listings = self._run, self._notes, self._run.db.listings
        listings.introduce([self._entry(url, url) for url in self._targets], Origin.REDIRECT)
        pages = {page.url: page for page in run.db.pages.among(list(notes))}
        if run.listings_complete:
            self._warn_of_unlisted(pages)
        new = [self._entry(url, note.replaces or url) for url, note in notes.items() if url not in pages]
        listings.introduce(new, Origin.NOTE)
        listings.mark_present([url for url, page in pages.items() if page.absent])
        listings.mark_absent(deleted, Reason.NOTE_DELETED.of())

        changed = [url for url in {*notes, *self._before} if notes.get(url) != self._before.get(url)]
        # Without a snapshot a page is never rebuilt, so a note for a page that is gone is read each time.
        unread = [url for url, page in pages.items() if notes[url].replaces and not page.snapshot]
        returned = [url for url, page in pages.items() if page.absent and page.condition != Condition.OK]
        # The rows first, so that a crash leaves the pages due.
        run.db.indexed.text_changed(changed)
        run.db.indexed.forget_lengths([u for u in changed if u not in notes and not is_note_address(u)])
        run.db.indexed.check_next([*deleted, *unread, *returned])
        manifest = Manifest(notes, tuple(map(run.scrub, self._problems)))
        if manifest != run.manifest:
            manifest.save(run.db.memos)
            run.reload()
        for problem in manifest.problems:
            run.flag("", "notes", problem)

    def _warn_of_unlisted(self, pages: Mapping[str, Page]) -> None:
        listed = {url for url, page in pages.items() if not page.absent and page.origin != Origin.NOTE}
        for url, note in self._notes.items():
            if note.replaces and url not in listed:
                self._run.warn(
                    f"The note {note.file} replaces {url}, which the site does not list. "
                    "It is indexed all the same. Check the address, or delete the note."
                )

    def _entry(self, url: str, address: str) -> ListedPage:
        return ListedPage(url, address, None, self._run.scope.route(url).category)

    def _routes(self) -> Iterator[tuple[str, Route]]:
        for name, why in self._left_out.items():
            yield self._address(name), Route(False, why)
        for url, note in self._notes.items():
            rule = f"replaced by the note {note.file}" if note.replaces else f"the note {note.file}"
            yield url, Route(True, rule, self._run.scope.route(url).category)


def _is_among(address: str, files_and_folders: list[str]) -> bool:
    return any(address.startswith(a) if a.endswith("/") else address == a for a in files_and_folders)
