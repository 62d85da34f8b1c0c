"""Whatever happens in between, the index and the mirror end as a run from scratch would leave them."""

import asyncio
import itertools
import shutil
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

    def night(self, data):
        kind = data.draw(st.sampled_from([None, "refuse", "fail after applying", "interrupt"]))
        service, nth = getattr(self.world, data.draw(SERVICES)), data.draw(st.integers(0, 4))
        self.world.wait(data.draw(st.sampled_from([0, HOUR, DAY])))
        asyncio.run(self.troubled_run(service, kind, nth))
        service.intercept = service.override = None

    async def troubled_run(self, service, kind, nth):
        run, loop, calls = (
            asyncio.create_task(self.world.sync()),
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
            for _ in range(2):
                world.wait(8 * DAY)
                world.run(None, accept=True)
            with World(self.folder / "scratch", world.site) as scratch:
                own = ("restructure", "embed", "store", "mirror")
                scratch.settings |= {key: value for key, value in world.settings.items() if key not in own}
                scratch.run()
                assert world.records() == scratch.records()
                assert world.drive.texts() == scratch.drive.texts()
            assert not world.run().changes and world.paid_nothing()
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
