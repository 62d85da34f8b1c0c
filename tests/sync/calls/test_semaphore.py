import asyncio

import pytest

from ingest.sync.calls.semaphore import PrioritySemaphore

pytestmark = pytest.mark.anyio


async def queue_up(semaphore, entered, **priorities):
    async def enter(name, priority):
        async with semaphore.enter((priority,)):
            entered.append(name)

    tasks = [asyncio.create_task(enter(*pair)) for pair in priorities.items()]
    await asyncio.sleep(0)
    return tasks


async def test_the_lowest_priority_goes_first_and_equals_go_in_order():
    semaphore, entered = PrioritySemaphore(2), []
    async with semaphore.enter((9,)), semaphore.enter((9,)):
        tasks = await queue_up(semaphore, entered, late=2, first=0, second=1, third=1)
        assert not entered
    await asyncio.gather(*tasks)
    assert entered == ["first", "second", "third", "late"]


@pytest.mark.parametrize("after_its_turn_came", [False, True])
async def test_a_cancelled_waiter_loses_no_slot(after_its_turn_came):
    semaphore, entered = PrioritySemaphore(1), []
    async with semaphore.enter((0,)):
        cancelled, other = await queue_up(semaphore, entered, cancelled=0, other=1)
        if not after_its_turn_came:
            cancelled.cancel()
    cancelled.cancel()
    await asyncio.wait_for(other, 30)
    assert entered == ["other"]


async def test_an_error_frees_the_slot():
    semaphore, entered = PrioritySemaphore(1), []
    with pytest.raises(KeyError):
        async with semaphore.enter((0,)):
            raise KeyError
    await queue_up(semaphore, entered, following=0)
    assert entered == ["following"]
