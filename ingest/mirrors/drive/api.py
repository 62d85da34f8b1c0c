"""Drive v3 as plain REST. google-api-python-client resends a create unasked, which can make two files."""

import asyncio
import json
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import requests
from google.auth.credentials import Credentials
from google.auth.exceptions import GoogleAuthError, RefreshError
from google.auth.transport.requests import AuthorizedSession
from google.oauth2 import credentials as user_account
from google.oauth2 import service_account

from ingest.core.errors import (
    BlockedError,
    ConfigError,
    IngestError,
    PermanentError,
    QuotaError,
    TransientError,
)
from ingest.mirrors.drive.credentials import SCOPE, SIGN_IN, read_credentials
from ingest.vendors.http import is_transient, quote, retry_after

_TIMEOUT = 60.0
_RATE_LIMITS = ("userRateLimitExceeded", "rateLimitExceeded")
_ABOUT_ONE_FILE = ("insufficientFilePermissions", "appNotAuthorizedToFile", "propertyLengthLimitExceeded")


@dataclass(frozen=True, slots=True)
class DriveResponse:
    status: int
    data: dict[str, Any]

    @property
    def ok(self) -> bool:
        return self.status < 300


class DriveApi:
    def __init__(self, base_url: str | None, credentials_file: Path) -> None:
        info = read_credentials(credentials_file)
        self._root = (base_url or "https://www.googleapis.com").rstrip("/")
        self._robot: str | None = info["client_email"] if info["type"] == "service_account" else None
        self._session = AuthorizedSession(_credentials(info))  # type: ignore[no-untyped-call]

    @property
    def account(self) -> str:
        return self._robot or "the account that signed in"

    async def get(self, path: str, *, allow: Collection[int] = (), **params: str) -> DriveResponse:
        return await self._send("GET", f"/drive/v3/{path}", params, allow)

    async def patch(self, path: str, metadata: Mapping[str, Any], *, allow: Collection[int]) -> DriveResponse:
        return await self._send("PATCH", f"/drive/v3/{path}", {"fields": "id"}, allow, json=metadata)

    async def upload(
        self, method: str, path: str, metadata: Mapping[str, Any], content: bytes, *, allow: Collection[int]
    ) -> DriveResponse:
        """Metadata and content in one request, so that a file never exists with one and not the other."""
        boundary = secrets.token_hex(16)
        lead = (
            f"--{boundary}\r\nContent-Type: application/json; charset=UTF-8\r\n\r\n{json.dumps(metadata)}\r\n"
            f"--{boundary}\r\nContent-Type: text/plain; charset=UTF-8\r\n\r\n"
        )
        return await self._send(
            method,
            f"/upload/drive/v3/{path}",
            {"uploadType": "multipart", "fields": "id,parents"},
            allow,
            data=lead.encode() + content + f"\r\n--{boundary}--".encode(),
            headers={"Content-Type": f"multipart/related; boundary={boundary}"},
        )

    def out_of_space(self) -> BlockedError:
        if self._robot:
            return BlockedError(
                "A service account has no storage of its own, so it cannot write to a folder in My Drive. "
                f"Move the folder to a shared drive and add {self._robot} as a Content manager, "
                "or sign in as a user with `ingest auth drive --client FILE`."
            )
        return BlockedError("Google Drive's storage is full. Empty the trash, or buy more space.")

    def close(self) -> None:
        self._session.close()  # type: ignore[no-untyped-call]

    async def _send(
        self, method: str, path: str, params: Mapping[str, str], allow: Collection[int], **body: Any
    ) -> DriveResponse:
        """One attempt. A status in `allow` is the caller's to judge."""
        if not path.endswith(("/about", "/generateIds")):
            params = {**params, "supportsAllDrives": "true"}
        send = partial(self._session.request, method, self._root + path, params=params, timeout=_TIMEOUT)
        try:
            reply = await asyncio.to_thread(send, **body)
        except RefreshError as error:
            raise self._refused_token(error) from None
        except (requests.RequestException, GoogleAuthError) as error:
            raise TransientError(f"Drive could not be reached: {quote(error)}.") from None
        data = _json_object(reply)
        if not reply.ok and reply.status_code not in allow:
            raise self._translate(reply, data or {})
        if reply.ok and data is None:
            raise TransientError("Drive's reply was not JSON. Is a proxy in the way?")
        return DriveResponse(reply.status_code, data or {})

    def _refused_token(self, error: RefreshError) -> IngestError:
        said = quote(error.args[0])
        if error.retryable:
            return TransientError(f"Google's sign-in service failed just now ({said}).")
        if self._robot:
            return BlockedError(
                f"Google refused the key in GOOGLE_DRIVE_CREDENTIALS ({said}). Check this machine's clock, "
                f"or make a new key for {self._robot}."
            )
        return BlockedError(
            f"Google refused the sign-in in GOOGLE_DRIVE_CREDENTIALS ({said}). It was revoked, or expired "
            f"as it does after 7 days while the OAuth app is in Testing. {SIGN_IN}"
        )

    def _translate(self, reply: requests.Response, data: Mapping[str, Any]) -> IngestError:
        """Drive answers 403 to a rate limit, a full disk and a lack of rights alike: the reason decides."""
        status, reason, message = reply.status_code, "", reply.reason
        match data:
            case {"error": {"message": str(message), "errors": [{"reason": str(reason)}, *_]}}:
                pass
        said = f"HTTP {status}: {quote(message)}"
        if reason == "storageQuotaExceeded":
            return self.out_of_space()
        if reason == "dailyLimitExceeded":
            return QuotaError(f"Drive's daily quota is spent ({said}). Run again tomorrow.")
        if reason in _RATE_LIMITS or is_transient(status):
            return TransientError(f"Drive failed just now ({said}).", retry_after=retry_after(reply.headers))
        if reason == "accessNotConfigured":
            return BlockedError(f"Turn on the Google Drive API in the credentials' Cloud project ({said}).")
        if status == 401 or reason == "insufficientPermissions":
            return BlockedError(f"Drive refused GOOGLE_DRIVE_CREDENTIALS ({said}). {SIGN_IN}")
        if status in (400, 413) or reason in _ABOUT_ONE_FILE:
            return PermanentError(f"Drive rejected this file ({said}).")
        return BlockedError(f"Drive denied the request ({said}). Check the rights of {self.account}.")


def _credentials(info: Mapping[str, Any]) -> Credentials:
    if info["type"] == "authorized_user":
        # `from_authorized_user_info` would discard the file's `token_uri`.
        keys = ("refresh_token", "token_uri", "client_id", "client_secret", "quota_project_id")
        return user_account.Credentials(None, **{key: info.get(key) for key in keys})  # type: ignore[no-untyped-call]
    try:
        robot: Credentials = service_account.Credentials.from_service_account_info(info, scopes=[SCOPE])  # type: ignore[no-untyped-call]
    except ValueError:
        raise ConfigError(
            "The private key in GOOGLE_DRIVE_CREDENTIALS is damaged. Download the account's key again."
        ) from None
    return robot


def _json_object(reply: requests.Response) -> dict[str, Any] | None:
    try:
        data = json.loads(reply.content)
    except ValueError:
        return None
    return data if isinstance(data, dict) else None
