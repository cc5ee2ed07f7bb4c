"""Watchers' votes, and the crowd that plays them."""

import asyncio

import pytest

from cosweep.live.features import crowd, votes
from tests.support.audience import LAYOUT, on_servers, settle, top, two_sides, vote
from tests.support.inprocess import serve


@pytest.fixture(params=["redis", "sqlite"])
def where(request, redis, tmp_path):
    return redis if request.param == "redis" else tmp_path


@pytest.fixture
async def advised(visit):
    return await visit.create(*LAYOUT, audience="advise")


async def test_votes_are_summed_over_processes_and_sorted(where):
    async with two_sides(where, audience="advise") as sides:
        host = await sides[0].host()
        choices = [(3, 3, "dig"), (3, 3, "dig"), (1, 1, "dig"), (1, 1, "flag"), (0, 5, "dig")]
        watchers = [await sides[number % 2].watcher() for number in range(len(choices))]
        for watcher, choice in zip(watchers, choices, strict=True):
            await vote(watcher, *choice)
        summed = top((3, 3, "dig", 2), (0, 5, "dig", 1), (1, 1, "flag", 1), (1, 1, "dig", 1))
        for peer in (host, *watchers, await sides[1].watcher()):
            await peer.hears("votes", deal=host["deal"], voters=5, top=summed, closes_at=None)


async def test_a_vote_replaces_the_last_and_ends_when_its_watcher_leaves(where):
    async with two_sides(where, audience="advise") as (here, there):
        host, watcher = await here.host(), await there.watcher()
        await vote(watcher, 0, 0)
        await vote(watcher, 0, 1, "flag")
        await host.hears("votes", voters=1, top=top((0, 1, "flag", 1)))
        await watcher.leave()
        await host.hears("votes", voters=0, top=[])


async def test_a_vote_ends_when_its_own_cell_changes(advised):
    host = await advised.host()
    await host.reveal(0, 0)
    watchers = [await advised.watcher() for _ in range(3)]
    for watcher, cell in zip(watchers, [(0, 4), (0, 5), (1, 4)], strict=True):
        await vote(watcher, *cell)
    await host.hears("votes", voters=3)
    await host.flag(0, 4)
    await host.reveal(1, 4)
    await host.hears("votes", voters=1, top=top((0, 5, "dig", 1)))


async def test_votes_end_with_the_deal_and_with_the_mode_but_not_with_a_title(advised):
    host, watcher = await advised.host(), await advised.watcher()
    await vote(watcher, 0, 5)
    await host.hears("votes", voters=1)
    await host.reveal(0, 0)
    await watcher.hears("votes", deal=host["deal"], voters=0)
    await vote(watcher, 0, 5)
    await settle(watcher)
    await host.ask("configure", settings={"title": "Friday"})
    await vote(host, 0, 5, voter="ada")
    await host.hears("votes", voters=2)
    await host.ask("configure", settings={"audience": "watch"})
    await host.hears("votes", voters=0)


async def test_advice_grows_old(tmp_path, monkeypatch):
    monkeypatch.setattr(votes, "ADVICE_SECONDS", 0.5)
    async with two_sides(tmp_path, audience="advise") as (game, _):
        watcher = await game.watcher()
        await vote(watcher, 0, 0)
        await watcher.hears("votes", voters=0)
        assert watcher.heard("votes")[0]["voters"] == 1


async def test_a_vote_that_cannot_be_played_is_dropped_and_leaves_the_last_standing(advised):
    host, player = await advised.host(), await advised.player()
    await host.reveal(0, 0)
    await host.flag(0, 4)
    watcher = await advised.watcher()
    await vote(watcher, 0, 4, "dig")
    for row, col, kind in [(0, 0, "dig"), (0, 4, "flag"), (5, 0, "dig"), (0, -1, "dig")]:
        await vote(watcher, row, col, kind)
    await vote(watcher, 1, 5, deal="another")
    await vote(host, 1, 5)
    await vote(await player.catches_up(host), 1, 5, voter="ada")
    await asyncio.gather(settle(watcher), settle(player))
    await vote(host, 3, 5, voter="last")
    await host.hears("votes", voters=2, top=top((0, 4, "dig", 1), (3, 5, "dig", 1)))
    assert not watcher.heard("error")


