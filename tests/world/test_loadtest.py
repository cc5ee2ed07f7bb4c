"""`cosweep loadtest --world`."""

import asyncio

from cosweep.live.world import reader
from tests.support.command_line import call
from tests.support.loading import load
from tests.support.worlds import new_world, stored_world


async def test_its_diggers_dig_without_a_mistake_and_every_window_ends_true(start, on_redis):
    state = new_world(100)
    urls = (await start(state)).url, (await start()).url
    report = await asyncio.to_thread(load, *urls, world=True, players=3, watchers=3, rate=100)
    assert (report.consistent, report.errors, report.plan.rows) == (True, {}, 100)
    assert report.window_bytes_per_second > 0
    dug = await stored_world(**on_redis)
    assert (len(dug.seats), dug.mistakes) == (3, 0)
    assert dug.land.safe_left < state.land.safe_left


async def test_it_finds_a_window_that_differs_from_a_fresh_one(start, monkeypatch):
    without_owners = b'{"type":"diff","deal":%b,"cells":[%b],"new_owners":[],"lost":[%b]}'
    monkeypatch.setattr(reader, "_DIFF", without_owners)
    url = (await start(new_world(100))).url
    report = await asyncio.to_thread(load, url, world=True, duration=0.3, timeout=0.5)
    assert report.checks["boards_equal"]


async def test_it_changes_no_world_that_is_named_without_a_yes(start, on_redis):
    for named in ([(await start()).url], ["--redis-url", on_redis["redis_url"]]):
        done = await asyncio.to_thread(call, "loadtest", "--world", *named)
        assert (done.returncode, "Add --yes" in done.stderr) == (2, True)
