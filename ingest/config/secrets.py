"""Which of a site's values are secret, and blanking them in text."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from ingest.config.environment import Environment
from ingest.config.schema import SiteConfig

BLANK = "***"
_SHORTEST = 4
_SHORTEST_PART = 8
"""A shorter part of a secret, such as the password `app`, would blank ordinary words."""
_VARIABLES = (
    "GEMINI_API_KEY",
    "PINECONE_API_KEY",
    "OPENAI_API_KEY",
    "CRAWL4AI_TOKEN",
    "INGEST_WEBHOOK_TOKEN",
    "INGEST_CHAT_TOKEN",
    "SLACK_SIGNING_SECRET",
)
_PUBLIC_HEADER = re.compile(
    r"accept(?:-.+)?|cache-control|pragma|user-agent|referer|origin|from|dnt", re.IGNORECASE
)
_CREDENTIAL = re.compile(
    r"://[^\s/:@]*:(?P<password>[^\s/]+)@"
    r"|(?:[?&](?:[\w-]*(?:token|secret|password|api[_-]?key|signature)|key|sig)|\bpassword)=(?P<value>[^\s&#]+)",
    re.IGNORECASE,
)


def is_secret_header(name: str) -> bool:
    return not _PUBLIC_HEADER.fullmatch(name)


def credentials_in(address: str) -> list[str]:
    """The password and the tokens in a URL or a connection string."""
    return [match["password"] or match["value"] for match in _CREDENTIAL.finditer(address)]


def secrets_of(config: SiteConfig, env: Environment) -> list[str]:
    """Every spelling to blank, longest first, so that none is left half shown."""
    whole = [env.values.get(name, "") for name in _VARIABLES]
    headers = [value for name, value in config.fetch.headers.items() if is_secret_header(name)]
    hooks = [*config.alerts, config.heartbeat or ""]
    services = (config.fetch, config.restructure, config.embed, config.store, config.mirror)
    addresses = [env.database_url, *config.start, *hooks, *(service.base_url for service in services)]
    parts = [credential for address in addresses for credential in credentials_in(address or "")]
    parts += _tokens_in([*headers, *(re.sub(r"^https?://[^/]*", "", hook) for hook in hooks)])
    secrets = {secret for secret in (*whole, *headers, *hooks) if len(secret) >= _SHORTEST}
    secrets |= {
        part for part in parts if len(part) >= _SHORTEST_PART and part not in ("postgres", "password")
    }
    spellings = {
        spelling for s in secrets for spelling in (s, unquote(s), quote(s, safe="", errors="replace"))
    }
    return sorted(spellings, key=len, reverse=True)


def blank(text: str, secrets: Iterable[str]) -> str:
    """Also blanks the password of any URL, however short or unknown."""
    for secret in secrets:
        text = text.replace(secret, BLANK)
    return re.sub(r"(://[^\s/:@]*:)[^\s/]+@", rf"\1{BLANK}@", text)


def _tokens_in(values: Iterable[str]) -> Iterator[str]:
    """Libraries quote a token without the `Bearer` or the URL around it. A plain word is no token."""
    for value in values:
        yield from (part for part in re.split(r"[\s/:@?&=;,]+", value) if not re.fullmatch(r"[a-z.]+", part))
