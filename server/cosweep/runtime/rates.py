"""Shares of what flows: so much a second for each address, however often it reconnects."""

import asyncio
import math
import time
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager

from cosweep.core.errors import RateLimited
from cosweep.core.sentences import paraphrased, sentence

MAX_ADDRESSES = 50_000
"""A rate forgets all but this many addresses, the latest seen."""

_ROUNDING_SECONDS = 1e-6  # so that rounding never costs a burst its last use


class Bucket:
    """Allows `rate` uses a second, and bursts of what `seconds` at that rate would allow.

    It keeps no count of tokens, only the time at which it will be full again.
    """

    __slots__ = ("_burst_seconds", "_full_at", "_seconds_each")

    def __init__(self, rate: float, seconds: float = 5) -> None:
        self._seconds_each = 1 / rate
        self._burst_seconds = max(seconds, self._seconds_each) + _ROUNDING_SECONDS
        self._full_at = 0.0

    def take(self, cost: float = 1) -> bool:
        """A use that costs more than a whole burst needs a full bucket, and is then paid off."""
        now = time.monotonic()
        if self._full_at <= now:
            self._full_at = now + cost * self._seconds_each
        elif self._wait(cost, now) <= 0:
            self._full_at += cost * self._seconds_each
        else:
            return False
        return True

    def holds(self, cost: float) -> bool:
        """Whether `take` would allow this use."""
        return self._wait(cost, time.monotonic()) <= 0

    def refusal(self, problem: str, cost: float = 1) -> RateLimited:
        """For a use that `take` has just refused."""
        return _try_again(problem, max(math.ceil(self._wait(cost, time.monotonic())), 1))

    def _wait(self, cost: float, now: float) -> float:
        return self._full_at - now + min(cost * self._seconds_each - self._burst_seconds, 0)


def _try_again(problem: str, seconds: int) -> RateLimited:
    if seconds < 120:
        wait = f"{seconds} s"
        general = sentence("That is too much at once. Try again in {n} s.", n=seconds)
    else:
        minutes = math.ceil(seconds / 60)
        wait = f"{minutes} minutes"
        general = sentence("That is too much at once. Try again in {n} min.", n=minutes)
    return RateLimited(paraphrased(f"{problem}. Try again in {wait}.", general))


class Rate:
    """A `Bucket` for each address. `what` is a plural, such as "requests"."""

    def __init__(
        self, per_second: float, burst_seconds: float, what: str, whose: str = "address"
    ) -> None:
        self._per_second = per_second
        self._burst_seconds = burst_seconds
        self._problem = f"Too many {what} from this {whose}"
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def allows(self, address: str, cost: float = 1) -> bool:
        return self._bucket(address).take(cost)

    def holds(self, address: str, cost: float) -> bool:
        return address not in self._buckets or self._buckets[address].holds(cost)

    def take(self, address: str, cost: float = 1) -> None:
        """Raises `RateLimited`, which says how long to wait."""
        if not self._bucket(address).take(cost):
            raise self._buckets[address].refusal(self._problem, cost)

    def _bucket(self, address: str) -> Bucket:
        try:
            self._buckets.move_to_end(address)
        except KeyError:
            self._buckets[address] = Bucket(self._per_second, self._burst_seconds)
            if len(self._buckets) > MAX_ADDRESSES:
                self._buckets.popitem(last=False)
        return self._buckets[address]


class Strikes:
    """An address that does something `most` times within `seconds` waits for the first to lapse."""

    def __init__(self, most: float, seconds: float, what: str) -> None:
        self._most = most
        self._seconds = seconds
        self._problem = f"Too many {what} from this address"
        self._times: OrderedDict[str, deque[float]] = OrderedDict()

    def count(self, address: str) -> None:
        if self._most < math.inf:
            times = self._times.pop(address, None) or deque(maxlen=math.ceil(self._most))
            times.append(time.monotonic())
            self._times[address] = times
            if len(self._times) > MAX_ADDRESSES:
                self._times.popitem(last=False)

    def check(self, address: str) -> None:
        """Raises `RateLimited`, which says how long to wait."""
        times = self._times.get(address)
        if times and len(times) >= self._most:
            wait = times[0] + self._seconds - time.monotonic()
            if wait > 0:
                raise _try_again(self._problem, math.ceil(wait))


class Pacer:
    """Spreads each address's uses over time: past a `burst`, they wait instead of failing."""

    def __init__(self, per_second: float, burst: float) -> None:
        self.unlimited = per_second == math.inf
        self._per_second = per_second
        self._burst_seconds = burst / per_second
        self._paid_at: OrderedDict[str, float] = OrderedDict()

    def delay(self, address: str) -> float:
        """The seconds until the address's next use may begin."""
        return max(self._paid_at.get(address, 0) - self._burst_seconds - time.monotonic(), 0)

    def charge(self, address: str, cost: float) -> None:
        if not self.unlimited:
            start = max(self._paid_at.pop(address, 0), time.monotonic())
            self._paid_at[address] = start + cost / self._per_second
            if len(self._paid_at) > MAX_ADDRESSES:
                self._paid_at.popitem(last=False)

    @contextmanager
    def timed(self, address: str) -> Iterator[None]:
        """Charge the seconds that some work takes, where its cost cannot be told beforehand."""
        began = time.monotonic()
        yield
        self.charge(address, time.monotonic() - began)

    async def wait(self, address: str, cost: float, patience: float) -> bool:
        """Book the next turn and wait for it. False, at once, if it is over `patience` away."""
        delay = self.delay(address)
        if delay > patience:
            return False
        self.charge(address, cost)
        if delay:
            await asyncio.sleep(delay)
        return True
