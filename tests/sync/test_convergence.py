"""Whatever happens in between, the index and the mirror end as a run from scratch would leave them."""

import asyncio
import itertools
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.servers.base import HANG_UP, Answer
from tests.world import DAY, HOUR, World, article, html, prose

PAGES = st.integers(0, 4)
SERVICES = st.sampled_from(["site", "gemini", "pinecone", "drive"])
TARGETS = st.sampled_from(["/queue", "/login", "/", "http://127.0.0.2:9/elsewhere"])
SETTINGS = [
    {"chunk": {"size": 300, "overlap": 0}},
    {"chunk": {"size": 1000}},
    {"categories": {"low": ["/p0", "/p1"]}},
    {"exclude": ["/p2"]},
    {"exclude": []},
    {"limit": 2},
]


class Nights(RuleBasedStateMachine):
    """Each rule changes something, and then a run takes place under whatever faults are armed."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.world = World(self.folder / "kept")
        self.days = itertools.count(1)

    def stamp(self, honest=True):
        return {"lastmod": f"{2026 + next(self.days)}-01-01" if honest else "2026-03-01"}

    @initialize()
    def first_night(self):
        self.world.fill(5)
        self.world.run()

    @rule(page=PAGES, honest=st.booleans(), short=st.booleans(), trouble=st.data())
    def edit(self, page, honest, short, trouble):
        version = f"v{next(self.days)}"
        body = html("Short", f"<p>{prose(version, 2)}</p>") if short else article(page, version)
        self.world.site.publish(f"/p{page}", body, **self.stamp(honest))
        self.night(trouble)

    @rule(page=PAGES, how=st.sampled_from(["deleted", "unlisted", "404", "410", "moved"]), trouble=st.data())
    def remove(self, page, how, trouble):
        site, path = self.world.site, f"/p{page}"
        if how == "deleted":
            site.withdraw(path)
        elif how == "unlisted":
            site.listed.pop(path, None)
        elif how == "moved":
            site.publish(f"/moved{page}", article(page, "moved"), listed=False)
            site.redirect(path, f"/moved{page}", **self.stamp())
        else:
            site.publish(path, status=int(how), **self.stamp())
        self.night(trouble)

    @rule(page=PAGES, to=TARGETS, listed=st.booleans(), trouble=st.data())
    def redirect_for_now(self, page, to, listed, trouble):
        """The listing does not say so, and the page is back a night later unless it is unlisted."""
        site, path = self.world.site, f"/p{page}"
        was = site.pages.get(path)
        site.publish("/queue", article("queue"), listed=False)
        site.redirect(path, to, status=302, listed=False)
        if not listed:
            site.listed.pop(path, None)
        self.night(trouble, recheck=True)
        if listed:
            site.pages[path] = was or Answer("", 404)

    @rule(page=PAGES, trouble=st.data())
    def delete_from_an_object_store(self, page, trouble):
        self.world.site.withdraw(f"/p{page}")
        self.world.site.publish(f"/p{page}", status=403, listed=False)
        self.night(trouble)

    @rule(readable=st.integers(0, 4), trouble=st.data())
    def fail_part_of_the_listing(self, readable, trouble):
        site = self.world.site
        site.split_sitemap(first=list(site.listed)[:readable], rest=None)
        self.night(trouble)
        site.withdraw("/sitemap.xml")

    @rule(off_by=st.sampled_from([365 * DAY, -365 * DAY, HOUR, -HOUR]), trouble=st.data())
    def run_with_a_wrong_clock(self, off_by, trouble):
        self.world.wait(off_by)
        self.night(trouble)
        self.world.wait(-off_by)

    @rule(kind=st.sampled_from(["edition", "extraction", "response", "reply", "vector"]), trouble=st.data())
    def damage_outputs(self, kind, trouble):
        self.world.damage_outputs(kind)
        self.night(trouble)

    @rule(page=PAGES, trouble=st.data())
    def take_a_page_out(self, page, trouble):
        self.night(trouble, remove=[f"{self.world.site.url}/p{page}"])

    @rule(page=PAGES, trouble=st.data())
    def edit_while_the_model_answers_nothing(self, page, trouble):
        gemini, healthy = self.world.gemini, self.world.gemini.model
        self.world.site.publish(f"/p{page}", article(page, f"v{next(self.days)}"), **self.stamp())
        gemini.model = lambda text, model: (None, "MAX_TOKENS")
        self.night(trouble)
        gemini.model = healthy

    @rule(trouble=st.data())
    def accept_what_is_held(self, trouble):
        self.night(trouble, release=sys.maxsize)

    @rule(change=st.sampled_from(SETTINGS), trouble=st.data())
    def change_a_setting(self, change, trouble):
        self.world.settings |= change
        self.night(trouble)

    @rule(what=st.sampled_from(["data folder", "index"]), trouble=st.data())
    def lose(self, what, trouble):
        if what == "index":
            self.world.records().clear()
        else:
            shutil.rmtree(self.world.home, ignore_errors=True)
        self.night(trouble)

    def night(self, data, **request):
        kind = data.draw(st.sampled_from([None, "refuse", "fail after applying", "interrupt"]))
        service, nth = getattr(self.world, data.draw(SERVICES)), data.draw(st.integers(0, 4))
        self.world.wait(data.draw(st.sampled_from([0, HOUR, DAY])))
        asyncio.run(self.troubled_run(service, kind, nth, request))
        service.intercept = service.override = None

    async def troubled_run(self, service, kind, nth, request):
        run, loop, calls = (
            asyncio.create_task(self.world.sync(**request)),
            asyncio.get_running_loop(),
            itertools.count(),
        )

        def interrupt(call):
            if next(calls) == nth:
                loop.call_soon_threadsafe(run.cancel)

        if kind == "refuse":
            service.intercept = lambda call: Answer({}, 500) if next(calls) >= nth else None
        elif kind == "fail after applying":
            service.override = lambda call: HANG_UP if call.method != "GET" and next(calls) >= nth else None
        elif kind == "interrupt":
            service.override = interrupt
        with suppress(asyncio.CancelledError):
            await run

    def teardown(self):
        world = self.world
        try:
            world.settings.pop("limit", None)
            world.site.publish("/always", article("always"))  # an empty listing rightly removes nothing
            # One run finds a redirect gone, the next finds its target unlisted, and the third removes that.
            for _ in range(3):
                world.wait(8 * DAY)
                world.run(None, accept=True)
            with World(self.folder / "scratch", world.site) as scratch:
                own = ("restructure", "embed", "store", "mirror")
                scratch.settings |= {key: value for key, value in world.settings.items() if key not in own}
                scratch.run()
                assert world.records() == scratch.records()
                assert world.drive.texts() == scratch.drive.texts()
            last = world.run()
            assert not last.changes and world.paid_nothing()
            assert (last.verdict, last.concerns) == ("in_sync", [])
        finally:
            world.close()
            shutil.rmtree(self.folder)


@pytest.mark.usefixtures("world")
def test_every_history_ends_as_a_run_from_scratch_does(pytestconfig):
    quick = settings(
        max_examples=pytestconfig.getoption("histories"),
        stateful_step_count=8,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Nights, settings=quick)
