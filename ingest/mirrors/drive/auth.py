"""Signing in to Drive once, for a refresh token that unattended runs can use."""

import json
import os
import ssl
import sys
import tempfile
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import requests
from google_auth_oauthlib.flow import InstalledAppFlow, WSGITimeoutError
from oauthlib.oauth2 import AccessDeniedError, MismatchingStateError, OAuth2Error

from ingest.core.errors import BlockedError, ConfigError
from ingest.mirrors.drive.api import trust_certificates
from ingest.mirrors.drive.credentials import SCOPE, read_json_object
from ingest.vendors.http import quote

_GET_A_CLIENT = (
    "In the Google Cloud console, open APIs & Services > Credentials, create an OAuth client ID "
    "of the type Desktop app, and download its JSON."
)
_CLIENT_KEYS = ("client_id", "client_secret", "auth_uri", "token_uri")
_PASTED_REDIRECT = "http://127.0.0.1:53682/"  # nothing listens there: the user copies the address
_CONSENT_SECONDS = 600
_TIMEOUT = 60
_PROMPT = "consent"  # without it, Google gives a refresh token only the first time


def has_browser() -> bool:
    """On a server `webbrowser` may find a text browser, in which Google refuses to sign anyone in."""
    if any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))):
        return True
    return sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ


class SignIn:
    """The OAuth sign-in. Both files are checked first, so that nobody gives consent in vain."""

    def __init__(self, client_file: Path, destination: Path) -> None:
        self._client = _read_client(client_file)
        self._destination = destination
        self._flow = InstalledAppFlow.from_client_config({"installed": self._client}, [SCOPE])
        self._flow.oauth2session.mount("https://", _TrustingAsTheMirror())
        if destination.is_dir() or destination.resolve() == client_file.resolve():
            raise ConfigError(f"{destination} is a folder or the client's own file. Name another --output.")
        with self._temporary_file():
            pass

    def in_browser(self, announcement: str) -> None:
        """Opens the consent page, and takes Google's answer on a port of this machine."""
        with _translated():
            self._flow.run_local_server(
                host="127.0.0.1",
                port=0,
                authorization_prompt_message=announcement,
                success_message="You can close this tab and go back to the terminal.",
                timeout_seconds=_CONSENT_SECONDS,
                prompt=_PROMPT,
            )
        self._save()

    def by_pasting(self, ask: Callable[[str], str]) -> None:
        """`ask` shows the consent page's address, and returns the one at which the browser ended."""
        self._flow.redirect_uri = _PASTED_REDIRECT
        with _translated():
            address, state = self._flow.authorization_url(prompt=_PROMPT)
            answer = dict(parse_qsl(ask(address).strip().strip("'\"<>").partition("?")[2]))
            if answer.get("error") == "access_denied":
                raise AccessDeniedError
            if "code" not in answer:
                raise ConfigError(
                    f"That address holds no code. Run the command again, and paste the whole address "
                    f"that begins with {_PASTED_REDIRECT}"
                )
            if answer.get("state") != state:
                raise MismatchingStateError
            self._flow.fetch_token(code=answer["code"], timeout=_TIMEOUT)
        self._save()

    def _save(self) -> None:
        refresh_token = self._flow.oauth2session.token.get("refresh_token")
        if not refresh_token:
            raise BlockedError(
                "Google gave no lasting token. Remove the app at https://myaccount.google.com/connections, "
                "and run the command again."
            )
        client = {key: self._client[key] for key in ("client_id", "client_secret", "token_uri")}
        with self._temporary_file() as temporary:
            temporary.write_text(
                json.dumps({"type": "authorized_user", **client, "refresh_token": refresh_token})
            )
            temporary.replace(self._destination)

    @contextmanager
    def _temporary_file(self) -> Iterator[Path]:
        """A file beside the destination that only its owner can read."""
        try:
            self._destination.parent.mkdir(parents=True, exist_ok=True)
            descriptor, name = tempfile.mkstemp(dir=self._destination.parent)
            os.close(descriptor)
            try:
                yield Path(name)
            finally:
                Path(name).unlink(missing_ok=True)
        except OSError as error:
            raise ConfigError(
                f"Cannot write {self._destination}: {error.strerror}. Name another --output."
            ) from None


class _TrustingAsTheMirror(requests.adapters.HTTPAdapter):
    """Trusts the same certificates as the mirror. requests itself does not read SSL_CERT_FILE."""

    def __init__(self) -> None:
        super().__init__()
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trust_certificates(self._tls)

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": self._tls}


def _read_client(path: Path) -> dict[str, str]:
    data = read_json_object(path, "the OAuth client", _GET_A_CLIENT)
    if data.get("type") in ("service_account", "authorized_user"):
        raise ConfigError(f"{path} needs no sign-in. Put its path in GOOGLE_DRIVE_CREDENTIALS.")
    client = data.get("installed")
    if not (isinstance(client, dict) and all(isinstance(client.get(key), str) for key in _CLIENT_KEYS)):
        raise ConfigError(f"{path} is not the OAuth client of a desktop app. {_GET_A_CLIENT}")
    return client


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except MismatchingStateError:
        raise ConfigError(
            "That answer is from an earlier attempt. Run the command again, and use its link."
        ) from None
    except (AccessDeniedError, Warning):  # oauthlib raises a Warning for a narrower scope
        raise BlockedError(
            "Access to Drive was not granted. Run the command again, and allow it. "
            "While the OAuth app is in Testing, only its test users can."
        ) from None
    except OAuth2Error as error:
        raise BlockedError(
            f"Google refused the sign-in: {quote(error)}. Check the client's file, and try again."
        ) from None
    except (WSGITimeoutError, webbrowser.Error):
        raise BlockedError(
            "No answer came from a browser. Run the command again with --no-browser."
        ) from None
    except requests.RequestException as error:
        raise BlockedError(f"Google could not be reached: {quote(error)}. Run the command again.") from None
