"""`--baseline`: an earlier JSON report, and how this run's figures differ from it."""

import json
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
    Server,
)

MAX_BYTES = 64 * 2**20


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

    def figures(self) -> dict[str, float | None]:
        figures = {"capacity": self.ramp.capacity if self.ramp else None}
        figures["commands_per_second"] = self.commands_per_second
        for who, percentiles in msgspec.to_builtins(self.latency_ms).items():
            figures |= {f"{who}_{name}": value for name, value in (percentiles or {}).items()}
        figures["errors"] = sum(self.errors.values())
        figures["stopped_seconds"] = self.stopped_seconds if self.plan.get("reconnect") else None
        cpus = [each.metrics.cpu for each in self.servers if each.metrics and each.metrics.cpu]
        figures["server_cpu"] = max(cpus, default=None)
        return figures | {"generator_cpu": self.generator_cpu}

    def setting(self) -> dict[str, Any]:
        """All that should be equal for the figures to be comparable."""
        setting = {"reconnect": False} | self.plan | {"store": self.store}
        setting |= {"servers": len(self.servers) or 1, "interrupted": self.interrupted}
        return setting | {"timeout": None} | ({"rate": "a ramp"} if self.ramp else {})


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
    changes = [
        FigureChange(name, before, now, round(now / before - 1, 4) if before else None)
        for name, now in current.figures().items()
        if now is not None and (before := figures.get(name)) is not None
    ]
    differences = [
        PlanDifference(name, setting.get(name), now)
        for name, now in current.setting().items()
        if setting.get(name) != now
    ]
    return Comparison(str(path).encode(errors="replace").decode(), changes, differences)
