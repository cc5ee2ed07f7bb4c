import re

import pytest

from cosweep.loadtest.counters import Counters
from cosweep.loadtest.report import page, terminal
from cosweep.loadtest.report.model import TimelinePoint
from cosweep.loadtest.report.summary import summarise
from cosweep.loadtest.violations import Violation
from tests.support.loading import measurements, plan


def warnings(measured, **changes):
    return [warning.code for warning in summarise(plan(**changes), measured).warnings]


def test_refusals_count_as_commands_but_not_as_throughput():
    measured = measurements()
    measured.total.count_error("stale", 4)
    report = summarise(plan(), measured)

    assert (report.commands, report.commands_per_second, report.errors) == (14, 5, {"stale": 4})
    assert (report.useful_reveals, report.harmless_reveals) == (8, 2)
    assert report.warnings == []


def test_without_the_final_boards_useful_reveals_are_not_guessed():
    report = summarise(plan(), measurements(useful=None))

    assert (report.useful_reveals, report.harmless_reveals) == (None, None)


def test_a_busy_generator_is_named_as_the_bottleneck():
    assert warnings(measurements(busy=0.95)) == ["generator"]


@pytest.mark.parametrize(("late", "expected"), [(0.001, []), (0.05, ["generator"])])
def test_so_is_one_that_sends_late(late, expected):
    measured = measurements()
    measured.total.lateness.add(late)

    assert warnings(measured, rate=5) == expected


def test_a_run_that_falls_behind_its_rate_says_so():
    assert warnings(measurements(unsent=90), rate=50, duration=2) == ["behind"]


def test_many_violations_are_all_counted_but_only_a_few_listed(capsys):
    violations = [Violation("diffs_chain", f"watcher {number}", "A gap.") for number in range(12)]
    report = summarise(plan(), measurements(violations=violations))
    terminal.print_report(report)

    assert (report.checks["diffs_chain"], len(report.breaches)) == (12, 5)
    for text in (capsys.readouterr().out, page.render(report)):
        assert "and 7 more" in text
        assert "A client stops at its first violation" in text


def test_what_a_server_says_stays_text_in_the_terminal_and_the_page(capsys):
    words = "<script>[bold]\x1b[2J"
    measured = measurements(store=words, violations=[Violation("connected", "a watcher", words)])
    measured.total.count_error(words)
    report = summarise(plan(), measured)
    terminal.print_report(report)

    assert capsys.readouterr().out.count("<script>[bold] [2J") == 3
    assert page.render(report).count("&lt;script&gt;") == 3


def test_the_page_plots_each_step_and_needs_no_other_file():
    measured = measurements()
    measured.total.to_watchers.add(0.004)
    steps = (measured.total, Counters(), measured.total)
    measured.timeline = [
        TimelinePoint.of(counters, at, at + 1) for at, counters in enumerate(steps)
    ]
    html = page.render(summarise(plan(), measured))

    assert html.count("<svg") == 3
    assert re.findall(r"accepted at (\d) s: (\d+)", html) == [("1", "10"), ("2", "0"), ("3", "10")]
    assert re.findall(r"p99 at (\d) s: (\d+)", html) == [(t, ms) for ms in "24" for t in "13"]
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", html)
