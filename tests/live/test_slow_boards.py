"""While a no-guess board is sought, the game goes on serving everyone else."""

import asyncio
from typing import get_args

import pytest

from cosweep import protocol
from cosweep.live.commands.table import COMMANDS, SIGNALS
from cosweep.live.features.crowd import PlayBallot
from cosweep.runtime.solver_pool import SolverPool
from tests.support.inprocess import serve
from tests.support.peers import Visit


@pytest.fixture
async def stalled(redis, monkeypatch):
    """A no-guess game, and the event that lets its solver finish."""
    finish, run = asyncio.Event(), SolverPool.run

    async def run_later(*arguments, **options):
        await finish.wait()
        return await run(*arguments, **options)

    monkeypatch.setattr(SolverPool, "run", run_later)
    async with serve(redis.url) as url, Visit(url) as visit:
        yield await visit.create(difficulty="intermediate", no_guess=True, seed=1), finish


async def test_people_join_read_and_rename_while_a_board_is_sought(stalled):
    game, finish = stalled
    ada = await game.player()
    first = await ada.send("reveal", row=8, col=8)
    await ada.hears("presence", preparing=True)
    bob = await game.player()
    assert await bob.ask("rename", name="Bob") is None
    assert set((await game.snapshot())["board"]) == {"#"}
    finish.set()
    assert (await ada.outcome(first), ada.rows[8][8]) == (None, "0")


async def test_commands_behind_a_first_reveal_keep_their_order(stalled):
    game, finish = stalled
    ada, bob = await game.player(), await game.player()
    await ada.send("reveal", row=8, col=8, deal=ada["deal"])
    await bob.hears("presence", preparing=True)
    late = await bob.send("reveal", row=0, col=0, deal=bob["deal"])
    flag = await ada.send("flag", row=8, col=8, on=True)
    await game.watcher()
    assert (ada.acked, bob.acked) == (0, 0)
    finish.set()
    assert (await bob.outcome(late), await ada.outcome(flag)) == ("stale", None)
    assert ada.rows[8][8] == "0"


async def test_a_new_round_ends_the_search(stalled):
    game, _ = stalled
    ada, host = await game.player(), await game.host()
    first = await ada.send("reveal", row=8, col=8, deal=ada["deal"])
    await host.hears("presence", preparing=True)
    assert await host.new_round() is None
    assert await ada.outcome(first) == "stale"
    await host.hears("presence", preparing=False)


def test_the_table_has_a_row_for_every_command_and_signal():
    assert set(COMMANDS) == {*get_args(protocol.Command), PlayBallot}
    assert {*SIGNALS, protocol.Clock} == set(get_args(protocol.Signal))
