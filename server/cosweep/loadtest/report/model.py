"""A run's results. `Report` is also the shape of `--json`, so its fields may only be added to."""

import os
import platform
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any, Literal, Self

from msgspec import Struct, field

from cosweep.loadtest.counters import Counters
from cosweep.loadtest.histogram import Percentiles
from cosweep.loadtest.plan import Plan
from cosweep.loadtest.violations import Check, LostMove, Violation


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
    disconnections: int = 0

    @classmethod
    def of(cls, counters: Counters, began: float, ended: float) -> Self:
        accepted, refused = (n / (ended - began) for n in (counters.accepted, counters.refused))
        latency = Latency.of(counters)
        return cls(ended, round(accepted, 1), round(refused, 1), latency, counters.disconnections)


class Run(Struct):
    """When the load was generated, and by what."""

    started_at: str  # ISO 8601, in UTC
    version: str
    python: str
    machine: str

    @classmethod
    def now(cls) -> Self:
        return cls(
            started_at=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
            version=version("cosweep"),
            python=platform.python_version(),
            machine=f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPUs",
        )


class ReportWarning(Struct):
    code: Literal["generator", "rate_limits", "behind", "ramp"]
    message: str


class LoopLag(Struct):
    mean: float
    p99: float | None  # the bound of a histogram's bucket, or None beyond the last


class ServerMetrics(Struct):
    cpu: float | None = None  # the share of one core
    loop_lag_ms: LoopLag | None = None
    batch_size: float | None = None  # the mean


class Server(Struct):
    """One of the URLs under test, with the clients that first joined it."""

    server: str
    store: str | None
    players: int = 0
    watchers: int = 0
    metrics: ServerMetrics | None = None


class ThresholdResult(Struct):
    name: Literal["max_p99", "min_rate", "max_errors", "max_regression"]
    limit: float
    value: float | None
    held: bool


class RampStep(Struct, kw_only=True):
    rate: float
    held: bool
    commands_per_second: float
    latency_ms: Latency
    errors: int
    unsent: int
    generator_cpu: float


class Ramp(Struct):
    capacity: float  # 0 if no step held
    limited_by: Literal["server", "generator"] | None  # None if it ended before any step missed
    steps: list[RampStep]  # by rising rate

    @property
    def knee(self) -> float:
        """The capacity, or 0 while no step has missed: the knee may then lie much higher."""
        return self.capacity if self.limited_by else 0


class FigureChange(Struct):
    name: str
    before: float
    now: float
    change: float | None  # as a share of `before`, unless that is 0
    within_noise: bool = False


class PlanDifference(Struct):
    name: str
    before: Any
    now: Any


class Comparison(Struct):
    """This run beside a baseline."""

    file: str
    figures: list[FigureChange]
    differences: list[PlanDifference]


class Report(Struct, kw_only=True):
    consistent: bool
    interrupted: bool
    checked: bool  # false if it was interrupted before the checks were made
    commands: int  # settled: accepted or refused
    commands_per_second: float  # accepted only
    seconds: float
    useful_reveals: int | None  # like the next, null if the final boards could not be read
    harmless_reveals: int | None
    flags: int = 0
    chords: int = 0
    cursors: int = 0
    new_rounds: int
    errors: dict[str, int]
    unsent: int
    latency_ms: Latency
    window_bytes_per_second: int | None = None  # the median, with --world
    generator_cpu: float
    reconnects: int
    stopped_seconds: float  # the longest that a client was offline or a command waited
    lost_moves: int
    server: str
    store: str | None
    servers: list[Server]
    plan: Plan
    run: Run = field(default_factory=Run.now)
    thresholds: list[ThresholdResult] = []
    ramp: Ramp | None = None
    baseline: Comparison | None = None
    warnings: list[ReportWarning]
    checks: dict[Check, int]  # how many clients saw each one broken
    breaches: list[Violation]
    lost: list[LostMove]
    timeline: list[TimelinePoint]

    @property
    def missed_a_threshold(self) -> bool:
        nothing_held = self.ramp is not None and not self.ramp.capacity
        return nothing_held or not all(each.held for each in self.thresholds)
