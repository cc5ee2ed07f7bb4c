"""Fan-out. Nothing here waits on a socket, so no reader can slow the game.

A sweep visits everyone, and sends each reader all that changed since its last in one message. It
begins in the next turn of the event loop, so a busy process applies many games' moves and then
writes to their sockets, which is faster than changing between the two jobs. A large room's senders
are answered first, and it is swept in slices, with the event loop free between them.
"""

import asyncio
import time

from cosweep.core.errors import Refusal
from cosweep.game.effect import Effect
from cosweep.game.state import GameState
from cosweep.live.fanout.connection import Connection
from cosweep.live.fanout.history import History
from cosweep.live.fanout.notices import Notices
from cosweep.live.inbox import Envelope

# A command takes several turns of the event loop, and waits for a slice in each. So slices are
# short, and grow only when other work fills the turns, which would starve the watchers.
SHORTEST_SLICE_SECONDS, LONGEST_SLICE_SECONDS = 0.0002, 0.001
READERS_AT_ONCE = 8  # between looks at the clock
SENDERS_AT_ONCE = 256
MAX_BEHIND = 512  # entries; a reader who misses more will get a snapshot
BYTES_PER_SEND = 16_384  # a message this long costs about as much again as the send itself
SPACING_SECONDS = 0.004  # a connection who has just been served waits this long for others' moves


