"""Redis stops answering, or stops taking writes, while a team plays."""

import pytest

from cosweep.store import retry
from tests.support.inprocess import serve
from tests.support.processes import Redis
from tests.support.redises import ask
from tests.support.team import Team
from tests.support.waiting import eventually


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as process:
        yield process


@pytest.fixture
async def team(redis):
    async with serve(redis.url) as one, serve(redis.url) as two, Team(one, two) as team:
        yield team


async def all_are_told_to_try_later(team):
    await eventually(lambda: all(1013 in client.closes for client in team.clients), "1013")


async def test_a_redis_frozen_past_the_timeout_closes_with_1013_and_loses_nothing(
    redis, team, caplog
):
    http = team.games[0].visit.http
    with redis.frozen():
        assert (await http.get("/readyz")).status_code == 503
        assert (await http.get("/healthz")).status_code == 200
        await all_are_told_to_try_later(team)
    await team.play()
    await team.audit(redis.url)
    assert (await http.get("/readyz")).status_code == 200
    assert "has not answered for 2 s" in caplog.text


async def test_a_redis_out_of_memory_stops_moves_but_not_reads(redis, team, monkeypatch, caplog):
    game = team.games[0]
    with monkeypatch.context() as patch:
        patch.setattr(retry, "PATIENCE_SECONDS", 0.5)
        ask(redis, "CONFIG", "SET", "maxmemory", 1)
        await all_are_told_to_try_later(team)
        assert (await game.visit.http.post("/api/games", json={})).status_code == 503
        await team.audit(redis.url)
        assert (await game.snapshot())["seq"] == team.clients[0].peer["seq"]
    ask(redis, "CONFIG", "SET", "maxmemory", 0)
    await team.play()
    await team.audit(redis.url)
    assert "OOM" in caplog.text


async def test_cut_connections_are_made_again_and_nobody_notices(redis, team):
    for kind in ("normal", "pubsub", "normal"):
        ask(redis, "CLIENT", "KILL", "TYPE", kind)
        await team.play()
    await team.audit(redis.url)
    assert all(client.closes == [] and client.snapshots == 1 for client in team.clients)
