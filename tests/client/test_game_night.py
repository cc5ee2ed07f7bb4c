"""Points, stuns, talk and races, through the client."""

import asyncio

import pytest

from cosweep.client import Refused, create, join
from cosweep.solver import analyse
from tests.support.bridge import Bridge
from tests.support.waiting import PATIENCE, eventually

BOARD = "*...\n....\n...*"


async def next_update(updates, kind):
    async with asyncio.timeout(PATIENCE):
        while (update := await anext(updates)).kind != kind:
            pass
    return update


async def test_a_mine_stuns_its_digger_until_ready_returns(server):
    made = await create(server.url, layout=BOARD, lives=9, stun=1)
    async with join(made.host_url) as ada:
        await ada.reveal(0, 0)
        assert ada.board.stunned == {ada.player: ada.board.started_at + 1000}
        assert ada.board.blocked(ada.player, ada.board.started_at) == "stunned"
        assert await ada.ready()
        await ada.reveal(0, 1)
        assert (ada.board.points, ada.blocked) == ({ada.player: -4}, None)


async def test_points_and_standings_equal_those_of_a_fresh_snapshot(server):
    made = await create(server.url, layout=BOARD)
    async with join(made.host_url) as ada:
        await ada.flag(0, 0)
        await ada.reveal(0, 3)
        await ada.reveal(2, 0)
        assert not await ada.ready()
        async with join(made.watch_url) as late:
            assert late.board.points == ada.board.points == {ada.player: 3}
            assert late.board.standings == ada.board.standings
        assert ([row.points for row in ada.board.standings], ada.board.standings_rounds) == ([3], 1)
        await ada.new_round()
        assert ada.board.points == {}


async def test_a_line_is_an_update_for_players_and_history_for_a_newcomer(server):
    made = await create(server.url)
    async with join(made.host_url, name="Ada") as ada:
        updates = ada.updates()
        await anext(updates)
        await ada.say("Hello, \udcff")
        (line,) = (await next_update(updates, "chat")).lines
        assert (line.name, line.text) == ("Ada", "Hello, ?")
        async with join(made.play_url) as bob:
            await eventually(lambda: bob.board.chat == [line])
        with pytest.raises(Refused) as refusal:
            await ada.say(" ")
        assert refusal.value.code == "bad_message"


async def test_a_reconnection_neither_repeats_nor_loses_a_line(server):
    made = await create(server.url)
    async with (
        Bridge(server) as bridge,
        join(made.host_url) as ada,
        join(bridge.link(made.play_url)) as bob,
    ):
        await bob.say("one")
        with bridge.down():
            await ada.say("two")
        await eventually(lambda: [line.text for line in bob.board.chat] == ["one", "two"])


async def test_erasing_a_player_takes_their_lines_from_the_mirror(server):
    made = await create(server.url)
    async with join(made.host_url) as ada:
        async with join(made.play_url) as bob:
            await bob.say("rude")
        await eventually(lambda: ada.board.chat)
        await ada.remove(bob.player, erase=True)
        await eventually(lambda: not ada.board.chat)


async def test_the_host_learns_the_invite_that_a_removal_replaces(server):
    made = await create(server.url)
    async with join(made.host_url) as ada, join(made.watch_url) as watcher:
        async with join(made.play_url) as bob:
            assert (ada.invite, watcher.invite) == (made.play_url, None)
        await ada.remove(bob.player)
        await eventually(lambda: ada.invite != made.play_url)
        async with join(ada.invite) as cy:
            assert cy.role == "player"


async def test_a_watchers_reaction_reaches_a_player(server):
    made = await create(server.url)
    async with join(made.host_url) as ada, join(made.watch_url) as watcher:
        updates = ada.updates()
        await anext(updates)
        await watcher.react("wow")
        assert (await next_update(updates, "reactions")).reactions.watchers == {"wow": 1}
        with pytest.raises(ValueError, match="one of cheer, laugh"):
            await watcher.react("shrug")


async def test_a_race_is_set_up_started_watched_and_won(server):
    made = await create(server.url, teams=2, no_guess=True, seed=1, show_boards=True)
    async with (
        join(made.host_url) as ada,
        join(made.play_url) as bob,
        join(made.play_url) as cy,
        join(made.watch_url, team=2) as watcher,
    ):
        await ada.team(2)
        await ada.team(1, bob.player)
        await cy.team(None)
        assert (ada.board.team_of(bob.player), ada.blocked) == (1, "not_started")
        await ada.start()
        assert await asyncio.gather(ada.ready(), cy.ready()) == [True, False]
        assert (cy.blocked, watcher.blocked) == ("sidelined", "forbidden")
        assert watcher.board.race.team == 2
        await watcher.show_team(1)
        assert watcher.board.race.team == 1
        while await ada.ready():
            await ada.reveal(*min(analyse(ada.board.rows(), 10).safe))
        assert [(one.team, one.place) for one in ada.board.race.boards] == [(1, 2), (2, 1)]
        await eventually(lambda: bob.board.status == "lost")
