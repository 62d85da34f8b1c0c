"""Telling who is calling. Every comparison with a secret takes constant time."""

import hashlib
import hmac
import re
import secrets
import time
from enum import Enum, auto

from starlette.requests import HTTPConnection

from ingest.server.settings import Settings

SESSION_COOKIE = "ingest_session"
SESSION_SECONDS = 7 * 24 * 3600
_SLACK_SECONDS = 300
_TIME = re.compile(r"[0-9]{1,12}")


class Caller(Enum):
    OWNER = auto()
    """Sent the main token."""
    BROWSER = auto()
    """Has a session cookie from signing in with the main token."""
    WIDGET = auto()
    READER = auto()
    SLACK = auto()
    ANONYMOUS = auto()


def identify(request: HTTPConnection, body: bytes, settings: Settings) -> Caller:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        if same(token.strip(), settings.token):
            return Caller.OWNER
        if settings.chat_token and same(token.strip(), settings.chat_token):
            return Caller.WIDGET
        if settings.read_token and same(token.strip(), settings.read_token):
            return Caller.READER
    elif _is_session(request.cookies.get(SESSION_COOKIE, ""), settings.token):
        return Caller.BROWSER
    elif settings.slack_secret and _signed_by_slack(request, body, settings.slack_secret):
        return Caller.SLACK
    return Caller.ANONYMOUS


def same(given: str, secret: str) -> bool:
    """Compares in constant time.

    Both are hashed first, so that timing does not reveal the secret's length.
    """
    first, second = (hashlib.sha256(text.encode(errors="replace")).digest() for text in (given, secret))
    return hmac.compare_digest(first, second)


def new_session(token: str) -> str:
    """A session cookie.

    It is signed with the token, so it outlives a restart and ends if the token changes.
    """
    claim = f"{int(time.time()) + SESSION_SECONDS}.{secrets.token_hex(12)}"
    return f"{claim}.{_signature(token, f'session {claim}'.encode())}"


def csrf_token(request: HTTPConnection, token: str) -> str:
    return _signature(token, f"csrf {request.cookies.get(SESSION_COOKIE, '')}".encode())


def _is_session(cookie: str, token: str) -> bool:
    claim, _, signature = cookie.rpartition(".")
    genuine = same(signature, _signature(token, f"session {claim}".encode()))
    return genuine and int(claim.partition(".")[0]) > time.time()


def _signed_by_slack(request: HTTPConnection, body: bytes, secret: str) -> bool:
    sent_at = request.headers.get("X-Slack-Request-Timestamp", "")
    if not _TIME.fullmatch(sent_at) or abs(time.time() - int(sent_at)) > _SLACK_SECONDS:
        return False
    expected = "v0=" + _signature(secret, f"v0:{sent_at}:".encode() + body)
    return same(request.headers.get("X-Slack-Signature", ""), expected)


def _signature(key: str, message: bytes) -> str:
    return hmac.new(key.encode(), message, hashlib.sha256).hexdigest()
