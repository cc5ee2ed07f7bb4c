"""Strangers at an open table."""

import asyncio

import pytest

from cosweep import client
from cosweep.terminal.online import connect
from tests.support.inprocess import serve
from tests.support.peers import Game, Visit
from tests.support.waiting import eventually

REMOVED = "The host removed you from this game."


async def turned_away(game, **hello):
    """The close code, and the reason given."""
    peer = await game.knock(**hello)
    code, _ = await peer.closed()
    return code, peer.heard("error")[-1]["message"]


async def gone(peer, witness):
    await witness.until(lambda: peer.id in online(witness))
    await peer.leave()
    await witness.until(lambda: peer.id not in online(witness))


def online(peer):
    return [{"online": []}, *peer.heard("presence")][-1]["online"]


def seats(peer):
    return [player["id"] for player in peer["players"]]


async def test_only_an_open_unlocked_table_seats_a_stranger(visit):
    game = await visit.create("*..")
    host = await game.host()
    assert (await turned_away(game, sit=True))[0] == 4403
    await host.ask("configure", settings={"open": True})
    assert (await game.watcher()).welcome["role"] == "watcher"
    ada = await game.join(sit=True, name="Ada")
    assert (ada.welcome["role"], ada.welcome["play_key"]) == ("player", None)
    assert [player["open"] for player in ada["players"]] == [False, True]
    assert await ada.flag(0, 0) is None
    await host.ask("lock", on=True)
    assert (await turned_away(game, sit=True))[0] == 4403


async def test_a_token_returns_to_its_open_seat_after_a_new_round_at_a_closed_table(visit):
    game = await visit.create(open=True)
    host, ada = await game.host(), await game.join(sit=True)
    await host.ask("configure", settings={"open": False})
    await host.new_round()
    back = await game.join(sit=True, token=ada.welcome["token"], name="Ada")
    assert (back.id, back["players"][1]["name"]) == (ada.id, "Ada")


async def test_without_a_key_no_other_seats_token_counts(visit):
    game = await visit.create(open=True)
    host = await game.host()
    stranger = await game.join(sit=True, token=host.welcome["token"])
    assert (stranger.id, stranger.welcome["role"]) == (2, "player")
    assert stranger.welcome["token"] != host.welcome["token"]


async def test_a_stranger_displaces_only_an_absent_open_seat(tmp_path):
    async with (
        serve(data=tmp_path, rate_limits=True, players_per_game=3) as url,
        Visit(url) as visit,
    ):
        game = await visit.create(open=True)
        host, friend, ada = await game.host(), await game.player(), await game.join(sit=True)
        await gone(friend, host)
        assert (await turned_away(game, sit=True))[0] == 1013
        await gone(ada, host)
        assert seats(await game.join(sit=True)) == [host.id, friend.id, 4]


@pytest.fixture(params=["redis", "sqlite"])
async def table(request, redis, tmp_path):
    """An open game under an address's limits, as two servers on Redis or one on SQLite show it."""
    limits = {"rate_limits": True, "address_open_seats": 3}
    store = {"redis_url": redis.url} if request.param == "redis" else {"data": tmp_path}
    async with (
        serve(**store, **limits) as one,
        serve(redis.url, **limits) as two,
        Visit(one) as here,
        Visit(two if request.param == "redis" else one) as there,
    ):
        game = await here.create(open=True)
        yield game, Game(there, game.created)


async def test_removing_an_absent_stranger_keeps_the_invite_and_bars_the_address_for_an_hour(
    table, skip_time
):
    here, there = table
    host, ada, bob = await here.host(), await there.join(sit=True), await there.join(sit=True)
    await ada.leave()
    assert await host.ask("remove", player=ada.id) is None
    assert await turned_away(there, sit=True, token=ada.welcome["token"]) == (4403, REMOVED)
    assert (await turned_away(there, sit=True))[0] == 4403
    assert (await here.join(sit=True, token=bob.welcome["token"])).id == bob.id
    assert (await there.player()).id == 4
    skip_time(3601)
    assert (await there.join(sit=True)).id == 5


async def test_an_address_holds_only_its_share_of_open_seats_over_all_processes(table):
    peers = await asyncio.gather(*(game.knock(sit=True) for game in table * 3))
    for peer in peers:
        await peer.until(lambda peer=peer: peer.welcome or peer.heard("error"))
    seated = sum(peer.welcome is not None for peer in peers)
    assert seated <= 3
    for _ in range(3 - seated):  # Two processes may each have counted the other's refused hellos.
        await table[0].join(sit=True)
    assert (await turned_away(table[1], sit=True))[0] == 1013


async def test_an_invited_player_who_was_removed_is_told_so_on_returning(create):
    here, there = await create()
    host, ada = await here.host(), await there.player()
    await ada.leave()
    await host.ask("remove", player=ada.id)
    key = here.created["play_key"]
    assert await turned_away(there, key=key, token=ada.welcome["token"]) == (4403, REMOVED)
    assert "key is wrong" in (await turned_away(there, key=key))[1]


async def test_the_lobby_puts_people_first_and_says_where_one_can_sit_or_knock(tmp_path):
    async with serve(data=tmp_path) as url, Visit(url) as visit:

        async def shows(*expected):
            games = (await visit.http.get("/api/games")).json()["games"]
            return [(game["id"], game["open"], game["host_online"]) for game in games] == [
                *expected
            ]

        busy = await visit.create(public=True, open=True)
        host = await busy.host()
        await eventually(lambda: shows((busy.id, True, True)))
        await host.ask("lock", on=True)
        await host.ask("configure", settings={"title": "Full"})
        empty = await visit.create(public=True)
        assert await shows((busy.id, False, True), (empty.id, False, False))


async def test_the_python_client_sits_down_and_reconnects_to_its_seat(visit):
    url = (await visit.create("*..", open=True)).created["watch_url"]
    async with client.join(url, sit=True) as game:
        await game.show_team(None)  # which says hello again
        await game.flag(0, 0)
        assert (game.player, game.invite, len(game.board.players)) == (1, None, 1)


@pytest.mark.parametrize("open", [True, False])
async def test_play_with_a_watch_link_sits_down_only_at_an_open_table(visit, open):
    url = (await visit.create(open=open)).created["watch_url"]
    async with connect(url, play=True) as backend:
        assert backend.watching is not open
