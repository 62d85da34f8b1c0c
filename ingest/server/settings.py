"""What the server is started with. Unlike the site files, none of it changes while it runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ingest.config.environment import Environment
from ingest.config.load import site_files
from ingest.core.errors import ConfigError
from ingest.core.urls import InvalidUrlError, resolve_url

_TOKEN = re.compile(r"[!-~]{16,}")
_HOW_TO_MAKE_ONE = 'Make one with: python3 -c "import secrets; print(secrets.token_urlsafe())"'


@dataclass(frozen=True, slots=True)
class Settings:
    folder: Path
    env: Environment
    local: bool
    origins: tuple[str, ...]
    """The origins of the web pages that may call `/chat` from a browser."""
    token: str = field(repr=False)
    chat_token: str | None = field(repr=False)
    read_token: str | None = field(repr=False)
    slack_secret: str | None = field(repr=False)

    @classmethod
    def load(cls, folder: Path, *, local: bool = False, origins: Sequence[str] = ()) -> "Settings":
        folder = folder.expanduser().absolute()
        env = Environment.load(folder)
        token, chat_token = _token(env, "INGEST_WEBHOOK_TOKEN"), _token(env, "INGEST_CHAT_TOKEN")
        if token is None:
            missing = env.describe_missing("INGEST_WEBHOOK_TOKEN", "`ingest serve`")
            raise ConfigError(f"{missing} {_HOW_TO_MAKE_ONE}")
        if chat_token == token:
            raise ConfigError(
                "INGEST_CHAT_TOKEN is the same as INGEST_WEBHOOK_TOKEN, so whoever sees the chat widget "
                f"could open the dashboard. It needs a value of its own. {_HOW_TO_MAKE_ONE}"
            )
        read_token = _token(env, "INGEST_READ_TOKEN")
        if read_token and read_token in (token, chat_token):
            other = "INGEST_WEBHOOK_TOKEN" if read_token == token else "INGEST_CHAT_TOKEN"
            raise ConfigError(
                f"INGEST_READ_TOKEN is the same as {other}, so whoever may search could start runs. "
                f"It needs a value of its own. {_HOW_TO_MAKE_ONE}"
            )
        site_files(folder)  # raises if it cannot be listed
        slack_secret = env.get("SLACK_SIGNING_SECRET")
        return cls(
            folder, env, local, tuple(map(_origin, origins)), token, chat_token, read_token, slack_secret
        )


def _token(env: Environment, name: str) -> str | None:
    token = env.get(name)
    if token and not _TOKEN.fullmatch(token):
        raise ConfigError(f"{name} must be 16 or more ASCII characters, with no space. {_HOW_TO_MAKE_ONE}")
    return token


def _origin(address: str) -> str:
    """The origin of a pasted address, spelled as a browser sends it."""
    if address == "*":
        return address
    try:
        return "/".join(resolve_url(address).split("/")[:3])
    except InvalidUrlError as error:
        raise ConfigError(f"--allow-origin: {error}") from None
