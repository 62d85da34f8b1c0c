"""The file that GOOGLE_DRIVE_CREDENTIALS names: a user's refresh token, or a service account's key."""

import json
from pathlib import Path
from typing import Any

from ingest.core.errors import ConfigError

# The narrower `drive.file` sees neither a folder that was made by hand nor the files that n8n wrote.
SCOPE = "https://www.googleapis.com/auth/drive"
TOKEN_URI = "https://oauth2.googleapis.com/token"
SIGN_IN = (
    "Run `ingest auth drive --client FILE`, and put the path that it prints in GOOGLE_DRIVE_CREDENTIALS."
)

_REQUIRED = {
    "authorized_user": ("client_id", "client_secret", "refresh_token"),
    "service_account": ("client_email", "private_key"),
}


def read_json_object(path: Path, role: str, remedy: str) -> dict[str, Any]:
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        # People paste the JSON itself where its path belongs, and it must not be shown.
        shown = "a JSON text in place of a path" if "{" in str(path) else path
        raise ConfigError(f"Cannot read {role} ({shown}): {error.strerror}. {remedy}") from None
    except ValueError:
        data = None
    if not isinstance(data, dict):
        raise ConfigError(f"Cannot read {role} ({path}): it is not a JSON object. {remedy}")
    return data


def read_credentials(path: Path) -> dict[str, Any]:
    """The file's contents, with `type` and `token_uri` filled in."""
    info = read_json_object(path, "GOOGLE_DRIVE_CREDENTIALS", SIGN_IN)
    if "installed" in info or "web" in info:
        raise ConfigError(f"GOOGLE_DRIVE_CREDENTIALS ({path}) is an OAuth client, not a sign-in. {SIGN_IN}")
    info = {"type": "authorized_user", "token_uri": TOKEN_URI} | info
    required = _REQUIRED.get(str(info["type"]))
    if required is None:
        raise ConfigError(
            f"GOOGLE_DRIVE_CREDENTIALS ({path}) is neither a user's sign-in nor a service account. {SIGN_IN}"
        )
    if missing := [
        key for key in (*required, "token_uri") if not (isinstance(info.get(key), str) and info[key])
    ]:
        raise ConfigError(f"GOOGLE_DRIVE_CREDENTIALS ({path}) lacks {', '.join(missing)}. {SIGN_IN}")
    return info
