"""Connecting to a Redis, and what start-up says about it."""

import asyncio

import pytest

from cosweep.store.errors import Missing, StoreError
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.processes import Redis
from tests.support.redises import ask
from tests.support.waiting import eventually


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


async def test_a_user_needs_only_our_own_keys_and_channels(connect, redis, game, listener):
    store = await connect(add_user(redis, "~cosweep:*", "&cosweep:*", "+@all", "-@dangerous"))
    await store.log.create(game, FIRST.stamp, b"opening")
    await store.bus.subscribe(game, RecordingListener())
    (entry,) = await extend(store, game, FIRST, 1)
    assert await eventually(lambda: listener.entries) == [(FIRST, entry)]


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


@pytest.mark.parametrize(
    "url",
    [
        "redis://default@{host}",
        "redis://default:@{host}",
        "valkey://{host}/1",
        "redis://{host}?protocol=3",
        "redis://{host}?socket_timeout=5&socket_connect_timeout=5&socket_keepalive=true",
        "redis://{host}?health_check_interval=30&client_name=mines",
        "redis://{host}?decode_responses=True&retry_on_timeout=true&max_connections=1",
    ],
)
async def test_a_url_written_for_redis_py_works(connect, redis, game, url):
    writer, reader = [await connect(url.format(host=f"127.0.0.1:{redis.port}")) for _ in range(2)]
    await writer.log.create(game, FIRST.stamp, b"opening")
    await reader.bus.subscribe(game, listener := RecordingListener())
    (entry,) = await extend(writer, game, FIRST, 1)
    assert await eventually(lambda: listener.entries) == [(FIRST, entry)]


@pytest.mark.parametrize("login", ["secret@{host}", "ann@{host}", "bob@{host}?password=word"])
async def test_a_lone_word_is_a_password_or_else_a_user(connect, redis, login):
    ask(redis, "ACL", "SETUSER", "ann", "on", "nopass", "~*", "&*", "+@all")
    ask(redis, "ACL", "SETUSER", "bob", "on", ">word", "~*", "&*", "+@all")
    ask(redis, "CONFIG", "SET", "requirepass", "secret")
    await (await connect("redis://" + login.format(host=f"127.0.0.1:{redis.port}"))).ping()


async def test_a_user_who_may_not_write_is_refused_at_the_start(connect, redis, caplog):
    with pytest.raises(StoreError, match=r"run no XADD.*@write"):
        await connect(add_user(redis, "~*", "&*", "+@all", "-@write"))
    assert not caplog.text


@pytest.mark.parametrize("command", ["EVAL", "EVALSHA"])
async def test_a_redis_without_scripts_is_refused_at_the_start(connect, tmp_path, command):
    with (
        Redis(tmp_path, "--rename-command", command, "") as redis,
        pytest.raises(StoreError, match=f"unknown command '{command}'.*needs scripts"),
    ):
        await connect(redis.url)


async def test_a_full_redis_still_lets_a_server_start(connect, redis):
    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    await (await connect(redis.url)).ping()


@pytest.mark.parametrize(
    ("setting", "warns"),
    [(("save", ""), True), (("save", "60 1"), False), (("appendonly", "yes"), False)],
)
async def test_a_redis_that_persists_nothing_draws_a_warning(
    connect, redis, caplog, setting, warns
):
    ask(redis, "CONFIG", "SET", *setting)
    await connect(redis.url)
    assert ["persists nothing" in line for line in caplog.messages] == [True] * warns


async def test_settings_that_may_not_be_read_are_called_unchecked(connect, redis, caplog):
    await connect(add_user(redis, "~cosweep:*", "&cosweep:*", "+@all", "-@dangerous"))
    (line,) = caplog.messages
    assert "could not check that its maxmemory-policy is noeviction, or that it persists" in line
