import asyncio

import pytest

from ingest.core.errors import PermanentError, TransientError
from ingest.sync.calls.batcher import Batcher

pytestmark = pytest.mark.anyio


async def submit_all(pages, *, size, error=None, in_flight=1):
    """The batches that were sent, and each page's exception. A batch that holds "bad" raises `error`."""
    sent = []

    async def send(items):
        sent.append(items)
        if "bad" in items:
            raise error

    batcher = Batcher(send, size=size, in_flight=in_flight, linger=0.01)
    return sent, await asyncio.gather(*map(batcher.submit, pages), return_exceptions=True)


async def test_pages_share_batches_and_the_last_goes_unfilled():
    assert await submit_all([[1, 2], [], [3, 4], [5]], size=3) == ([[1, 2, 3], [4, 5]], [None] * 4)


async def test_a_refused_batch_is_halved_until_only_the_page_at_fault_fails():
    error = PermanentError()
    sent, results = await submit_all([[1], [2, "bad"], [3], [4]], size=9, error=error)
    assert results == [None, error, None, None]
    assert sent[1:] == [[1, 2, "bad"], [1], [2, "bad"], [3, 4]]


async def test_a_transient_error_fails_its_batch_without_halving():
    error = TransientError("down")
    assert await submit_all([[1], ["bad"], [2]], size=2, error=error) == (
        [[1, "bad"], [2]],
        [error, error, None],
    )


async def test_the_rest_of_a_failed_page_is_not_sent():
    sent, _ = await submit_all([["bad", 1, 2], [3]], size=2, error=PermanentError())
    assert sent == [["bad", 1], [3]]


async def test_a_page_hears_of_a_failure_only_when_none_of_its_items_is_in_flight():
    started, finish = [], asyncio.Event()

    async def send(items):
        started.extend(items)
        if items == ["bad"]:
            raise TransientError("down")
        await finish.wait()

    page = asyncio.create_task(Batcher(send, size=1, in_flight=2, linger=0).submit(["slow", "bad"]))
    while len(started) < 2:
        await asyncio.wait([page], timeout=0.01)
    assert not page.done()
    finish.set()
    with pytest.raises(TransientError):
        await page


async def test_requests_in_flight_are_limited_and_cancelled_on_close():
    flying = set()

    async def send(items):
        flying.update(items)
        try:
            await asyncio.Event().wait()
        finally:
            flying.difference_update(items)

    batcher = Batcher(send, size=1, in_flight=2, linger=0)
    page = asyncio.create_task(batcher.submit([1, 2, 3]))
    for _ in range(10):
        await asyncio.sleep(0)
    assert flying == {1, 2}
    await batcher.close()
    page.cancel()
    assert not flying
