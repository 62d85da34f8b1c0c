"""Which addresses belong to a site, and under which name."""

from ingest.config.schema import SiteConfig
from ingest.core.errors import ConfigError
from ingest.core.hashing import digest
from ingest.core.urls import InvalidUrlError, normalize_url, public_url
from ingest.core.web import Route
from ingest.discover.routing import Router

OFF_HOST = Route(False, "on another host; to ingest it, add the host to `hosts`")


class Scope:
    def __init__(self, config: SiteConfig) -> None:
        self._config = config
        self._router = Router(config)
        self.hosts = config.own_hosts

    @property
    def fingerprint(self) -> str:
        """Changes whenever `route` might answer differently."""
        config = self._config
        return digest(sorted(self.hosts.names), config.include, config.exclude, [*config.categories.items()])

    def identify(self, address: str) -> str:
        return normalize_url(address, self._config.ignore_params)

    def for_people(self, address: str) -> str:
        return public_url(address, self._config.ignore_params)

    def route(self, url: str) -> Route:
        return self._router.route(url) if self.hosts.owns(url) else OFF_HOST

    def unused_rules(self) -> list[str]:
        return self._router.unused_rules()

    def require_own(self, address: str) -> str:
        """The identity of an address that a user has named."""
        try:
            url = self.identify(address)
        except InvalidUrlError as error:
            raise ConfigError(str(error)) from None
        if not self.hosts.owns(url):
            raise ConfigError(
                f"{url} is not on a host of {self._config.name} ({', '.join(sorted(self.hosts.names))}). "
                "Check the address, or add its host to `hosts` in the site file."
            )
        return url
