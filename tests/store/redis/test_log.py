"""What only a log on Redis has: keys, scripts and lost connections."""

import asyncio

import pytest

from cosweep.store.errors import OutOfSpace, Unavailable
from cosweep.store.log import Entry, Position
from cosweep.store.redis.keys import game_keys
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.processes import Redis
from tests.support.redises import ask, connections, replicated


async def test_a_games_keys_expire_together_or_not_at_all(connect, redis, store, game):
    def expiries():
        return [ask(redis, "PEXPIRETIME", key) for key in game_keys(game)[1:]]

    expiring = await connect(redis.url, expiry_seconds=1000)
    await extend(expiring, game, FIRST, 1)
    await expiring.log.save_checkpoint(game, FIRST, b"state", 1)
    log, checkpoint = expiries()
    assert log == checkpoint > 0
    await extend(await connect(redis.url, expiry_seconds=2000), game, FIRST, 1)
    assert expiries()[0] == expiries()[1] > log
    await extend(store, game, FIRST, 1)
    assert expiries() == [-1, -1]


async def test_a_checkpoint_of_a_lost_history_is_ignored_and_then_replaced(redis, store, game):
    log = game_keys(game)[1]
    earlier = ask(redis, "DUMP", log)
    lost = await extend(store, game, FIRST, 2)
    await store.log.save_checkpoint(game, lost[-1].position, b"lost", 1)
    ask(redis, "RESTORE", log, 0, earlier, "REPLACE")
    await extend(store, game, FIRST, 2)
    assert await store.log.load_checkpoint(game) is None
    await store.log.save_checkpoint(game, FIRST, b"kept", 1)
    assert await store.log.load_checkpoint(game) == Entry(FIRST, b"kept")


async def test_scripts_that_redis_has_forgotten_are_sent_again(redis, store, game):
    await extend(store, game, FIRST, 1)
    ask(redis, "SCRIPT", "FLUSH")
    assert (await store.log.append(game, FIRST, "a", b"x"))[-1].position == Position(3, "a")


async def test_a_full_redis_refuses_whole_writes_and_still_reads(redis, store, game):
    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    with pytest.raises(OutOfSpace, match="OOM"):
        await store.log.append(game, FIRST, "a", b"x")
    with pytest.raises(OutOfSpace, match="OOM"):
        await store.log.create("another", "a", b"x")
    assert await store.log.read(game, FIRST) == await store.lobby.games() == []
    assert ask(redis, "DBSIZE") == 2


async def test_a_silent_redis_fails_every_waiting_call(redis, store, game):
    with redis.frozen():
        calls = store.log.read(game, None), store.ping()
        failures = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(f, Unavailable) and "has not answered" in str(f) for f in failures)
    assert await store.log.read(game, FIRST) == []


async def test_a_primary_that_became_a_replica_is_left(redis, store, game, tmp_path):
    with Redis(tmp_path / "heir", "--repl-diskless-sync-delay", "0") as heir:
        ask(redis, "REPLICAOF", "127.0.0.1", heir.port)
        with pytest.raises(Unavailable, match="READONLY"):
            await store.log.append(game, FIRST, "a", b"x")
        await asyncio.to_thread(replicated, heir)
        with pytest.raises(Unavailable, match="read-only replica"):
            await store.log.read(game, None)


async def test_a_refusal_is_logged_once_with_its_cause(redis, store, game, caplog):
    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    for _ in range(3):
        with pytest.raises(Unavailable):
            await store.log.append(game, FIRST, "a", b"x")
    (line,) = caplog.messages
    assert line.startswith(f"Redis at 127.0.0.1:{redis.port} answered: OOM")


async def test_a_right_that_is_taken_away_is_logged_without_the_games_id(
    redis, store, game, caplog
):
    ask(redis, "ACL", "SETUSER", "default", "resetkeys")
    with pytest.raises(Unavailable):
        await store.log.read(game, None)
    assert "NOPERM" in caplog.text
    assert game not in caplog.text


async def test_many_calls_at_once_share_two_connections(redis, store, game):
    await store.bus.subscribe(game, RecordingListener())
    await asyncio.gather(*(store.log.read(game, None) for _ in range(300)))
    assert connections(redis) == 2


async def test_the_url_sets_how_long_redis_may_be_silent(connect, redis):
    store = await connect(f"{redis.url}?socket_timeout=0.5")
    with redis.frozen(), pytest.raises(Unavailable, match=r"not answered for 0\.5 s"):
        await store.ping()
