"""`--baseline`: an earlier JSON report, and how this run's figures differ from it."""

import json
import statistics
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from cosweep.loadtest.plan import LoadError
from cosweep.loadtest.report.model import (
    Comparison,
    FigureChange,
    Latency,
    PlanDifference,
    Ramp,
    Report,
    Run,
    Server,
    ThresholdResult,
    TimelinePoint,
)

MAX_BYTES = 64 * 2**20
NOISE_MS = 1  # identical runs differ by this much, as the system places and wakes their processes


class Baseline(Struct):
    """The part of a report that is compared. What the first release did not write is optional."""

    commands_per_second: float
    latency_ms: Latency
    errors: dict[str, int]
    generator_cpu: float
    store: str | None
    plan: dict[str, Any]
    servers: list[Server] = []
    ramp: Ramp | None = None
    stopped_seconds: float | None = None
    interrupted: bool = False
    timeline: list[TimelinePoint] = []
    run: Run | None = None

    def figures(self) -> dict[str, float | None]:
        figures = {"capacity": self.ramp.capacity if self.ramp else None}
        figures |= _speeds(self)
        figures["errors"] = sum(self.errors.values())
        figures["stopped_seconds"] = self.stopped_seconds if self.plan.get("reconnect") else None
        cpus = [each.metrics.cpu for each in self.servers if each.metrics and each.metrics.cpu]
        figures["server_cpu"] = max(cpus, default=None)
        return figures | {"generator_cpu": self.generator_cpu}

    def noise(self, name: str) -> float | None:
        """How widely a figure ranged over the run's steps, without the outer tenths."""
        steps = [speeds[name] for speeds in map(_speeds, self.timeline) if name in speeds]
        if len(steps) < 2:
            return None
        low, *_, high = statistics.quantiles(steps, n=10, method="inclusive")
        return high - low

    def setting(self) -> dict[str, Any]:
        """All that should be equal for the figures to be comparable."""
        defaults = {"reconnect": False, "mix": False, "warmup": 0, "world": False}
        setting = defaults | self.plan | {"store": self.store}
        setting |= {"servers": len(self.servers) or 1, "interrupted": self.interrupted}
        return setting | {"timeout": None} | ({"rate": "a ramp"} if self.ramp else {})


def _speeds(of: Baseline | TimelinePoint) -> dict[str, float]:
    speeds = {"commands_per_second": of.commands_per_second}
    for who, percentiles in msgspec.to_builtins(of.latency_ms).items():
        speeds |= {f"{who}_{name}": value for name, value in (percentiles or {}).items()}
    return speeds


def read(path: Path) -> Baseline:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LoadError(f"Cannot read {path}: {error.strerror}.") from None
    if not data.strip():
        raise LoadError(f"{path} is empty. Was this run's output sent to the same file?")
    if len(data) > MAX_BYTES:
        raise LoadError(f"{path} is over {MAX_BYTES >> 20} MB, too large for a baseline.")
    try:
        # `json` also reads the UTF-16 that PowerShell's `>` writes.
        return msgspec.convert(json.loads(data), Baseline)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise LoadError(f"{path} is no report of `cosweep loadtest --json`: {error}.") from None


def compare(path: Path, earlier: Baseline, report: Report) -> Comparison:
    current = msgspec.convert(msgspec.to_builtins(report), Baseline)
    figures, setting = earlier.figures(), earlier.setting()

    def change(name: str, before: float, now: float) -> FigureChange:
        noises = [earlier.noise(name), current.noise(name)]
        noises += [NOISE_MS] if name.startswith(("ack_", "watchers_")) else []
        within_noise = any(noise is not None and abs(now - before) <= noise for noise in noises)
        share = round(now / before - 1, 4) if before else None
        return FigureChange(name, before, now, share, within_noise)

    changes = [
        change(name, before, now)
        for name, now in current.figures().items()
        if now is not None and (before := figures.get(name)) is not None
    ]
    differences = [
        PlanDifference(name, setting.get(name), now)
        for name, now in current.setting().items()
        if setting.get(name) != now
    ]
    if earlier.run and earlier.run.machine != report.run.machine:
        differences.append(PlanDifference("machine", earlier.run.machine, report.run.machine))
    return Comparison(str(path).encode(errors="replace").decode(), changes, differences)


def judge(comparison: Comparison, limit: float) -> ThresholdResult:
    """`--max-regression`: by how many percent the worse of the rate and the p99 has worsened.

    Two ramps are judged by their capacities alone, since their other figures are of unlike loads.
    """
    figures = {each.name: each for each in comparison.figures}
    rate = figures.get("capacity") or figures["commands_per_second"]
    worsened = [0, -(rate.change or 0)]
    p99 = None if "capacity" in figures else figures.get("ack_p99")
    if p99 and p99.now - p99.before > NOISE_MS:
        worsened.append(p99.change or 0)
    percent = round(100 * max(worsened), 2)
    return ThresholdResult("max_regression", limit, percent, percent <= limit)
