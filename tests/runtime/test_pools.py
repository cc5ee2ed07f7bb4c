"""The parts that shares are made of."""

import asyncio
import math
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosweep.core.errors import RateLimited
from cosweep.runtime.cache import SizedCache
from cosweep.runtime.limits import Limits
from cosweep.runtime.pools import Full, Pool, Slots
from cosweep.runtime.quotas import Quotas
from cosweep.runtime.rates import Pacer, Rate
from cosweep.runtime.solver_pool import SolverPool
from tests.support.waiting import eventually


def test_a_pool_refuses_an_address_before_it_refuses_everyone():
    pool = Pool(5, 3, "things")
    lease = pool.hold("a", 3)
    with pytest.raises(Full, match="This address has too many things"):
        pool.hold("a")
    pool.hold("b", 2)
    with pytest.raises(Full, match="The server has too many things"):
        pool.hold("c")
    lease.release()
    lease.release()
    assert pool.used == 2


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 4))), st.randoms())
def test_a_pool_counts_what_is_held_and_a_shared_thing_once(asks, luck):
    pool, held = Pool(9, 6, "things"), []
    for address, key in asks:
        try:
            held.append((pool.hold(address, key or 1, key or None), key))
        except Full:
            held.pop(luck.randrange(len(held)))[0].release()
        keys = [key for _, key in held]
        assert pool.used == sum(set(keys)) + keys.count(0) <= 9
    for lease, _ in held:
        lease.release()
    assert pool.hold("a", 6).amount == pool.used


def test_a_rate_says_how_long_to_wait_and_spares_other_addresses():
    rate = Rate(0.1, 20, "hints")
    rate.take("a", 2)
    with pytest.raises(RateLimited, match=r"hints from this address. Try again in 10 s."):
        rate.take("a")
    rate.take("b")


async def test_a_pacer_refuses_at_once_what_would_wait_too_long():
    pacer = Pacer(per_second=1, burst=1)
    assert await pacer.wait("a", 100, patience=5)
    assert not await pacer.wait("a", 1, patience=5)
    assert (pacer.delay("a") > 60, pacer.delay("b")) == (True, 0)


async def test_heavy_work_has_a_bound_for_all_addresses_and_light_work_passes_it():
    quotas = Quotas(Limits())
    await quotas.spend("a", 100)
    with pytest.raises(Full, match="The server has too much work"):
        await quotas.spend("b", 0.01)
    await quotas.spend("c", 0.0005)


def test_the_stores_space_has_a_bound_for_all_addresses():
    quotas = Quotas(Limits(stored_bytes_per_hour=1000))
    quotas.store("a", 900)
    with pytest.raises(RateLimited, match="storing all that it may"):
        quotas.store("b", 900)


async def test_an_addresss_queue_never_takes_the_slot_that_others_need():
    queue = Pool(math.inf, math.inf, "jobs")
    slots = Slots(2, 1, queue, patience=60)
    first = await slots.acquire("a")
    gone, second = [asyncio.create_task(slots.acquire("a")) for _ in range(2)]
    await asyncio.sleep(0)
    with await slots.acquire("b"):
        assert not second.done()
    gone.cancel()
    first.close()
    (await second).close()
    assert queue.used == 0


async def test_the_solver_serves_others_while_an_abandoned_job_keeps_its_addresss_turn():
    solver = SolverPool(Limits(address_solver_jobs=4))
    try:
        hogs = [asyncio.create_task(solver.run("a", time.sleep, 50)) for _ in range(4)]
        assert await solver.run("b", abs, -1) == 1
        with pytest.raises(RateLimited, match="This address"):
            solver.check_room("a")
        for hog in hogs:
            hog.cancel()
        await eventually(lambda: all(hog.done() for hog in hogs))
        solver.check_room("a")
        again = asyncio.create_task(solver.run("a", abs, -1))
        assert await solver.run("b", abs, -2) == 2
        assert not again.done()
        again.cancel()
    finally:
        solver.close()


def test_a_cache_forgets_what_was_used_least_lately():
    cache = SizedCache(10)
    for key in "abc":
        cache.put(key, key, 4)
        cache.get("a")
    assert [cache.get(key) for key in "abc"] == ["a", None, "c"]


async def test_the_solver_closes_while_a_large_job_is_still_on_its_way_to_a_process():
    solver = SolverPool(Limits())
    job = asyncio.create_task(solver.run("a", len, bytes(4_000_000)))
    await asyncio.sleep(0.02)  # far less than a process needs to start
    solver.close()
    with pytest.raises(RateLimited, match="did not finish"):
        await job
