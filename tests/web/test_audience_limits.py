"""One address gets only its share of the votes, the queue for seats and the reactions."""

import pytest

from tests.support.audience import settle, vote


@pytest.fixture
def proxied(limited):
    """Starts a server that believes each socket's X-Forwarded-For."""
    return lambda **limits: limited(trusted_proxies="127.0.0.1", **limits)


async def watcher_at(game, host_number):
    headers = {"X-Forwarded-For": f"192.0.2.{host_number}"}
    peer = await game.visit.connect(game.id, additional_headers=headers)
    await peer.say("hello", v=1)
    await peer.until(lambda: peer.state)
    return peer


async def knock(watcher):
    told = len(watcher.heard("queued"))
    await watcher.say("knock", name="Ada")
    await watcher.until(lambda: len(watcher.heard("queued")) > told)
    return watcher.heard("queued")[-1]


async def test_an_address_is_32_voters_at_most_and_a_relay_has_a_rate_of_its_own(proxied):
    game = await (await proxied()).create(audience="advise")
    host = await game.host()
    for watcher in [await watcher_at(game, number) for number in [1] * 34 + [2]]:
        await vote(watcher, 0, 0)
        await settle(watcher)
    await host.hears("votes", voters=33)
    for number in range(3000):
        await vote(host, 1, 1, voter=f"viewer {number}")
    await host.hears("votes", voters=3033)


async def test_an_address_has_three_knocks_and_waits_after_a_no(proxied):
    game = await (await proxied()).create(knocking=True)
    host = await game.host()
    watchers = [await watcher_at(game, number) for number in (1, 1, 1, 1, 2)]
    answers = [await knock(watcher) for watcher in watchers]
    assert [answer["place"] for answer in answers] == [1, 2, 3, None, 4]
    assert "address" in answers[3]["reason"]

    first = (await host.until(lambda: host.heard("knocks")[-1]["waiting"]))[0]
    await host.ask("decline", knock=first["knock"])
    assert "Ask again in" in (await knock(await watcher_at(game, 1)))["reason"]
    assert (await knock(await watcher_at(game, 3)))["place"] == 4


async def test_a_full_table_keeps_a_knock_waiting_until_a_seat_is_free(limited):
    game = await (await limited(players_per_game=2)).create(knocking=True)
    host, player = await game.host(), await game.player()
    for watcher in (ada := await game.watcher(), await game.watcher()):
        await knock(watcher)
    await host.until(lambda: len(host.heard("knocks")[-1]["waiting"]) == 2)
    first, second = (each["knock"] for each in host.heard("knocks")[-1]["waiting"])
    assert await host.ask("admit", knock=first) == "rate_limited"
    assert "Remove a player" in host.heard("error")[-1]["message"]

    await player.leave()
    await host.hears("presence", online=[host.id])
    assert await host.ask("admit", knock=first) is None
    assert await host.ask("admit", knock=second) == "rate_limited", "Ada is still on her way"
    await game.join(key=(await ada.hears("admitted"))["key"])


async def test_new_sockets_win_an_address_no_more_reactions(proxied):
    game = await (await proxied(address_clients=1, reactions_per_second=0.01)).create()
    host = await game.host()
    for number, emoji in [(1, "laugh"), (1, "laugh"), (1, "laugh"), (2, "heart")]:
        watcher = await watcher_at(game, number)
        await watcher.say("react", emoji=emoji)
        await settle(watcher)
    await host.until(lambda: any("heart" in m["watchers"] for m in host.heard("reactions")))
    assert sum(m["watchers"].get("laugh", 0) for m in host.heard("reactions")) == 1
