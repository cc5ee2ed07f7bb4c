"""Limits on a run's figures, by which it can gate a release."""

from msgspec import Struct

from cosweep.loadtest.plan import MAX_RATE, MAX_SECONDS, check_range
from cosweep.loadtest.report.model import Report, ThresholdResult


class Thresholds(Struct, frozen=True):
    max_p99: float | None = None  # of the ack, in milliseconds
    min_rate: float | None = None  # accepted commands a second
    max_errors: int | None = None  # refusals

    def __post_init__(self) -> None:
        check_range("max-p99", self.max_p99 or 0, 0, 1000 * MAX_SECONDS)
        check_range("min-rate", self.min_rate or 0, 0, 1000 * MAX_RATE)
        check_range("max-errors", self.max_errors or 0, 0, MAX_RATE * MAX_SECONDS)

    def judge(self, report: Report) -> list[ThresholdResult]:
        results = []
        if (limit := self.max_p99) is not None:
            p99 = report.latency_ms.ack.p99 if report.latency_ms.ack else None
            results.append(ThresholdResult("max_p99", limit, p99, p99 is not None and p99 <= limit))
        if (limit := self.min_rate) is not None:
            rate = report.commands_per_second
            results.append(ThresholdResult("min_rate", limit, rate, rate >= limit))
        if (limit := self.max_errors) is not None:
            errors = sum(report.errors.values())
            results.append(ThresholdResult("max_errors", limit, errors, errors <= limit))
        return results
