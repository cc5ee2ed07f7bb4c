"""Two servers on one Redis are one site."""

import asyncio
import itertools
import time
from types import SimpleNamespace

import pytest

from cosweep.live import actor, notes, presence
from tests.support.inprocess import serve
from tests.support.peers import Game, Visit, same_state
from tests.support.processes import Redis
from tests.support.redises import connections
from tests.support.waiting import eventually


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as process:
        yield process


@pytest.fixture
async def sides(redis, monkeypatch):
    """One public game, as each of two servers shows it. News must cross without a timer's help."""
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", 10**6)
    async with (
        serve(redis.url) as one,
        serve(redis.url) as two,
        Visit(one) as here,
        Visit(two) as there,
    ):
        game = await here.create("*..", "...", "..*", public=True)
        yield game, Game(there, game.created)


async def test_a_game_is_won_from_two_servers_and_replayed_on_either(sides):
    ada, bob, watcher = await sides[0].player(), await sides[1].player(), await sides[1].watcher()
    await ada.reveal(0, 2)
    await bob.reveal(2, 0)
    for peer in (ada, watcher):
        assert same_state((await peer.catches_up(bob)).state, bob.state)
    assert (ada["status"], ada.rows) == ("won", ["F10", "121", "01F"])
    one, two = [await side.visit.http.get(f"/api/games/{side.id}/rounds/1") for side in sides]
    assert one.json() == two.json()
    assert [move["player"] for move in one.json()["moves"]] == [ada.id, bob.id]


async def test_a_move_is_in_any_servers_snapshot_once_it_is_acknowledged(sides):
    ada = await sides[0].player()
    for on in [True, False] * 10:
        await ada.flag(0, 0, on)
        assert same_state(await sides[1].snapshot(), ada.state)


async def test_presence_crosses_servers(sides):
    ada = await sides[0].player()
    await sides[0].watcher()
    await ada.say("cursor", row=1, col=2)
    await ada.hears("presence", cursors=[[ada.id, 1, 2]])
    bob = await sides[1].player()
    await bob.hears("presence", online=[ada.id, bob.id], watchers=1, cursors=[[ada.id, 1, 2]])
    await bob.say("ping", row=2, col=2)
    await ada.until(lambda: any(message["pings"] for message in ada.heard("presence")))
    await ada.leave()
    await bob.hears("presence", online=[bob.id], cursors=[])


async def test_the_players_of_a_server_that_falls_silent_go_offline(sides, monkeypatch):
    ada, bob = [await side.player() for side in sides]
    await bob.hears("presence", online=[ada.id, bob.id])
    later = SimpleNamespace(monotonic=lambda: time.monotonic() + next(pauses))
    pauses = itertools.count(0, presence.SILENCE_SECONDS + 1)
    monkeypatch.setattr(notes, "time", later)  # every note is then old by its next reading
    await bob.say("cursor", row=0, col=0)
    await bob.hears("presence", online=[bob.id])


async def test_a_removal_and_its_new_invite_cross_servers(sides):
    host, bob = await sides[0].host(), await sides[1].player()
    assert await host.ask("remove", player=bob.id) is None
    assert await bob.closed() == (4403, "forbidden")
    again = await sides[1].knock(key=sides[1].created["play_key"], token=bob.welcome["token"])
    assert await again.closed() == (4403, "forbidden")
    invite = await host.hears("invite")
    assert (await sides[1].join(key=invite["play_key"])).welcome["role"] == "player"


async def test_the_lobby_counts_the_players_on_every_server(sides):
    ada, _, _ = await sides[0].player(), await sides[1].player(), await sides[1].watcher()
    await ada.reveal(0, 2)

    async def listed(side):
        (card,) = (await side.visit.http.get("/api/games")).json()["games"]
        return card["id"], card["players"], card["watchers"], card["progress"] > 0

    async def both_agree():
        return [await listed(side) for side in sides] == [(sides[0].id, 2, 1, True)] * 2

    await eventually(both_agree)


async def test_a_process_holds_two_connections_however_many_games_it_has(redis):
    async def play(visit):
        host = await (await visit.create(public=True)).host()
        await host.say("cursor", row=0, col=0)
        assert await host.reveal(0, 0) is None

    async with serve(redis.url) as url, Visit(url) as visit:
        await asyncio.gather(*(play(visit) for _ in range(60)))
        assert connections(redis) == 2
