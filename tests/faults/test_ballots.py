"""A ballot plays exactly one move, whatever befalls the processes that count it."""

import asyncio

from cosweep.game import entries
from cosweep.live.features import votes
from cosweep.store.redis.keys import game_keys
from cosweep.store.redis.log import RedisLog
from tests.support.audience import on_servers, top, two_sides, vote
from tests.support.inprocess import serve
from tests.support.logs import read_all, replay
from tests.support.processes import Cosweep
from tests.support.redises import ask
from tests.support.waiting import PATIENCE, eventually

PLAY = {"audience": "play", "vote_seconds": 2}


async def ballots_stored(store, game):
    events = [
        e for entry in await read_all(store, game.id) for e in entries.decode(entry.data).events
    ]
    return [event for event in events if isinstance(event, entries.Ballot)]


async def flags_stored(store, game):
    """The cells that the log has flagged, and the ballots that it has played."""
    state = replay(await read_all(store, game.id))
    return sorted(state.round.owners), state.ballots


async def cleared(*watchers):
    for watcher in watchers:
        await watcher.until(lambda: "F" in watcher["board"])  # noqa: B023
        await watcher.hears("votes", voters=0, closes_at=None)


async def test_a_choice_that_leads_on_no_process_wins_by_its_sum(redis, store):
    async with two_sides(redis, audience="play", vote_seconds=120) as sides:
        hosts = [await side.host() for side in sides]
        for own, host in enumerate(hosts):
            for voter, col in enumerate([own, own, own, 5, 5]):
                await vote(host, 0, col, "flag", voter=f"{own}.{voter}")
        told = [await host.hears("votes", voters=10) for host in hosts]
        assert told[0]["closes_at"] == told[1]["closes_at"]
        await hosts[0].ask("configure", settings={"vote_seconds": 2})
        await cleared(*hosts)
        assert await flags_stored(store, sides[0]) == ([5], 1)


async def test_of_two_processes_that_hear_no_note_and_both_write_one_counts(
    redis, store, monkeypatch
):
    monkeypatch.setattr(votes.Votes, "on_note", lambda *_: None)
    append, both = RedisLog.append, asyncio.Barrier(2)

    async def together(*arguments):
        await asyncio.wait_for(both.wait(), PATIENCE)
        monkeypatch.setattr(RedisLog, "append", append)
        return await append(*arguments)

    async with two_sides(redis, **PLAY) as sides:
        watchers = [await side.watcher() for side in sides]
        monkeypatch.setattr(RedisLog, "append", together)
        for col, watcher in enumerate(watchers):
            await vote(watcher, 0, col, "flag")
        await cleared(*watchers)

        async def both_stored():
            return len(stored := await ballots_stored(store, sides[0])) == 2 and stored

        first, _ = await eventually(both_stored)
        assert await flags_stored(store, sides[0]) == ([first.col], 1)
        assert watchers[0]["board"] == watchers[1]["board"]


async def test_a_ballot_outlives_the_process_that_opened_it(redis, store, tmp_path):
    with Cosweep(tmp_path, redis_url=redis.url) as doomed:
        async with (
            serve(redis.url) as survivor,
            on_servers(doomed.url, survivor, audience="play", vote_seconds=4) as (lost, kept),
        ):
            opener, follower = await lost.watcher(), await kept.watcher()
            await vote(opener, 0, 1, "flag")
            closes_at = (await follower.hears("votes", voters=1))["closes_at"]
            doomed.kill()
            await vote(follower, 0, 0, "flag")
            await cleared(follower)
            assert {told["closes_at"] for told in follower.heard("votes")} == {closes_at, None}
            assert await flags_stored(store, kept) == ([0], 1)
            assert len(await ballots_stored(store, kept)) == 1


async def test_a_dead_processs_votes_end(redis, tmp_path, monkeypatch):
    monkeypatch.setattr(votes, "SILENCE_SECONDS", 1.5)
    with Cosweep(tmp_path, redis_url=redis.url) as doomed:
        async with (
            serve(redis.url) as survivor,
            on_servers(doomed.url, survivor, audience="play", vote_seconds=120) as (lost, kept),
        ):
            host = await kept.host()
            await vote(await lost.watcher(), 0, 0)
            await host.hears("votes", voters=1)
            doomed.kill()
            await host.hears("votes", voters=0, closes_at=None)


async def test_after_a_rewind_old_votes_stay_spent_and_the_next_ballot_plays_once(redis, store):
    async with two_sides(redis, **PLAY) as sides:
        hosts, log = [await side.host() for side in sides], game_keys(sides[0].id)[1]
        earlier = ask(redis, "DUMP", log)
        for host in hosts:
            await vote(host, 0, 0, "flag", voter=str(host.id))
        await cleared(*hosts)

        ask(redis, "RESTORE", log, 0, earlier, "REPLACE")
        for side, host in zip(sides, hosts, strict=True):
            await side.snapshot()  # a read shows the server that the log has changed
            await host.until(lambda: "F" not in host["board"])  # noqa: B023
            await host.hears("votes", voters=0, played=None)
        for host in hosts:
            await vote(host, 0, 3, "flag", voter=str(host.id))
        await hosts[0].hears("votes", top=top((0, 3, "flag", 2)))
        await cleared(*hosts)
        assert await flags_stored(store, sides[0]) == ([3], 1)


async def test_a_ballot_whose_write_meets_a_rewound_log_is_played_once(redis, store):
    async with two_sides(redis, **PLAY) as sides:
        host, watcher = await sides[0].host(), await sides[1].watcher()
        earlier = ask(redis, "DUMP", log := game_keys(sides[0].id)[1])
        await host.ask("rename", name="Lost in the failover")
        await vote(await watcher.catches_up(host), 0, 2, "flag")
        await host.hears("votes", voters=1)
        ask(redis, "RESTORE", log, 0, earlier, "REPLACE")
        await cleared(host, watcher)
        assert await flags_stored(store, sides[0]) == ([2], 1)
        assert watcher["players"][0]["name"] != "Lost in the failover"
