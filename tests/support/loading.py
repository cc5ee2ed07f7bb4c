"""Short load tests, and made-up measurements for their reports."""

import contextlib
import subprocess
import sys

from cosweep.loadtest.interrupt import Interrupt
from cosweep.loadtest.ipc import Played
from cosweep.loadtest.plan import Plan
from cosweep.loadtest.report.model import Server
from cosweep.loadtest.report.summary import Measurements
from cosweep.loadtest.run import LoadTest
from tests.support.processes import clean_env
from tests.support.waiting import PATIENCE

COMMAND = [sys.executable, "-m", "cosweep", "loadtest"]


class _Progress:
    def __init__(self, on_point):
        self.point = on_point

    def stage(self, doing): ...


def plan(**changes):
    usual = {"games": 1, "players": 2, "watchers": 1, "rows": 30, "cols": 30, "mines": 180}
    usual |= {"duration": 0.5, "rate": None, "fight": False, "processes": 1, "timeout": PATIENCE}
    return Plan(**usual | changes)


def load(*urls, on_point=lambda point: None, interrupt=None, **changes):
    """`on_point` is called twice a second, while the workers play on."""
    with LoadTest(urls, None, _Progress(on_point), interrupt or Interrupt()) as test:
        return test.run(plan(**changes))


@contextlib.contextmanager
def started(*arguments, **environment):
    """The command, still running."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command, env = [*COMMAND, *map(str, arguments)], clean_env(**environment)
    with subprocess.Popen(command, env=env, **streams) as test:
        try:
            yield test
        finally:
            test.kill()


def loadtest(*arguments, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=clean_env(PYTHONIOENCODING="utf-8", **environment),
        timeout=4 * PATIENCE,
    )


def measurements(busy=0.3, unsent=0, store="redis", **changes):
    """Ten quick reveals in two seconds, of which eight were useful."""
    usual = {"servers": [Server("127.0.0.1:8000", store, 2, 1)], "useful": 8, "checked": True}
    measured = Measurements(workers=[Played(2.0, busy, unsent)], **usual | changes)
    measured.total.reveals = 10
    for _ in range(10):
        measured.total.to_ack.add(0.002)
    return measured
