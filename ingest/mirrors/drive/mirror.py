"""A mirror in a Google Drive folder. A handle is a file's id, which is chosen before the file exists."""

import asyncio
import io
import math
import re
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ingest.config.schema import MirrorConfig
from ingest.core.errors import BlockedError, ConfigError
from ingest.core.rate_limit import LocalRateLimiter, RateLimit
from ingest.mirrors.base import MirrorEntry, MirrorFile, UnownedFile
from ingest.mirrors.drive.listing import LISTED_FIELDS, FolderListing, labels, owner_of

if TYPE_CHECKING:
    from ingest.mirrors.drive.api import DriveApi

_FOLDER_ID = re.compile(r"(?:^|/folders/|[?&]id=)([\w-]+)/?(?:$|[?#&])", re.ASCII)
_FOLDER_FIELDS = "id,mimeType,trashed,driveId,capabilities/canAddChildren"
_GOOGLE_TYPES = "application/vnd.google-apps."  # folders, shortcuts and Docs
_BURST_SECONDS = 3
_WRITES_AT_ONCE = 4
_IDS_AT_ONCE = 100


class DriveMirror:
    def __init__(self, config: MirrorConfig, credentials_file: Path) -> None:
        self._config = config
        self._credentials_file = credentials_file
        burst = math.ceil(config.writes_per_second * _BURST_SECONDS)
        self._write_limit = RateLimit(burst, burst / config.writes_per_second, _WRITES_AT_ONCE)
        self._limiter = LocalRateLimiter()
        self._connecting = asyncio.Lock()
        self._locating = asyncio.Lock()
        self._client: DriveApi | None = None
        self._folder: Mapping[str, Any] = {}
        self._listing = FolderListing()
        self._listed = False
        self._spare_ids: list[str] = []
        self._unsent_ids: set[str] = set()

    async def check(self) -> None:
        folder = await self._describe_folder()
        if folder.get("capabilities", {}).get("canAddChildren") is False:
            raise BlockedError(f"The Drive folder is read-only for {self._api.account}. Share it as Editor.")
        if "driveId" not in folder:  # outside a shared drive, a file counts against the account that made it
            quota = (await self._api.send(self._api.about.get(fields="storageQuota"))).get("storageQuota", {})
            if "limit" in quota and int(quota.get("usage", 0)) >= int(quota["limit"]):
                raise self._api.out_of_space()

    async def locate(self, file: MirrorFile, *, adopt: bool = False) -> str:
        async with self._locating:
            if not self._listed:
                async for listed in self._list():
                    self._listing.add(listed)
                self._listed = True
            return self._listing.find(file, adopt=adopt) or await self._reserve(file)

    async def write(self, handle: str, file: MirrorFile) -> None:
        await self._connect()
        unsent = handle in self._unsent_ids
        self._unsent_ids.discard(handle)
        if (not unsent and await self._update(handle, file)) or await self._create(handle, file, unsent):
            self._listing.written(file, handle)
            return
        await self._describe_folder()  # raises if it is the folder that has gone
        self._listing.forget(file, handle)
        raise FileNotFoundError(f"The Drive file of {file.url} was deleted for good, or left the folder")

    async def remove(self, handle: str) -> None:
        if not await self._send_write(self._api.files.update, [404], fileId=handle, body={"trashed": True}):
            await self._describe_folder()  # raises if the 404 means that access was lost
        self._listing.trashed(handle)

    async def entries(self) -> AsyncIterator[MirrorEntry]:
        async for listed in self._list(" and trashed = false"):
            if owner := owner_of(listed):
                checksum = listed.get("sha256Checksum", "")
                yield MirrorEntry(listed["id"], owner.site, owner.doc_id, owner.url, checksum)

    async def unowned(self) -> AsyncIterator[UnownedFile]:
        async for listed in self._list(" and trashed = false"):
            is_file = not listed["mimeType"].startswith(_GOOGLE_TYPES)
            if is_file and listed["name"].endswith(".txt") and not owner_of(listed):
                yield UnownedFile(listed["name"], listed["id"])

    async def trash(self, file: UnownedFile) -> None:
        await self.remove(file.handle)

    async def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    @property
    def _api(self) -> "DriveApi":
        if self._client is None:
            from ingest.mirrors.drive.api import DriveApi

            self._client = DriveApi(self._config.base_url, self._credentials_file)
        return self._client

    async def _connect(self) -> None:
        async with self._connecting:
            self._folder = self._folder or await self._describe_folder()

    async def _describe_folder(self) -> Mapping[str, Any]:
        named = _FOLDER_ID.search((self._config.folder or "").strip())
        if named is None:
            raise ConfigError("`mirror.folder` must be a Drive folder's id, or its address from the browser.")
        request = self._api.files.get(fileId=named[1], fields=_FOLDER_FIELDS, supportsAllDrives=True)
        if not (folder := await self._api.send(request, allow=[404])):
            raise BlockedError(
                f"Drive shows no folder {named[1]} to {self._api.account}. "
                "Check `mirror.folder`, and share the folder with that account."
            )
        if folder.get("mimeType") != "application/vnd.google-apps.folder":
            raise BlockedError(f"{named[1]} is a file in Drive. Put a folder's id in `mirror.folder`.")
        if folder.get("trashed"):
            raise BlockedError(f"The Drive folder {named[1]} is in the trash. Restore it, or name another.")
        return folder

    async def _list(self, condition: str = "") -> AsyncIterator[Mapping[str, Any]]:
        await self._connect()
        drive = {"corpora": "drive", "driveId": self._folder["driveId"]} if "driveId" in self._folder else {}
        request = self._api.files.list(
            q=f"'{self._folder['id']}' in parents{condition}",
            fields=f"nextPageToken,files({LISTED_FIELDS})",
            pageSize=1000,
            supportsAllDrives=True,
            includeItemsFromAllDrives=True,
            **drive,
        )
        while request:
            page = await self._api.send(request)
            for listed in page.get("files", ()):
                yield listed
            request = self._api.files.list_next(request, page)

    async def _reserve(self, file: MirrorFile) -> str:
        """Reserves an id for a new file. A create that is then sent twice gives a 409, and no second file."""
        if not self._spare_ids:
            self._spare_ids = (await self._api.send(self._api.files.generateIds(count=_IDS_AT_ONCE)))["ids"]
        handle = self._spare_ids.pop()
        self._unsent_ids.add(handle)
        self._listing.reserve(file, handle)
        return handle

    async def _update(self, handle: str, file: MirrorFile) -> bool:
        """Replaces the file's text and keeps its name. False if the file is gone, or has left the folder."""
        upload = _upload(file, trashed=False)
        reply = await self._send_write(self._api.files.update, [404], fileId=handle, **upload)
        return self._folder["id"] in reply.get("parents", ())

    async def _create(self, handle: str, file: MirrorFile, unsent: bool) -> bool:
        """Creates the file with its reserved id, and returns whether it now exists.

        Drive answers 400 or 409 to an id that it did not generate, or whose file was deleted.
        """
        name = self._listing.take_name(file, handle)
        upload = _upload(file, id=handle, name=name, parents=[self._folder["id"]], mimeType="text/plain")
        refusals = [404, 409] if unsent else [400, 404, 409]
        if await self._send_write(self._api.files.create, refusals, **upload):
            return True
        return await self._update(handle, file)  # an attempt whose reply was lost may have landed meanwhile

    async def _send_write(self, method: Callable[..., Any], allow: Collection[int], **params: Any) -> Any:
        request = method(fields="id,parents", supportsAllDrives=True, **params)
        async with self._limiter.turn("write", self._write_limit):
            return await self._api.send(request, allow=allow)


def _upload(file: MirrorFile, **metadata: Any) -> dict[str, Any]:
    """Metadata and content go in one request, so that a file never exists with one and not the other."""
    from googleapiclient.http import MediaIoBaseUpload

    content = MediaIoBaseUpload(io.BytesIO(file.content), "text/plain; charset=UTF-8")
    return {"body": labels(file) | metadata, "media_body": content}
