"""Against a server that breaks one promise at a time."""

import json

import pytest

from cosweep.loadtest.report.page import render
from tests.support.faulty import Hangup, faulty
from tests.support.loading import load, loadtest
from tests.support.waiting import PATIENCE


def test_the_proxy_alone_breaks_nothing(server):
    with faulty(server, lambda role, message: [message]) as url:
        assert load(url, duration=0.2).breaches == []


def test_a_server_that_drops_one_diff_fails_the_run(server, tmp_path):
    dropped = []

    def drop_one_diff(role, message):
        if role == "watcher" and message.get("cells") and not dropped:
            dropped.append(message)
            return []
        return [message]

    page = tmp_path / "report.html"
    with faulty(server, drop_one_diff) as url:
        options = ("--games", 1, "--watchers", 1, "--duration", 1, "--timeout", PATIENCE)
        done = loadtest(url, *options, "--json", "--html", page)

    report = json.loads(done.stdout)
    assert (done.returncode, report["consistent"]) == (1, False)
    [violation] = report["breaches"]
    assert (violation["check"], violation["client"]) == ("diffs_chain", "game 1, a watcher")
    assert f"from {dropped[0]['seq']} to a board at {dropped[0]['from']}" in violation["detail"]
    assert "Not consistent" in page.read_text(encoding="utf-8")


def never_tell_watchers(role, message):
    """No later diff gives this away, so only the final comparison can."""
    return [] if role == "watcher" and message["type"] == "diff" else [message]


def never_acknowledge(role, message):
    return [{name: value for name, value in message.items() if name != "ack"}]


def refuse_after_acknowledging(role, message):
    error = {"type": "error", "id": message.get("ack"), "code": "stale", "message": "Too late."}
    return [message, error] if "ack" in message else [message]


def acknowledge_without_revealing(role, message):
    return [message | {"cells": []} if message["type"] == "diff" else message]


def hang_up_on_watchers(role, message):
    if role == "watcher" and message.get("cells"):
        raise Hangup
    return [message]


@pytest.mark.parametrize(
    ("fault", "check", "timeout"),
    [
        (never_tell_watchers, "boards_equal", 0.2),
        (never_acknowledge, "settled_once", 0.2),
        (refuse_after_acknowledging, "settled_once", PATIENCE),
        (acknowledge_without_revealing, "reveals_on_board", PATIENCE),
        (hang_up_on_watchers, "connected", PATIENCE),
    ],
)
def test_each_broken_promise_is_named(server, fault, check, timeout):
    watchers = int(check in ("boards_equal", "connected"))
    with faulty(server, fault) as url:
        report = load(url, players=1, watchers=watchers, duration=0.2, timeout=timeout)

    assert not report.consistent
    assert report.checks[check] == 1


def test_a_mix_catches_a_flag_that_is_acknowledged_but_not_shown(server):
    def hide_flags(role, message):
        flagged = any(run == "F" for _, run in message.get("cells", []))
        return [message | {"cells": []} if flagged else message]

    with faulty(server, hide_flags) as url:
        report = load(url, players=1, watchers=0, rows=6, cols=6, mines=9, mix=True, duration=2)

    assert "shows '#' and not 'F'" in report.breaches[0].detail


def test_the_plots_mark_when_sockets_closed(server):
    with faulty(server, hang_up_on_watchers) as url:
        report = load(url, players=1, duration=1)

    assert sum(point.disconnections for point in report.timeline) == 1
    assert "1 disconnected by" in render(report)
