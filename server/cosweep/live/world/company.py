"""Who is digging, and where they point: shared between processes by notes, and never logged."""

import time
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

import msgspec
from msgspec import field

from cosweep.live.notes import LatestNotes, Note, decode_note
from cosweep.live.presence import SILENCE_SECONDS
from cosweep.live.timers import Alarm, Throttle
from cosweep.live.world.fanout import Pointers
from cosweep.live.world.tiles import TileKey, tile_of
from cosweep.protocol import encode
from cosweep.runtime import clock
from cosweep.world.seats import name_of

if TYPE_CHECKING:
    from cosweep.live.world.room import WorldRoom

TOPIC = "diggers"
POINTERS_A_TILE = 6
PING_MILLISECONDS = 3000
_NOTE_SECONDS = 0.15
_POINTER_SECONDS = 0.1
_SECONDS_PER_READER = 0.0002  # a larger crowd sees cursors move less often, which caps their cost


class Diggers(Note):
    online: list[int] = field(default_factory=list)
    cursors: dict[int, tuple[int, int]] = field(default_factory=dict)
    pings: dict[int, tuple[int, int, int]] = field(default_factory=dict)  # row, col, time
    asks: bool = False  # a newcomer wants everyone's note


class Company:
    def __init__(self, room: "WorldRoom") -> None:
        self.online: set[int] = set()  # on any process; others hold this same set
        self._room = room
        self._sockets: Counter[int] = Counter()  # of each seat, on this process
        self._own = Diggers(room.services.process, asks=True)
        self._others: LatestNotes[Diggers] = LatestNotes(SILENCE_SECONDS)
        self._notes = Throttle(_NOTE_SECONDS, self._publish)
        self._drawing = Alarm(self._draw)
        self._drawn_at = 0.0

    def arrive(self, player: int) -> None:
        self._sockets[player] += 1
        self.online.add(player)
        self._room.diggers_changed()
        self._notes.request()

    def leave(self, player: int) -> None:
        self._sockets[player] -= 1
        if not self._sockets[player]:
            del self._sockets[player]
            self.point(player, None)
            if not any(player in note.online for note in self._others.current()):
                self.online.discard(player)
                self._room.diggers_changed()

    def point(self, player: int, cell: tuple[int, int] | None) -> None:
        if cell is None:
            self._own.cursors.pop(player, None)
        else:
            self._own.cursors[player] = cell
        self._pointers_changed()
        self._notes.request()

    def ping(self, player: int, row: int, col: int) -> None:
        self._own.pings[player] = row, col, clock.now()
        self._pointers_changed()
        self._notes.request()

    def forget_pointers(self) -> None:
        self._own.cursors.clear()
        self._own.pings.clear()
        self.tick()

    def hear(self, data: bytes) -> None:
        note = decode_note(data, Diggers)
        if note is not None and note.process != self._own.process:
            self._others.put(note)
            self._count()
            if note.asks:
                self._notes.request()

    def tick(self) -> None:
        """Tell other processes that this one is alive, and forget those that are not."""
        self._notes.request()
        self._count()

    def close(self) -> None:
        self._notes.close()
        self._drawing.close()
        self._own = Diggers(self._own.process)
        self._sockets.clear()
        self._publish()

    def _count(self) -> None:
        online = set(self._sockets).union(*(note.online for note in self._others.current()))
        if online != self.online:
            self.online.clear()
            self.online |= online
            self._room.diggers_changed()
        self._pointers_changed()

    def _publish(self) -> None:
        self._own.online = list(self._sockets)
        note = msgspec.msgpack.encode(self._own)
        self._room.services.store.bus.send_note(self._room.id, TOPIC, note)
        self._own.asks = False

    def _pointers_changed(self) -> None:
        if not self._drawing.pending:
            pause = max(_POINTER_SECONDS, len(self._room.fanout.readers) * _SECONDS_PER_READER)
            self._drawing.set(self._drawn_at + pause - time.monotonic())

    def _draw(self) -> None:
        self._drawn_at, oldest = time.monotonic(), clock.now() - PING_MILLISECONDS
        self._own.pings = {who: ping for who, ping in self._own.pings.items() if ping[2] > oldest}
        cursors: dict[int, tuple[int, ...]] = {}
        pings: dict[int, tuple[int, ...]] = {}
        for note in (*self._others.current(), self._own):
            cursors.update(note.cursors)
            pings.update((who, ping) for who, ping in note.pings.items() if ping[2] > oldest)
        by_tile = _pieces(cursors), _pieces(pings)
        pointers: Pointers = {
            key: (by_tile[0].get(key, b""), by_tile[1].get(key, b""))
            for key in {*by_tile[0], *by_tile[1]}
        }
        self._room.fanout.show_pointers(pointers)
        if pings:
            self._pointers_changed()  # they will have to be taken down


def _pieces(places: dict[int, tuple[int, ...]]) -> dict[TileKey, bytes]:
    """Each tile shows the first few to have pointed, so that a crowd's cursors do not flicker."""
    shown: dict[TileKey, list[tuple[int | str, ...]]] = defaultdict(list)
    for player, place in places.items():
        if len(in_tile := shown[tile_of(place[0], place[1])]) < POINTERS_A_TILE:
            in_tile.append((player, name_of(player), *place))
    return {key: b"," + encode(items)[1:-1] for key, items in shown.items()}
