"""Fan-out. Nothing here waits on a socket, so no reader can slow the game.

A batch's senders are answered at once. Everyone else is visited in slices, with the event loop
free between them, and gets all that changed since its own `seq` in one message.
"""

import asyncio
import time
from collections.abc import Iterable

from cosweep.core.errors import Refusal
from cosweep.game.state import Effect, GameState
from cosweep.live.fanout.connection import NO_SEQ, Connection
from cosweep.live.fanout.history import History

SLICE_SENDS = 64
SENDERS_AT_ONCE = 256
BYTES_PER_SEND = 16_384  # a message this long costs about as much again as the send itself
SPACING_SECONDS = 0.004  # a connection who has just been served waits this long for others' moves


class Broadcaster:
    history: History

    def __init__(self) -> None:
        self.players: dict[Connection, None] = {}
        self.watchers: dict[Connection, None] = {}
        self._presence_for_players = self._presence_for_watchers = b""
        self._loop = asyncio.get_running_loop()
        self._unvisited: list[Connection] = []
        self._sweeping = False
        self._sweep_again = False
        self._oldest = 0

    def __len__(self) -> int:
        return len(self.players) + len(self.watchers)

    def everyone(self) -> list[Connection]:
        return [*self.players, *self.watchers]

    def add(self, connection: Connection) -> None:
        (self.watchers if connection.role == "watcher" else self.players)[connection] = None
        self.sweep()

    def remove(self, connection: Connection) -> None:
        self.players.pop(connection, None)
        self.watchers.pop(connection, None)

    def start_over(self, state: GameState) -> None:
        """Everyone gets a snapshot."""
        self.history = History(state)
        for connection in self.everyone():
            connection.seq = NO_SEQ
        self.sweep()

    def record(self, effect: Effect) -> None:
        self.history.record(effect)
        self.sweep()

    def announce(self, presence: bytes, to_watchers: bool) -> None:
        self._presence_for_players = presence
        if to_watchers:
            self._presence_for_watchers = presence
        self.sweep()

    def refuse(self, connection: Connection, command: int | None, refusal: Refusal) -> None:
        """Send an error in its turn: after the effects and the ack of all earlier commands."""
        self.serve(connection, time.monotonic())
        connection.refuse(command, refusal)

    def answer(self, senders: Iterable[Connection]) -> None:
        now, sends = time.monotonic(), 0
        for connection in senders:
            if sends > SENDERS_AT_ONCE:
                self.sweep()
                return
            if not connection.transport.backlogged:
                sends += self.serve(connection, now)

    def serve(self, connection: Connection, now: float) -> int:
        """Bring a connection up to date, with any ack it is owed. Returns the cost, in sends."""
        history, ack = self.history, connection.settled
        message = b""
        if connection.seq != history.seq:
            message = history.since(connection.seq)
            connection.seq, connection.served_at = history.seq, now
        if ack is not None and ack != connection.acked:
            connection.acked = ack
            if len(message) > BYTES_PER_SEND:
                # Left as it is, a long message is compressed once for all.
                connection.transport.send(message)
                connection.transport.send(b'{"type":"ack","ack":%d}' % ack)
            else:
                connection.transport.send(b'%s,"ack":%d}' % (message[:-1] or b'{"type":"ack"', ack))
        elif message:
            connection.transport.send(message)
        else:
            return 0
        return 1 + len(message) // BYTES_PER_SEND

    def sweep(self) -> None:
        """See that everyone is visited soon."""
        self._sweep_again = True
        if not self._sweeping and (self.players or self.watchers):
            self._sweeping = True
            self._loop.call_soon(self._begin_sweep)

    def _begin_sweep(self) -> None:
        self._sweep_again = False
        self._unvisited = self.everyone()[::-1]
        self._oldest = self.history.seq
        self._visit_slice()

    def _visit_slice(self) -> None:
        now, sends, unvisited = time.monotonic(), 0, self._unvisited
        while unvisited and sends < SLICE_SENDS:
            sends += self._visit(unvisited.pop(), now)
        if unvisited:
            self._loop.call_soon(self._visit_slice)
            return
        self.history.forget_before(self._oldest)
        if self._sweep_again:
            self._loop.call_later(SPACING_SECONDS, self._begin_sweep)
        else:
            self._sweeping = False

    def _visit(self, connection: Connection, now: float) -> int:
        sends = 0
        if not connection.transport.backlogged:
            if connection.settled != connection.acked or connection.seq == NO_SEQ:
                sends = self.serve(connection, now)
            elif (
                connection.seq != self.history.seq and not connection.waiting
            ):  # else its ack will do
                if now - connection.served_at >= SPACING_SECONDS:
                    sends = self.serve(connection, now)
                else:
                    # A busy player's next ack will most likely carry these changes for nothing.
                    self._sweep_again = True
            watches = connection.role == "watcher"
            presence = self._presence_for_watchers if watches else self._presence_for_players
            if presence is not connection.presence and presence:
                connection.presence = presence
                connection.transport.send(presence)
                sends += 1
        if NO_SEQ < connection.seq < self._oldest:
            self._oldest = connection.seq
        return sends