@pytest.mark.parametrize(
    ("settings", "kind"),
    [
        ({}, "dig"),
        ({"audience": "play", "teams": 2}, "dig"),
        ({"audience": "play", "daily": True, "difficulty": "beginner"}, "dig"),
        ({"audience": "play", "flags": False}, "flag"),
    ],
    ids=["watch", "race", "daily", "flagless"],
)
async def test_some_rounds_take_no_such_vote(visit, settings, kind):
    game = await visit.create(**settings)
    watcher = await game.watcher()
    await vote(watcher, 0, 0, kind)
    await watcher.say("react", emoji="wow")  # a vote would be shown no later than this
    await watcher.hears("reactions")
    assert not watcher.heard("votes")


async def test_a_host_relays_ten_thousand_voters_and_no_more(visit):
    game = await visit.create(rows=10, cols=10, mines=10, audience="advise")
    host, bridge = await game.host(), await game.host()
    for number in range(10_050):
        await vote(bridge, number % 100 // 10, number % 10, voter=f"viewer {number}")
    await vote(bridge, 9, 9, voter="viewer 0")
    most = top((9, 9, "dig", 101), *((*divmod(cell, 10), "dig", 100) for cell in range(1, 32)))
    await host.hears("votes", voters=10_000, top=most)
    assert len(host.heard("votes")) < 100
    await bridge.leave()
    await host.hears("votes", voters=0)


async def test_an_address_has_one_share_of_voters_on_all_processes_together(redis):
    async with (
        serve(redis.url, rate_limits=True, address_voters=4) as first,
        serve(redis.url, rate_limits=True, address_voters=4) as second,
        on_servers(first, second, audience="advise") as (here, there),
    ):
        host = await here.host()
        watchers = [await side.watcher() for side in [here] * 3 + [there] * 4]
        for watcher in watchers:
            await vote(watcher, 0, 0)
        await asyncio.gather(*map(settle, watchers))
        await vote(host, 0, 1, voter="marker")
        await watchers[-1].hears("votes", top=top((0, 0, "dig", 4), (0, 1, "dig", 1)))


async def test_a_chat_that_is_relayed_to_two_processes_counts_once(where):
    async with two_sides(where, audience="advise") as sides:
        tabs, watcher = [await side.host() for side in sides], await sides[0].watcher()
        for tab in tabs:
            for voter in ("ada", "bo"):
                await vote(tab, 0, 5, voter=voter, shared=True)
        await vote(tabs[1], 1, 5, voter="from another chat")
        await vote(watcher, 0, 5, shared=True)
        for peer in (*tabs, watcher):
            await peer.hears("votes", top=top((0, 5, "dig", 3), (1, 5, "dig", 1)))
        assert max(told["voters"] for told in watcher.heard("votes")) == 4


async def test_a_watcher_is_one_voter_under_any_name(advised):
    watcher = await advised.watcher()
    for col in range(4):
        await vote(watcher, 0, col, voter=f"name {col}")
    await watcher.hears("votes", voters=1, top=top((0, 3, "dig", 1)))


async def test_the_crowd_plays_the_top_vote_and_says_how_many_chose_it(where):
    async with two_sides(where, audience="play", vote_seconds=2) as sides:
        watchers = [await sides[number % 2].watcher() for number in range(3)]
        for watcher, cell in zip(watchers, [(0, 4), (0, 0), (0, 0)], strict=True):
            await vote(watcher, *cell)
        played = {"ballot": 1, "row": 0, "col": 0, "kind": "dig", "count": 2, "voters": 3}
        for watcher in watchers:
            await watcher.hears("votes", voters=0, top=[], closes_at=None, played=played)
            assert watcher.rows[0] == "0001##"
            assert [(seat["bot"], seat["crowd"]) for seat in watcher["players"]] == [(True, True)]
        closes_at = min(m["closes_at"] for m in watchers[0].heard("votes") if m["closes_at"])
        assert watchers[0]["started_at"] >= closes_at - 5  # timers round to a millisecond or so


async def test_the_crowd_digs_through_a_flag_and_lays_a_no_guess_board(visit):
    game = await visit.create(audience="play", vote_seconds=2, no_guess=True)
    host, watcher = await game.host(), await game.watcher()
    await host.flag(4, 4)
    await vote(watcher, 4, 4)
    await host.until(lambda: host.rows[4][4] == "0")


async def test_a_host_who_shortens_the_ballots_shortens_the_open_one(visit):
    game = await visit.create(*LAYOUT, audience="play", vote_seconds=120)
    host, watcher = await game.host(), await game.watcher()
    await vote(watcher, 0, 4, "flag")
    await host.hears("votes", voters=1)
    await host.ask("configure", settings={"vote_seconds": 2})
    await host.until(lambda: host.rows[0] == "####F#")


async def test_a_ballot_lapses_when_its_last_voter_leaves(visit):
    game = await visit.create(*LAYOUT, audience="play", vote_seconds=120)
    host, watcher = await game.host(), await game.watcher()
    await vote(watcher, 0, 0)
    assert (await host.hears("votes", voters=1))["closes_at"] > host.welcome["now"] + 119_000
    await watcher.leave()
    await host.hears("votes", voters=0, closes_at=None)


async def test_a_lapsed_ballot_on_another_process_does_not_shorten_the_next(redis, monkeypatch):
    monkeypatch.setattr(votes, "_SHARE_SECONDS", 0)  # so that it shares before it shows
    async with two_sides(redis, audience="play", vote_seconds=120) as (here, there):
        stayer, leaver = await here.watcher(), await there.watcher()
        await vote(leaver, 0, 0)
        lapsed = (await leaver.hears("votes", voters=1))["closes_at"]
        await stayer.hears("votes", voters=1)
        await leaver.leave()
        await stayer.hears("votes", voters=0)
        await vote(stayer, 0, 0)
        assert (await stayer.hears("votes", voters=1))["closes_at"] > lapsed


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(crowd, "NEXT_ROUND_SECONDS", 0.2)
    monkeypatch.setattr(crowd, "SETTLING_SECONDS", 0.2)


async def test_the_crowd_starts_the_next_round_once(where, impatient):
    async with two_sides(where, audience="play") as (here, there):
        host, watcher = await here.host(), await there.watcher()
        await host.reveal(0, 4)
        await watcher.until(lambda: watcher["round"] == 2)
        await host.catches_up(watcher)
        await host.flag(0, 0)
        assert (host["round"], host["status"]) == (2, "ongoing")


async def test_a_public_game_runs_by_itself_with_nobody_but_watchers(redis, impatient):
    async with two_sides(redis, audience="play", vote_seconds=2, public=True) as sides:
        watchers = [await side.watcher() for side in sides]
        for round, voter in enumerate(watchers, 1):
            await vote(voter, 0, 4)
            for watcher in watchers:
                await watcher.until(lambda: watcher["round"] == round + 1)  # noqa: B023
        assert [seat["crowd"] for seat in watchers[0]["players"]] == [True]


async def test_the_crowd_leaves_the_next_round_to_players_until_they_go(tmp_path, impatient):
    async with two_sides(tmp_path, audience="play") as (game, _):
        player, watcher = await game.player(), await game.watcher()
        await player.reveal(0, 4)
        await asyncio.sleep(3 * crowd.NEXT_ROUND_SECONDS)
        assert watcher["round"] == 1
        await player.leave()
        await watcher.until(lambda: watcher["round"] == 2)
