"""What every lobby promises. Each test runs on Redis and on SQLite."""

import asyncio

import pytest

from cosweep.store.limits import LATE_LISTING_MS, LOBBY_GAMES

NOW = 1_800_000_000_000


async def shown(store):
    return list((await store.lobby.listings(await store.lobby.games())).values())


async def list_new_games(store, times):
    games = {f"g{number}": at for number, at in enumerate(times)}
    await asyncio.gather(*(store.log.create(game, "a", b"x") for game in games))
    await asyncio.gather(*(store.lobby.put(g, g.encode(), 1, at) for g, at in games.items()))


async def test_the_latest_listing_is_first_though_the_clock_steps_back(store):
    await list_new_games(store, [NOW, NOW + 1, NOW - 60_000, NOW - 59_000])
    assert await shown(store) == [b"g3", b"g2", b"g1", b"g0"]


@pytest.mark.parametrize(
    ("number", "at", "counts"),
    [
        (6, NOW - 60_000, True),
        (5, NOW - 60_000, True),
        (4, NOW + 10, False),
        (4, NOW + LATE_LISTING_MS, True),
    ],
    ids=["clock stepped back", "head count", "late", "log rewound"],
)
async def test_the_log_decides_which_listing_is_newer(store, game, number, at, counts):
    await store.lobby.put(game, b"first", 5, NOW)
    await store.lobby.put(game, b"second", number, at)
    assert await shown(store) == [b"second" if counts else b"first"]


async def test_a_game_that_is_gone_has_no_listing(store):
    await store.lobby.put("gone", b"gone", 1, NOW)
    assert await shown(store) == await store.lobby.games() == []


async def test_the_lobby_forgets_its_oldest_listings(store):
    await list_new_games(store, range(LOBBY_GAMES + 2))
    listings = await shown(store)
    assert (len(listings), listings[-1]) == (LOBBY_GAMES, b"g2")


async def test_a_withdrawn_game_can_come_back(store, game):
    await store.lobby.put(game, b"first", 1, NOW)
    await store.lobby.withdraw(game)
    assert await shown(store) == []
    await store.lobby.put(game, b"second", 2, NOW)
    assert await shown(store) == [b"second"]
