"""The board cut into tiles, each with its readers and its latest changes, encoded once for all."""

from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from cosweep.core.geometry import Span
from cosweep.core.minefield import as_grid
from cosweep.live.fanout.connection import Connection
from cosweep.protocol import encode
from cosweep.protocol import world as protocol
from cosweep.world.state import WorldState

TILE_SIDE = 32
CHANGES_KEPT = 128
"""A reader that has missed more of one tile's changes than this is sent the whole tile."""

TileKey = tuple[int, int]
"""A tile's row and column among the tiles."""


def tile_of(row: int, col: int) -> TileKey:
    return row // TILE_SIDE, col // TILE_SIDE


class Window(NamedTuple):
    """A rectangle of cells, without its `bottom` row and `right` column."""

    top: int = 0
    left: int = 0
    bottom: int = 0
    right: int = 0

    def cut_to(self, other: "Window") -> "Window":
        return Window(
            max(self.top, other.top),
            max(self.left, other.left),
            min(self.bottom, other.bottom),
            min(self.right, other.right),
        )

    def tile_keys(self) -> Iterator[TileKey]:
        if self.top < self.bottom and self.left < self.right:
            first, last = tile_of(self.top, self.left), tile_of(self.bottom - 1, self.right - 1)
            yield from product(range(first[0], last[0] + 1), range(first[1], last[1] + 1))


class Tile:
    """Its changes are JSON, ready to be joined into a `diff`: each item begins with a comma."""

    __slots__ = ("_state", "_whole", "area", "changes", "forgotten", "key", "readers", "version")

    def __init__(self, key: TileKey, state: WorldState) -> None:
        top, left, size = key[0] * TILE_SIDE, key[1] * TILE_SIDE, state.land.size
        self.key = key
        self.area = Window(
            top, left, min(top + TILE_SIDE, size.rows), min(left + TILE_SIDE, size.cols)
        )
        self.readers: set[Connection] = set()
        self.version = 0  # of its last change
        self.forgotten = 0  # the version of the last change that is no longer kept
        self.changes: deque[tuple[int, bytes, bytes]] = deque()
        """The latest first: a version, then items of a diff's `cells` and of its `new_owners`."""
        self._state = state
        self._whole = b""

    def whole(self) -> bytes:
        """A `tile` message."""
        if not self._whole:
            land, (top, left, bottom, right) = self._state.land, self.area
            owners = np.asarray(land.owners).reshape(land.size.rows, -1)[top:bottom, left:right]
            rows, cols = np.nonzero(owners)
            indexes = (rows + top) * land.size.cols + cols + left
            message = protocol.Tile(
                deal=self._state.deal,
                row=top,
                col=left,
                rows=bottom - top,
                cols=right - left,
                board=as_grid(land.size, land.face)[top:bottom, left:right].tobytes().decode(),
                owners=list(zip(indexes.tolist(), owners[rows, cols].tolist(), strict=True)),
            )
            self._whole = encode(message)
        return self._whole

    def record(self, version: int, spans: list[Span]) -> None:
        face, owners = self._state.land.face, self._state.land.owners
        cells = marks = b""
        for start, stop in spans:
            cells += b',[%d,"%b"]' % (start, bytes(face[start:stop]))
            if owners[start]:  # a new mark always has a span of its own
                marks += b",[%d,%d]" % (start, owners[start])
        self.changes.appendleft((version, cells, marks))
        self.version, self._whole = version, b""
        if len(self.changes) > CHANGES_KEPT:
            self.forgotten = self.changes.pop()[0]


class Tiles:
    """The tiles of one world that have a reader. `version` counts the changes to any cell."""

    def __init__(self, state: WorldState) -> None:
        size = state.land.size
        self.version = 0
        self.board = Window(0, 0, size.rows, size.cols)
        self.by_key: dict[TileKey, Tile] = {}
        self._state = state

    def add_reader(self, connection: Connection, window: Window) -> list[Tile]:
        tiles = []
        for key in window.cut_to(self.board).tile_keys():
            if key not in self.by_key:
                self.by_key[key] = Tile(key, self._state)
            tiles.append(tile := self.by_key[key])
            tile.readers.add(connection)
        return tiles

    def remove_reader(self, connection: Connection, tiles: set[Tile]) -> None:
        for tile in tiles:
            tile.readers.remove(connection)
            if not tile.readers:
                del self.by_key[tile.key]

    def record(self, spans: list[Span]) -> list[Tile]:
        """Returns the tiles that changed."""
        width = self.board.right
        parts: dict[Tile, list[Span]] = {}
        for start, stop in spans:
            while start < stop:
                row, col = divmod(start, width)
                end = min(stop, start + TILE_SIDE - col % TILE_SIDE, start + width - col)
                if tile := self.by_key.get(tile_of(row, col)):
                    parts.setdefault(tile, []).append((start, end))
                start = end
        self.version += 1
        for tile, within in parts.items():
            tile.record(self.version, within)
        return list(parts)
