import asyncio

import pytest

from cosweep.store.daily import Day
from tests.support.backups import copy_store
from tests.support.inprocess import serve
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.redises import Cluster, ask, connections, name_of, replicated, slot
from tests.support.team import Team
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), shards=3) as cluster:
        yield cluster


def begin_moving(cluster, game):
    """Move a game's keys to another node, leaving its slot in migration."""
    source = cluster.owner(game)
    target = next(node for node in cluster.primaries if node is not source)
    ask(target, "CLUSTER", "SETSLOT", slot(game), "IMPORTING", name_of(source))
    ask(source, "CLUSTER", "SETSLOT", slot(game), "MIGRATING", name_of(target))
    keys = ask(source, "CLUSTER", "GETKEYSINSLOT", slot(game), 100)
    ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *keys)
    return target


def finish_moving(cluster, game, target):
    for node in sorted(cluster.primaries, key=lambda node: node is not target):
        ask(node, "CLUSTER", "SETSLOT", slot(game), "NODE", name_of(target))


async def test_games_spread_over_the_shards_and_share_a_bus_and_a_lobby(cluster, connect):
    writer, reader = await connect(cluster.url), await connect(cluster.url)
    listeners = {f"game{number}": RecordingListener() for number in range(30)}
    for at, (game, listener) in enumerate(listeners.items()):
        await writer.log.create(game, FIRST.stamp, b"opening")
        await reader.bus.subscribe(game, listener)
        await extend(writer, game, FIRST, 1)
        await writer.lobby.put(game, game.encode(), 1, at)
        writer.bus.send_note(game, "presence", b"note")
    await eventually(
        lambda: all(listener.entries and listener.notes for listener in listeners.values())
    )
    assert list(await reader.lobby.listings(await reader.lobby.games())) == [*reversed(listeners)]
    assert {cluster.owner(game) for game in listeners} == set(cluster.primaries)
    assert all(2 <= connections(node) <= 4 for node in cluster.primaries)


async def test_a_plain_url_finds_the_cluster_too(cluster, connect):
    store = await connect(cluster.url.replace("+cluster", ""))
    assert all(f":{node.port}" in store.description for node in cluster.primaries)


@pytest.mark.parametrize("has_checkpoint", [False, True])
async def test_a_game_is_served_while_its_slot_moves(cluster, connect, game, has_checkpoint):
    store = await connect(cluster.url)
    await store.log.create(game, FIRST.stamp, b"opening")
    if has_checkpoint:
        await store.log.save_checkpoint(game, FIRST, b"state", 1)
    target = begin_moving(cluster, game)
    try:
        during = await extend(store, game, FIRST, 1)
        assert await store.chat.append(game, "a", 1, b"hello") == 1
    finally:
        finish_moving(cluster, game, target)
    assert await store.log.read(game, FIRST) == during


async def test_resharding_under_play_loses_nothing(cluster):
    async with serve(cluster.url) as one, serve(cluster.url) as two, Team(one, two) as team:
        target = await asyncio.to_thread(begin_moving, cluster, team.id)
        await team.play()
        await asyncio.to_thread(finish_moving, cluster, team.id, target)
        await team.play()
        await team.audit(cluster.url)
        assert not any(client.closes for client in team.clients)


async def test_play_goes_on_when_the_only_node_in_the_url_dies(tmp_path):
    with Cluster(tmp_path, shards=1) as cluster:
        (primary,) = cluster.primaries
        replica = cluster.add_replica(primary)
        async with serve(cluster.url) as one, serve(cluster.url) as two, Team(one, two) as team:
            await team.rest()
            await asyncio.to_thread(replicated, primary)
            primary.kill()
            ask(replica, "CLUSTER", "FAILOVER", "TAKEOVER")
            await team.play()
            await team.audit(replica.url)


async def test_a_backup_covers_every_shard_and_goes_back_into_them(cluster, connect, tmp_path):
    store, laptop = await connect(cluster.url), await connect(folder=tmp_path)
    games = {f"backed{number}" for number in range(20)}
    for game in games:
        await store.log.create(game, FIRST.stamp, b"opening")
    await store.daily.deal(day := Day("2030-01-31", "expert"), b"board", 10**9)
    await copy_store(store, laptop)
    for game in games:
        await store.archive.delete_game(game)
    await copy_store(laptop, store)
    assert games <= {game async for game in store.archive.games()}
    assert await laptop.daily.board(day) == b"board"
