"""One page in the browser, and the three things that can be done to it: click, scroll and wait."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from importlib.resources import files

from playwright.async_api import Browser, BrowserContext, ElementHandle, Error, Page

from ingest.config.schema import Action, FetchConfig
from ingest.core.errors import TransientError
from ingest.core.web import SEEN
from ingest.fetch.errors import TransientResponseError
from ingest.fetch.interceptor import RequestInterceptor
from ingest.fetch.subresources import Subresources
from ingest.fetch.transport import HttpResponse
from ingest.vendors.http import quote

MAX_CLICKS = 200
"""For one action, over all its matches and repeats."""
_TIME_TO_OPEN = 30.0
_POLL = 0.05
_QUIET_AFTER_LOAD = 0.5
_QUIET_AFTER_ACTION = 0.25
_LONGEST_ANIMATION = 5.0
"""A clock or a carousel never stops changing the text."""

_STATE = "[document.readyState, document.documentElement?.textContent.length]"
_SCROLL = "window.scrollTo({top: document.documentElement.scrollHeight, behavior: 'instant'})"
_NO_SUBMITTING = "addEventListener('submit', e => { e.preventDefault(); e.stopImmediatePropagation() }, true)"


class Tab:
    _page: Page

    def __init__(self, document: HttpResponse, config: FetchConfig, subresources: Subresources) -> None:
        self.url = document.url
        self.moved_to: str | None = None
        """Where the page sent its visitor while it loaded. The tab did not follow."""
        self._config = config
        self._user_agent = subresources.user_agent
        self._interceptor = RequestInterceptor(document, subresources)
        self._context: BrowserContext | None = None

    @property
    def failure(self) -> str | None:
        return self._interceptor.failure

    async def load(self, chromium: Browser) -> None:
        async with self._step(max(self._config.timeout, _TIME_TO_OPEN)):
            self._context = await chromium.new_context(
                user_agent=self._user_agent, service_workers="block", accept_downloads=False
            )
            await self._context.route("**/*", lambda route: route.abort())  # pop-ups
            self._page = await self._context.new_page()
            await self._page.route("**/*", self._interceptor.answer)
            await self._page.add_init_script(_NO_SUBMITTING)
            await self._page.add_init_script(files(__package__).joinpath("seen.js").read_text("utf-8"))
        async with self._step():
            await self._page.goto(self.url, wait_until="commit", timeout=0)
            while not self._interceptor.destination and (await self._page.evaluate(_STATE))[0] == "loading":  # noqa: ASYNC110
                await asyncio.sleep(_POLL)
        await self._wait_for_content()
        await self._wait_until_idle(_QUIET_AFTER_LOAD)
        self.moved_to = self._interceptor.destination

    def forbid_writes(self) -> None:
        """From now on the page can make no request but GET."""
        self._interceptor.read_only = True

    async def perform(self, action: Action) -> bool:
        """Whether there was anything to do: a selector need not match on every page."""
        if action.click:
            return await self._click_all(action.click, action.repeat)
        if action.scroll:
            await self._scroll(action.scroll)
        await asyncio.sleep(action.wait or 0)
        return True

    async def html(self) -> str:
        """With its shadow roots, and with what its style sheets hide, strike out or set apart."""
        async with self._step():
            return str(await self._page.evaluate("name => ingestAsSeen(name)", SEEN))

    async def text(self) -> str:
        """What a visitor can read now."""
        async with self._step():
            return str(await self._page.evaluate("document.body?.innerText ?? ''"))

    async def close(self) -> None:
        await self._interceptor.stop()
        if self._context:
            with contextlib.suppress(Error, TimeoutError):
                await asyncio.wait_for(self._context.close(), self._config.timeout)

    async def _wait_for_content(self) -> None:
        selector = self._config.wait_for
        deadline = time.monotonic() + self._config.timeout
        while selector and not self._interceptor.destination:
            async with self._step():
                if await self._page.locator(f"css={selector}").count():
                    return
            if time.monotonic() > deadline:
                message = f"{self.url} did not show `{selector}` in time. Check `fetch.wait_for`"
                raise TransientResponseError(message, 200, (await self.html()).encode(errors="replace"))
            await asyncio.sleep(_POLL)

    async def _click_all(self, selector: str, repeat: int) -> bool:
        clicks = 0
        for _ in range(repeat):
            before = clicks
            async with self._step():
                matches = await self._page.query_selector_all(f"css={selector}")
            for element in matches[: MAX_CLICKS - clicks]:
                clicks += await self._click(element)
            if clicks == before:
                break
            await self._wait_until_idle(_QUIET_AFTER_ACTION)
        return clicks > 0

    async def _click(self, element: ElementHandle) -> bool:
        async with self._step():
            try:
                if not await element.is_visible() or await element.is_disabled():
                    return False
                try:
                    await element.click(timeout=1000, no_wait_after=True)
                except Error:  # covered, as by a cookie banner
                    await element.dispatch_event("click")
            except Error:  # an earlier click took it away
                return False
        return True

    async def _scroll(self, times: int) -> None:
        for _ in range(times):
            async with self._step():
                await self._page.evaluate(_SCROLL)
            await self._wait_until_idle(_QUIET_AFTER_ACTION)

    async def _wait_until_idle(self, quiet: float) -> None:
        """Wait until no request is open and the text has stopped changing.

        Polls are counted, not seconds: on a busy machine time passes while the page gets no CPU.
        """
        interceptor, started = self._interceptor, time.monotonic()
        idle_polls, last_length, last_own = 0, None, interceptor.own_requests
        wait_until = started + _LONGEST_ANIMATION
        while idle_polls < quiet / _POLL:
            await asyncio.sleep(_POLL)
            async with self._step():
                _, length = await self._page.evaluate(_STATE)
            is_loading = interceptor.pending_own or interceptor.own_requests != last_own
            if time.monotonic() > started + self._config.timeout:
                if is_loading:
                    interceptor.failure = f"It was still loading after {self._config.timeout:g} s"
                return
            if is_loading:
                wait_until = time.monotonic() + _LONGEST_ANIMATION
            is_changing = (interceptor.pending or length != last_length) and time.monotonic() < wait_until
            idle_polls = 0 if is_loading or is_changing else idle_polls + 1
            last_length, last_own = length, interceptor.own_requests

    @contextlib.asynccontextmanager
    async def _step(self, seconds: float | None = None) -> AsyncIterator[None]:
        """A script that never ends blocks every call into its page, so each has a deadline."""
        try:
            async with asyncio.timeout(seconds or self._config.timeout):
                yield
        except TimeoutError:
            raise TransientError(
                f"{self.url} kept the browser busy for over {self._config.timeout:g} s. Raise `fetch.timeout`"
            ) from None
        except Error as error:
            said = quote(error.message.partition("\n")[0])
            raise TransientError(f"The browser failed on {self.url}: {said}. Check the page in one") from None
