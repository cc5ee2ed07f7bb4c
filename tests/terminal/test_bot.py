"""The solver as a teammate."""

import asyncio
import contextlib

import pytest

from cosweep import bot_loop
from cosweep.client import join
from cosweep.terminal import bot
from tests.support.bridge import Bridge
from tests.support.command_line import CTRL_C, Terminal, call
from tests.support.waiting import eventually

FIFTY_FIFTY = ("*.", "..", "..")
STUCK = "Round 1: no move is proven, so the guess is the team's."


@pytest.fixture(autouse=True)
def no_courtesy(monkeypatch):
    monkeypatch.setattr(bot_loop, "COURTESY_SECONDS", 0)


@contextlib.asynccontextmanager
async def playing(url, *, pace=0):
    """A running bot's lines."""
    async with join(url, bot=True) as client:
        said = []
        task = asyncio.create_task(bot.Bot(client, said.append, pace=pace, guess=False).run())
        try:
            yield said
        finally:
            task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await task


async def stuck_game(visit):
    game = await visit.create(*FIFTY_FIFTY)
    ada = await game.host()
    await ada.reveal(2, 0)
    return game, ada


async def test_the_command_joins_as_a_bot_and_plays_round_after_round(visit):
    game = await visit.create(no_guess=True, seed=1)
    with Terminal("bot", game.created["play_url"], "--pace", 0, "--name", "Robot") as terminal:
        await terminal.shows("Playing as Robot.", "Round 1 is won.")
        ada = await game.host()
        assert [seat["bot"] for seat in ada["players"]] == [True, False]
        await ada.new_round()
        await ada.reveal(4, 4)
        await terminal.shows("Round 2 is won.")
        terminal.type(CTRL_C)
        assert await terminal.ends() == 0


async def test_the_command_guesses_beside_people_when_told_to_and_ends_when_removed(visit):
    game, ada = await stuck_game(visit)
    with Terminal("bot", game.created["play_url"], "--guess") as terminal:
        await ada.until(lambda: ada["status"] != "ongoing")
        await ada.ask("remove", player=ada.id + 1)
        assert await terminal.ends() == 1
        await terminal.shows("cosweep: ", "removed")


async def test_beside_people_it_makes_the_proven_moves_and_no_other(visit):
    game = await visit.create("*.", "..", "..", "..", "**", "..", "..")
    ada = await game.host()
    await ada.reveal(6, 0)
    await ada.reveal(2, 0)
    async with playing(game.created["play_url"]) as said:
        await eventually(lambda: STUCK in said)
    assert (await game.snapshot())["board"] == "##110022FF2200"


async def test_it_clears_a_wrong_flag_from_a_cell_that_it_proves_safe(visit):
    game = await visit.create("*...", "....", "...*")
    ada = await game.host()
    await ada.reveal(0, 3)
    for col in range(3):
        await ada.flag(2, col)
    async with playing(game.created["play_url"]):
        await ada.until(lambda: ada["status"] == "won")


async def test_beside_people_it_does_not_risk_an_unprotected_first_cell(visit):
    game = await visit.create(*FIFTY_FIFTY)
    await game.host()
    async with playing(game.created["play_url"]) as said:
        await eventually(lambda: STUCK in said)
    assert (await game.snapshot())["board"] == "######"


async def test_with_only_watchers_it_guesses(visit):
    game = await visit.create(*FIFTY_FIFTY, flags=False)
    watcher = await game.watcher()
    async with playing(game.created["play_url"]):
        await watcher.until(lambda: watcher["status"] != "ongoing")


async def test_it_guesses_once_the_people_have_been_gone_a_while(visit, monkeypatch):
    game, ada = await stuck_game(visit)
    watcher = await game.watcher()
    async with playing(game.created["play_url"]) as said:
        await eventually(lambda: STUCK in said)
        await ada.leave()
        monkeypatch.setattr(bot, "ABSENCE_SECONDS", 0)
        await watcher.until(lambda: watcher["status"] != "ongoing")


async def test_people_who_have_only_just_gone_are_still_company(visit, monkeypatch):
    monkeypatch.setattr(bot, "ABSENCE_SECONDS", 3600)
    game, ada = await stuck_game(visit)
    async with join(game.created["play_url"], bot=True) as client:
        people = bot.People(client)
        assert people.present
        await ada.leave()
        await eventually(lambda: client.board.presence.online == [client.player])
        people.refresh()
        assert people.present


async def test_it_rests_after_each_move(visit):
    game = await visit.create(difficulty="expert", no_guess=True, seed=1)
    watcher = await game.watcher()
    async with playing(game.created["play_url"], pace=3600):
        await watcher.hears("presence", cursors=[[1, 8, 15]])
        await watcher.until(lambda: watcher["started_at"])
        ada = await game.host()
        await ada.hears("presence", online=[1, 2])
    assert len([diff for diff in watcher.heard("diff") if diff["cells"]]) == 1


async def test_it_plays_on_after_a_lost_connection(server, visit):
    game, ada = await stuck_game(visit)
    async with Bridge(server) as bridge, playing(bridge.link(game.created["play_url"])) as said:
        with bridge.down():
            await eventually(lambda: "The connection is lost. Reconnecting…" in said)
            await ada.new_round(settings={"no_guess": True, "seed": 1})
        await eventually(lambda: "Round 2 is won." in said)
    assert "Connected again." in said


async def test_a_watch_link_is_refused(visit):
    game = await visit.create()
    done = await asyncio.to_thread(call, "bot", game.created["watch_url"])
    assert done.returncode == 1
    assert "only watches" in done.stderr


@pytest.mark.parametrize("pace", ["-1", "nan", "inf", "slow"])
def test_a_pace_that_is_no_time_is_refused(pace):
    done = call("bot", "http://127.0.0.1/g/abc", "--pace", pace)
    assert done.returncode == 2
    assert "--pace" in done.stderr


async def test_it_tells_the_game_why_it_is_idle(visit):
    game, ada = await stuck_game(visit)
    async with playing(game.created["play_url"]):
        await ada.hears("presence", idle=[[ada.id + 1, "guess"]])


async def test_it_waits_out_a_stun_and_plays_on(visit):
    game = await visit.create("*..", "***", "...", lives=9, stun=0.3)
    async with playing(game.created["play_url"]) as said:
        await eventually(lambda: "Round 1 is won." in said)
    assert set(said[1:]) == {"Round 1: stunned by a mine.", "Round 1 is won."}


async def test_in_a_race_it_waits_for_the_start_and_guesses_for_its_own_team(visit):
    game = await visit.create(teams=2, difficulty="expert", seed=1, lives=999)
    ada = await game.host()
    async with playing(game.created["play_url"]) as said:
        await eventually(lambda: "Round 1: waiting for the start." in said)
        await ada.ask("start", deal=ada["deal"])
        await ada.until(lambda: ada["status"] == "lost")
        await eventually(lambda: "Round 1 is won." in said)
    assert len(said) == 3
