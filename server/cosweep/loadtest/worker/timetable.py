"""When each player's commands fall due in a run at a fixed rate."""

import asyncio
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.plan import Plan
from cosweep.loadtest.worker.client import now

TIMER_SECONDS = 0.001  # the event loop's timers are no finer
BURST = 32  # commands sent while catching up, before the sockets are read again


@dataclass(slots=True)
class Timetable:
    """One player's turns. Those that are due but cannot be sent yet keep their times."""

    start: float
    interval: float
    offset: float  # of the first turn, as a share of the interval
    due: int = 0
    sent: int = 0

    @classmethod
    def of(cls, plan: Plan, game: int, player: int, start: float) -> "Timetable":
        assert plan.rate
        # Players take turns evenly, but those who fight all strike at once.
        turn = game / plan.games
        offset = turn if plan.fight else (player + turn) / plan.players
        return cls(start, plan.games * plan.players / plan.rate, offset)

    def time_of(self, turn: int) -> float:
        return self.start + (self.offset + turn) * self.interval

    def turns_within(self, seconds: float) -> int:
        return math.ceil(seconds / self.interval - self.offset)


async def keep_timetables(
    players: Sequence[tuple[Timetable, Callable[[], None]]], seconds: float, recorder: Recorder
) -> None:
    """Calls each player's function as each of its turns falls due. One task serves them all."""
    players = sorted(players, key=lambda player: player[0].offset)
    for count, (timetable, act) in enumerate(itertools.cycle(players)):
        if timetable.due >= timetable.turns_within(seconds):
            return
        due = timetable.time_of(timetable.due)
        if count % BURST == 0:
            await asyncio.sleep(0)
        while (early := due - now()) > 0:
            await asyncio.sleep(max(early, TIMER_SECONDS))
        recorder.counters.lateness.add(-early)
        timetable.due += 1
        act()
