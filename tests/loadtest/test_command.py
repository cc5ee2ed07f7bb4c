import contextlib
import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest
import typer
from redis import Redis as RedisClient

from cosweep.cli.loadtest import loadtest as command
from tests.support.loading import loadtest, started
from tests.support.processes import Redis, free_port
from tests.support.waiting import PATIENCE, wait_until

SHORT = ("--duration", 0.5, "--timeout", PATIENCE)


def test_without_a_url_it_loads_its_own_server_and_leaves_nothing(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    page, unused = tmp_path / "report.html", f"redis://127.0.0.1:{free_port()}"
    done = loadtest(*SHORT, "--html", page, TMPDIR=str(scratch), REDIS_URL=unused)

    assert done.returncode == 0, done.stderr
    for words in ("on SQLite", "commands/s", "harmless", "To the ack", "To watchers", "p99"):
        assert words in done.stdout
    assert done.stdout.endswith("Consistent.\n")
    assert "0.5 s" in done.stderr  # the progress
    assert "<svg" in page.read_text(encoding="utf-8")
    assert list(scratch.iterdir()) == []


def test_its_own_server_can_run_on_redis_where_its_games_expire_within_a_day(tmp_path):
    with Redis(tmp_path) as redis, RedisClient(port=redis.port, host="127.0.0.1") as client:
        done = loadtest(*SHORT, "--json", "--redis-url", redis.url)
        lifetimes = [client.ttl(key) for key in client.scan_iter()]

    report = json.loads(done.stdout)
    assert (done.returncode, report["consistent"], report["store"]) == (0, True, "redis")
    assert report["commands"] > 0
    assert 0 < min(lifetimes) <= max(lifetimes) <= 86_400


def test_an_unreachable_server_gets_one_line():
    port = free_port()
    done = loadtest(f"http://127.0.0.1:{port}", "--json")

    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert line.startswith(f"cosweep: Cannot reach a server at 127.0.0.1:{port}: ")


def test_a_server_that_is_slow_to_fail_still_gives_its_reason():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE)
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        with started("--redis-url", url) as test:
            with silent.accept()[0] as caller:
                silent.close()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    test.wait(0.3)  # long enough for it to find the server's port open
                caller.shutdown(socket.SHUT_RDWR)
            [line] = test.stderr.read().splitlines()

    assert line.startswith("cosweep: The server did not start. ")
    assert "Redis" in line


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it finds children in /proc")
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 130), (signal.SIGKILL, -9)])
def test_however_it_is_stopped_its_server_and_generator_end_too(tmp_path, stop, status):
    with started("--duration", "5", "--rate", "20", TMPDIR=str(tmp_path)) as test:
        assert "commands/s" in test.stderr.readline()
        children = Path(f"/proc/{test.pid}/task/{test.pid}/children").read_text().split()
        os.kill(test.pid, stop)
        assert test.wait(PATIENCE) == status

    assert len(children) == 2
    wait_until(lambda: not any(map(is_running, children)), "its children to end")


def test_a_missed_threshold_exits_with_3_and_the_report_serves_as_a_baseline(server, tmp_path):
    limits = ("--max-p99", 60_000, "--max-errors", 0)
    missed = loadtest(server.url, *SHORT, *limits, "--min-rate", 10**7, "--json")
    (baseline := tmp_path / "before.json").write_text(missed.stdout, encoding="utf-16")
    held = loadtest(server.url, *SHORT, *limits, "--games", 1, "--baseline", baseline)

    results = {each["name"]: each["held"] for each in json.loads(missed.stdout)["thresholds"]}
    assert results == {"max_p99": True, "min_rate": False, "max_errors": True}
    assert (missed.returncode, held.returncode) == (3, 0)
    assert "Ack p99, ms" in held.stdout
    assert "The baseline had a different plan: games was 2 and is 1." in held.stdout


def test_a_ramp_in_which_no_step_holds_exits_with_3(server):
    done = loadtest(server.url, *SHORT, "--ramp", "--rate", 40, "--max-p99", 0.001, "--json")

    ramp = json.loads(done.stdout)["ramp"]
    assert (done.returncode, ramp["capacity"]) == (3, 0)
    assert [(step["rate"], step["held"]) for step in ramp["steps"]] == [(10, False), (40, False)]


def test_an_interrupted_test_still_makes_its_checks_and_writes_its_reports(server, tmp_path):
    page = tmp_path / "report.html"
    options = ("--duration", 60, "--rate", 50, "--timeout", PATIENCE, "--json", "--html", page)
    with started(server.url, *options) as test:
        assert "commands/s" in test.stderr.readline()
        test.terminate()
        report = json.loads(test.communicate(timeout=2 * PATIENCE)[0])

    assert (test.returncode, report["interrupted"], report["consistent"]) == (130, True, True)
    assert report["commands"] > 0
    assert report["commands"] + report["unsent"] < 50 * 30
    assert "Interrupted. Consistent" in page.read_text(encoding="utf-8")


def test_a_test_that_is_interrupted_before_it_plays_reports_that_it_checked_nothing(tmp_path):
    page = tmp_path / "report.html"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE)
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with started(url, "--ramp", "--json", "--html", page) as test, silent.accept()[0]:
            test.terminate()
            report = json.loads(test.communicate(timeout=PATIENCE)[0])

    assert (test.returncode, report["interrupted"], report["checked"]) == (130, True, False)
    assert "not checked" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"players": 0}, "--players must be 1 to 100,000, not 0."),
        ({"duration": float("nan")}, "--duration must be 0.1 to 86,400, not nan."),
        ({"rate": 0}, "--rate must be 0.1 to"),
        ({"rows": 1001}, "--rows must be 1 to 1000, not 1001."),
        ({"mines": 10_000}, "--mines must be 0 to 9999"),
        ({"games": 1000, "watchers": 1000}, "1,008,000 clients"),
        ({"rows": 1000, "cols": 1000, "watchers": 5000}, "GB for their boards"),
        ({"server_urls": ["127.0.0.1:1"]}, "does not start with http://"),
        ({"server_urls": ["http://127.0.0.1:1"], "redis_url": "redis://127.0.0.1:1"}, "not both"),
        ({"max_p99": -1}, "--max-p99 must be 0 to"),
        ({"min_rate": float("nan")}, "--min-rate must be 0 to"),
        ({"baseline": Path("no such file.json")}, "Cannot read no such file.json"),
        ({"html": Path("no such folder", "report.html")}, "there is no folder"),
    ],
)
def test_bad_options_are_refused_before_anything_starts(options, complaint):
    with pytest.raises(typer.TyperException) as refusal:
        command(**options)

    assert complaint in refusal.value.format_message()
    assert refusal.value.exit_code == 2


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def test_a_regression_from_the_baseline_fails_the_build(server, tmp_path):
    before = json.loads(loadtest(server.url, *SHORT, "--json", "--mix").stdout)
    assert list(before["run"]) == ["started_at", "version", "python", "machine"]
    before["commands_per_second"] *= 1000
    (path := tmp_path / "before.json").write_text(json.dumps(before))

    done = loadtest(server.url, *SHORT, "--baseline", path, "--max-regression", 50)

    assert (done.returncode, "Regression at most" in done.stdout) == (3, True)


def test_a_regression_needs_a_baseline():
    with pytest.raises(typer.TyperException, match="needs --baseline"):
        command(max_regression=10)
