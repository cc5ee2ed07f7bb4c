"""Watchers ask for a seat, and a host on any process answers."""

import asyncio

import pytest

from tests.support.audience import on_servers, settle, two_sides
from tests.support.inprocess import serve


@pytest.fixture(params=["redis", "sqlite"])
async def sides(request, redis, tmp_path):
    async with two_sides(redis if request.param == "redis" else tmp_path, knocking=True) as sides:
        yield sides


async def knock(game, name, place):
    watcher = await game.watcher()
    await watcher.say("knock", name=name)
    await watcher.hears("queued", place=place)
    return watcher


async def queue(host, *names):
    """Wait until the host sees these names, and return their knocks."""

    def waiting():
        return host.heard("knocks")[-1]["waiting"]

    await host.until(lambda: host.heard("knocks") and [k["name"] for k in waiting()] == [*names])
    return [each["knock"] for each in waiting()]


async def test_hosts_alone_see_the_queue_oldest_first_and_each_knocker_their_place(sides):
    here, there = sides
    player = await here.player()
    ada, bob = await knock(there, "Ada", 1), await knock(here, " B\x00ob ", 2)
    cy = await knock(there, "Cy", 3)
    host = await here.host()
    await queue(host, "Ada", "Bob", "Cy")
    await ada.leave()
    await bob.say("knock", on=False)
    await queue(host, "Cy")
    await cy.hears("queued", place=1)
    assert player.heard("knocks") == cy.heard("knocks") == []


async def test_an_admitted_key_opens_one_seat_of_a_locked_game_and_tells_no_invite(sides):
    here, there = sides
    host, ada = await here.host(), await knock(there, "Ada", 1)
    await host.ask("lock", on=True)
    (id,) = await queue(host, "Ada")
    assert await host.ask("admit", knock=id) is None
    assert await host.ask("admit", knock=id) == "not_found"
    assert await host.ask("decline", knock=id) == "not_found"
    key = (await ada.hears("admitted"))["key"]
    seated, again = await here.join(key=key), await there.join(key=key)
    assert (seated.welcome["role"], seated.welcome["play_key"]) == ("player", None)
    assert seated.id == again.id
    assert [seat["name"] for seat in again["players"]][1:] == ["Ada"]
    await queue(host)
    assert key not in str(host.messages)

    await host.ask("remove", player=seated.id)
    assert await (await here.knock(key=key)).closed() == (4403, "forbidden")
    assert not host.heard("invite")


async def test_a_declined_watcher_is_told_once_and_goes_on_watching(sides):
    here, there = sides
    host, ada = await here.host(), await knock(there, "Ada", 1)
    (id,) = await queue(host, "Ada")
    assert await host.ask("decline", knock=id) is None
    assert await host.ask("admit", knock=id) == "not_found"
    await ada.hears("declined")
    await ada.say("knock", name="Ada again")
    await queue(host, "Ada again")
    assert len(ada.heard("declined")) == 1


async def test_two_hosts_who_admit_together_make_one_seat(sides):
    hosts = [await side.host() for side in sides]
    ada = await knock(sides[0], "Ada", 1)
    (id,), _ = [await queue(host, "Ada") for host in hosts]
    outcomes = await asyncio.gather(*(host.ask("admit", knock=id) for host in hosts))
    assert set(outcomes) == {None, "not_found"}
    await ada.hears("admitted")
    assert len((await sides[0].snapshot())["players"]) == 3


async def test_a_process_that_comes_late_learns_the_queue(redis):
    async with two_sides(redis, knocking=True) as (here, there):
        await knock(here, "Ada", 1)
        await queue(await there.host(), "Ada")


async def test_a_second_knock_changes_the_name_and_keeps_the_place(visit):
    game = await visit.create(knocking=True)
    host, ada, _ = await game.host(), await knock(game, "Ada", 1), await knock(game, "Bob", 2)
    await ada.say("knock", name="Adele")
    await queue(host, "Adele", "Bob")


async def test_turning_knocking_off_empties_the_queue_and_takes_no_more(visit):
    game = await visit.create(knocking=True)
    host, ada = await game.host(), await knock(game, "Ada", 1)
    await queue(host, "Ada")
    await host.ask("configure", settings={"knocking": False})
    assert "closed" in (await ada.hears("queued", place=None))["reason"]
    await queue(host)
    await ada.say("knock", name="Ada")
    await settle(ada)
    await host.ask("configure", settings={"knocking": True})
    await knock(game, "Bob", 1)


async def test_only_watchers_knock_and_only_hosts_answer(visit):
    game = await visit.create(knocking=True)
    host, player = await game.host(), await game.player()
    await player.say("knock", name="Seated")
    await settle(player)
    ada = await knock(game, "Ada", 1)
    (id,) = await queue(host, "Ada")
    for peer in (player, ada):
        assert await peer.ask("admit", knock=id) == "forbidden"
        assert await peer.ask("decline", knock=id) == "forbidden"
    assert await host.ask("admit", knock="unknown") == "not_found"


async def test_a_full_queue_says_so(tmp_path):
    async with serve(data=tmp_path, knocks_per_game=1) as url, on_servers(url, knocking=True) as on:
        await knock(on[0], "Ada", 1)
        assert "full" in (await knock(on[0], "Bob", None)).heard("queued")[-1]["reason"]


async def test_an_addresss_three_knocks_and_its_wait_hold_on_every_process(redis):
    async with (
        serve(redis.url, rate_limits=True) as first,
        serve(redis.url, rate_limits=True) as second,
        on_servers(first, second, knocking=True) as (here, there),
    ):
        host = await here.host()
        for place, name in enumerate("ABC", 1):
            await knock(here, name, place)
        fourth = await knock(there, "D", None)  # on a process that has yet to hear of the others
        assert "3 others" in fourth.heard("queued")[-1]["reason"]

        far_host, again = await there.host(), await there.watcher()
        await host.ask("decline", knock=(await queue(host, *"ABC"))[0])
        await queue(far_host, *"BC")
        await again.say("knock", name="A")
        assert "Ask again in" in (await again.hears("queued", place=None))["reason"]


async def test_of_two_answers_to_one_knock_on_two_processes_only_one_counts(create):
    here, there = await create(knocking=True)
    admitter, decliner, watcher = await here.host(), await there.host(), await here.watcher()
    await watcher.say("knock", name="Ada")
    for host in admitter, decliner:
        await host.until(lambda host=host: any(told["waiting"] for told in host.heard("knocks")))
    knock = admitter.heard("knocks")[-1]["waiting"][0]["knock"]
    answers = admitter.ask("admit", knock=knock), decliner.ask("decline", knock=knock)
    admitted, declined = await asyncio.gather(*answers)
    assert {admitted, declined} == {None, "not_found"}
    await watcher.hears("declined" if admitted else "admitted")
