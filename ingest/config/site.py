"""A loaded site: its settings, and the environment that its secrets come from."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ingest.config.document import ConfigDocument, Key, dotted, map_texts
from ingest.config.environment import Environment
from ingest.config.schema import SiteConfig
from ingest.config.secrets import blank, credentials_in, is_secret_header, secrets_of
from ingest.config.validation import validate
from ingest.config.variables import REFERENCE, escape, expand
from ingest.core.errors import ConfigError, IngestError
from ingest.core.urls import resolve_url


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
        if ":" not in first and ("." not in first or first.endswith((".html", ".htm", ".pdf", ".php"))):
            return f"{origin}/{page.removeprefix('/')}"
        return page if "://" in page else f"{origin.partition('://')[0]}://{page}"

    @contextmanager
    def scrubbing_errors(self) -> Iterator[None]:
        try:
            yield
        except IngestError as error:
            error.args = (self.scrub(str(error)),)
            raise

    def portable(self) -> dict[str, Any]:
        """JSON data for workers on other machines. It is stored, so a secret goes as its variable's name."""
        settings = self.config.model_dump(mode="json", exclude={"alerts", "heartbeat"})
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
