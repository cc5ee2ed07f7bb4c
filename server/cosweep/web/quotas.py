"""What one address may take of this process."""

from collections import Counter, OrderedDict

from cosweep.core.errors import RateLimited
from cosweep.runtime import metrics
from cosweep.runtime.limits import Bucket, Limits

MAX_ADDRESSES = 50_000


class Rate:
    """A bucket for each of the addresses seen most lately."""

    def __init__(self, per_second: float, burst_seconds: float, excess: str) -> None:
        self._bucket = (per_second, burst_seconds)
        self._excess = excess
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def take(self, address: str, cost: float = 1) -> None:
        bucket = self._buckets.pop(address, None) or Bucket(*self._bucket)
        self._buckets[address] = bucket
        if len(self._buckets) > MAX_ADDRESSES:
            self._buckets.popitem(last=False)
        if not bucket.take(cost):
            raise RateLimited(f"Too many {self._excess} from this address: wait a moment.")


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self.requests = Rate(limits.requests_per_second, 5, "requests")
        self.games = Rate(limits.games_per_minute / 60, 60, "new games")
        self._most_sockets = limits.connections_per_address
        self._sockets: Counter[str] = Counter()

    def open_socket(self, address: str) -> None:
        if self._sockets[address] >= self._most_sockets:
            raise RateLimited(
                f"This address has {self._most_sockets:g} connections open already. Close some."
            )
        self._sockets[address] += 1
        metrics.SOCKETS.inc()

    def close_socket(self, address: str) -> None:
        metrics.SOCKETS.dec()
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]
