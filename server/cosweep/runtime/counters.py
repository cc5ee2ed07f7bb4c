"""Counters that cost one addition, and the collector that hands them to prometheus_client.

The library's own take a lock for each count, which was a twentieth of a move's work. Here all of
a process's numbers lie in one array. Under `--workers` that array is a mapped file, so any worker
can add up those of all. They run the same code, so a number has the same place in each.
"""

import itertools
import mmap
import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from pathlib import Path

from prometheus_client import Metric
from prometheus_client.utils import floatToGoString

_BYTES = 8192
_numbers = memoryview(bytearray(_BYTES)).cast("d")
_places = itertools.count()

Totals = Sequence[float]


class Number:
    def __init__(self) -> None:
        self.place = next(_places)

    def inc(self, amount: float = 1) -> None:
        _numbers[self.place] += amount

    def dec(self) -> None:
        _numbers[self.place] -= 1


class Counter(Number):
    kind, suffix = "counter", "_total"

    def __init__(self, name: str, meaning: str, label: str | None = None) -> None:
        super().__init__()
        self.name, self.meaning, self._label = name, meaning, label
        self._series: dict[str, Number] = {}

    def labels(self, value: str) -> Number:
        if value not in self._series:
            self._series[value] = Number()
        return self._series[value]

    def samples(self, totals: Totals) -> Iterator[tuple[str, dict[str, str], float]]:
        if self._label is None:
            yield self.suffix, {}, totals[self.place]
        else:
            for value, number in list(self._series.items()):
                yield self.suffix, {self._label: value}, totals[number.place]


class Gauge(Counter):
    kind, suffix = "gauge", ""


class Histogram:
    kind = "histogram"

    def __init__(self, name: str, meaning: str, bounds: Sequence[float]) -> None:
        self.name, self.meaning = name, meaning
        self._bounds = (*map(float, bounds), float("inf"))
        self._sum = next(_places)
        self._buckets = [next(_places) for _ in self._bounds]

    def total(self, name: str, meaning: str) -> Counter:
        """A counter that shows the sum of all that this observes."""
        counter = Counter(name, meaning)
        counter.place = self._sum
        return counter

    def observe(self, amount: float) -> None:
        _numbers[self._sum] += amount
        _numbers[self._buckets[bisect_left(self._bounds, amount)]] += 1

    def samples(self, totals: Totals) -> Iterator[tuple[str, dict[str, str], float]]:
        count = 0.0
        for bound, place in zip(self._bounds, self._buckets, strict=True):
            count += totals[place]
            yield "_bucket", {"le": floatToGoString(bound)}, count  # type: ignore[no-untyped-call]
        yield "_count", {}, count
        yield "_sum", {}, totals[self._sum]


def share(folder: Path) -> None:
    """From now on count in a file of this folder, where the other workers can read it."""
    global _numbers
    # A dead worker may have had this process id, and its counts must stay in the sum.
    path = folder / f"{os.urandom(4).hex()}-{os.getpid()}.counts"
    with path.open("w+b", buffering=0) as file:
        file.write(_numbers)
        _numbers = memoryview(mmap.mmap(file.fileno(), _BYTES)).cast("d")


class Collector:
    """Reports these metrics: this process's, or the sums of all that `share` the folder."""

    def __init__(self, metrics: Sequence[Counter | Histogram], folder: Path | None) -> None:
        self._metrics = metrics
        self._folder = folder

    def collect(self) -> Iterator[Metric]:
        workers = self._read_workers()
        ever = _add_up([numbers for numbers, _ in workers])
        # A dead worker's counters still count, but its games and sockets are gone.
        now = _add_up([numbers for numbers, alive in workers if alive])
        for each in self._metrics:
            metric = Metric(each.name, each.meaning, each.kind)
            for suffix, labels, value in each.samples(now if each.kind == "gauge" else ever):
                metric.add_sample(each.name + suffix, labels, value)
            yield metric

    def _read_workers(self) -> list[tuple[Totals, bool]]:
        if self._folder is None:
            return [(list(_numbers), True)]
        workers: list[tuple[Totals, bool]] = []
        for path in self._folder.glob("*.counts"):
            numbers = memoryview(path.read_bytes().ljust(_BYTES, b"\0")).cast("d")
            workers.append((numbers, is_alive(int(path.stem.partition("-")[2]))))
        return workers


def _add_up(workers: list[Totals]) -> Totals:
    return [sum(numbers) for numbers in zip(*workers, strict=True)]


def is_alive(process: int) -> bool:
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True
