"""The google-api-python-client for Drive v3, and what its errors mean for a run. Slow to import."""

import asyncio
import json
import os
import ssl
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import httplib2
import httpx
from google.auth.exceptions import GoogleAuthError, RefreshError
from google.oauth2 import credentials as user_account
from google.oauth2 import service_account
from google_auth_httplib2 import AuthorizedHttp
from googleapiclient.discovery import build_from_document
from googleapiclient.discovery_cache import get_static_doc
from googleapiclient.errors import HttpError
from googleapiclient.http import HttpRequest

from ingest.core.errors import (
    BlockedError,
    ConfigError,
    IngestError,
    PermanentError,
    QuotaError,
    TransientError,
)
from ingest.mirrors.drive.credentials import SCOPE, SIGN_IN, read_credentials
from ingest.vendors.http import is_transient, quote, retry_after, transient_error, unusable_proxy

_TIMEOUT = 60.0
_RATE_LIMITS = ("userRateLimitExceeded", "rateLimitExceeded")
_ABOUT_ONE_FILE = ("insufficientFilePermissions", "appNotAuthorizedToFile", "propertyLengthLimitExceeded")


class DriveApi:
    """Build a request with `files` or `about`, and hand it to `send`."""

    def __init__(self, base_url: str | None, credentials_file: Path) -> None:
        info = read_credentials(credentials_file)
        self._service_account = info["client_email"] if info["type"] == "service_account" else None
        self.account: str = self._service_account or "the account that signed in"
        self._credentials, self._tls = _credentials(info), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._clients: dict[int, AuthorizedHttp] = {}
        # The bundled description needs no discovery request. The `api_endpoint` option would miss uploads.
        description = json.loads(get_static_doc("drive", "v3"))
        if base_url:
            description["rootUrl"] = f"{base_url.rstrip('/')}/"
        if any(url.lower().startswith("https:") for url in (description["rootUrl"], info["token_uri"])):
            trust_certificates(self._tls)  # only if needed, since loading them is slow
        drive = build_from_document(description, http=self._client())
        self.files, self.about = drive.files(), drive.about()

    async def send(self, request: HttpRequest, *, allow: Collection[int] = ()) -> dict[str, Any]:
        """Sends the request once. An HTTP error whose status is in `allow` gives an empty reply."""
        try:
            reply = await asyncio.to_thread(lambda: request.execute(http=self._client()))
        except HttpError as error:
            if error.status_code in allow:
                return {}
            raise self._translate(error) from None
        except RefreshError as error:
            raise self._refused_token(error) from None
        except (httpx.UnsupportedProtocol, httpx.InvalidURL):
            raise BlockedError("`mirror.base_url` is no address. Write it like https://host") from None
        except (httpx.HTTPError, GoogleAuthError) as error:
            raise TransientError(f"Drive could not be reached: {quote(error)}.") from None
        except UnicodeDecodeError:
            reply = None
        if not isinstance(reply, dict):
            raise TransientError("Drive's reply was not JSON. Is a proxy in the way?")
        return reply

    def out_of_space(self) -> BlockedError:
        if self._service_account:
            return BlockedError(
                "A service account has no storage of its own, so it cannot write to a folder in My Drive. "
                f"Move the folder to a shared drive and add {self._service_account} as a Content manager, "
                "or sign in as a user with `ingest auth drive --client FILE`."
            )
        return BlockedError("Google Drive's storage is full. Empty the trash, or buy more space.")

    def close(self) -> None:
        for client in list(self._clients.values()):
            client.close()

    def _client(self) -> AuthorizedHttp:
        """The calling thread's own client, since the library's clients are not thread-safe."""
        thread = threading.get_ident()
        if thread not in self._clients:
            self._clients[thread] = AuthorizedHttp(self._credentials, _Transport(self._tls))
        return self._clients[thread]

    def _refused_token(self, error: RefreshError) -> IngestError:
        said = quote(error.args[0])
        if error.retryable:
            return TransientError(f"Google's sign-in service failed just now ({said}).")
        if self._service_account:
            return BlockedError(
                f"Google refused the key in GOOGLE_DRIVE_CREDENTIALS ({said}). Check this machine's clock, "
                f"or make a new key for {self._service_account}."
            )
        return BlockedError(
            f"Google refused the sign-in in GOOGLE_DRIVE_CREDENTIALS ({said}). It was revoked, or expired "
            f"as it does after 7 days while the OAuth app is in Testing. {SIGN_IN}"
        )

    def _translate(self, error: HttpError) -> IngestError:
        """Drive answers 403 to a rate limit, a full disk and a lack of rights alike: the reason decides."""
        status, reason = error.status_code, None
        with suppress(ValueError, LookupError, TypeError):
            reason = json.loads(error.content)["error"]["errors"][0]["reason"]
        said = f"HTTP {status}: {quote(error.reason)}"
        if reason == "storageQuotaExceeded":
            return self.out_of_space()
        if reason == "dailyLimitExceeded":
            return QuotaError(f"Drive's daily quota is spent ({said}). Run again tomorrow.")
        if reason in _RATE_LIMITS or is_transient(status):
            meant = 429 if reason in _RATE_LIMITS else status
            return transient_error(meant, f"Drive failed just now ({said}).", retry_after(error.resp))
        if reason == "accessNotConfigured":
            return BlockedError(f"Turn on the Google Drive API in the credentials' Cloud project ({said}).")
        if status == 401 or reason == "insufficientPermissions":
            return BlockedError(f"Drive refused GOOGLE_DRIVE_CREDENTIALS ({said}). {SIGN_IN}")
        if status in (400, 413) or reason in _ABOUT_ONE_FILE:
            return PermanentError(f"Drive rejected this file ({said}).")
        return BlockedError(f"Drive denied the request ({said}). Check the rights of {self.account}.")


