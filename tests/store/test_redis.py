"""What only a shared store does: news, keys, logins and lost connections."""

import asyncio

import pytest

from cosweep.store.errors import Missing, StoreError, Unavailable
from cosweep.store.log import Entry, Position
from cosweep.store.redis.keys import channel, game_keys
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.processes import Redis
from tests.support.redises import ask, replicated
from tests.support.waiting import eventually


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as process:
        yield process


@pytest.fixture
async def store(connect, redis, game):
    store = await connect(redis.url)
    await store.log.create(game, FIRST.stamp, b"opening")
    return store


@pytest.fixture
async def ear(connect, redis, game):
    """A listener in another process."""
    await (await connect(redis.url)).bus.subscribe(game, ear := RecordingListener())
    return ear


async def test_news_of_an_entry_names_its_predecessor(store, game, ear):
    first, second = await extend(store, game, FIRST, 2, b"two\nlines")
    await eventually(lambda: len(ear.entries) == 2)
    assert ear.entries == [(FIRST, first), (first.position, second)]


async def test_notes_reach_other_processes_and_are_never_stored(store, game, ear, redis):
    await store.bus.subscribe(game, own := RecordingListener())
    store.bus.publish(game, "presence", b"cursor")
    await eventually(lambda: ear.notes)
    assert (ear.notes, own.notes) == ([("presence", b"cursor")], [])
    assert set(ask(redis, "KEYS", "*")) == set(game_keys(game)[1:])


async def test_news_stays_within_its_database(connect, redis, store, game, ear):
    elsewhere = await connect(redis.url.removesuffix("0") + "1")
    await elsewhere.log.create(game, FIRST.stamp, b"another game")
    await extend(elsewhere, game, FIRST, 1)
    (entry,) = await extend(store, game, FIRST, 1)
    assert await eventually(lambda: ear.entries) == [(FIRST, entry)]


async def test_a_listener_is_told_of_the_gap_when_its_connection_is_remade(redis, store, game, ear):
    ask(redis, "CLIENT", "KILL", "TYPE", "pubsub")
    await eventually(lambda: ear.gaps == 2)
    (entry,) = await extend(store, game, FIRST, 1)
    assert await eventually(lambda: ear.entries) == [(FIRST, entry)]


@pytest.mark.parametrize("message", [b"", b"0123456789abz later", b"0123456789abe1\n"])
async def test_news_that_cannot_be_read_counts_as_a_gap(redis, game, ear, message):
    ask(redis, "PUBLISH", channel(0, game), message)
    await eventually(lambda: ear.gaps == 2)
    assert ear.entries == ear.notes == []


async def test_a_listener_that_was_replaced_cannot_unsubscribe_its_heir(
    connect, redis, store, game
):
    other = await connect(redis.url)
    await other.bus.subscribe(game, old := RecordingListener())
    await other.bus.subscribe(game, new := RecordingListener())
    other.bus.unsubscribe(game, old)
    await extend(store, game, FIRST, 1)
    await eventually(lambda: new.entries)
    other.bus.unsubscribe(game, new)
    await eventually(lambda: not ask(redis, "PUBSUB", "CHANNELS"))
    assert old.entries == []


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
    with pytest.raises(Unavailable, match="OOM"):
        await store.log.append(game, FIRST, "a", b"x")
    with pytest.raises(Unavailable, match="OOM"):
        await store.log.create("another", "a", b"x")
    assert await store.log.read(game, FIRST) == await store.lobby.page(0, 9) == []
    assert ask(redis, "DBSIZE") == 2


async def test_a_silent_redis_fails_every_waiting_call(redis, store, game):
    with redis.frozen():
        calls = store.log.read(game, None), store.ping()
        failures = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(f, Unavailable) and "has not answered" in str(f) for f in failures)
    assert await store.log.read(game, FIRST) == []


async def test_an_outage_is_logged_once_and_so_is_its_end(redis, ear, caplog):
    caplog.set_level("INFO", "cosweep")
    redis.kill()
    await eventually(lambda: caplog.messages)
    await asyncio.to_thread(redis.start)
    await eventually(lambda: ear.gaps == 2 and len(caplog.messages) >= 2)
    assert caplog.messages == [
        f"Redis at 127.0.0.1:{redis.port} closed the connection. Trying again.",
        f"Redis at 127.0.0.1:{redis.port} answers again.",
    ]


async def test_a_primary_that_became_a_replica_is_left(redis, store, game, tmp_path):
    with Redis(tmp_path / "heir", "--repl-diskless-sync-delay", "0") as heir:
        ask(redis, "REPLICAOF", "127.0.0.1", heir.port)
        with pytest.raises(Unavailable, match="READONLY"):
            await store.log.append(game, FIRST, "a", b"x")
        await asyncio.to_thread(replicated, heir)
        with pytest.raises(Unavailable, match="read-only replica"):
            await store.log.read(game, None)


async def test_a_unix_socket_serves_as_well(connect, tmp_path_factory):
    folder = tmp_path_factory.mktemp("u")  # A socket's path must be short.
    with Redis(folder, "--unixsocket", "r"):
        store = await connect(f"unix://{folder}/r?db=2")
        with pytest.raises(Missing):
            await store.log.read("absent", None)


async def test_a_policy_that_evicts_games_draws_a_warning(connect, redis, caplog):
    await connect(redis.url)
    assert "maxmemory-policy" not in caplog.text
    ask(redis, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    await connect(redis.url)
    assert "Set it to noeviction" in caplog.text


def add_user(redis, *rules):
    ask(redis, "ACL", "SETUSER", "ann", "on", ">secret", *rules)
    return f"redis://ann:secret@127.0.0.1:{redis.port}"


async def test_a_user_needs_only_our_own_keys_and_channels(connect, redis, game, ear):
    store = await connect(add_user(redis, "~cosweep:*", "&cosweep:*", "+@all", "-@dangerous"))
    await store.log.create(game, FIRST.stamp, b"opening")
    await store.bus.subscribe(game, RecordingListener())
    (entry,) = await extend(store, game, FIRST, 1)
    assert await eventually(lambda: ear.entries) == [(FIRST, entry)]


@pytest.mark.parametrize("rules", ["~* +@all", "~other:* &* +@all", "~* &* +@all -@scripting"])
async def test_a_user_who_could_not_run_a_game_is_refused_at_the_start(connect, redis, rules):
    with pytest.raises(StoreError, match=r"Cosweep needs.*keys and channels named cosweep:\*"):
        await connect(add_user(redis, *rules.split()))


@pytest.mark.parametrize(
    ("login", "complaint"), [("", "needs a password"), (":wrong@", "refused the user name")]
)
async def test_a_failed_login_is_explained(connect, redis, login, complaint):
    ask(redis, "CONFIG", "SET", "requirepass", "secret")
    with pytest.raises(StoreError, match=complaint):
        await connect(f"redis://{login}127.0.0.1:{redis.port}")
    await (await connect(f"redis://:secret@127.0.0.1:{redis.port}")).ping()


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak Redis's protocol"),
        (b"+OK\r\n", "does not speak Redis's protocol"),
        (b"-ERR unknown command 'HELLO'\r\n", "needs Redis 7.0"),
        (b"*2\r\n+version\r\n+6.2.0\r\n", "needs Redis 7.0"),
    ],
)
async def test_a_server_that_is_no_recent_redis_is_explained(connect, answer, complaint):
    async def greet(reader, writer):
        await reader.read(100)
        writer.write(answer)
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as stranger:
        with pytest.raises(StoreError, match=complaint):
            await connect(f"redis://127.0.0.1:{stranger.sockets[0].getsockname()[1]}")
