"""Which player marked which cell, in about a byte a cell however many are marked."""

from array import array
from collections.abc import Iterator, MutableMapping

import numpy as np
from numpy.typing import NDArray

_WIDER = {"B": "H", "H": "I"}

Indexes = NDArray[np.intp]


class Owners(MutableMapping[int, int]):
    """A mapping from a cell's index to a player. A dict would take 100 bytes for each flag."""

    __slots__ = ("_cells", "_count", "_slots")

    def __init__(self, cells: int) -> None:
        self._cells = cells
        self._count = 0
        self._slots = array("B")  # the player plus one, or 0; empty until the first is set

    def __len__(self) -> int:
        return self._count

    def __contains__(self, cell: object) -> bool:
        return self._count > 0 and isinstance(cell, int) and self._slots[cell] > 0

    def __getitem__(self, cell: int) -> int:
        if cell not in self:
            raise KeyError(cell)
        return self._slots[cell] - 1

    def __setitem__(self, cell: int, player: int) -> None:
        self._make_room(player)
        self._count += not self._slots[cell]
        self._slots[cell] = player + 1

    def __delitem__(self, cell: int) -> None:
        if cell not in self:
            raise KeyError(cell)
        self._slots[cell] = 0
        self._count -= 1

    def __iter__(self) -> Iterator[int]:
        yield from self.cells().tolist()

    def cells(self) -> Indexes:
        """In rising order."""
        return np.flatnonzero(np.asarray(self._slots) != 0)

    def players(self, cells: Indexes) -> Indexes:
        """The owner of each of these cells, all of which have one."""
        return np.asarray(self._slots)[cells].astype(np.intp) - 1

    def count_by_player(self, cells: Indexes) -> dict[int, int]:
        counts = np.bincount(self.players(cells))
        return {player: int(counts[player]) for player in np.flatnonzero(counts).tolist()}

    def fill(self, cells: Indexes, players: Indexes) -> None:
        """Set many cells at once, none of which has an owner yet."""
        if len(cells):
            self._make_room(int(players.max()))
            np.asarray(self._slots)[cells] = players + 1
            self._count += len(cells)

    def clear_cells(self, cells: Indexes) -> None:
        """Delete many cells at once, all of which have an owner."""
        np.asarray(self._slots)[cells] = 0
        self._count -= len(cells)

    def _make_room(self, player: int) -> None:
        if not self._slots:
            self._slots = array("B", bytes(self._cells))
        while (player + 1) >> 8 * self._slots.itemsize:
            code = _WIDER[self._slots.typecode]
            self._slots = array(code, np.asarray(self._slots).astype(code).tobytes())
