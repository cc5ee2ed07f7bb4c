"""Thresholds, baselines and the server's own figures."""

import json

import msgspec
import pytest

from cosweep.loadtest.plan import LoadError
from cosweep.loadtest.report import baseline
from cosweep.loadtest.report.model import Latency, LoopLag, ServerMetrics, TimelinePoint
from cosweep.loadtest.report.summary import Measurements, summarise
from cosweep.loadtest.server_metrics import Reading, between
from cosweep.loadtest.thresholds import Thresholds
from tests.support.loading import measurements, plan

ADDED = ("reconnect", "mix", "warmup")
# What is compared of a report by the first release, which had fewer fields.
FIRST_RELEASE = {
    "commands_per_second": 4.0,
    "errors": {},
    "latency_ms": {"ack": {"p50": 1, "p95": 2, "p99": 4, "max": 8}, "watchers": None},
    "generator_cpu": 0.3,
    "store": "sqlite",
    "plan": {k: v for k, v in msgspec.to_builtins(plan()).items() if k not in ADDED},
}


@pytest.mark.parametrize(
    ("limits", "held"),
    [((2, 5, 4), True), ((1.9, 5.1, 3), False)],
)
def test_a_threshold_holds_at_its_limit_and_not_beyond(limits, held):
    measured = measurements()
    measured.total.count_error("stale", 4)
    results = Thresholds(*limits).judge(summarise(plan(), measured))

    assert [(each.value, each.held) for each in results] == [(2, held), (5, held), (4, held)]


def test_a_run_without_a_single_ack_misses_its_p99():
    [result] = Thresholds(max_p99=100).judge(summarise(plan(), Measurements()))

    assert (result.value, result.held) == (None, False)


def test_a_first_release_report_is_a_baseline_with_each_change_and_each_difference(tmp_path):
    (path := tmp_path / "before.json").write_text(json.dumps(FIRST_RELEASE))
    comparison = baseline.compare(
        path, baseline.read(path), summarise(plan(games=3), measurements())
    )

    changes = {each.name: each.change for each in comparison.figures}
    assert (changes["commands_per_second"], changes["ack_p99"]) == (0.25, -0.5)
    assert changes["errors"] is None
    assert list(map(msgspec.structs.astuple, comparison.differences)) == [
        ("games", 1, 3),
        ("store", "sqlite", "redis"),
    ]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is empty"),
        (b"Consistent.", "no report"),
        (b"{}", "no report"),
        (b"\xff\0", "no report"),
    ],
)
def test_a_file_that_is_no_report_is_refused_as_a_baseline(tmp_path, content, complaint):
    (path := tmp_path / "before.json").write_bytes(content)

    with pytest.raises(LoadError, match=complaint):
        baseline.read(path)


def compared(before, now, steps=()):
    """Each run is its rate and its p99. `steps` are the rates of the later one's timeline."""
    reports = []
    for rate, p99 in (before, now):
        reports.append(report := summarise(plan(), measurements()))
        report.commands_per_second = rate
        report.latency_ms.ack = msgspec.structs.replace(report.latency_ms.ack, p99=p99)
    report.timeline = [TimelinePoint(1, rate, 0, Latency(None, None)) for rate in steps]
    earlier = msgspec.convert(msgspec.to_builtins(reports[0]), baseline.Baseline)
    return baseline.compare("before.json", earlier, report)


@pytest.mark.parametrize(
    ("before", "now", "percent", "held"),
    [
        ((100, 10), (200, 5), 0, True),
        ((100, 10), (80, 12), 20, True),
        ((100, 10), (79, 10), 21, False),
        ((100, 10), (100, 12.1), 21, False),
        ((100, 0.2), (100, 1.2), 0, True),
        ((100, 0.2), (100, 1.3), 550, False),
    ],
)
def test_a_regression_is_a_lower_rate_or_a_p99_over_a_millisecond_higher(
    before, now, percent, held
):
    result = baseline.judge(compared(before, now), 20)

    assert (result.value, result.held) == (percent, held)


@pytest.mark.parametrize(
    ("p99", "steps", "noise"), [(1.2, [70, 110, 75, 105], True), (1.3, [89, 91, 90, 90], False)]
)
def test_a_change_that_the_runs_own_steps_span_is_marked_as_noise(p99, steps, noise):
    marked = {
        each.name: each.within_noise for each in compared((100, 0.2), (90, p99), steps).figures
    }

    assert (marked["commands_per_second"], marked["ack_p99"]) == (noise, noise)


def reading(at, times, started=1):
    lag = "cosweep_event_loop_lag_seconds"
    parsed = Reading.parse(
        f"process_start_time_seconds {started}\nprocess_cpu_seconds_total {5 * times}\n"
        f"cosweep_batch_size_count {10 * times}\ncosweep_batch_size_sum {35 * times}\n"
        f'{lag}_bucket{{le="0.001"}} {90 * times}\n{lag}_bucket{{le="0.025"}} {100 * times}\n'
        f'{lag}_bucket{{le="+Inf"}} {100 * times}\n'
        f"{lag}_count {100 * times}\n{lag}_sum {0.2 * times}\n"
    )
    return Reading(at, parsed.values, parsed.lag_buckets)


def test_a_servers_figures_cover_only_the_time_between_two_readings():
    assert between(reading(50, 7), reading(60, 8)) == ServerMetrics(0.5, LoopLag(2, 25), 3.5)


def test_a_server_that_restarted_has_no_figures():
    assert between(reading(50, 7), reading(60, 8, started=55)) is None


@pytest.mark.parametrize("text", ["<h1>Forbidden</h1>", "", "other_metric 1\n"])
def test_a_page_that_is_not_the_metrics_is_no_reading(text):
    assert Reading.parse(text) is None
