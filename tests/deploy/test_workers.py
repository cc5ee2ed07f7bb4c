"""`--workers`: processes that share a port, their games and their counts."""

import asyncio
import contextlib
import os
import signal

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from cosweep.runtime.counters import is_alive
from tests.support.peers import Visit, same_state
from tests.support.processes import Cosweep, Redis
from tests.support.waiting import PATIENCE, eventually, wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis):
    folder = tmp_path_factory.mktemp("workers")
    options = {"redis_url": redis.url, "env": {"TMPDIR": str(folder)}}
    with Cosweep(folder, "--workers", "2", **options) as server:
        wait_until(lambda: len(workers(server)) == 2)
        yield server
        assert server.terminate() == 0
        assert not list(folder.glob("cosweep-metrics-*"))
    assert "Traceback" not in server.log


def workers(server):
    """Their process ids, which name the files that they count in."""
    files = server.folder.glob("cosweep-metrics-*/*.counts")
    started = (int(path.stem.partition("-")[2]) for path in files)
    return sorted(worker for worker in started if is_alive(worker))


@contextlib.contextmanager
def without(worker):
    """A stopped worker accepts nothing, so a new connection reaches the other."""
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker, signal.SIGCONT)


def counts(server):
    text = httpx.get(f"{server.url}/metrics", timeout=PATIENCE, trust_env=False).text
    families = text_string_to_metric_families(text)
    samples = (sample for family in families for sample in family.samples if not sample.labels)
    return {sample.name.removeprefix("cosweep_"): sample.value for sample in samples}


@pytest.fixture
async def apart(server):
    """A host on the first worker, and a player on the second."""
    first, second = workers(server)
    async with Visit(server.url) as visit:
        game = await visit.create(public=True)
        with without(second):
            host = await game.host()
        with without(first):
            player = await game.player()
        yield game, host, player


async def test_any_worker_reports_the_counts_of_all(server, apart):
    _, host, player = apart
    before = counts(server)
    for col in range(3):
        await host.flag(0, col)
        await player.flag(1, col)
    # A batch is counted just after its ack is sent.
    batches = before["command_seconds_count"] + 6
    await eventually(lambda: counts(server)["command_seconds_count"] == batches)
    for worker in workers(server):
        with without(worker):
            await eventually(lambda: counts(server)["sockets"] == 2)
            now = counts(server)
        assert now["games"] >= 2
        for name in ("commands_total", "batch_size_sum", "append_seconds_count"):
            assert now[name] == before[name] + 6
    await eventually(lambda: counts(server)["event_loop_lag_seconds_count"])


async def test_moves_presence_the_lobby_and_removals_cross_workers(apart):
    game, host, player = apart
    await host.reveal(4, 4)
    assert same_state((await player.catches_up(host)).state, host.state)
    await player.say("cursor", row=1, col=2)
    await host.hears("presence", online=[host.id, player.id], cursors=[[player.id, 1, 2]])

    async def both_are_listed():
        cards = (await game.visit.http.get("/api/games")).json()["games"]
        return [card["players"] for card in cards if card["id"] == game.id] == [2]

    await eventually(both_are_listed)
    await host.ask("remove", player=player.id)
    assert await player.closed() == (4403, "forbidden")


async def test_a_killed_worker_is_replaced_and_its_sockets_leave_the_counts(server, apart):
    game, host, player = apart
    survivor, doomed = workers(server)
    await player.flag(0, 0)
    await eventually(lambda: counts(server)["sockets"] == 2)
    commands = counts(server)["commands_total"]
    os.kill(doomed, signal.SIGSTOP)
    await asyncio.sleep(1)  # so that it dies while its supervisor waits for it to answer
    os.kill(doomed, signal.SIGKILL)

    assert await player.closed() == (1006, None)
    await eventually(lambda: counts(server)["sockets"] == 1)
    assert counts(server)["commands_total"] >= commands
    await eventually(lambda: len(workers(server)) == 2)
    with without(survivor):
        back = await game.player(token=player.welcome["token"])
    assert (back.id, back["board"][0]) == (player.id, "F")
    assert await host.flag(0, 1) is None


def test_a_worker_that_dies_while_redis_is_away_is_replaced_once_it_is_back(tmp_path):
    with Redis(tmp_path / "redis") as redis:
        options = {"redis_url": redis.url, "env": {"TMPDIR": str(tmp_path)}}
        with Cosweep(tmp_path, "--workers", "2", **options) as server:
            wait_until(lambda: len(workers(server)) == 2)
            redis.kill()
            for worker in workers(server):
                os.kill(worker, signal.SIGKILL)
            wait_until(lambda: "This process cannot start" in server.log)
            redis.start()
            wait_until(server.ready)
            assert server.terminate() == 0
    assert "Traceback" not in server.log
