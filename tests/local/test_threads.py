import asyncio
import threading

import pytest

from chalicelib.local.threads import RequestThreads


def with_threads(most, scene):
    threads = RequestThreads(most)
    try:
        return asyncio.run(asyncio.wait_for(scene(threads), 30))
    finally:
        threads.stop()


def test_requests_one_after_another_share_a_thread_which_outlives_a_failure_and_ends_when_stopped():
    async def scene(threads):
        first = await threads.run(threading.current_thread)
        with pytest.raises(ZeroDivisionError):
            await threads.run(lambda: 1 / 0)
        return first, await threads.run(threading.current_thread)

    first, last = with_threads(4, scene)
    first.join(30)
    assert first is last
    assert not first.is_alive()


def test_as_many_run_at_once_as_are_allowed_and_no_more():
    together = threading.Barrier(3, timeout=30)

    async def scene(threads):
        return await asyncio.gather(*(threads.run(lambda: (together.wait(), threading.get_ident())) for _ in range(9)))

    assert len({ident for _, ident in with_threads(3, scene)}) == 3


def test_a_request_that_is_cancelled_while_it_waits_is_not_answered():
    release, done = threading.Event(), []

    async def scene(threads):
        held = threads.run(lambda: release.wait(30))
        threads.run(lambda: done.append("cancelled")).cancel()
        release.set()
        await held
        await threads.run(lambda: done.append("next"))

    with_threads(1, scene)
    assert done == ["next"]
