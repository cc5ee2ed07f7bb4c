"""The world's fan-out. Nothing here waits on a socket, so no reader can slow the digging.

A mover is answered at once. Everyone else whom a change concerns becomes due, and is visited some
ten times a second, in slices, with all that it has missed in one message of each kind.
"""

import asyncio
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cosweep.core.errors import Refusal
from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import Envelope
from cosweep.live.timers import Throttle
from cosweep.live.world.reader import Reader
from cosweep.live.world.tiles import Tile, TileKey, Tiles, Window
from cosweep.protocol import encode
from cosweep.world.state import Effect, WorldState

if TYPE_CHECKING:
    from cosweep.live.world.room import WorldRoom

SWEEP_SECONDS = 0.1
SLICE_SECONDS = 0.001
WORLD_SECONDS = 1.0

Pointers = dict[TileKey, tuple[bytes, bytes]]
"""A tile's cursors and pings, as pieces of JSON in which each item begins with a comma."""


class Fanout:
    _state: WorldState
    _tiles: Tiles

    def __init__(self, room: "WorldRoom") -> None:
        self.readers: dict[Connection, Reader] = {}
        self._room = room
        self._loop = asyncio.get_running_loop()
        self._sweeps = Throttle(SWEEP_SECONDS, self._begin_sweep)
        self._summaries = Throttle(WORLD_SECONDS, self._summarise)
        self._due: set[Connection] = set()
        self._changed: set[Tile] = set()
        self._unvisited: list[Connection] = []
        self._surveyors: set[Connection] = set()
        self._pointers: Pointers = {}
        self._pointed_at: set[Connection] = set()  # those whose `nearby` may have changed
        self._ranked: set[Connection] = set()  # and those whose `me` may have
        self._deal = self._world = self._overview = b""

    def start_over(self, state: WorldState) -> None:
        """The world was loaded, or the next has begun: every window is sent again."""
        self._state, self._tiles = state, Tiles(state)
        self._changed.clear()
        deal, self._deal = self._deal, encode(state.deal)
        for reader in self.readers.values():
            reader.start_over(self._tiles)
            if deal != self._deal:
                reader.world_at -= WORLD_SECONDS  # it must come before the new tiles
        self._summarise()

    def add(self, reader: Reader) -> None:
        self.readers[reader.connection] = reader
        self._refresh_world()
        self.serve(reader)

    def remove(self, connection: Connection) -> None:
        if reader := self.readers.pop(connection, None):
            self._tiles.remove_reader(connection, set(reader.tiles))
            for group in (self._surveyors, self._pointed_at, self._ranked):
                group.discard(connection)

    def look(self, reader: Reader, window: Window) -> None:
        reader.look(window, self._tiles)
        self._pointed_at.add(reader.connection)
        self.visit(reader.connection)

    def survey(self, reader: Reader, on: bool) -> None:
        reader.overview = b""
        if on:
            self._surveyors.add(reader.connection)
            self._refresh_overview()
            self.visit(reader.connection)
        else:
            self._surveyors.discard(reader.connection)

    def record(self, effect: Effect) -> None:
        if effect.spans:
            self._changed.update(self._tiles.record(effect.spans))
            self._sweeps.request()
        self.world_changed()

    def world_changed(self) -> None:
        self._summaries.request()

    def show_pointers(self, pointers: Pointers) -> None:
        for key, _ in pointers.items() ^ self._pointers.items():
            if tile := self._tiles.by_key.get(key):
                self._pointed_at |= tile.readers
        self._pointers = pointers
        self._make_due(self._pointed_at)

    def settle(self, batch: list[Envelope], refusals: dict[int, Refusal]) -> None:
        """Answer a batch's senders. `refusals` are by position in the batch."""
        senders: dict[Connection, None] = {}
        for position, (connection, command, _) in enumerate(batch):
            if connection.left:
                continue
            if position in refusals:
                # An error comes after the effects and the ack of all earlier commands.
                self.serve(self.readers[connection])
                connection.refuse(command.id, refusals[position])
            if command.id is not None:
                connection.ack = command.id
                senders[connection] = None
        for connection in senders:
            self.visit(connection)

    def visit(self, connection: Connection) -> None:
        """Serve a connection unless it is behind with its reading. It is visited when it drains."""
        if not connection.transport.backlogged and (reader := self.readers.get(connection)):
            self.serve(reader)

    def serve(self, reader: Reader) -> None:
        """Send all that a reader has yet to be told. Any ack that it is owed comes last."""
        connection, now, messages = reader.connection, time.monotonic(), []
        if reader.world is not self._world:
            if now - reader.world_at >= WORLD_SECONDS:
                reader.world, reader.world_at = self._world, now
                messages.append(self._world)
            else:
                self._make_due((connection,))
        if reader.version != self._tiles.version or reader.owed:
            messages += reader.take_cells(self._tiles.version, self._deal)
        if connection in self._pointed_at:
            self._pointed_at.remove(connection)
            messages += self._take_nearby(reader)
        if connection in self._surveyors and reader.overview is not self._overview:
            reader.overview = self._overview
            messages.append(self._overview)
        if connection.player and (reader.me is None or connection in self._ranked):
            self._ranked.discard(connection)
            messages += self._take_me(reader, now)
        if connection.ack is not None:
            last = messages.pop()[:-1] if messages else b'{"type":"ack"'
            messages.append(b'%b,"ack":%d}' % (last, connection.ack))
            connection.ack = None
        if messages:
            connection.transport.send_all(messages)

    def close(self) -> None:
        self._sweeps.close()
        self._summaries.close()

    def _take_nearby(self, reader: Reader) -> list[bytes]:
        cursors = pings = b""
        for tile in reader.tiles:
            if pieces := self._pointers.get(tile.key):
                cursors += pieces[0]
                pings += pieces[1]
        if reader.nearby == (cursors, pings):
            return []
        reader.nearby = cursors, pings
        return [b'{"type":"nearby","cursors":[%b],"pings":[%b]}' % (cursors[1:], pings[1:])]

    def _take_me(self, reader: Reader, now: float) -> list[bytes]:
        seats = self._state.seats
        seat = seats.by_id.get(reader.connection.seat)
        me = reader.take_me(seats, seat, now) if seat else b""
        if me is None:
            self._summaries.request()
        return [me] if me else []

    def _summarise(self) -> None:
        """Bring up to date what depends on the whole world: `world`, ranks and the overview."""
        self._refresh_world()
        if self._surveyors:
            self._refresh_overview()
        self._ranked.update(self.readers)
        self._make_due(self.readers)

    def _refresh_world(self) -> None:
        if (world := encode(self._room.describe())) != self._world:
            self._world = world

    def _refresh_overview(self) -> None:
        lookout = self._room.lookout
        if (overview := lookout.overview()) != self._overview:
            self._overview = overview
        if lookout.overview_is_behind:
            self._summaries.request()

    def _make_due(self, connections: Iterable[Connection]) -> None:
        self._due.update(connections)
        self._sweeps.request()

    def _begin_sweep(self) -> None:
        if self._unvisited:
            return  # the sweep that is still under way asks for another when it ends
        for tile in self._changed:
            self._due |= tile.readers
        self._changed.clear()
        # In a steady order, so that no reader waits for two whole sweeps.
        self._unvisited = [each for each in self.readers if each in self._due]
        self._due.clear()
        self._visit_slice()

    def _visit_slice(self) -> None:
        end = time.monotonic() + SLICE_SECONDS
        while self._unvisited and time.monotonic() < end:
            self.visit(self._unvisited.pop())
        if self._unvisited:
            self._loop.call_soon(self._visit_slice)
        elif self._due or self._changed:
            self._sweeps.request()
