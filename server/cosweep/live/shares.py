"""Ties what a game costs this process to the addresses of the people in it."""

import asyncio
from collections import Counter
from collections.abc import Coroutine
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from cosweep.game.effect import Effect
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.preparing import prepared
from cosweep.protocol import Close
from cosweep.runtime import costs
from cosweep.runtime.quotas import LIGHT_SECONDS

if TYPE_CHECKING:
    from cosweep.live.room import Room

_METERED_CELLS = 25_000


class Shares(Feature):
    def __init__(self, room: "Room") -> None:
        super().__init__(room)
        self._counted: dict[Connection, None] = {}
        self._tasks: dict[Connection, set[asyncio.Task[None]]] = {}
        self._cells = 0
        self.meters_moves = False
        """Whether the board is large enough for its cascades to be a load on other games."""

    def enter(self, connection: Connection) -> None:
        """Count the game's cells for a connection that is about to join, or raise `Full`."""
        if connection not in self._counted:
            self.room.services.capacity.enter(self.room.game, connection.address)
            self._counted[connection] = None

    def payer(self, connection: Connection | None = None) -> str:
        """A connection's address. Bots and the crowd have none, so someone in the game pays.

        That is the first who can: a player for a bot, and a player or a watcher for the crowd.
        """
        if connection is not None and connection.address:
            return connection.address
        players, watchers = self.room.broadcaster.players, self.room.broadcaster.watchers
        is_crowd = connection is not None and connection.player is None
        first, quotas = None, self.room.services.quotas
        for each in chain(players, watchers) if is_crowd else players or watchers:
            if quotas.can_pay(each.address, costs.STORED_MOVE + self._mines_to_store()):
                return each.address
            first = first or each.address
        return first or ""

    def pay(self, connection: Connection, purpose: object, seconds: float, stored: int) -> None:
        """Charge work and bytes, as a handler's last step before it stores something.

        Raises `RateLimited`, or `NotReady` while the sender waits for a turn and others play on.
        """
        quotas, address = self.room.services.quotas, self.payer(connection)
        booked = connection.prepared is not None and connection.prepared[0] == purpose
        if booked or not quotas.try_spend(address, seconds):
            prepared(self.room, connection, purpose, partial(quotas.spend, address, seconds))
        connection.prepared = None
        quotas.store(address, stored)

    def owe_for_cascades(self, senders: list[Connection], effect: Effect) -> None:
        """Only a move's outcome tells its size, so it is the senders' next work that waits."""
        seconds = sum(costs.cascades(change.spans) for change in effect.boards.values())
        if seconds > LIGHT_SECONDS / 10:
            for connection, moves in Counter(senders).items():
                share = seconds * moves / len(senders)
                self.room.services.quotas.work.charge(self.payer(connection), share)

    def _mines_to_store(self) -> int:
        state = self.room.state
        return costs.stored_mines(state) if state.awaits_first_reveal else 0

    def start_for(self, connection: Connection, work: Coroutine[Any, Any, None]) -> None:
        """`room.start` for work that only this connection wants, and which ends when it leaves."""
        task = self.room.start(work)
        if connection.left:
            task.cancel()
            return
        tasks = self._tasks.setdefault(connection, set())
        tasks.add(task)
        task.add_done_callback(tasks.discard)

    def on_leave(self, connection: Connection) -> None:
        if connection in self._counted:
            del self._counted[connection]
            self.room.services.capacity.leave(self.room.game, connection.address)
        for task in self._tasks.pop(connection, ()):
            task.cancel()

    def on_reset(self) -> None:
        """Else an address could sit in many small games, and have someone else enlarge them."""
        before, self._cells = self._cells, self.room.state.cells
        self.meters_moves = self.room.services.quotas.limited and self._cells > _METERED_CELLS
        if self._cells > before and self._counted:
            refusals = self.room.services.capacity.outgrown(self.room.game)
            for connection in list(self._counted):
                if connection.address in refusals:
                    connection.dismiss(Close.TRY_LATER, refusals[connection.address])
