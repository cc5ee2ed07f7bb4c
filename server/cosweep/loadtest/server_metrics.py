"""What a server's `/metrics` says of the time between two readings."""

import math
import time
from dataclasses import dataclass
from typing import Self

from prometheus_client.parser import text_string_to_metric_families

from cosweep.loadtest.report.model import LoopLag, ServerMetrics

_CPU, _STARTED = "process_cpu_seconds_total", "process_start_time_seconds"
_LAG, _BATCH = "cosweep_event_loop_lag_seconds", "cosweep_batch_size"


@dataclass(frozen=True)
class Reading:
    at: float
    values: dict[str, float]
    lag_buckets: dict[float, float]  # counts, by upper bound

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """None if the text is not Cosweep's metrics."""
        try:
            samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
            buckets = {
                float(s.labels["le"]): s.value for s in samples if s.name == f"{_LAG}_bucket"
            }
        except (ValueError, LookupError):
            return None
        values = {s.name: s.value for s in samples if not s.labels and math.isfinite(s.value)}
        return cls(time.monotonic(), values, buckets) if buckets else None


def between(before: Reading | None, after: Reading | None) -> ServerMetrics | None:
    """None unless both readings are of one life of one server."""
    if not (before and after) or before.values.get(_STARTED) != after.values.get(_STARTED):
        return None
    rise = {name: value - before.values.get(name, 0) for name, value in after.values.items()}
    probes, batches = rise.get(f"{_LAG}_count", 0), rise.get(f"{_BATCH}_count", 0)
    if min(probes, batches) < 0:
        return None
    metrics = ServerMetrics()
    if _CPU in rise:  # only a single process on Linux tells it
        metrics.cpu = round(rise[_CPU] / (after.at - before.at), 2)
    if batches:
        metrics.batch_size = round(rise.get(f"{_BATCH}_sum", 0) / batches, 1)
    if probes:
        covering = [
            bound
            for bound, count in after.lag_buckets.items()
            if bound < math.inf and count - before.lag_buckets.get(bound, 0) >= 0.99 * probes
        ]
        mean = round(1000 * rise.get(f"{_LAG}_sum", 0) / probes, 2)
        metrics.loop_lag_ms = LoopLag(mean, 1000 * min(covering) if covering else None)
    return metrics
