"""From one world to the next: laying its mines, and beginning it on time.

Every process that serves the world does this, and the log takes the first plan and the first mines.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from cosweep.core.errors import RateLimited
from cosweep.live.timers import Alarm
from cosweep.runtime import clock, ids
from cosweep.world.entries import Event, Lay, Plan
from cosweep.world.laying import lay_mines

if TYPE_CHECKING:
    from cosweep.live.world.room import WorldRoom

SMALL_SIDE = 128
"""A world up to this side is laid sooner than the solver's pool would start."""
_RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Succession:
    """It calls `ready` when it has `events` to store."""

    def __init__(self, room: "WorldRoom", ready: Callable[[], object]) -> None:
        self._room = room
        self._ready = ready
        self._alarm = Alarm(ready)
        self._laying: asyncio.Task[bytes] | None = None
        self._side = 0  # of the mines being laid

    @property
    def under_way(self) -> bool:
        return self._laying is not None

    @property
    def next_at(self) -> int | None:
        ended_at = self._room.state.ended_at
        pause = int(1000 * self._room.limits.world_pause_seconds)
        return None if ended_at is None else ended_at + pause

    async def first_events(self) -> list[Event]:
        plan = Plan(1, ids.new_deal(), self._room.limits.world_side)
        if plan.side > SMALL_SIDE:
            return [plan]
        return [plan, Lay(plan.deal, await self._lay(plan.side))]

    def follow(self) -> None:
        """Start or drop the work that the world's status calls for."""
        state = self._room.state
        side = {"preparing": state.land.size.rows, "won": state.next_side}.get(state.status, 0)
        if side != self._side:
            if self._laying:
                self._laying.cancel()
            self._side, self._laying = side, self._room.start(self._lay(side)) if side else None
            if self._laying:
                self._laying.add_done_callback(lambda laying: laying.cancelled() or self._ready())
        if (next_at := self.next_at) is not None:
            self._alarm.set((next_at - clock.now()) / 1000)
        elif self._laying and self._laying.done():
            self._alarm.set(0)  # another process's plan came without mines

    def events(self) -> list[Event]:
        state, next_at = self._room.state, self.next_at
        events: list[Event] = []
        deal = state.deal
        if next_at is not None:
            if clock.now() < next_at:
                return []
            events.append(Plan(state.number + 1, deal := ids.new_deal(), state.next_side))
        if self._laying and self._laying.done():
            events.append(Lay(deal, self._laying.result()))
        return events

    def close(self) -> None:
        self._alarm.close()

    async def _lay(self, side: int) -> bytes:
        seed = secrets.token_bytes(32)
        if side <= SMALL_SIDE:
            return await asyncio.to_thread(lay_mines, side, seed)
        while True:
            try:
                return await self._room.services.solver.run("", lay_mines, side, seed)
            except RateLimited as refusal:
                log.warning("The world's mines were not laid, and will be tried again. %s", refusal)
                seed = secrets.token_bytes(32)
                await asyncio.sleep(_RETRY_SECONDS)
