"""The last release's client and bot keep playing in rounds that they have never heard of."""

import asyncio
import contextlib
import itertools
import sys
from subprocess import PIPE

import pytest

from tests.support.command_line import COSWEEP, environment
from tests.support.released import unpack_release
from tests.support.waiting import PATIENCE

# It ends with an error if its connection ever drops, as it would on a message that it rejects.
PROGRAM = """
import asyncio, sys
from cosweep.client import Client, Refused, join
from cosweep.solver import analyse

assert not hasattr(Client, "say"), "this is not the released client"

async def play(game):
    board = game.board
    while board.status == "ongoing":
        try:
            await game.reveal(*analyse(board.rows(), board.settings.mines).best)
        except Refused:
            await asyncio.sleep(0.1)

async def main():
    async with join(sys.argv[1]) as game:
        playing = asyncio.create_task(play(game))
        async for update in game.updates():
            assert update.kind != "disconnected"
            if game.board.status != "ongoing":
                break
        await playing
        print(f"Round 1 is {game.board.status}.", flush=True)

asyncio.run(main())
"""
PROGRAMS = {
    "client": [sys.executable, "-c", PROGRAM],
    "bot": [*COSWEEP, "bot", "--guess", "--pace", "0"],
}
# Nothing can be proved at first, and the likeliest guess is a mine.
STUNNING = ("*..", "***", "...")


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return environment(**unpack_release(tmp_path_factory.mktemp("release")))


@contextlib.asynccontextmanager
async def running(command, game, env):
    url = game.created["play_url"]
    process = await asyncio.create_subprocess_exec(*command, url, stdout=PIPE, env=env)
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def wins(process):
    async with asyncio.timeout(PATIENCE):
        said = await process.stdout.readuntil(b"Round 1 is won.")
    assert b"Reconnecting" not in said


async def party(visit, command, env):
    game = await visit.create(*STUNNING, lives=1_000_000, stun=0.3, title="Party")
    host = await game.host()
    await host.ask("say", text="Welcome")
    async with running(command, game, env) as process:
        await host.until(lambda: host["stunned"])
        await host.say("react", emoji="oops")
        await wins(process)


async def race(visit, command, env):
    await start_and_look_on(await visit.create(teams=2, no_guess=True), command, env)


async def daily(visit, command, env):
    await start_and_look_on(await visit.create(daily=True, difficulty="beginner"), command, env)


async def start_and_look_on(game, command, env):
    host = await game.host()
    async with running(command, game, env) as process:
        await host.hears("presence", online=[1, 2])
        await host.ask("say", text="Ready?")
        assert await host.ask("start", deal=host["deal"]) is None
        await wins(process)


async def votes(visit, command, env):
    game = await visit.create(no_guess=True, seed=1, audience="play", vote_seconds=2, knocking=True)
    host, watcher = await game.host(), await game.watcher()
    await watcher.say("vote", deal=watcher["deal"], row=0, col=0, kind="flag")
    await host.until(lambda: any(seat["crowd"] for seat in host["players"]))
    await host.flag(0, 0, on=False)
    await host.ask("configure", settings={"vote_seconds": 120})
    await host.reveal(4, 4)
    cell = host["board"].index("#")
    await watcher.say("vote", deal=host["deal"], row=cell // 9, col=cell % 9, kind="dig")
    await watcher.say("knock", name="Zoë")
    await host.hears("votes", voters=1)
    async with running(command, game, env) as process:
        await wins(process)


# In pairs, which wait out their countdowns and their ballot together.
@pytest.mark.parametrize("plays", [(party, votes), (race, daily)], ids=["at once", "with a start"])
async def test_the_released_client_and_bot_each_win(visit, release, plays):
    async with asyncio.TaskGroup() as games:
        for play, command in itertools.product(plays, PROGRAMS.values()):
            games.create_task(play(visit, command, release))
