"""Messages between processes, and between releases."""

import asyncio

import msgspec
import pytest
import redis as redis_py

from cosweep.live.presence import Share
from cosweep.store.bus import PRESENCE
from cosweep.store.redis.keys import channels, game_keys
from cosweep.store.redis.messages import encode_note
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.processes import Redis, free_port
from tests.support.redises import ask
from tests.support.waiting import PATIENCE, eventually


async def test_a_published_entry_names_its_predecessor(store, game, listener):
    first, second = await extend(store, game, FIRST, 2, b"two\nlines")
    await eventually(lambda: len(listener.entries) == 2)
    assert listener.entries == [(FIRST, first), (first.position, second)]


async def test_notes_reach_other_processes_and_are_never_stored(store, game, listener, redis):
    await store.bus.subscribe(game, own := RecordingListener())
    store.bus.send_note(game, "presence", b"cursor")
    await eventually(lambda: listener.notes)
    assert (listener.notes, own.notes) == ([("presence", b"cursor")], [])
    assert set(ask(redis, "KEYS", "*")) == set(game_keys(game)[1:])


async def test_messages_stay_within_their_database(connect, redis, store, game, listener):
    elsewhere = await connect(redis.url.removesuffix("0") + "1")
    await elsewhere.log.create(game, FIRST.stamp, b"another game")
    await extend(elsewhere, game, FIRST, 1)
    (entry,) = await extend(store, game, FIRST, 1)
    assert await eventually(lambda: listener.entries) == [(FIRST, entry)]


async def test_a_listener_is_told_of_the_gap_when_its_connection_is_remade(
    redis, store, game, listener
):
    ask(redis, "CLIENT", "KILL", "TYPE", "pubsub")
    await eventually(lambda: listener.gaps == 2)
    (entry,) = await extend(store, game, FIRST, 1)
    assert await eventually(lambda: listener.entries) == [(FIRST, entry)]


@pytest.mark.parametrize("message", [b"", b"0123456789abz later", b"0123456789abe1\n"])
async def test_a_message_that_cannot_be_read_counts_as_a_gap(redis, game, listener, message):
    ask(redis, "PUBLISH", channels(0, game)[0], message)
    await eventually(lambda: listener.gaps == 2)
    assert listener.entries == listener.notes == []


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


async def test_an_outage_is_logged_once_and_so_is_its_end(redis, listener, caplog):
    caplog.set_level("INFO", "cosweep")
    redis.kill()
    await eventually(lambda: caplog.messages)
    await asyncio.to_thread(redis.start)
    await eventually(lambda: listener.gaps == 2 and len(caplog.messages) >= 2)
    assert caplog.messages == [
        f"Redis at 127.0.0.1:{redis.port} closed the connection. Trying again.",
        f"Redis at 127.0.0.1:{redis.port} answers again.",
    ]


async def test_a_note_keeps_its_topic(store, game, listener):
    notes = [("votes", b"two\nlines"), (PRESENCE, b"\x80"), ("chat", b"")]
    for note in notes:
        store.bus.send_note(game, *note)
    await eventually(lambda: listener.notes == notes)


async def test_presence_from_the_first_release_is_understood(redis, game, listener):
    ask(redis, "PUBLISH", channels(0, game)[0], b"0123456789abn\x80")
    await eventually(lambda: listener.notes == [(PRESENCE, b"\x80")])


def test_the_first_release_reads_presence_and_drops_other_topics():
    """It takes whatever follows the sender and `n` for presence, and drops what doesn't decode."""
    note = msgspec.msgpack.encode(Share("process"))
    assert encode_note(b"0123456789ab", PRESENCE, note) == b"0123456789abn" + note
    head, _, body = encode_note(b"0123456789ab", "votes", note).partition(b"n")
    assert head == b"0123456789ab"
    with pytest.raises(msgspec.DecodeError):
        msgspec.msgpack.decode(body)


async def test_a_game_that_subscribed_while_redis_was_full_hears_once_there_is_room(
    connect, redis, store, game, caplog
):
    other, late = await connect(redis.url), RecordingListener()
    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    await other.bus.subscribe("another", RecordingListener())
    await other.bus.subscribe(game, late)
    ask(redis, "CONFIG", "SET", "maxmemory", 0)
    await eventually(lambda: late.gaps)
    (entry,) = await extend(store, game, FIRST, 1)
    assert await eventually(lambda: late.entries) == [(FIRST, entry)]
    assert "Trying again" not in caplog.text


async def test_an_entry_is_published_where_a_script_may_use_only_its_own_slot(
    connect, tmp_path, game, caplog
):
    """As ElastiCache Serverless does, this cluster runs PUBLISH as SPUBLISH."""
    bus = ("--cluster-port", str(free_port()))
    renamed = ("--rename-command", "PUBLISH", "", "--rename-command", "SPUBLISH", "PUBLISH")
    with Redis(tmp_path / "node", "--cluster-enabled", "yes", *bus, *renamed) as node:
        ask(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        await eventually(lambda: "cluster_state:ok" in str(ask(node, "CLUSTER", "INFO")))
        store = await connect(node.url)
        await store.log.create(game, FIRST.stamp, b"opening")
        with redis_py.Redis(port=node.port, protocol=2).pubsub() as other:
            other.ssubscribe(channels(0, game)[1])
            assert other.get_message(timeout=PATIENCE)["type"] == "ssubscribe"
            await extend(store, game, FIRST, 1, b"a move")
            assert other.get_message(timeout=PATIENCE)["data"].endswith(b"\na move")
    assert "cannot be published" not in caplog.text


async def test_a_failed_publish_is_logged_once_and_fails_no_move(
    redis, store, game, listener, caplog
):
    ask(redis, "ACL", "SETUSER", "default", "-publish")
    entries = await extend(store, game, FIRST, 3)
    assert await store.log.read(game, FIRST) == entries
    (warning,) = caplog.messages
    assert warning.startswith("Moves cannot be published")
    assert game not in warning
