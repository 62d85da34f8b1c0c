import hashlib
import re
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ingest.core.errors import PermanentError

_HEADER = re.compile(r"\ufeff?URL: (.*?)\r?\nSite: (.*?)\r?\nDoc ID: (\w+)")


@dataclass(frozen=True, slots=True)
class MirrorFile:
    site: str
    doc_id: str
    url: str
    title: str
    text: str

    @property
    def header(self) -> str:
        """The file's first lines.

        They let a reader cite the page, and tell which site and page own the file.
        """
        return f"URL: {self.url}\nSite: {self.site}\nDoc ID: {self.doc_id}"

    @property
    def content(self) -> bytes:
        return f"{self.header}\nTitle: {' '.join(self.title.split())}\n\n{self.text}\n".encode()

    @property
    def checksum(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


class Owner(NamedTuple):
    url: str
    site: str
    doc_id: str


def owner_in(text: str) -> Owner | None:
    """Reads a header back. An editor may have added a byte order mark or Windows line ends."""
    match = _HEADER.match(text)
    return Owner(*match.groups()) if match else None


def owned_by_another_site(url: str, site: str) -> PermanentError:
    return PermanentError(
        f"The mirror's file for {url} belongs to the site {site}. "
        "Exclude the page from one of the two sites, or give each its own `mirror.folder`."
    )


@dataclass(frozen=True, slots=True)
class MirrorEntry:
    """A file that some site of ours has written."""

    handle: str
    site: str
    doc_id: str
    url: str
    checksum: str


@dataclass(frozen=True, slots=True, order=True)
class UnownedFile:
    """A `.txt` file that no site of ours has written."""

    name: str
    handle: str


class Mirror(Protocol):
    """A copy of each page's text as a file. Building one costs nothing: it connects on the first call."""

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

        Raises FileNotFoundError if the handle can never be used again, so that the caller locates anew.
        """

    async def remove(self, handle: str) -> None:
        """A file that is already gone is no error."""

    def entries(self) -> AsyncIterator[MirrorEntry]: ...

    def unowned(self) -> AsyncIterator[UnownedFile]: ...

    async def trash(self, file: UnownedFile) -> None:
        """Move the file to where its owner can restore it. A file that is already gone is no error."""

    async def close(self) -> None: ...
