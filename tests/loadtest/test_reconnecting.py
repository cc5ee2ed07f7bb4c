"""`--reconnect`, while servers are killed and Redis loses its latest writes."""

import shutil

import httpx

from cosweep.loadtest.report import page
from tests.support.loading import load
from tests.support.processes import Cosweep, Redis
from tests.support.redises import ask
from tests.support.waiting import wait_until

# Large and slow enough that the first round lasts to the end, however the machine runs.
LOAD = {"rows": 200, "cols": 200, "mines": 8000, "players": 4, "rate": 400, "reconnect": True}


def test_killed_servers_stop_play_for_a_while_and_lose_nothing(redis, tmp_path):
    with (
        Cosweep(tmp_path, redis_url=redis.url) as first,
        Cosweep(tmp_path, redis_url=redis.url) as second,
    ):

        def kill_both_and_start_one(point):
            if point.at == 0.5:
                first.kill()
                second.kill()
                second.start()

        report = load(first.url, second.url, on_point=kill_both_and_start_one, duration=3, **LOAD)

    assert report.consistent, report.breaches
    assert (report.lost_moves, report.lost) == (0, [])
    assert report.reconnects >= 5
    assert report.stopped_seconds > 0.1
    assert [each.metrics for each in report.servers] == [None, None]


def test_a_redis_that_comes_back_from_an_older_copy_fails_the_run_and_the_moves_are_named(tmp_path):
    with Redis(tmp_path / "redis") as redis, Cosweep(tmp_path, redis_url=redis.url) as server:

        def commands():
            metrics = httpx.get(f"{server.url}/metrics", trust_env=False).text
            return float(metrics.partition("\ncosweep_commands_total ")[2].split()[0])

        def go_back(point):
            if point.at == 0.5:
                ask(redis, "SAVE")
                saved = commands()
                wait_until(lambda: commands() > saved + 20, "moves that the copy lacks")
                redis.kill()
                server.kill()
                redis.start()
                server.start()

        report = load(server.url, on_point=go_back, duration=4, **LOAD)

    assert not report.consistent
    assert {each.check for each in report.breaches} == {"reveals_on_board"}
    assert report.lost_moves == len({(each.row, each.col) for each in report.lost}) > 0
    # Counted another way: the acknowledged reveals that the final board does not account for.
    assert report.lost_moves == report.commands - report.useful_reveals
    assert report.harmless_reveals == 0
    assert f"<td>{report.lost[0].row}</td><td>{report.lost[0].col}</td>" in page.render(report)


def test_a_game_that_its_store_forgot_has_lost_every_move(tmp_path):
    with Cosweep(tmp_path) as server:

        def forget(point):
            if point.at == 0.5:
                server.kill()
                shutil.rmtree(tmp_path / "data")
                server.start()

        report = load(server.url, on_point=forget, duration=3, **LOAD)

    assert report.lost_moves == report.commands > 0
    assert report.checks["connected"] == 5


def test_clients_that_never_get_back_in_fail_the_run(tmp_path):
    with Cosweep(tmp_path) as server:

        def kill(point):
            if point.at == 0.5:
                server.kill()

        report = load(server.url, on_point=kill, duration=1.5, timeout=0.2, **LOAD)

    assert report.checks["connected"] == 5
    assert "never got back in" in report.breaches[0].detail