class _Transport:
    """httpx behind httplib2's interface. Without PySocks, httplib2 itself ignores HTTPS_PROXY."""

    def __init__(self, tls: ssl.SSLContext) -> None:
        try:
            self._http = httpx.Client(verify=tls, timeout=_TIMEOUT, follow_redirects=True)
        except (ValueError, httpx.InvalidURL):
            raise unusable_proxy() from None
        self.close = self._http.close

    def request(self, uri: str, method: str, body: Any, headers: Any, **_: Any) -> tuple[Any, bytes]:
        reply = self._http.request(method, uri, content=body, headers=headers)
        head = httplib2.Response({**reply.headers, "status": reply.status_code})
        head.reason = reply.reason_phrase
        return head, reply.content


def trust_certificates(tls: ssl.SSLContext) -> None:
    """Loads the certificates that Google's own tools trust, and adds those in SSL_CERT_FILE.

    That file does not replace them, since it may hold only the authority of the user's own website.
    """
    usual = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE") or httplib2.CA_CERTS
    try:
        for path in filter(None, (usual, os.environ.get("SSL_CERT_FILE"))):
            tls.load_verify_locations(*((None, path) if Path(path).is_dir() else (path,)))
    except OSError as error:
        raise BlockedError(f"SSL_CERT_FILE or REQUESTS_CA_BUNDLE cannot be read: {quote(error)}.") from None


def _credentials(info: Mapping[str, Any]) -> Any:
    if info["type"] == "authorized_user":
        # `from_authorized_user_info` would discard the file's `token_uri`.
        keys = ("refresh_token", "token_uri", "client_id", "client_secret", "quota_project_id")
        return user_account.Credentials(None, **{key: info.get(key) for key in keys})  # type: ignore[no-untyped-call]
    try:
        return service_account.Credentials.from_service_account_info(info, scopes=[SCOPE])  # type: ignore[no-untyped-call]
    except ValueError:
        raise ConfigError(
            "The private key in GOOGLE_DRIVE_CREDENTIALS is damaged. Download the account's key again."
        ) from None
