import hashlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class MirrorFile:
    site: str
    doc_id: str
    url: str
    title: str
    text: str

    @property
    def content(self) -> bytes:
        """The header lets a reader cite the page, and lets a plain folder say whose file this is."""
        title = " ".join(self.title.split())
        header = f"URL: {self.url}\nSite: {self.site}\nDoc ID: {self.doc_id}\nTitle: {title}"
        return f"{header}\n\n{self.text}\n".encode()

    @property
    def checksum(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True, slots=True)
class MirrorEntry:
    """A file that some site of ours has written."""

    handle: str
    site: str
    doc_id: str
    url: str
    checksum: str


class Mirror(Protocol):
    """Building one is free: it connects with the first call."""

    async def check(self) -> None:
        """Raise unless files can be written. Writes nothing."""

    async def locate(self, file: MirrorFile, *, adopt: bool = False) -> str:
        """The handle of this page's file, found by docId, or else a handle reserved for it.

        The caller records the handle before it writes, so that a crash cannot lead to a second file.
        With `adopt`, a file of the page's name that no site owns is taken. A file with this docId
        that names another site is a PermanentError.
        """

    async def write(self, handle: str, file: MirrorFile) -> None:
        """Create, replace or restore the file. Safe to repeat.

        Raises FileNotFoundError if the handle is spent for good, so that the caller locates anew.
        """

    async def remove(self, handle: str) -> None:
        """A file that is already gone is no error."""

    def entries(self) -> AsyncIterator[MirrorEntry]: ...

    async def close(self) -> None: ...
