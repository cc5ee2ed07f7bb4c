"""Timers for features: one that spaces out repeated work, and one that can be set again."""

import asyncio
import math
import time
from collections.abc import Callable


class Alarm:
    """Calls `ring` once, at the time last set. After `close` it cannot be set."""

    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    @property
    def pending(self) -> bool:
        return self._timer is not None

    def set(self, seconds: float) -> None:
        self.cancel()
        if not self._closed:
            self._timer = asyncio.get_running_loop().call_later(max(seconds, 0), self._fire)

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def close(self) -> None:
        self._closed = True
        self.cancel()

    def _fire(self) -> None:
        self._timer = None
        self._ring()


class Throttle:
    """Runs `work` soon after a `request`, but never twice within `seconds`."""

    def __init__(self, seconds: float, work: Callable[[], None]) -> None:
        self._seconds = seconds
        self._work = work
        self._alarm = Alarm(self._run)
        self._ran_at = -math.inf

    def request(self) -> None:
        if not self._alarm.pending:
            self._alarm.set(self._ran_at + self._seconds - time.monotonic())

    def slow_down(self, seconds: float) -> None:
        """For `work` to call: its next run comes that much later than it otherwise could."""
        self._ran_at += seconds

    def close(self) -> None:
        self._alarm.close()

    def _run(self) -> None:
        self._ran_at = time.monotonic()
        self._work()
