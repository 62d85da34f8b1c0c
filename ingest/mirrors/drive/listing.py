"""Which page each file of a Drive folder belongs to."""

from collections.abc import Mapping
from typing import Any

from ingest.mirrors.base import MirrorFile, Owner, owned_by_another_site, owner_in
from ingest.mirrors.naming import adoptable_names, file_names

LISTED_FIELDS = "id,name,mimeType,trashed,description,appProperties,sha256Checksum"
_PROPERTY_BYTES = 124


def labels(file: MirrorFile) -> dict[str, Any]:
    """The metadata that marks a file as this page's.

    Properties are safe from editing, but short, and hidden from every other OAuth client. The
    description repeats them, so that signing in through a new client makes no second set of files.
    """
    fits = len(f"site{file.site}".encode()) <= _PROPERTY_BYTES
    properties = {"docId": file.doc_id, "site": file.site if fits else ""}
    return {"appProperties": properties, "description": file.header}


def owner_of(listed: Mapping[str, Any]) -> Owner | None:
    described = owner_in(listed.get("description", "")) or Owner("", "", "")
    properties = listed.get("appProperties", {})
    doc_id, site = properties.get("docId") or described.doc_id, properties.get("site") or described.site
    return Owner(described.url, site, doc_id) if doc_id and site else None


class FolderListing:
    """One listing of the folder, updated after each write. Drive's own search lags by minutes."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], str] = {}
        """Each file's id by its site and docId, whether it is live, in the trash or yet to be written."""
        self._live_pages: dict[str, tuple[str, str]] = {}
        """The site and the id of each live file, by its docId."""
        self._trashed_since: set[str] = set()
        self._unowned: dict[str, str] = {}
        """The ids of other tools' text files, by name."""
        self._names: dict[str, str] = {}
        """The id that first had each name."""

    def add(self, listed: Mapping[str, Any]) -> None:
        owner = owner_of(listed)
        if listed.get("trashed"):
            if owner:
                self._ids.setdefault((owner.site, owner.doc_id), listed["id"])
            return
        self._names.setdefault(listed["name"], listed["id"])
        if owner:
            self._ids[owner.site, owner.doc_id] = listed["id"]
            self._live_pages[owner.doc_id] = owner.site, listed["id"]
        elif listed["mimeType"].startswith("text/"):
            self._unowned.setdefault(listed["name"], listed["id"])

    def find(self, file: MirrorFile, *, adopt: bool) -> str | None:
        site, live_id = self._live_pages.get(file.doc_id, (file.site, ""))
        if site != file.site and live_id not in self._trashed_since:
            raise owned_by_another_site(file.url, site)
        if known := self._ids.get((file.site, file.doc_id)):
            return known
        for name in adoptable_names(file.url) if adopt else ():
            if orphan := self._unowned.pop(name, None):
                self.reserve(file, orphan)
                return orphan
        return None

    def take_name(self, file: MirrorFile, file_id: str) -> str:
        """Claims a name that no other file has.

        Drive allows duplicates, but people and sync clients mix them up.
        """
        names = file_names(file.url, file.doc_id)
        return next((name for name in names if self._names.setdefault(name, file_id) == file_id), names[-1])

    def reserve(self, file: MirrorFile, file_id: str) -> None:
        self._ids[file.site, file.doc_id] = file_id

    def written(self, file: MirrorFile, file_id: str) -> None:
        self.reserve(file, file_id)
        self._live_pages[file.doc_id] = file.site, file_id
        self._trashed_since.discard(file_id)

    def trashed(self, file_id: str) -> None:
        self._trashed_since.add(file_id)

    def forget(self, file: MirrorFile, file_id: str) -> None:
        if self._ids.get((file.site, file.doc_id)) == file_id:
            del self._ids[file.site, file.doc_id]
        for name in file_names(file.url, file.doc_id):
            if self._names.get(name) == file_id:
                del self._names[name]
