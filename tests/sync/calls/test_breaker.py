from contextlib import closing

import pytest

from ingest.state.causes import StopCause
from ingest.state.database import Database
from ingest.state.page import Stage
from ingest.state.runs import Runs
from ingest.state.sites import Sites
from ingest.sync.calls.breaker import Breaker
from ingest.sync.context import Halt

pytestmark = pytest.mark.anyio


@pytest.fixture
def halt(tmp_path):
    with closing(Database.at(tmp_path / "state.sqlite")) as database:
        site = Sites(database).ensure("acme", local=False)
        yield Halt(Runs(database), Runs(database).add(site.id, {}), str)


async def fail(breaker, count, stage=Stage.EMBED, probe=None):
    return [await breaker.is_outage(f"/p{number}", "HTTP 500", stage, probe) for number in range(count)]


async def test_the_eighth_failure_in_a_row_stops_the_run_and_the_pages_are_not_blamed(halt):
    reset = []
    assert await fail(Breaker(halt, reset.extend), 9) == [False] * 7 + [True] * 2
    assert halt.cause().code is StopCause.OUTAGE and "Embedding failed" in halt.cause().text
    assert reset == [f"/p{number}" for number in range(8)]


async def test_a_success_ends_the_streak_of_its_own_service_alone(halt):
    breaker = Breaker(halt, print)
    assert not any([*await fail(breaker, 7), *await fail(breaker, 7, Stage.STORE)])
    breaker.succeeded(Stage.EMBED)
    assert not any(await fail(breaker, 7))
    assert await fail(breaker, 1, Stage.STORE) == [True]


async def test_pages_stay_blamed_if_the_service_worked_earlier_in_the_run(halt):
    reset = []
    breaker = Breaker(halt, reset.extend)
    breaker.succeeded(Stage.EMBED)
    assert (await fail(breaker, 8))[-1] and not reset


async def test_a_probe_that_works_shows_that_the_pages_are_at_fault(halt):
    answers = [True, False]

    async def probe():
        return answers.pop(0)

    assert await fail(Breaker(halt, print), 16, Stage.FETCH, probe) == [False] * 15 + [True]
