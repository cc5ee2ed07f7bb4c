"""The search for a server's capacity, against made-up runs whose knee is known."""

import pytest

from cosweep.loadtest.plan import LoadError
from cosweep.loadtest.ramp import find_capacity
from cosweep.loadtest.report import page, terminal
from cosweep.loadtest.report.summary import summarise
from cosweep.loadtest.thresholds import Thresholds
from cosweep.loadtest.violations import Violation
from tests.support.loading import measurements, plan


def ramp(knee, beyond, thresholds=None):
    """`beyond(measured)` spoils each run that is faster than the knee."""

    def run(step):
        measured = measurements()
        measured.total.reveals = int(step.rate * step.duration)
        if step.rate > knee:
            beyond(measured)
        return summarise(step, measured)

    return find_capacity(plan(duration=2), thresholds or Thresholds(), run, lambda step: None)


def slow(measured):
    measured.total.to_ack.add(0.2)


def behind(measured):
    measured.total.reveals //= 2


@pytest.mark.parametrize("knee", [35, 499, 500, 3000, 77_777])
@pytest.mark.parametrize("beyond", [slow, behind])
def test_the_capacity_is_within_a_tenth_below_the_knee(knee, beyond):
    report = ramp(knee, beyond)

    assert knee / 1.1 <= report.ramp.capacity <= knee
    assert (report.ramp.limited_by, report.missed_a_threshold) == ("server", False)
    assert report.plan.rate == report.ramp.capacity


def test_a_step_that_fills_the_generator_blames_it_and_not_the_server():
    def busy(measured):
        slow(measured)
        measured.workers[0].busy = 0.99

    report = ramp(3000, busy)

    assert report.ramp.limited_by == "generator"
    assert [warning.code for warning in report.warnings] == ["generator"]


@pytest.mark.parametrize(("least", "missed"), [(2000, False), (4000, True)])
def test_a_least_rate_is_asked_of_the_capacity(least, missed):
    assert ramp(3000, slow, Thresholds(min_rate=least)).missed_a_threshold == missed


def test_a_ramp_that_the_server_limits_does_not_also_blame_the_generator():
    def run(step):
        measured = measurements(busy=0.95 if step.rate <= 500 else 0.3)
        measured.total.reveals = 1000
        return summarise(step, measured)

    report = find_capacity(plan(duration=2), Thresholds(), run, lambda step: None)

    assert (report.ramp.capacity, report.ramp.limited_by, report.warnings) == (500, "server", [])


def test_a_failed_check_ends_the_ramp_and_is_what_it_reports():
    report = ramp(3000, lambda m: m.violations.append(Violation("diffs_chain", "Ada", "A gap.")))

    assert (report.consistent, report.plan.rate, report.ramp.capacity) == (False, 4000, 2000)


def test_an_interrupted_ramp_keeps_its_finished_steps():
    report = ramp(3000, lambda measured: setattr(measured, "interrupted", True))

    assert (report.interrupted, report.ramp.capacity, report.ramp.limited_by) == (True, 2000, None)
    assert "knee, " not in page.render(report)  # no step missed, so it is not known


def test_a_step_that_cannot_run_keeps_the_earlier_ones_and_says_why():
    def refuse(_):
        raise LoadError("There is no room for another game.")

    report = ramp(3000, refuse)

    assert report.ramp.capacity == 2000
    assert "no room for another game" in report.warnings[0].message


def test_the_reports_mark_the_knee(capsys):
    report = ramp(3000, slow)
    terminal.print_report(report)

    [row] = [line for line in capsys.readouterr().out.splitlines() if "knee" in line]
    assert row.startswith("3,000 ")
    assert "knee, 3,000 commands/s" in page.render(report)
