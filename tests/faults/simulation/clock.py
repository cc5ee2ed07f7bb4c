"""Time that passes only when every task is waiting, so that a run is quick and repeats exactly."""

import asyncio
import selectors
from unittest import mock

from cosweep.runtime import clock

_EPOCH = 1_800_000_000_000


class _Skipper(selectors.DefaultSelector):
    now = 0.0

    def read(self):
        return self.now

    def unix_milliseconds(self):
        return _EPOCH + int(self.now * 1000)

    def select(self, timeout=None):
        assert timeout is not None, "every task waits, and no timer is set"
        self.now += timeout
        return []


def run_in_virtual_time(main):
    skipper = _Skipper()
    with (
        mock.patch("time.monotonic", skipper.read),
        mock.patch.object(clock, "now", skipper.unix_milliseconds),
        asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(skipper)) as runner,
    ):
        return runner.run(main)
