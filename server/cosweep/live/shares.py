"""Ties what a game costs this process to the addresses of the people in it."""

import asyncio
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.protocol import Close
from cosweep.runtime import costs

if TYPE_CHECKING:
    from cosweep.live.room import Room


class Shares(Feature):
    def __init__(self, room: "Room") -> None:
        super().__init__(room)
        self._counted: dict[Connection, None] = {}
        self._tasks: dict[Connection, set[asyncio.Task[None]]] = {}
        self._cells = 0

    def enter(self, connection: Connection) -> None:
        """Count the game's cells for a connection that is about to join, or raise `Full`."""
        if connection not in self._counted:
            self.room.services.capacity.enter(self.room.game, connection.address)
            self._counted[connection] = None

    def payer(self, connection: Connection | None = None) -> str:
        """A connection's address. For bots and the crowd, that of whoever keeps them playing."""
        if connection is not None and connection.address:
            return connection.address
        broadcaster = self.room.broadcaster
        return next((each.address for each in broadcaster.players or broadcaster.watchers), "")

    async def pay_for_board(self, connection: Connection, cells: int, stored: int) -> None:
        """Wait for the turn to deal a board, and charge its bytes. Raises `RateLimited`."""
        quotas, address = self.room.services.quotas, self.payer(connection)
        await quotas.spend_in_game(address, cells * costs.DEALT_CELL)
        quotas.store(address, stored)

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
        if self._cells > before and self._counted:
            refusals = self.room.services.capacity.outgrown(self.room.game)
            for connection in list(self._counted):
                if connection.address in refusals:
                    connection.dismiss(Close.TRY_LATER, refusals[connection.address])
