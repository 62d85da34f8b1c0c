"""The sites in the served folder, read again whenever one of their files changes."""

import logging
import math
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ingest.config.environment import Environment
from ingest.config.load import load_site, site_files
from ingest.config.site import Site
from ingest.core.errors import ConfigError

_BROKEN_SECONDS = 5.0
"""How soon a broken site is loaded again though its files are unchanged. The fix may be in another file."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class CatalogEntry:
    name: str
    path: Path
    site: Site | None
    """The last version that loaded, so that a broken site is still known by its hosts and keywords."""
    error: str | None = None

    @property
    def why_not_runnable(self) -> str | None:
        if self.error:
            return f"The site file of {self.name} cannot be used: {self.error}"
        if self.site and not self.site.config.enabled:
            return f"{self.name} is paused. Set `enabled: true` in {self.path.name} to run it."
        return None

    @property
    def local(self) -> bool:
        return bool(self.site and self.site.local)


@dataclass(slots=True)
class _Cached:
    entry: CatalogEntry
    stamp: list[tuple[int, int] | None]
    good_until: float


class Catalog:
    def __init__(self, folder: Path, env: Environment, *, local: bool) -> None:
        self.folder, self._env, self._local = folder, env, local
        self._lock = threading.Lock()
        self._loaded: dict[Path, _Cached] = {}

    def entries(self) -> list[CatalogEntry]:
        with self._lock:
            with suppress(ConfigError):  # the folder is being replaced, so the last entries stay
                self._loaded = {path: self._current(path) for path in site_files(self.folder)}
            entries = [cached.entry for cached in self._loaded.values()]
        return [_unless_ambiguous(entry, entries) for entry in entries]

    def named(self, name: str) -> CatalogEntry | None:
        entries = self.entries()
        alike = (entry for entry in entries if entry.name.casefold() == name.strip().casefold())
        return next((entry for entry in entries if entry.name == name), next(alike, None))

    def reread(self, name: str) -> CatalogEntry | None:
        """Loads the site anew before a run, since it may name unwatched files, such as a prompt."""
        with self._lock:
            for cached in self._loaded.values():
                if cached.entry.name == name:
                    cached.good_until = -math.inf
        return self.named(name)

    def _current(self, path: Path) -> _Cached:
        shared = path.parent.resolve().parent / "config"
        watched = (path, shared / "defaults.yaml", shared / "defaults.yml", *self._env.searched)
        stamp = list(map(_version, watched))
        known = self._loaded.get(path)
        if known and known.stamp == stamp and time.monotonic() < known.good_until:
            return known
        entry = self._read(known.entry if known else CatalogEntry(path.stem, path, None))
        return _Cached(entry, stamp, time.monotonic() + _BROKEN_SECONDS if entry.error else math.inf)

    def _read(self, before: CatalogEntry) -> CatalogEntry:
        try:
            site = load_site(before.path, local=self._local)
        except ConfigError as error:
            return replace(before, error=str(error))
        except Exception as error:  # whatever one file holds, the other sites go on
            log.debug("%s cannot be loaded", before.path, exc_info=True)
            return replace(before, error=f"{before.path}: loading it failed with {type(error).__name__}")
        # An edited `.env` may bring a new key, but must not move runs away from their stored triggers.
        database_url = "" if self._local else self._env.database_url or ""
        pinned = {"INGEST_HOME": str(self._env.home), "INGEST_DATABASE_URL": database_url}
        env = replace(site.env, values={**site.env.values, **pinned})
        return CatalogEntry(site.config.name, before.path, replace(site, env=env))


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _unless_ambiguous(entry: CatalogEntry, entries: list[CatalogEntry]) -> CatalogEntry:
    """Marks the entry as broken if another file has its name, since each would empty the other's index."""
    files = [other.path.name for other in entries if other.name == entry.name]
    if len(files) == 1:
        return entry
    return replace(
        entry, error=f"{' and '.join(files)} are both named {entry.name}. Give each its own `name`"
    )
