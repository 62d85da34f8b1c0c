"""A mirror in a folder on this machine. A handle is a file's name, and the file's header names its page."""

import asyncio
import hashlib
import os
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import ParamSpec, TypeVar

from ingest.core.errors import BlockedError, PermanentError
from ingest.mirrors.base import MirrorEntry, MirrorFile, Owner, UnownedFile, owned_by_another_site, owner_in
from ingest.mirrors.naming import adoptable_names, file_names

P = ParamSpec("P")
T = TypeVar("T")

_HEADER_BYTES = 8192
_FILES_PER_READ = 500
_TRASH = ".trash"


class FolderMirror:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._locating = threading.Lock()
        self._reserved: dict[str, str] = {}
        """The docId for each name that was handed out and is not yet written."""
        self._adopted: set[str] = set()

    async def check(self) -> None:
        await self._in_thread(self._check)

    async def locate(self, file: MirrorFile, *, adopt: bool = False) -> str:
        return await self._in_thread(self._locate, file, adopt)

    async def write(self, handle: str, file: MirrorFile) -> None:
        written = await self._in_thread(self._write, handle, file)
        if self._reserved.get(handle) == file.doc_id:
            del self._reserved[handle]
            self._adopted.discard(handle)
        if not written:
            raise FileNotFoundError(f"{handle} is no longer the file of {file.url}")

    async def remove(self, handle: str) -> None:
        await self._in_thread(self._remove, handle)

    async def entries(self) -> AsyncIterator[MirrorEntry]:
        names = await self._in_thread(self._names)
        for start in range(0, len(names), _FILES_PER_READ):
            for entry in await self._in_thread(self._entries, names[start : start + _FILES_PER_READ]):
                yield entry

    async def unowned(self) -> AsyncIterator[UnownedFile]:
        for name in await self._in_thread(self._unowned_names):
            yield UnownedFile(name, name)

    async def trash(self, file: UnownedFile) -> None:
        await self._in_thread(self._trash, file.handle)

    async def close(self) -> None:
        """Nothing is held open."""

    async def _in_thread(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await asyncio.to_thread(work, *args, **kwargs)
        except OSError as error:
            raise self._unusable(error.strerror or str(error)) from error

    def _unusable(self, cause: str) -> BlockedError:
        return BlockedError(
            f"The mirror cannot use {self._folder}: {cause}. "
            "Check its permissions and free space, or name another `mirror.folder`."
        )

    def _path(self, handle: str) -> Path:
        path = self._folder / handle
        if path.name != handle or not handle.endswith(".txt") or "\0" in handle:
            raise PermanentError(f"{handle!r} is not the name of a file in the mirror.")
        return path

    def _check(self) -> None:
        folder = self._folder.absolute()
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise self._unusable(f"{nearest} is not a folder that this user may write to")

    def _locate(self, file: MirrorFile, adopt: bool) -> str:
        ours = file_names(file.url, file.doc_id)
        theirs = [name for name in adoptable_names(file.url) if _is_plain(name)] if adopt else []
        with self._locating:
            heads = {name: _head(self._path(name)) for name in (*ours, *theirs)}
            for name, head in heads.items():
                if (owner := owner_in(head or "")) and owner.doc_id == file.doc_id:
                    if owner.site != file.site:
                        raise owned_by_another_site(file.url, owner.site)
                    return name
            unreserved = [name for name in heads if self._reserved.get(name, file.doc_id) == file.doc_id]
            orphans = [n for n in unreserved if adopt and heads[n] and not owner_in(heads[n] or "")]
            free = [name for name in unreserved if name in ours and heads[name] is None]
            name = [*orphans, *free, ours[-1]][0]
            self._reserved[name] = file.doc_id
            self._adopted.update(orphans[:1])
            return name

    def _write(self, handle: str, file: MirrorFile) -> bool:
        path = self._path(handle)
        head = _head(path)
        if head is not None and not self._may_replace(handle, owner_in(head), file):
            return False
        temporary = self._folder / f".{file.doc_id}.tmp"  # a retry reuses it, so a crash leaves no litter
        if head is None:
            self._folder.mkdir(parents=True, exist_ok=True)
        temporary.unlink(missing_ok=True)
        try:
            temporary.write_bytes(file.content)
            if head is None:
                return _create(path, temporary)
            temporary.replace(path)
            return True
        finally:
            temporary.unlink(missing_ok=True)

    def _may_replace(self, handle: str, owner: Owner | None, file: MirrorFile) -> bool:
        if owner:
            return owner.doc_id == file.doc_id
        adopted = handle in self._adopted and self._reserved.get(handle) == file.doc_id
        return adopted or file.doc_id in handle

    def _remove(self, handle: str) -> None:
        path = self._path(handle)
        if owner_in(_head(path) or ""):
            path.unlink(missing_ok=True)

    def _trash(self, handle: str) -> None:
        path, trash = self._path(handle), self._folder / _TRASH
        if not path.exists():
            return
        trash.mkdir(exist_ok=True)
        if (trash / handle).exists():
            trash = Path(tempfile.mkdtemp(prefix="", dir=trash))
        path.rename(trash / handle)

    def _unowned_names(self) -> list[str]:
        return [name for name in self._names() if not owner_in(_head(self._folder / name) or "")]

    def _names(self) -> list[str]:
        if not self._folder.exists():
            return []
        with os.scandir(self._folder) as found:
            return sorted(item.name for item in found if item.name.endswith(".txt") and item.is_file())

    def _entries(self, names: Sequence[str]) -> list[MirrorEntry]:
        entries = []
        for name in names:
            path = self._folder / name
            if owner := owner_in(_head(path) or ""):
                checksum = hashlib.sha256(path.read_bytes()).hexdigest()
                entries.append(MirrorEntry(name, owner.site, owner.doc_id, owner.url, checksum))
        return entries


def _is_plain(name: str) -> bool:
    """Whether this name is valid on every file system."""
    return len(name.encode()) <= 255 and name.isprintable() and not set(name) & set('\\/:*?"<>|')


def _head(path: Path) -> str | None:
    """The start of the file, or None if there is no file of that name."""
    try:
        with path.open("rb", buffering=0) as stream:
            return stream.read(_HEADER_BYTES).decode(errors="replace")
    except FileNotFoundError:
        return None
    except IsADirectoryError:
        return ""


def _create(path: Path, temporary: Path) -> bool:
    """Puts the temporary file in place, and returns False if the name has been taken.

    It makes a link, since a rename would overwrite a file that another site has just written.
    """
    try:
        path.hardlink_to(temporary)
    except FileExistsError:
        return False
    except OSError:  # a disk without hard links
        temporary.replace(path)
    return True
