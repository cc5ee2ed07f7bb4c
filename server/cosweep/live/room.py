"""A game as one process holds it: the journal, and all who must hear when that changes."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

from cosweep.core.errors import Forbidden, RateLimited
from cosweep.game.entries import Event
from cosweep.game.state import Effect, GameState
from cosweep.live.fanout.broadcaster import Broadcaster
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.presence import Presence
from cosweep.live.journal import Journal
from cosweep.protocol import Close, Invite
from cosweep.runtime.capacity import Capacity
from cosweep.runtime.limits import Limits
from cosweep.runtime.solver_pool import SolverPool
from cosweep.store.log import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    """What all of a process's games share."""

    store: Store
    limits: Limits
    solver: SolverPool
    capacity: Capacity


class Room:
    """`company_changed` is called when the seats or the presence may have changed."""

    def __init__(self, game: str, services: Services, company_changed: Callable[[], None]) -> None:
        self.game = game
        # The id lets anyone watch, so logs get only enough of it to tell games apart.
        self.label = game[:6]
        self.services = services
        self.limits = services.limits
        self.journal = Journal(game, services.store, self._applied)
        self.broadcaster = Broadcaster()
        publish = partial(services.store.publish, game)
        self.presence = Presence(self.broadcaster, publish, company_changed, self.bots)
        self.loaded = False
        self._company_changed = company_changed
        self._play_key = ""
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def state(self) -> GameState:
        return self.journal.state

    def bots(self) -> list[int]:
        """The seats that the server plays."""
        seats = self.state.roster.seats.values() if self.loaded else ()
        return [seat.id for seat in seats if seat.token is None]

    async def load(self) -> None:
        self.loaded = False
        await self.journal.load()
        self.services.capacity.claim(self.game, self.state.round.size.cells)
        self.loaded = True
        self._show_anew()

    async def record(self, event: Event) -> None:
        """Store and apply one event, and raise its refusal if it has one."""
        effect = await self.journal.append([event])
        if effect.refusals:
            raise effect.refusals[0]

    def full_log(self, leeway: int = 1) -> RateLimited | None:
        """With some `leeway`, people can still come and go after the moves have stopped."""
        if self.state.log_bytes < self.limits.round_log_bytes * leeway:
            return None
        return RateLimited("This round has too many moves to store. The host can start another.")

    def leave(self, connection: Connection) -> None:
        self.broadcaster.remove(connection)
        self.presence.leave(connection)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something beside the actor, for no longer than the room is open."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        self.loaded = False
        self.presence.stop()
        self.services.capacity.release(self.game)
        for task in self._tasks:
            task.cancel()

    def _applied(self, effect: Effect) -> None:
        if effect.fault is not None:
            log.error("Game %s: a round was halted.", self.label, exc_info=effect.fault)
        if not self.loaded:
            return
        if effect.replaced:
            self.services.capacity.hold(self.game, self.state.round.size.cells)
            self._show_anew()
        elif effect.spans or effect.roster_changed:
            self.broadcaster.record(effect)
        if effect.roster_changed:
            self._check_seats(effect.removed)

    def _show_anew(self) -> None:
        self.broadcaster.start_over(self.state)
        self.presence.clear_board()
        self._check_seats(None)

    def _check_seats(self, removed: int | None) -> None:
        table = self.state.roster
        new_invite, self._play_key = table.play_key != self._play_key, table.play_key
        for connection in list(self.broadcaster.players):
            seat = table.seats.get(connection.player or 0)
            if seat is None or seat.token != connection.token:
                self._unseat(connection, connection.player == removed)
            elif new_invite:
                connection.send(
                    Invite(play_key=table.play_key if connection.role == "host" else None)
                )
        self.presence.touch()
        self._company_changed()

    def _unseat(self, connection: Connection, removed: bool) -> None:
        self.leave(connection)
        connection.role = None
        if removed:
            connection.dismiss(Close.FORBIDDEN, Forbidden("The host removed you from this game."))
        else:
            connection.dismiss(Close.RESTART)
