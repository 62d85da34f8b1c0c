"""Which addresses belong to a site, and under which name."""

from collections.abc import Iterable, Iterator

from ingest.config.schema import SiteConfig
from ingest.core.errors import ConfigError
from ingest.core.hashing import digest
from ingest.core.notes import NOTES_CATEGORY, note_address
from ingest.core.urls import MAX_URL_LENGTH, InvalidUrlError, normalize_url, public_url, twin_key
from ingest.core.web import PageRef, Route
from ingest.discover.routing import Router
from ingest.state.listings import ListedPage

OFF_HOST = Route(False, "on another host; to ingest it, add the host to `hosts`")


class SiteScope:
    def __init__(self, config: SiteConfig) -> None:
        self._config = config
        self._router = Router(config)
        self.hosts = config.own_hosts
        self._notes = note_address(config.name)

    @property
    def fingerprint(self) -> str:
        """Changes whenever `route` might answer differently."""
        config = self._config
        return digest(sorted(self.hosts.names), config.include, config.exclude, [*config.categories.items()])

    def identify(self, address: str) -> str:
        return normalize_url(address, self._config.ignore_params)

    def for_people(self, address: str) -> str:
        return public_url(address, self._config.ignore_params)

    def owns(self, url: str) -> bool:
        """Whether it is on one of the site's hosts, or is one of its notes."""
        return self.hosts.owns(url) or url.startswith(self._notes)

    def route(self, url: str) -> Route:
        if url.startswith(self._notes):
            return Route(True, "a note", NOTES_CATEGORY)
        return self._router.route(url) if self.hosts.owns(url) else OFF_HOST

    def unused_rules(self) -> list[str]:
        return self._router.unused_rules()

    def require_valid(self, address: str) -> str:
        """The identity of an address that a user has named."""
        try:
            return self.identify(address)
        except InvalidUrlError as error:
            raise ConfigError(str(error)) from None

    def require_own(self, address: str) -> str:
        url = self.require_valid(address)
        if not self.owns(url):
            raise ConfigError(
                f"{url} is not on a host of {self._config.name} ({', '.join(sorted(self.hosts.names))}). "
                "Check the address, or add its host to `hosts` in the site file."
            )
        return url


class UrlFilter:
    """Lets each page through once, in whichever spelling comes first."""

    def __init__(self, scope: SiteScope) -> None:
        self._scope = scope
        self._seen: set[int] = set()

    def __len__(self) -> int:
        return len(self._seen)

    def unseen(self, refs: Iterable[PageRef]) -> Iterator[tuple[ListedPage, Route]]:
        for ref in refs:
            try:
                url = self._scope.identify(ref.url)
            except InvalidUrlError:
                continue
            key = hash(twin_key(url))  # a fraction of the memory that the URL would take
            if key in self._seen:
                continue
            self._seen.add(key)
            too_long = len(url) > MAX_URL_LENGTH
            route = Route(False, f"over {MAX_URL_LENGTH} characters") if too_long else self._scope.route(url)
            lastmod = ref.lastmod.timestamp() if ref.lastmod else None
            yield ListedPage(url, ref.url, lastmod, route.category), route
