"""The clients of one worker process, through the three stages of a run."""

import asyncio
import contextlib
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from cosweep.loadtest.counters import Recorder
from cosweep.loadtest.ipc import Compared, Played, Tick
from cosweep.loadtest.plan import Plan
from cosweep.loadtest.violations import Violation
from cosweep.loadtest.worker.client import BaseClient, now
from cosweep.loadtest.worker.timetable import Timetable, keep_timetables
from cosweep.protocol import Snapshot

JOINING_AT_ONCE = 16
LAST_CALL_SECONDS = 0.05  # for a command that falls due just before the end
POLL_SECONDS = 0.002


class Mover(Protocol):
    violation: Violation | None

    def start(self, timetable: Timetable | None) -> None: ...

    def act(self) -> None: ...

    def stop(self) -> None: ...

    def is_settled(self) -> bool: ...


class Group(ABC):
    """A subclass makes the clients, and checks them at the end."""

    _clients: Sequence[tuple[int, BaseClient]]  # each with its game's number, players included
    _players: Mapping[tuple[int, int], Mover]  # by game and number

    def __init__(self, plan: Plan, tasks: asyncio.TaskGroup) -> None:
        self._plan = plan
        self._tasks = tasks
        self._recorder = Recorder()
        self._stopped = asyncio.Event()

    @abstractmethod
    async def compare(self, snapshots: dict[int, Snapshot]) -> Compared: ...

    async def join(self) -> None:
        async def join_in_turn() -> None:
            for _, client in waiting:
                await client.join()
                self._tasks.create_task(client.stay(self._plan.reconnect))

        waiting = iter(self._clients)
        async with asyncio.TaskGroup() as joining:
            for _ in range(JOINING_AT_ONCE):
                joining.create_task(join_in_turn())

    async def play(self, duration: float, report: Callable[[Tick], None]) -> Played:
        """Plays until the duration is over or `stop` is called, then lets everything settle."""
        self._recorder.read()  # what was left of a warm-up
        plan, start, cpu_before = replace(self._plan, duration=duration), now(), time.process_time()
        timetables = []
        for (game, number), player in self._players.items():
            timetable = Timetable.of(plan, game, number, start) if plan.rate else None
            timetables += [(timetable, player.act)] if timetable else []
            player.start(timetable)
        keeping = asyncio.create_task(keep_timetables(timetables, plan.duration, self._recorder))
        played = await self._report_ticks(plan, start, report)
        if played == plan.duration:
            await asyncio.wait([keeping], timeout=LAST_CALL_SECONDS)
        keeping.cancel()
        for player in self._players.values():
            player.stop()

        await self._wait_for_all(player.is_settled for player in self._players.values())
        seconds = now() - start
        busy = (time.process_time() - cpu_before) / seconds
        players = set(map(id, self._players.values()))
        await self._wait_for_all(
            client.is_settled for _, client in self._clients if id(client) not in players
        )
        for _, client in self._clients:
            client.check_settled()
        planned = played if self._stopped.is_set() else plan.duration
        unsent = sum(max(0, each.turns_within(planned) - each.sent) for each, _ in timetables)
        return Played(seconds, busy, unsent)

    def stop(self) -> None:
        self._stopped.set()

    async def _report_ticks(
        self, plan: Plan, start: float, report: Callable[[Tick], None]
    ) -> float:
        """Returns the seconds that were played."""
        played = 0.0
        for step in range(math.ceil(plan.duration / plan.tick_seconds)):
            played = min((step + 1) * plan.tick_seconds, plan.duration)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopped.wait(), start + played - now())
                played = min(played, round(now() - start, 3))
            report(Tick(played, self._recorder.read()))
            if self._stopped.is_set() or all(p.violation for p in self._players.values()):
                break
        return played

    async def _wait_for_all(self, conditions: Iterable[Callable[[], bool]]) -> None:
        """Wait for each in turn, but no longer in all than the plan's timeout."""
        deadline = now() + self._plan.timeout
        for holds in conditions:
            while not holds() and now() < deadline:
                await asyncio.sleep(POLL_SECONDS)
