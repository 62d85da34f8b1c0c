"""Drive v3 with one folder, and Google's OAuth endpoints."""

import base64
import functools
import hashlib
import itertools
import json
import re
from urllib.parse import parse_qsl, urlencode

from ingest.config.schema import MirrorConfig
from tests.servers.base import Answer, LoopbackServer

SCOPE = "https://www.googleapis.com/auth/drive"
ROBOT = "mirror@example.iam.gserviceaccount.com"
_FOLDER_TYPE = "application/vnd.google-apps.folder"
_PAGE_SIZE = 50  # Drive may return fewer than were asked for


def drive_error(status, reason, headers=None):
    error = {"code": status, "message": reason, "errors": [{"domain": "global", "reason": reason}]}
    return Answer({"error": error}, status, headers or {})


class DriveServer(LoopbackServer):
    """`files` holds each file's metadata by id, with its bytes under `content`. `FOLDER` is the folder's id.

    Replies hold only the fields that were asked for. With `shared_drive`, the folder is in one.
    """

    KEY = "1//loopback-refresh-token"
    FOLDER = "1Folder_Id-0"

    def __init__(self, *, shared_drive=False, tls=None):
        folder = {"id": self.FOLDER, "mimeType": _FOLDER_TYPE, "parents": ["root"], "trashed": False}
        self.folder = folder | {"capabilities": {"canAddChildren": True}}
        if shared_drive:
            self.folder["driveId"] = "0Shared"
        self.files = {}
        self.granted_scope = SCOPE
        self.tokens = {}  # whose each access token is; clear it to make them expire
        self._serial = itertools.count(1)
        self._generated, self._used, self._consents = set(), set(), {}
        super().__init__(tls=tls)

    def config(self):
        return MirrorConfig(provider="drive", folder=self.FOLDER, base_url=self.url, writes_per_second=1000)

    def write_credentials(self, path, *, service_account=False):
        user = {
            "type": "authorized_user",
            "client_id": "id",
            "client_secret": "hush",
            "refresh_token": self.KEY,
        }
        robot = service_account and {"type": "service_account", "client_email": ROBOT, "private_key": _key()}
        path.write_text(json.dumps((robot or user) | {"token_uri": f"{self.url}/token"}))
        return path

    def write_client(self, path):
        """An OAuth client's file, as the Cloud console gives it for a desktop app."""
        uris = {"auth_uri": f"{self.url}/auth", "token_uri": f"{self.url}/token"}
        path.write_text(json.dumps({"installed": {"client_id": "id", "client_secret": "hush", **uris}}))
        return path

    def add_file(self, name, text, **metadata):
        """A file that a person or another tool put in the folder. Returns its id."""
        key = f"foreign{next(self._serial)}"
        self._store({"id": key, "name": name, "parents": [self.FOLDER], **metadata}, text.encode())
        return key

    def texts(self):
        """The sorted (name, text) pairs of the files in the folder, without those in the trash."""
        with self.lock:
            live = [f for f in self.files.values() if self.FOLDER in f["parents"] and not f["trashed"]]
            return sorted((file["name"], file["content"].decode()) for file in live)

    def writes(self):
        return [call for call in self.calls if call.method != "GET" and call.path != "/token"]

    def respond(self, call):
        if call.path == "/auth":
            return self._consent(call)
        if call.path == "/token":
            return self._token(dict(parse_qsl(call.body.decode())))
        account = self.tokens.get(call.headers.get("Authorization", "").removeprefix("Bearer "))
        if account is None:
            return drive_error(401, "authError")
        result = self._route(call, account)
        return result if isinstance(result, Answer) else Answer(_selected(result, call.param("fields")))

    def _consent(self, call):
        """The user agrees at once."""
        code = f"code{next(self._serial)}"
        self._consents[code] = {name: values[0] for name, values in call.params.items()}
        query = urlencode({"state": call.param("state"), "code": code, "scope": self.granted_scope})
        return Answer(status=302, headers={"Location": f"{call.param('redirect_uri')}?{query}"})

    def _token(self, form):
        token = {"access_token": f"access{next(self._serial)}", "expires_in": 3600, "token_type": "Bearer"}
        if form["grant_type"] == "authorization_code":
            consent = self._consents.pop(form["code"], {})
            proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
            valid = consent.get("code_challenge") == proof.decode().rstrip("=")
            valid = valid and consent["redirect_uri"] == form["redirect_uri"]
            token["scope"] = self.granted_scope
            if consent.get("access_type") == "offline":
                token["refresh_token"] = self.KEY
        else:
            valid = "assertion" in form or form["refresh_token"] == self.KEY
        if not valid:
            return Answer({"error": "invalid_grant", "error_description": "Expired or revoked."}, 400)
        self.tokens[token["access_token"]] = ROBOT if "assertion" in form else "user"
        return Answer(token)

    def _route(self, call, account):
        resource = call.path.removeprefix("/upload").removeprefix("/drive/v3/")
        if resource == "about":
            return {"storageQuota": {"limit": "0" if account == ROBOT else "16000000000", "usage": "0"}}
        if resource == "files/generateIds":
            ids = [f"file{next(self._serial)}" for _ in range(min(int(call.param("count", 10)), 1000))]
            self._generated.update(ids)
            return {"ids": ids}
        if "driveId" in self.folder and call.param("supportsAllDrives") != "true":
            return drive_error(404, "notFound")
        if resource == "files":
            return self._list(call) if call.method == "GET" else self._create(*_parts(call), account)
        key = resource.removeprefix("files/")
        file = self.folder if key == self.folder["id"] else self.files.get(key)
        if file is None:
            return drive_error(404, "notFound")
        if call.method == "GET":
            return file
        metadata, content = _parts(call)
        if metadata.keys() & {"id", "parents"}:
            return drive_error(403, "fieldNotWritable")
        return self._store(file | metadata, file["content"] if content is None else content)

    def _list(self, call):
        query = re.fullmatch(r"'([\w-]+)' in parents( and trashed = false)?", call.param("q"))
        if query is None or int(call.param("pageSize", 100)) > 1000:
            return drive_error(400, "invalid")
        if "driveId" in self.folder and call.param("includeItemsFromAllDrives") != "true":
            return {"files": []}
        found = [
            f for f in self.files.values() if query[1] in f["parents"] and not (query[2] and f["trashed"])
        ]
        start = int(call.param("pageToken", 0))
        end = start + _PAGE_SIZE
        return {"files": found[start:end]} | ({"nextPageToken": str(end)} if end < len(found) else {})

    def _create(self, metadata, content, account):
        key = metadata.get("id")
        if metadata.get("parents") != [self.folder["id"]]:
            return drive_error(404, "notFound")
        if not self.folder["capabilities"]["canAddChildren"]:
            return drive_error(403, "insufficientParentPermissions")
        if account == ROBOT and "driveId" not in self.folder:
            return drive_error(403, "storageQuotaExceeded")
        if key and key not in self._generated:
            return drive_error(400, "fileIdNotUsable")
        if key in self._used:
            return drive_error(409, "duplicate")
        return self._store(metadata | {"id": key or f"file{next(self._serial)}"}, content)

    def _store(self, metadata, content):
        if any(
            len(f"{key}{value}".encode()) > 124 for key, value in metadata.get("appProperties", {}).items()
        ):
            return drive_error(403, "propertyLengthLimitExceeded")
        stored = {"content": content, "sha256Checksum": hashlib.sha256(content).hexdigest()}
        self.files[metadata["id"]] = {"mimeType": "text/plain", "trashed": False} | metadata | stored
        self._used.add(metadata["id"])
        return self.files[metadata["id"]]


def _parts(call):
    """A request's metadata, and its content if it is an upload."""
    if not call.path.startswith("/upload/"):
        return call.json(), None
    assert call.param("uploadType") == "multipart" and call.headers.get_content_type() == "multipart/related"
    # Google's own client ends the framing's lines with a bare LF, and Drive takes either.
    newline = b"\r\n" if call.body.partition(b"\n")[0].endswith(b"\r") else b"\n"
    _, *parts, end = (newline + call.body).split(newline + b"--" + call.headers.get_boundary().encode())
    assert end.startswith(b"--")
    metadata, content = (part.partition(newline * 2)[2] for part in parts)
    return json.loads(metadata), content


def _selected(resource, fields):
    names = set(re.findall(r"\w+", fields or "id,name,mimeType,files,ids,nextPageToken"))
    chosen = {key: value for key, value in resource.items() if key in names}
    return (
        chosen | {"files": [_selected(f, fields) for f in chosen["files"]]} if "files" in chosen else chosen
    )


@functools.cache
def _key():
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
