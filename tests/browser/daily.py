"""A server whose clock a test sets, and a player who clears a daily board through the page."""

import datetime
import sys
import time

from cosweep.solver import analyse
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

_SHIFTED = """
import os, pathlib
from cosweep import cli
from cosweep.runtime import clock
real, shift = clock.now, pathlib.Path(os.environ["CLOCK_SHIFT_FILE"])
clock.now = lambda: real() + int(shift.read_text())
cli.main()
"""


class ShiftedCosweep(Cosweep):
    def __init__(self, folder, *options):
        super().__init__(folder, *options, env={"CLOCK_SHIFT_FILE": str(folder / "shift")})
        self._write(0)

    def command(self):
        return [sys.executable, "-c", _SHIFTED, *super().command()[3:]]

    def set_clock(self, moment):
        self._write(int((datetime.datetime.fromisoformat(moment).timestamp() - time.time()) * 1000))

    def skip(self, milliseconds):
        self._write(int((self.folder / "shift").read_text()) + milliseconds)

    def _write(self, milliseconds):
        (self.folder / "next-shift").write_text(str(milliseconds))
        (self.folder / "next-shift").replace(self.folder / "shift")


async def clear_board(tab, watcher):
    """Dig every safe cell of a beginner's board as the tab's player, once it has started."""

    async def dig(cell):
        async def opened():  # A countdown or a stun refuses the first clicks.
            if watcher.board[cell] == "#":
                await tab.click(*cell)
            return watcher.board[cell] != "#"

        await eventually(opened)

    def analysis():
        rows = ["".join(watcher.board[row, col] for col in range(9)) for row in range(9)]
        return analyse(rows, 10)

    await eventually(lambda: watcher.board[4, 4] != "#")
    while watcher.board.status == "ongoing":
        await dig(min(analysis().safe))
