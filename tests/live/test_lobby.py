"""Paging the lobby while it changes, and leaving it."""

import asyncio

import pytest

from cosweep.runtime import clock
from cosweep.web.lobby import PAGE
from tests.support.inprocess import serve
from tests.support.peers import Visit
from tests.support.processes import Redis
from tests.support.waiting import eventually


@pytest.fixture(params=["redis", "sqlite"])
async def visit(request, tmp_path):
    if request.param == "sqlite":
        async with serve(data=tmp_path) as url, Visit(url) as visit:
            yield visit
    else:
        with Redis(tmp_path) as redis:
            async with serve(redis.url) as url, Visit(url) as visit:
                yield visit


async def page(visit, after="0"):
    return (await visit.http.get("/api/games", params={"after": after})).json()


async def ids(visit, after="0"):
    return [game["id"] for game in (await page(visit, after))["games"]]


async def test_no_game_repeats_or_goes_missing_while_they_change_places(visit):
    games = await asyncio.gather(*(visit.create(public=True) for _ in range(2 * PAGE + 5)))
    found = await page(visit)
    seen = [game["id"] for game in found["games"]]
    waiting = next(game for game in games if game.id not in seen)
    await waiting.host()
    await eventually(lambda: is_first(visit, waiting))
    newcomer = await visit.create(public=True)
    while found["next"]:
        found = await page(visit, found["next"])
        seen += [game["id"] for game in found["games"]]
    assert sorted(seen) == sorted(game.id for game in [*games, newcomer])


async def is_first(visit, game):
    return (await ids(visit))[:1] == [game.id]


async def test_a_number_still_skips_that_many_games(visit):
    games = [await visit.create(public=True) for _ in range(3)]
    assert await ids(visit, "1") == [games[1].id, games[0].id]
    assert await page(visit, "999999999") == {"games": [], "next": None}


@pytest.mark.parametrize("after", ["", "c", "cAAA", "cAAAAA", "-1", "c" + "A" * 7000], ids=len)
async def test_a_cursor_that_we_did_not_make_is_refused(server, after):
    async with Visit(server.url) as visit:
        assert (await page(visit, after))["error"]["code"] == "bad_message"


async def test_a_win_shows_after_the_clock_steps_back(visit, monkeypatch):
    async def status():
        return (await page(visit))["games"][0]["status"] == "won"

    game = await visit.create("*..", public=True)
    host = await game.host()
    earlier = clock.now() - 3_600_000
    monkeypatch.setattr(clock, "now", lambda: earlier)
    await host.reveal(0, 2)
    await eventually(status)


async def test_unlisting_and_listing_take_effect_before_their_acks(visit):
    game = await visit.create(public=True)
    host = await game.host()
    assert await host.ask("configure", settings={"public": False}) is None
    assert await ids(visit) == []
    assert await host.ask("configure", settings={"public": True}) is None
    assert await ids(visit) == [game.id]
