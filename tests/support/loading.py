"""Short load tests, and made-up measurements for their reports."""

import subprocess
import sys

from cosweep.loadtest.ipc import Played
from cosweep.loadtest.plan import Plan
from cosweep.loadtest.report.summary import Measurements
from cosweep.loadtest.run import run
from tests.support.processes import clean_env
from tests.support.waiting import PATIENCE

COMMAND = [sys.executable, "-m", "cosweep", "loadtest"]


class _Unseen:
    def stage(self, doing): ...

    def point(self, point): ...


def plan(**changes):
    usual = {"games": 1, "players": 2, "watchers": 1, "rows": 30, "cols": 30, "mines": 180}
    usual |= {"duration": 0.5, "rate": None, "fight": False, "processes": 1, "timeout": PATIENCE}
    return Plan(**usual | changes)


def load(url, **changes):
    return run(plan(**changes), url, None, _Unseen())


def loadtest(*arguments, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=clean_env(PYTHONIOENCODING="utf-8", **environment),
        timeout=4 * PATIENCE,
    )


def measurements(busy=0.3, unsent=0, **changes):
    """Ten quick reveals in two seconds, of which eight were useful."""
    usual = {"server": "127.0.0.1:8000", "store": "redis", "useful": 8}
    measured = Measurements(workers=[Played(2.0, busy, unsent)], **usual | changes)
    measured.total.reveals = 10
    for _ in range(10):
        measured.total.to_ack.add(0.002)
    return measured
