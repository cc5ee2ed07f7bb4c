import asyncio

from cosweep.runtime.run_queue import LEAST_PER_TURN, TURNS_TO_EMPTY, RunQueue


def wake(queue, count):
    wakers = [asyncio.get_running_loop().create_future() for _ in range(count)]
    for waker in wakers:
        waker.add_done_callback(lambda waker: waker.cancelled() or queue.running())
        queue.wake(waker)
    return wakers


def woken(wakers):
    return [at for at, waker in enumerate(wakers) if waker.done()]


async def test_a_few_actors_are_woken_at_once_in_every_turn():
    queue = RunQueue()
    for _ in range(3):
        assert woken(wake(queue, LEAST_PER_TURN)) == list(range(LEAST_PER_TURN))
        await asyncio.sleep(0)


async def test_more_wait_for_later_turns_in_the_order_that_they_came():
    wakers = wake(RunQueue(), 3 * LEAST_PER_TURN)
    for turn in (1, 2, 3):
        assert woken(wakers) == list(range(turn * LEAST_PER_TURN))
        await asyncio.sleep(0)


async def test_a_long_line_moves_faster():
    wakers = wake(RunQueue(), LEAST_PER_TURN + 100 * TURNS_TO_EMPTY)
    await asyncio.sleep(0)
    assert len(woken(wakers)) > LEAST_PER_TURN + 90


async def test_an_actor_that_stops_in_line_holds_up_nobody():
    *_, stopped, last = wake(RunQueue(), LEAST_PER_TURN + 2)
    stopped.cancel()
    await asyncio.sleep(0)
    assert last.done()
