"""Reactions, from players and watchers."""

from collections import Counter

import pytest

from tests.support.audience import two_sides


def totals(peer):
    heard = peer.heard("reactions")
    players = sorted(each for message in heard for each in message["players"])
    return players, sum((Counter(message["watchers"]) for message in heard), Counter())


@pytest.mark.parametrize("store", ["redis", "sqlite"])
async def test_everyone_gets_each_reaction_once(store, redis, tmp_path):
    async with two_sides(redis if store == "redis" else tmp_path) as (here, there):
        ada, near, far = await here.player(), await here.watcher(), await there.watcher()
        await ada.hears("presence", watchers=2)
        await ada.say("react", emoji="heart")
        await near.say("react", emoji="cheer")
        await far.say("react", emoji="cheer")
        await far.say("react", emoji="oops")
        expected = ([[ada.id, "heart"]], {"cheer": 2, "oops": 1})
        for peer in (ada, near, far):
            await peer.until(lambda: totals(peer) == expected)  # noqa: B023


async def test_a_flood_of_reactions_is_coalesced(visit):
    game = await visit.create()
    ada, watcher = await game.player(), await game.watcher()
    for _ in range(1000):
        await watcher.say("react", emoji="laugh")
    await ada.until(lambda: totals(ada)[1] == {"laugh": 1000})
    assert len(ada.heard("reactions")) < 50


async def test_an_unknown_emoji_is_a_bad_message(visit):
    watcher = await (await visit.create()).watcher()
    await watcher.say("react", emoji="<img>")
    assert "emoji" in (await watcher.hears("error", code="bad_message"))["message"]
