"""A loaded site: its settings, its environment, and which of their values are secret."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from ingest.config.document import ConfigDocument, Key, dotted, map_texts
from ingest.config.environment import REFERENCE, Environment, escape, expand
from ingest.config.schema import SiteConfig
from ingest.config.validation import validate
from ingest.core.errors import ConfigError, IngestError
from ingest.core.notes import note_address
from ingest.core.urls import resolve_url

BLANK = "***"
_SHORTEST = 4
_SHORTEST_PART = 8
"""A shorter part of a secret, such as the password `app`, would blank ordinary words."""
_PAGE_ENDINGS = (".html", ".htm", ".php", ".pdf", ".docx", ".xlsx", ".pptx")
_VARIABLES = (
    "GEMINI_API_KEY",
    "PINECONE_API_KEY",
    "OPENAI_API_KEY",
    "CRAWL4AI_TOKEN",
    "INGEST_WEBHOOK_TOKEN",
    "INGEST_CHAT_TOKEN",
    "INGEST_READ_TOKEN",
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


@dataclass(frozen=True)
class Site:
    config: SiteConfig = field(repr=False)
    env: Environment = field(default_factory=Environment)
    path: Path | None = None
    """The site file. A site given as a URL has none."""
    local: bool = False
    """Whether `--local` replaced a service. A site that uses none is the same site with the flag."""
    templates: Mapping[Key, str] = field(default_factory=dict, repr=False)
    """The values that name a variable, as they were written."""

    def scrub(self, text: str) -> str:
        """The text with every secret of this site blanked."""
        return blank(text, self._secrets)

    def address_of(self, page: str) -> str:
        """A page as people type it: a URL, a URL without its scheme, or a path."""
        page = page.strip()
        origin = "/".join(resolve_url(self.config.start[0]).split("/")[:3])
        first = page.partition("/")[0]
        if ":" not in first and ("." not in first or first.endswith(_PAGE_ENDINGS)):
            return f"{origin}/{page.removeprefix('/')}"
        return page if "://" in page else f"{origin.partition('://')[0]}://{page}"

    def address_of_page_or_note(self, name: str) -> str:
        """A note is named by its path within the notes folder."""
        with suppress(OSError):  # a URL may be too long for a path
            if self.config.notes and not Path(name).is_absolute() and Path(self.config.notes, name).is_file():
                return note_address(self.config.name, Path(name).as_posix())
        return self.address_of(name)

    @contextmanager
    def scrubbing_errors(self) -> Iterator[None]:
        try:
            yield
        except IngestError as error:
            error.args = (self.scrub(str(error)),)
            raise

    def portable(self) -> dict[str, Any]:
        """JSON data for workers on other machines. It is stored, so a secret goes as its variable's name."""
        settings = self.config.model_dump(mode="json", exclude={"alerts", "heartbeat", "search"})
        return {"config": map_texts(settings, self._without_secret), "local": self.local}

    @classmethod
    def from_portable(cls, data: Mapping[str, Any], env: Environment) -> "Site":
        document, templates = expand(ConfigDocument(data["config"]), env)
        return cls(validate(document), env, None, data["local"], templates)

    @cached_property
    def _secrets(self) -> list[str]:
        return secrets_of(self.config, self.env)

    def _without_secret(self, key: Key, value: str) -> str:
        # A list of one may have been written as a single value.
        template = self.templates.get(key) or self.templates.get(key[:-1])
        if not _is_secret(key, value):
            return template if template and self.scrub(value) != value else escape(value)
        if template is None or _spells_out_a_secret(template):
            raise ConfigError(
                f"{self.path or self.config.name}: `{dotted(key)}` has a secret written out, and workers get "
                "their settings through the database. Write ${NAME} there, and set NAME on every machine"
            )
        return template


def _is_secret(key: Key, value: str) -> bool:
    if key[:2] == ("fetch", "headers"):
        return bool(value) and is_secret_header(str(key[2]))
    return (key[0] == "start" or key[-1] == "base_url") and bool(credentials_in(value))


def _spells_out_a_secret(template: str) -> bool:
    """A `${NAME:-default}` may, and so does a password between the variables of a URL."""
    has_default = any(default for _, default in REFERENCE.findall(template))
    return has_default or any("${" not in credential for credential in credentials_in(template))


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
    services = (
        config.fetch,
        config.restructure,
        config.embed,
        config.store,
        config.search.rerank,
        config.mirror,
    )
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
