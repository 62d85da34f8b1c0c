"""`via: browser`. Chromium runs with no network of its own: each request that it makes is made by us."""

import asyncio
import contextlib
import logging
import shutil
from collections.abc import AsyncIterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ingest.config.schema import FetchConfig
from ingest.core.errors import BlockedError, ConfigError, TransientError, missing_extra
from ingest.fetch.subresources import Subresources
from ingest.fetch.transport import HttpResponse, Moved
from ingest.vendors.http import quote

if TYPE_CHECKING:
    from playwright.async_api import Browser as Chromium
    from playwright.async_api import Playwright

    from ingest.fetch.tab import Tab

MAX_TABS = 4
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# What cannot be intercepted (WebSockets, WebRTC, prefetching, the browser's own calls) cannot connect.
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)

log = logging.getLogger(__name__)


def find_chromium(config: FetchConfig) -> str:
    """The executable. Raises a ConfigError if it or Playwright is missing."""
    if find_spec("playwright") is None:
        raise missing_extra("The browser", "browser")
    for name in [str(config.chromium)] if config.chromium else _NAMES:
        if path := shutil.which(name):
            return path
    where = f"at {config.chromium}" if config.chromium else "on PATH"
    raise ConfigError(f"There is no Chromium {where}. Install it, or give its path in `fetch.chromium`")


class Browser:
    """Starts with the first page, and again after a crash. Each page gets a profile of its own."""

    def __init__(self, config: FetchConfig, subresources: Subresources) -> None:
        self._config = config
        self._subresources = subresources
        self._tabs = asyncio.Semaphore(min(config.batch_size, MAX_TABS))
        self._starting = asyncio.Lock()
        self._playwright: Playwright | None = None
        self._chromium: Chromium | None = None
        if config.via == "browser":
            find_chromium(config)

    async def render(self, page: HttpResponse) -> str | Moved:
        async with self.open(page) as tab:
            if tab.moved_to:
                return Moved(tab.moved_to)
            for action in self._config.actions:
                await tab.perform(action)
            # Half a page must not replace a whole one. `wait_for` is the better proof, where it is set.
            if tab.failure and not self._config.wait_for:
                raise TransientError(
                    f"{page.url} could not load all of its parts. {tab.failure}. "
                    "If the page is whole without that one, set `fetch.wait_for`"
                )
            return await tab.html()

    @contextlib.asynccontextmanager
    async def open(self, page: HttpResponse) -> AsyncIterator["Tab"]:
        """The page, loaded and idle."""
        async with self._tabs:
            chromium = await self._running()
            from ingest.fetch.tab import Tab

            tab = Tab(page, self._config, self._subresources)
            try:
                await tab.load(chromium)
                yield tab
            finally:
                await tab.close()

    async def close(self) -> None:
        if self._playwright:
            playwright, self._playwright, self._chromium = self._playwright, None, None
            await playwright.stop()

    async def _running(self) -> "Chromium":
        async with self._starting:
            if self._chromium is None or not self._chromium.is_connected():
                self._chromium = await self._launch(find_chromium(self._config))
            return self._chromium

    async def _launch(self, path: str) -> "Chromium":
        from playwright.async_api import Error, async_playwright

        self._playwright = self._playwright or await async_playwright().start()
        launch = self._playwright.chromium.launch
        with contextlib.suppress(Error):
            return await launch(executable_path=path, args=_NO_NETWORK, chromium_sandbox=True)
        try:
            chromium = await launch(executable_path=path, args=_NO_NETWORK, chromium_sandbox=False)
        except Error as error:
            raise BlockedError(f"{path} does not start: {quote(error)}. Check `fetch.chromium`") from None
        log.warning("Chromium runs without its sandbox, which is not available to root or in some containers")
        return chromium
