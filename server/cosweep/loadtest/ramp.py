"""`--ramp`: a search for the highest rate at which a server holds its thresholds."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from cosweep.loadtest.plan import MAX_RATE, MAX_SECONDS, LoadError, Plan
from cosweep.loadtest.report.model import Ramp, RampStep, Report, ReportWarning
from cosweep.loadtest.thresholds import Thresholds

DEFAULT_MAX_P99 = 100
FIRST_RATE = 500
LOWEST_RATE = 10
PRECISION = 0.1  # the search ends when a rate that missed is this close above one that held
KEPT_UP = 0.95  # the share of a step's commands that must be accepted


def next_rate(steps: Sequence[RampStep]) -> float | None:
    """Doubles until a step misses, then halves the gap. None when the search is over."""
    held = max((step.rate for step in steps if step.held), default=None)
    missed = min((step.rate for step in steps if not step.held), default=None)
    if missed is None:
        return min(2 * held, MAX_RATE) if held and held < MAX_RATE else None
    if held is None:
        return missed // 4 if missed // 4 >= LOWEST_RATE else None
    middle = (held + missed) // 2
    return middle if missed > held * (1 + PRECISION) and middle > held else None


def find_capacity(
    plan: Plan,
    thresholds: Thresholds,
    run: Callable[[Plan], Report],
    on_step: Callable[[RampStep], None],
) -> Report:
    """Runs steps, each a whole test on new games. Returns one step's report, with the ramp.

    That is the step at capacity, or the gentlest if none held, or one that failed a check.
    """
    if thresholds.max_p99 is None:
        thresholds = replace(thresholds, max_p99=DEFAULT_MAX_P99)
    # A step above capacity leaves a backlog, which is no failure of the checks.
    plan = replace(plan, timeout=min(plan.timeout + plan.duration, MAX_SECONDS))
    reports: dict[float, Report] = {}
    steps: list[RampStep] = []
    warnings = []
    rate: float | None = plan.rate or FIRST_RATE
    while rate is not None:
        try:
            last = run(replace(plan, rate=rate))
        except LoadError as error:
            if not steps:
                raise
            message = f"The ramp ended early, as the step at {rate:,.10g} could not run. {error}"
            warnings.append(ReportWarning("ramp", message))
            break
        if not last.interrupted:
            reports[rate] = last
            steps.append(_step(rate, last, thresholds))
            on_step(steps[-1])
        rate = next_rate(steps) if last.consistent and not last.interrupted else None

    capacity = max((step.rate for step in steps if step.held), default=0)
    shown = reports[capacity or min(reports)] if reports and not last.breaches else last
    missed = min((step.rate for step in steps if not step.held), default=None)
    ramp = Ramp(capacity, None, sorted(steps, key=lambda step: step.rate))
    noted = {each.code: each for each in shown.warnings}
    if missed is not None:
        at_limit = {each.code: each for each in reports[missed].warnings}
        ramp.limited_by = "generator" if "generator" in at_limit else "server"
        noted.pop("generator", None)  # it limited nothing in a step that held
        noted = at_limit | noted
    noted.pop("behind", None)  # a ramp means to fall behind, and its table shows where
    return replace(
        shown,
        ramp=ramp,
        thresholds=thresholds.judge(shown),
        interrupted=last.interrupted,
        warnings=[*noted.values(), *warnings],
    )


def _step(rate: float, report: Report, thresholds: Thresholds) -> RampStep:
    errors = sum(report.errors.values())
    # Commands that were refused or never sent are missing from the p99.
    kept_up = report.commands - errors >= int(KEPT_UP * rate * report.plan.duration)
    # --min-rate is asked of the capacity: the steps below it are only on the way.
    held = all(each.held for each in replace(thresholds, min_rate=None).judge(report))
    return RampStep(
        rate=rate,
        held=held and kept_up and report.consistent,
        commands_per_second=report.commands_per_second,
        latency_ms=report.latency_ms,
        errors=errors,
        unsent=report.unsent,
        generator_cpu=report.generator_cpu,
    )
