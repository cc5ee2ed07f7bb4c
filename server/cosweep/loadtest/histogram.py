"""Latencies, counted in bounded memory and in a form that processes can add together."""

import math

from msgspec import Struct, field

_GROWTH = 1.01  # each bucket is 1% wider than the one before
_LOG_GROWTH = math.log(_GROWTH)
_SHORTEST = 1e-6


class Percentiles(Struct, frozen=True):
    """In milliseconds. A percentile is at most 1% too high; `max` is exact."""

    p50: float
    p95: float
    p99: float
    max: float


class Histogram(Struct):
    buckets: dict[int, int] = field(default_factory=dict)
    longest: float = 0.0

    def add(self, seconds: float) -> None:
        bucket = math.ceil(math.log(seconds if seconds > _SHORTEST else _SHORTEST) / _LOG_GROWTH)
        self.buckets[bucket] = self.buckets.get(bucket, 0) + 1
        if seconds > self.longest:
            self.longest = seconds

    def merge(self, other: "Histogram") -> None:
        for bucket, count in other.buckets.items():
            self.buckets[bucket] = self.buckets.get(bucket, 0) + count
        self.longest = max(self.longest, other.longest)

    @property
    def count(self) -> int:
        return sum(self.buckets.values())

    def percentiles(self) -> Percentiles | None:
        if not self.buckets:
            return None
        return Percentiles(*(round(self._at(percent) * 1000, 3) for percent in (50, 95, 99, 100)))

    def _at(self, percent: int) -> float:
        rank = math.ceil(self.count * percent / 100)
        for bucket in sorted(self.buckets):
            rank -= self.buckets[bucket]
            if rank <= 0:
                break
        return min(_GROWTH**bucket, self.longest)
