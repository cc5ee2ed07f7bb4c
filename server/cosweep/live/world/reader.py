"""One connection to the world: what it looks at, and what it has yet to be told."""

import math

from cosweep.live.fanout.connection import Connection
from cosweep.live.world.tiles import Tile, Tiles, Window
from cosweep.protocol import encode
from cosweep.protocol.world import Me
from cosweep.runtime import clock
from cosweep.world.seats import Seat, Seats

RANK_SECONDS = 5.0
_DIFF = b'{"type":"diff","deal":%b,"cells":[%b],"new_owners":[%b]}'


class Reader:
    """Invariant: the client has each of `tiles`, but those `owed`, as it was at `version`."""

    __slots__ = (
        "connection",
        "me",
        "me_at",
        "nearby",
        "overview",
        "owed",
        "tiles",
        "token",
        "version",
        "window",
        "world",
        "world_at",
    )

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.token = ""  # its seat's, as the client gave it or was given it
        self.window = Window()  # as asked for, since the next world is larger
        self.tiles: list[Tile] = []
        self.owed: set[Tile] = set()
        self.version = 0
        # What it was last sent of each kind, and when.
        self.world, self.world_at = b"", -math.inf
        self.me: tuple[int, int | None, int] | None = None  # points, stun and rank
        self.me_at = -math.inf
        self.nearby = (b"", b"")  # cursors and pings
        self.overview = b""

    def look(self, window: Window, tiles: Tiles) -> None:
        """A client may forget what leaves its window, so any newly covered cell brings its tile."""
        before, self.tiles = set(self.tiles), tiles.add_reader(self.connection, window)
        tiles.remove_reader(self.connection, before.difference(self.tiles))
        self.owed.intersection_update(self.tiles)
        for tile in self.tiles:
            covered = window.cut_to(tile.area)
            if covered != covered.cut_to(self.window):
                self.owed.add(tile)
        self.window = window

    def start_over(self, tiles: Tiles) -> None:
        self.tiles = tiles.add_reader(self.connection, self.window)
        self.owed, self.version, self.me = set(self.tiles), tiles.version, None

    def take_cells(self, version: int, deal: bytes) -> list[bytes]:
        """The messages that bring its window up to this version."""
        seen, self.version = self.version, version
        messages, cells, owners = [], b"", b""
        for tile in self.tiles:
            if tile.forgotten > seen or tile in self.owed:
                messages.append(tile.whole())
            elif tile.version > seen:
                for changed_at, new_cells, new_owners in tile.changes:
                    if changed_at <= seen:
                        break
                    cells, owners = new_cells + cells, new_owners + owners
        self.owed.clear()
        if cells:
            messages.append(_DIFF % (deal, cells[1:], owners[1:]))
        return messages

    def take_me(self, seats: Seats, seat: Seat, now: float) -> bytes | None:
        """A `me`; or none if nothing changed; or None if a new rank has to wait for its turn."""
        me = points, stun, rank = seat.points, seat.stunned_until, seats.rank(seat)
        if me == self.me:
            return b""
        if self.me and self.me[:2] == me[:2] and now - self.me_at < RANK_SECONDS:
            return None
        self.me, self.me_at = me, now
        stun = stun if stun and stun > clock.now() else None
        return encode(Me(points=points, rank=rank, stunned_until=stun))