class Broadcaster:
    """Sends a game's changes to its connections, players and watchers alike."""

    _state: GameState

    def __init__(self) -> None:
        self.players: dict[Connection, None] = {}
        self.watchers: dict[Connection, None] = {}
        self._histories: list[History] = []  # by feed
        self._for_players, self._for_watchers = Notices(), Notices()
        self._loop = asyncio.get_running_loop()
        self._sweeping = False
        self._sweep_again = False
        # Most sweeps follow a move, and need not look for notices.
        self._notices_due = False  # for the next sweep
        self._with_notices = False  # for the one under way
        self._next_turn = False  # whether a sweep begins in the next turn
        self._began = 0.0  # when the last sweep did
        self._seq = 0

    def __len__(self) -> int:
        return len(self.players) + len(self.watchers)

    def everyone(self) -> list[Connection]:
        return [*self.players, *self.watchers]

    def add(self, connection: Connection) -> None:
        (self.watchers if connection.role == "watcher" else self.players)[connection] = None
        self._assign_feed(connection)
        self.sweep()

    def remove(self, connection: Connection) -> None:
        self.players.pop(connection, None)
        self.watchers.pop(connection, None)
        connection.seen = None

    def snapshot(self, feed: int) -> bytes:
        return self._histories[feed].snapshot()

    def start_over(self, state: GameState) -> None:
        """Everyone gets a snapshot."""
        self._state, self._seq = state, state.seq
        self._histories = [History(state, feed) for feed in state.mode.feeds]
        for connection in self.everyone():
            self._assign_feed(connection)
            connection.seen = None
        self.sweep()

    def record(self, effect: Effect) -> None:
        if self._seq == self._state.seq:
            return
        if effect.reconfigured:  # no diff carries settings
            self.start_over(self._state)
            return
        self._seq = self._state.seq
        for history in self._histories:
            history.record(effect)
        if (effect.roster_changed or effect.ended) and len(self._histories) > 1:
            for connection in self.everyone():
                self._assign_feed(connection)
            self._notices_due = True
        self._sweep_changes()

    def announce(
        self, kind: str, message: bytes, *, feed: int | None = None, to_watchers: bool = True
    ) -> None:
        """Send a message that replaces the last of its kind, to one feed's readers or to all.

        Those who join later get it too, until an empty message withdraws it.
        """
        self._for_players.post(kind, feed, message)
        if to_watchers:
            self._for_watchers.post(kind, feed, message)
        self.sweep()

    def _assign_feed(self, connection: Connection) -> None:
        feed = self._state.mode.feed_for(connection.player, connection.asked_team)
        if feed != connection.feed:
            connection.feed, connection.seen, connection.notices = feed, None, 0

    def settle(self, batch: list[Envelope], refusals: dict[int, Refusal]) -> None:
        """Answer a batch's senders. `refusals` are by position in the batch."""
        for position, (connection, command, _) in enumerate(batch):
            if connection.left:
                continue
            if position in refusals:
                # An error comes after the effects and the ack of all earlier commands.
                self.serve(connection, time.monotonic())
                connection.refuse(command.id, refusals[position])
            if command.id is not None:
                connection.ack = command.id
        # A sweep answers the senders too, which is soon enough if it is near and short.
        if not self._next_turn or len(self.players) + len(self.watchers) > READERS_AT_ONCE:
            self._answer(batch)

    def _answer(self, batch: list[Envelope]) -> None:
        now, sends = time.monotonic(), 0
        for connection, _, _ in batch:
            if connection.ack is not None and not connection.transport.backlogged:
                sends += self.serve(connection, now)
                if sends > SENDERS_AT_ONCE:
                    self.sweep()
                    return

    def serve(self, connection: Connection, now: float) -> int:
        """Bring a connection up to date, with any ack it is owed. Returns the cost, in sends."""
        history, seen, message = self._histories[connection.feed], connection.seen, b""
        if seen is not history.latest:
            message = history.since(seen) if seen else history.snapshot()
            connection.seen, connection.served_at = history.latest, now
        if (ack := connection.ack) is not None:
            connection.ack = None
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

    def serve_with_notices(self, connection: Connection) -> None:
        """Send now what the next sweep would, unless the connection is gone or backlogged."""
        if not (connection.left or connection.transport.backlogged):
            self.serve(connection, time.monotonic())
            self._send_notices([connection])

    def sweep(self) -> None:
        """See that everyone is soon sent all that they lack."""
        self._notices_due = True
        self._sweep_changes()

    def _sweep_changes(self) -> None:
        self._sweep_again = True
        if not self._sweeping and (self.players or self.watchers):
            self._sweeping = self._next_turn = True
            self._loop.call_soon(self._begin_sweep)

    def _begin_sweep(self) -> None:
        self._sweep_again = self._next_turn = False
        self._with_notices, self._notices_due = self._notices_due, False
        self._began = now = time.monotonic()
        self._sweep_slice([*self.players, *self.watchers], now, SHORTEST_SLICE_SECONDS)

    def _resume_sweep(self, unvisited: list[Connection], paused_at: float) -> None:
        now = time.monotonic()
        share = max((now - paused_at) / 2, SHORTEST_SLICE_SECONDS)
        self._sweep_slice(unvisited, now, min(share, LONGEST_SLICE_SECONDS))

    def _sweep_slice(self, unvisited: list[Connection], now: float, seconds: float) -> None:
        end = now + seconds
        while len(unvisited) > READERS_AT_ONCE:
            self._visit(unvisited[:READERS_AT_ONCE], now)
            del unvisited[:READERS_AT_ONCE]
            if (now := time.monotonic()) > end:
                self._loop.call_soon(self._resume_sweep, unvisited, now)
                return
        self._visit(unvisited, now)
        if self._sweep_again:
            self._loop.call_later(self._began + SPACING_SECONDS - now, self._begin_sweep)
        else:
            self._sweeping = False

    def _visit(self, connections: list[Connection], now: float) -> None:
        rested = now - SPACING_SECONDS
        for connection in connections:
            seen = connection.seen
            if connection.transport.backlogged:
                self._leave_behind(connection)  # it asks for a sweep when it has caught up
            elif not seen or connection.ack is not None:
                self.serve(connection, now)
            elif not seen.next:
                pass
            elif connection.waiting:
                self._leave_behind(connection)  # the ack of its command will carry these changes
            elif connection.served_at > rested:
                self._sweep_again = True  # a busy player's next ack most likely will
            else:
                history = self._histories[connection.feed]
                connection.transport.send(history.since(seen))
                connection.seen, connection.served_at = history.latest, now
        if self._with_notices:
            self._send_notices(connections)

    def _send_notices(self, connections: list[Connection]) -> None:
        for connection in connections:
            notices = self._for_players if connection.player else self._for_watchers
            if connection.notices != notices.version and not connection.transport.backlogged:
                for message in notices.since(connection.notices, connection.feed):
                    connection.transport.send(message)
                connection.notices = notices.version

    def _leave_behind(self, connection: Connection) -> None:
        """A reader keeps every revision since its last in memory, so it may miss only so many."""
        if connection.seen and self._seq - connection.seen.seq > MAX_BEHIND:
            connection.seen = None
