"""A run's results. `Report` is also the shape of `--json`, so its fields may only be added to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, Self

from msgspec import Struct

from cosweep.loadtest.counters import Counters
from cosweep.loadtest.histogram import Percentiles
from cosweep.loadtest.ipc import Played
from cosweep.loadtest.plan import Plan
from cosweep.loadtest.violations import CHECKS, Check, Violation

SATURATED = 0.85  # of one CPU, which is all that a generator process can use
LATE_MS = 5
EXAMPLES = 5  # of violations of each check


class Latency(Struct):
    ack: Percentiles | None
    watchers: Percentiles | None

    @classmethod
    def of(cls, counters: Counters) -> Self:
        return cls(counters.to_ack.percentiles(), counters.to_watchers.percentiles())


class TimelinePoint(Struct):
    """One step of the timeline, which ends `at` seconds into the run."""

    at: float
    commands_per_second: float
    errors_per_second: float
    latency_ms: Latency

    @classmethod
    def of(cls, counters: Counters, began: float, ended: float) -> Self:
        rates = (
            round(count / (ended - began), 1) for count in (counters.accepted, counters.refused)
        )
        return cls(ended, next(rates), next(rates), Latency.of(counters))


class ReportWarning(Struct):
    code: Literal["generator", "rate_limits", "behind"]
    message: str


class Report(Struct, kw_only=True):
    consistent: bool
    commands: int  # settled: accepted or refused
    commands_per_second: float  # accepted only
    seconds: float
    useful_reveals: int | None  # like the next, null if the final boards could not be read
    harmless_reveals: int | None
    new_rounds: int
    errors: dict[str, int]
    unsent: int
    latency_ms: Latency
    generator_cpu: float
    server: str
    store: str | None
    plan: Plan
    warnings: list[ReportWarning]
    checks: dict[Check, int]  # how many clients saw each one broken
    breaches: list[Violation]
    timeline: list[TimelinePoint]


@dataclass
class Measurements:
    """What a run gathers as it goes."""

    server: str
    store: str | None
    total: Counters = field(default_factory=Counters)
    timeline: list[TimelinePoint] = field(default_factory=list)
    workers: list[Played] = field(default_factory=list)
    violations: list[Violation] = field(default_factory=list)
    useful: int = 0
    boards_read: bool = True
    requests_limited: bool = False

    @property
    def busiest(self) -> float:
        return max(played.busy for played in self.workers)

    @property
    def unsent(self) -> int:
        return sum(played.unsent for played in self.workers)


def summarise(plan: Plan, measured: Measurements) -> Report:
    total = measured.total
    seconds = max(played.seconds for played in measured.workers)
    useful = min(measured.useful, total.reveals)  # a lost connection's reveals may be on the board
    broken = Counter(violation.check for violation in measured.violations)
    return Report(
        consistent=not measured.violations,
        commands=total.accepted + total.refused,
        commands_per_second=round(total.accepted / seconds, 1),
        seconds=round(seconds, 3),
        useful_reveals=useful if measured.boards_read else None,
        harmless_reveals=total.reveals - useful if measured.boards_read else None,
        new_rounds=total.new_rounds,
        errors=dict(Counter(total.errors).most_common()),
        unsent=measured.unsent,
        latency_ms=Latency.of(total),
        generator_cpu=round(measured.busiest, 2),
        server=measured.server,
        store=measured.store,
        plan=plan,
        warnings=_warnings(plan, measured),
        checks={check: broken[check] for check in CHECKS},
        breaches=[
            violation
            for check in CHECKS
            for violation in [each for each in measured.violations if each.check == check][
                :EXAMPLES
            ]
        ],
        timeline=measured.timeline,
    )


def _warnings(plan: Plan, measured: Measurements) -> list[ReportWarning]:
    total, warnings = measured.total, []
    late, acks = total.lateness.percentiles(), total.to_ack.percentiles()
    if measured.busiest >= SATURATED:
        message = (
            f"The generator was the bottleneck: a process was {measured.busiest:.0%} busy, so the"
            " server may be faster than this. Add --processes, or run from another machine."
        )
        warnings.append(ReportWarning("generator", message))
    elif late and acks and late.p99 >= max(LATE_MS, acks.p99 / 2):
        message = (
            f"The generator was the bottleneck: it sent up to {late.p99:.0f} ms late (p99), which"
            " counts as latency. Add --processes, or give it a quieter machine."
        )
        warnings.append(ReportWarning("generator", message))
    if refused := total.errors.get("rate_limited"):
        message = (
            f"The server's rate limits were the bottleneck: they refused {refused:,} commands."
            " To measure the server itself, start it with --no-rate-limits."
        )
        warnings.append(ReportWarning("rate_limits", message))
    elif measured.requests_limited:
        message = "The server's rate limits slowed the setting up or the checks, but not the play."
        warnings.append(ReportWarning("rate_limits", message))
    if plan.rate and measured.unsent > plan.rate * plan.duration / 100:
        message = (
            f"The run fell behind --rate: {measured.unsent:,} commands were due but never sent,"
            " and are missing from the latencies. Lower it, or if rounds are short, use a"
            " larger board."
        )
        warnings.append(ReportWarning("behind", message))
    return warnings
