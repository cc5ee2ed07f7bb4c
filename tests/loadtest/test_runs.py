"""Against a server that keeps its promises."""

import pytest

from cosweep.client import create
from cosweep.client.links import Link
from cosweep.loadtest.board import KnownBoard, TargetQueue
from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.plan import LoadError
from cosweep.loadtest.worker.checks import CheckFailed
from cosweep.loadtest.worker.client import now
from cosweep.loadtest.worker.player import Player, PlayerContext
from cosweep.loadtest.worker.timetable import Timetable, keep_timetables
from cosweep.loadtest.worker.watcher import TimedWatcher
from tests.support.loading import load
from tests.support.processes import Cosweep
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory):
    limits = {"COSWEEP_COMMANDS_PER_SECOND": "0.2", "COSWEEP_PLAYERS_PER_GAME": "2"}
    with Cosweep(tmp_path_factory.mktemp("strict"), rate_limits=True, env=limits) as process:
        yield process


def test_players_spread_over_processes_never_waste_a_reveal_and_start_new_rounds(server):
    report = load(
        server.url, players=4, watchers=2, processes=2, rows=2, cols=3, mines=1, duration=1
    )

    assert report.consistent, report.breaches
    assert report.new_rounds > 0
    assert (report.harmless_reveals, report.errors) == (0, {})
    assert report.useful_reveals + report.new_rounds == report.commands
    assert [point.at for point in report.timeline] == [0.5, 1]


def test_players_who_fight_make_harmless_reveals_which_are_counted_apart(server):
    report = load(server.url, players=6, fight=True, duration=1)

    assert report.consistent, report.breaches
    assert min(report.harmless_reveals, report.useful_reveals) > 0


def test_a_mix_flags_chords_and_points_through_whole_rounds_without_a_refusal(server):
    report = load(server.url, players=4, processes=2, rows=6, cols=6, mines=9, mix=True, duration=1)

    assert report.consistent, report.breaches
    assert min(report.flags, report.chords, report.cursors, report.new_rounds) > 0
    assert report.errors == {}
    reveals = report.useful_reveals + report.harmless_reveals
    assert reveals + report.flags + report.chords + report.new_rounds == report.commands


def test_a_warm_up_is_left_out_of_every_figure(server):
    report = load(server.url, rate=40, warmup=0.5)

    assert report.consistent, report.breaches
    assert report.commands + report.unsent == 20
    assert (report.useful_reveals, report.harmless_reveals) == (report.commands, 0)
    assert [point.at for point in report.timeline] == [0.5]


def test_a_fixed_rate_is_shared_among_all_players_of_all_games(server):
    report = load(server.url, games=2, players=3, rate=100)

    assert report.consistent, report.breaches
    assert report.commands + report.unsent == 50 + 2  # and each game's opening reveal


async def test_at_a_fixed_rate_latency_counts_from_when_a_command_was_due(server):
    board, recorder = KnownBoard.lay(9, 9, 30), Recorder()
    game = await create(server.url, layout=board.layout)
    watcher = TimedWatcher("watcher", [Link.parse(game.watch_url)], recorder)
    context = PlayerContext(board, TargetQueue(board.targets), [watcher], recorder)
    host = Player("host", [Link.parse(game.host_url)], 0, context)
    await watcher.join()
    await host.join()
    timetable, counters = Timetable(now() - 1000, interval=1, offset=0), recorder.counters

    host.start(timetable)
    await keep_timetables([(timetable, host.act)], 5, recorder)
    await eventually(lambda: counters.to_ack.count == counters.to_watchers.count == 6)
    for client in (host, watcher):
        client.fail(CheckFailed("connected", "The test is over."))

    for histogram in (counters.to_ack, counters.to_watchers, counters.lateness):
        assert histogram.percentiles().p50 > 990_000


def test_each_games_clients_are_spread_over_servers_that_tell_their_load_even_behind_a_token(
    server, redis, tmp_path, monkeypatch
):
    monkeypatch.setenv("COSWEEP_METRICS_TOKEN", "sésame")
    with Cosweep(tmp_path, redis_url=redis.url, env={"COSWEEP_METRICS_TOKEN": "sésame"}) as other:
        report = load(server.url, other.url, players=3, watchers=2, duration=1)

    assert report.consistent, report.breaches
    assert [(each.players, each.watchers) for each in report.servers] == [(2, 1), (1, 1)]
    assert all(each.metrics.batch_size >= 1 for each in report.servers)
    assert all(each.metrics.loop_lag_ms.mean >= 0 for each in report.servers)


def test_servers_that_share_no_store_are_named(server, strict_server):
    with pytest.raises(LoadError, match=f"{strict_server.port} does not have a game that"):
        load(server.url, strict_server.url)


def test_rate_limits_are_counted_and_named_as_the_bottleneck(strict_server):
    report = load(strict_server.url, duration=1)

    assert report.consistent, report.breaches
    assert report.errors["rate_limited"] > 0
    assert "rate_limits" in [warning.code for warning in report.warnings]


def test_a_game_without_room_for_the_players_stops_the_run_with_the_reason(strict_server):
    with pytest.raises(LoadError, match=r"Not every client could join\. .*seats are taken"):
        load(strict_server.url, players=4)  # a host is let in even when it is full


def test_an_address_that_is_not_a_cosweep_server_is_named(server):
    with pytest.raises(LoadError, match=f"127.0.0.1:{server.port}"):
        load(f"{server.url}/elsewhere")
