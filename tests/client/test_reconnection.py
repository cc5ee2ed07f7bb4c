"""The client on a network that breaks."""

import asyncio
import contextlib
import itertools

import pytest

from cosweep.client import Closed, OutcomeUnknown, Unreachable, join
from cosweep.client.line import FIRST_DELAY_SECONDS, LONGEST_DELAY_SECONDS, backoff_delays
from tests.support.bridge import Bridge
from tests.support.peers import Visit
from tests.support.waiting import eventually


@pytest.fixture
async def game(server):
    async with Visit(server.url) as visit:
        yield await visit.create("*...", "....", "...*")


@pytest.fixture
async def bridge(server):
    async with Bridge(server) as bridge:
        yield bridge


@pytest.fixture
async def client(game, bridge):
    async with join(bridge.link(game.created["play_url"])) as client:
        yield client


async def unanswered(command, bridge, game):
    """The task of a command that the server has stored, and whose answer is lost."""
    watcher = await game.watcher()
    before, bridge.loses = watcher["board"], "answers"
    task = asyncio.create_task(command)
    await watcher.until(lambda: watcher["board"] != before)
    return task


async def test_it_comes_back_to_the_same_seat_and_sees_what_it_missed(game, bridge, client):
    seat, updates = client.board.players[0], client.updates()
    await anext(updates)
    with bridge.down():
        await eventually(lambda: not client.connected)
        await (await game.host()).reveal(0, 3)
    news = (update.kind async for update in updates if update.kind != "presence")
    assert [await anext(news), await anext(news)] == ["disconnected", "snapshot"]
    assert (client.connected, client.board.rows()) == (True, ["#100", "#111", "####"])
    assert (client.player, client.board.players[0]) == (seat.id, seat)


async def test_a_command_made_while_away_waits_for_the_connection(bridge, client):
    with bridge.down():
        await eventually(lambda: not client.connected)
        flagging = asyncio.create_task(client.flag(0, 0))
    await flagging
    assert client.board[0, 0] == "F"


async def test_a_command_that_waits_too_long_is_never_sent(game, bridge):
    async with join(bridge.link(game.created["play_url"]), patience=0.01) as client:
        with bridge.down():
            await eventually(lambda: not client.connected)
            with pytest.raises(Unreachable, match="not sent"):
                await client.flag(0, 0)
        await eventually(lambda: client.connected)
        await client.flag(0, 1)
        assert client.board.rows()[0] == "#F##"


async def test_a_reveal_that_was_lost_is_sent_again(bridge, client):
    bridge.loses = "commands"
    revealing = asyncio.create_task(client.reveal(0, 1))
    await eventually(lambda: bridge.lost)
    bridge.cut()
    await revealing
    assert client.board[0, 1] == "1"


@pytest.mark.parametrize(("cell", "face"), [((0, 1), "1"), ((0, 0), "X")])
async def test_a_reveal_whose_answer_was_lost_still_succeeds(game, bridge, client, cell, face):
    revealing = await unanswered(client.reveal(*cell), bridge, game)
    bridge.cut()
    await revealing
    assert client.board[cell] == face


async def test_a_reveal_is_never_sent_again_onto_the_next_round(game, bridge, client):
    revealing = await unanswered(client.reveal(0, 1), bridge, game)
    await (await game.host()).new_round()
    bridge.cut()
    with pytest.raises(OutcomeUnknown):
        await revealing
    assert (client.board.round, client.board[0, 1]) == (2, "#")


async def test_a_flag_whose_answer_was_lost_is_in_doubt_until_the_board_tells(game, bridge, client):
    flagging = await unanswered(client.flag(0, 0), bridge, game)
    bridge.cut()
    with pytest.raises(OutcomeUnknown):
        await flagging
    await eventually(lambda: client.board[0, 0] == "F")


async def test_a_removed_player_is_closed_for_good(game, client):
    await (await game.host()).ask("remove", player=client.player)
    with pytest.raises(Closed) as closed:
        await anext(update async for update in client.updates() if update.kind == "disconnected")
    assert (closed.value.code, client.connected) == ("forbidden", False)
    with pytest.raises(Closed):
        await client.reveal(0, 1)


async def test_leaving_while_away_frees_a_waiting_command(game, bridge):
    with contextlib.ExitStack() as faults:
        async with join(bridge.link(game.created["play_url"])) as client:
            faults.enter_context(bridge.down())
            await eventually(lambda: not client.connected)
            flagging = asyncio.create_task(client.flag(0, 0))
    with pytest.raises(Closed, match="has left"):
        await flagging


def test_delays_grow_to_a_ceiling_and_differ():
    waits = list(itertools.islice(backoff_delays(), 20))
    assert waits[0] <= FIRST_DELAY_SECONDS
    assert all(LONGEST_DELAY_SECONDS / 2 <= wait <= LONGEST_DELAY_SECONDS for wait in waits[5:])
    assert len(set(waits)) == len(waits)
