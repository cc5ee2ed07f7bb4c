"""A full table gives away a seat only when no process has its player."""

import pytest

from tests.support.inprocess import serve
from tests.support.peers import Game, Visit


@pytest.fixture
async def sides(redis):
    async with (
        serve(redis.url, rate_limits=True, players_per_game=2) as one,
        serve(redis.url, rate_limits=True, players_per_game=2) as two,
        Visit(one) as here,
        Visit(two) as there,
    ):
        game = await here.create()
        yield game, Game(there, game.created)


async def test_a_server_that_has_heard_of_nobody_takes_no_online_players_seat(sides):
    here, there = sides
    ada, bob = await here.player(), await here.player()
    newcomer = await there.knock(key=there.created["play_key"])
    assert await newcomer.closed() == (1013, "rate_limited")
    assert [await ada.flag(0, 0), await bob.flag(0, 1)] == [None, None]


async def test_it_gives_away_the_seat_of_one_who_has_left(sides):
    here, there = sides
    ada, bob = await here.player(), await here.player()
    await bob.leave()
    newcomer = await there.player()
    assert [seat["id"] for seat in newcomer["players"]] == [ada.id, newcomer.id]
