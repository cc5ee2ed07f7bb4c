import asyncio
import re

import pytest

from cosweep.store.errors import StoreError
from tests.support.backups import copy_store
from tests.support.inprocess import serve
from tests.support.logs import FIRST
from tests.support.needs import ROOT, program
from tests.support.processes import Redis, clean_env, free_port
from tests.support.redises import SERVICE, Sentinel, SentinelGroup, ask, replicated
from tests.support.team import Team
from tests.support.waiting import eventually


@pytest.fixture
def group(tmp_path):
    with SentinelGroup(tmp_path) as group:
        yield group


@pytest.fixture(scope="module")
def sentinel(tmp_path_factory, redis):
    with Sentinel(tmp_path_factory.mktemp("sentinel"), redis) as process:
        yield process


async def test_play_goes_on_when_the_primary_dies_and_its_replica_had_everything(group):
    async with serve(group.url) as one, serve(group.url) as two, Team(one, two) as team:
        await team.rest()
        await asyncio.to_thread(replicated, group.primary)
        group.primary.kill()
        await asyncio.to_thread(group.fail_over)
        await team.play()
        await team.audit(group.url)


async def test_a_failover_that_loses_moves_ends_in_snapshots_of_one_board(group):
    async with serve(group.url) as one, serve(group.url) as two, Team(one, two) as team:
        await asyncio.to_thread(replicated, group.primary)
        # The replica cannot get back in, so it lacks all that follows.
        ask(group.primary, "ACL", "SETUSER", "default", "-psync", "-sync")
        ask(group.primary, "CLIENT", "KILL", "TYPE", "replica")
        await team.play()
        # The old primary lives on, and takes moves until the servers learn of its heir.
        await asyncio.to_thread(group.fail_over)
        await eventually(lambda: all(client.snapshots > 1 for client in team.clients), "snapshots")
        team.forgive()
        await team.play(moves=20)
        await team.audit(group.url)


async def test_a_planned_failover_stops_writes_before_the_replica_is_promoted(group):
    async with serve(group.url) as one, serve(group.url) as two, Team(one, two) as team:
        await asyncio.to_thread(group.fail_over)
        await play_on_the_heir(group, team)


async def test_the_manuals_failover_loses_nothing_even_unannounced(group):
    page = (ROOT / "docs" / "redis.md").read_text("utf-8")
    script = re.search(r"### A planned failover.*?```sh\n(.*?)```", page, re.DOTALL)[1]
    nodes = {"PRIMARY": group.primary.url, "SENTINEL": group.sentinel.url}
    program("redis-cli", "run scripts/test, or install Redis's tools")
    ask(group.sentinel, "ACL", "SETUSER", "default", "-subscribe")
    async with serve(group.url) as one, serve(group.url) as two, Team(one, two) as team:
        await eventually(group.knows_its_replica, "the sentinel")
        shell = await asyncio.create_subprocess_shell(
            script.replace("mymaster", SERVICE), env=clean_env(**nodes)
        )
        assert await shell.wait() == 0
        await play_on_the_heir(group, team)


async def play_on_the_heir(group, team):
    def named():
        return int(ask(group.sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", SERVICE)[1])

    await eventually(lambda: named() == group.replica.port, "the promotion")
    await team.play(moves=20)
    await team.audit(group.url)


async def test_one_sentinel_that_answers_is_enough(connect, sentinel, redis):
    store = await connect(
        f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/{SERVICE}/3"
    )
    assert f"127.0.0.1:{redis.port}, Sentinel's primary" in store.description
    await store.ping()


async def test_the_sentinel_with_the_latest_epoch_is_believed(connect, sentinel, tmp_path):
    with (
        Redis(tmp_path / "heir") as heir,
        Sentinel(tmp_path, heir, f"sentinel config-epoch {SERVICE} 1") as informed,
    ):
        hosts = f"127.0.0.1:{sentinel.port},127.0.0.1:{informed.port}"
        assert (
            f":{heir.port}," in (await connect(f"redis+sentinel://{hosts}/{SERVICE}")).description
        )


async def test_a_sentinel_can_have_a_password_of_its_own(connect, redis, tmp_path):
    with Sentinel(tmp_path, redis, "requirepass watch") as guarded:
        url = f"redis+sentinel://127.0.0.1:{guarded.port}/{SERVICE}"
        with pytest.raises(StoreError, match="sentinel_password"):
            await connect(url)
        await (await connect(f"{url}?sentinel_password=watch")).ping()


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("redis+sentinel://127.0.0.1:{sentinel}/other", "knows no service 'other'"),
        ("redis+sentinel://127.0.0.1:{redis}/mines", "is not a sentinel"),
        ("redis://127.0.0.1:{sentinel}", r"is a sentinel; use redis\+sentinel"),
        ("redis+cluster://127.0.0.1:{redis}", "is not in a cluster"),
    ],
)
async def test_a_url_of_the_wrong_shape_is_explained(connect, sentinel, redis, url, complaint):
    with pytest.raises(StoreError, match=complaint):
        await connect(url.format(sentinel=sentinel.port, redis=redis.port))


async def test_a_backup_goes_in_and_out_through_sentinel(connect, sentinel, tmp_path, game):
    store = await connect(f"redis+sentinel://127.0.0.1:{sentinel.port}/{SERVICE}/4")
    first, last = [await connect(folder=tmp_path / name) for name in ("first", "last")]
    await first.log.create(game, FIRST.stamp, b"opening")
    await copy_store(first, store)
    await copy_store(store, last)
    assert await last.log.read(game, None) == [(FIRST, b"opening")]
