"""Real processes are killed, or lose their disk, while a team plays."""

import asyncio
import resource

import pytest

from cosweep.store.opening import open_store
from tests.support.inprocess import serve
from tests.support.logs import read_all
from tests.support.processes import Cosweep, Redis
from tests.support.redises import ask
from tests.support.team import Team
from tests.support.waiting import eventually

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


async def audit_file(team, server):
    """The file is read after a last `kill -9`, so that only what is on the disk counts."""
    await team.rest()
    await eventually(lambda: len({client.peer["seq"] for client in team.clients}) == 1)
    server.kill()
    store = await open_store(None, server.folder / "data", expiry_seconds=0)
    try:
        team.check(await read_all(store, team.id))
    finally:
        await store.close()


async def test_a_killed_servers_players_resume_on_another_and_the_rest_never_notice(
    redis, tmp_path
):
    with Cosweep(tmp_path, redis_url=redis.url) as doomed:
        async with serve(redis.url) as survivor, Team(doomed.url, survivor) as team:
            moved, stayed = team.groups
            seats = [client.peer.id for client in moved]
            doomed.kill()
            await team.play(moves=20)
            await team.audit(redis.url)
            assert [client.peer.id for client in moved] == seats
            assert all(client.closes == [1006] for client in moved)
            assert all(client.closes == [] and client.snapshots == 1 for client in stayed)


async def test_a_killed_redis_that_syncs_always_loses_no_acknowledged_move(tmp_path):
    with Redis(tmp_path, *DURABLE) as redis:
        async with serve(redis.url) as one, serve(redis.url) as two, Team(one, two) as team:
            for _ in range(3):
                redis.kill()
                await asyncio.to_thread(redis.start)
                await team.play()
            await team.audit(redis.url)


async def test_a_killed_redis_that_only_takes_snapshots_does_lose_them(tmp_path):
    with Redis(tmp_path) as redis:
        async with serve(redis.url) as one, serve(redis.url) as two, Team(one, two) as team:
            ask(redis, "SAVE")
            await team.play(moves=20)
            redis.kill()
            await asyncio.to_thread(redis.start)
            await team.play()
            with pytest.raises(AssertionError, match="an acknowledged move was lost"):
                await team.audit(redis.url)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to cap a file's size")
async def test_sqlite_loses_no_acknowledged_move_to_a_full_disk_or_a_kill(tmp_path):
    with Cosweep(tmp_path) as server:
        async with Team(server.url) as team:
            room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
            full = max(file.stat().st_size for file in (tmp_path / "data").iterdir())
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, room[1]))
            await eventually(lambda: all(1013 in player.closes for player in team.players))
            assert "SQLite failed" in server.log
            assert (await team.games[0].snapshot())["seq"] > 1
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
            await team.play()

            server.kill()
            await asyncio.to_thread(server.start)
            await team.play()
            await audit_file(team, server)
    assert "Traceback" not in server.log
