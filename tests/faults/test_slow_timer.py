"""What an actor does every few seconds, watched in virtual time."""

import asyncio
import contextlib
import random
from unittest import mock

from cosweep.core.errors import RateLimited
from cosweep.live.actor import SLOW_TIMER_SECONDS
from cosweep.live.features.crowd import NEXT_ROUND_SECONDS
from cosweep.live.registry import Registry
from cosweep.live.settings import check_settings
from cosweep.runtime.limits import Limits
from cosweep.runtime.quotas import Quotas
from tests.faults.simulation.clients import Visitor
from tests.faults.simulation.clock import run_in_virtual_time
from tests.faults.simulation.log import Link, ShakyLog
from tests.faults.simulation.storm import BOARD, SIDE

TICKS = 10


@contextlib.asynccontextmanager
async def hosting(**settings):
    """A game's log, and its host."""
    with (
        contextlib.closing(ShakyLog(random.Random(1), lambda log: log)) as log,
        contextlib.closing(Registry(Link(log), Limits().for_load_tests())) as registry,
    ):
        game = await registry.create(await check_settings(BOARD | settings))
        host = Visitor(game.id, registry)
        await host.say("hello", v=1, key=game.host_key)
        await host.until(lambda: host.state)
        yield log, host


async def reads_of_the_log(*, playing):
    async with hosting() as (log, host):
        with mock.patch.object(log, "run", wraps=log.run) as run:
            for move in range(int(2 * TICKS * SLOW_TIMER_SECONDS)):
                if playing:
                    assert await host.flag(0, 0, on=move % 2 == 0) is None
                await asyncio.sleep(0.5)
        return [call.args[0] for call in run.call_args_list].count("read")


def test_a_quiet_game_reads_its_log_at_each_tick():
    assert TICKS - 1 <= run_in_virtual_time(reads_of_the_log(playing=False)) <= TICKS + 1


def test_a_busy_game_leaves_that_to_its_writes():
    assert run_in_virtual_time(reads_of_the_log(playing=True)) == 0


def test_the_crowd_asks_again_for_a_new_round_that_was_refused():
    async def story():
        async with hosting(audience="play") as (_, host):
            while host["status"] == "ongoing":
                await host.reveal(*divmod(host["board"].index("#"), SIDE))
            with mock.patch.object(Quotas, "store", side_effect=RateLimited("Full.")) as store:
                await asyncio.sleep(NEXT_ROUND_SECONDS + 1)
            assert store.called
            assert host["round"] == 1
            await asyncio.sleep(2 * SLOW_TIMER_SECONDS)
            assert host["round"] == 2

    run_in_virtual_time(story())
