"""What the visible board proves: where to dig next, and how much of each block is done.

Nothing here is given the minefield, so no answer can depend on where unseen mines lie.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from cosweep.core.geometry import Size
from cosweep.core.minefield import Mask, as_grid, sum_around
from cosweep.core.symbols import EIGHT, HIDDEN, ZERO
from cosweep.solver.deduction import Clue, Deducer

ELBOW_ROOM = 6
"""A spot is at least this many cells from every digger, if any spot is."""
OVERVIEW_SIDE = 128

_CANDIDATES = 48
_CHOICES = 12
_FIRST_CLUES = 1000
_ENOUGH_SPOTS = 32

Indexes = NDArray[np.intp]


class Frontier:
    """A look at the whole board, which takes some milliseconds for a million cells.

    What it proves stays true as the digging goes on, so one look can serve many questions.
    `safe` has the indexes of cells proved safe, and `mines` marks hidden cells proved to be mines.
    """

    def __init__(
        self, size: Size, face: bytearray, clues: Mask | bool = True, enough: int = _ENOUGH_SPOTS
    ) -> None:
        """Only the numbers at `clues` are used, and pairs only if they prove less than `enough`."""
        self._size = size
        self._face = face
        shown = as_grid(size, face)
        hidden, is_open = shown == HIDDEN, (shown >= ZERO) & (shown <= EIGHT)
        marked = ~(hidden | is_open)
        counts = shown - np.uint8(ZERO)
        clues = is_open & clues
        all_mines = clues & (counts == sum_around(~is_open))
        self.mines = hidden & _beside(all_mines)
        mines = marked | self.mines
        self._unsettled = hidden & ~mines
        needs = counts - sum_around(mines)
        self.safe = np.flatnonzero(self._unsettled & _beside(clues & (needs == 0)))
        if len(self.safe) < enough:
            proved = _proved_by_pairs(_clues(size, clues, self._unsettled, needs))
            self.safe = np.union1d(self.safe, np.array(proved, np.intp))

    def spot(self, near: int, diggers: Sequence[int], rng: random.Random) -> int | None:
        """An open cell beside a safe hidden one, near a cell but clear of the diggers' cells.

        None once all that this look proved has been dug.
        """
        face = np.frombuffer(self._face, np.uint8)
        self.safe = safe = self.safe[face[self.safe] == HIDDEN]
        if not len(safe):
            return None
        away = self._distances(safe, [near])
        # The nearest first, but those under that digger's feet last.
        order = np.where(away <= ELBOW_ROOM, self._size.rows + ELBOW_ROOM - away, away)
        nearest = np.argpartition(order, min(_CANDIDATES, len(safe) - 1))[:_CANDIDATES]
        nearest = nearest[np.argsort(order[nearest], kind="stable")]
        # After them come some from anywhere, in case all the nearest are crowded.
        safe = safe[[*nearest, *rng.choices(range(len(safe)), k=_CHOICES)]]
        room = np.minimum(self._distances(safe, [near, *diggers]), ELBOW_ROOM + 1)
        best = np.flatnonzero(room == room.max())
        close = best[best < len(nearest)]
        cell = int(safe[rng.choice((close if len(close) else best)[:_CHOICES].tolist())])
        return next(c for c in self._size.neighbours(cell) if ZERO <= self._face[c] <= EIGHT)

    def cleared_blocks(self) -> tuple[int, NDArray[np.uint8]]:
        """A block's side, and from 0 to 9 how much of each block is open or a proved mine."""
        side = self._size.rows
        block = -(-side // OVERVIEW_SIDE)
        count = -(-side // block)
        padded = np.pad(self._unsettled.view(np.uint8), (0, count * block - side))
        rows = padded.reshape(count, block, -1).sum(axis=1, dtype=np.uint8)
        left = rows.reshape(count, count, block).sum(axis=2)
        lengths = np.diff(np.arange(0, side, block), append=side)
        done = 1 - left / np.outer(lengths, lengths)
        return block, (np.ceil(done * 8) + (left == 0)).astype(np.uint8)

    def _distances(self, cells: Indexes, others: Sequence[int]) -> Indexes:
        """From each cell to the nearest of the others, in a king's moves."""
        rows, cols = np.divmod(cells.astype(np.int32), self._size.cols)
        other_rows, other_cols = np.divmod(np.array(others, np.int32)[:, None], self._size.cols)
        steps = np.maximum(np.abs(rows - other_rows), np.abs(cols - other_cols))
        nearest: Indexes = steps.min(axis=0)
        return nearest


def _beside(cells: Mask) -> Mask:
    return sum_around(cells) > 0


def _proved_by_pairs(clues: Iterator[Clue]) -> list[int]:
    """Pairs are slow, so a long frontier is read only as far as it takes to prove something."""
    read: list[Clue] = []
    while more := list(islice(clues, max(len(read), _FIRST_CLUES))):
        read += more
        if safe := [cell for cell, mine in Deducer(read).deduce() if not mine]:
            return safe
    return []


def _clues(size: Size, numbers: Mask, unsettled: Mask, needs: NDArray[np.uint8]) -> Iterator[Clue]:
    is_unsettled = unsettled.tobytes()
    for at in np.flatnonzero(numbers & _beside(unsettled)).tolist():
        cells = frozenset(cell for cell in size.neighbours(at) if is_unsettled[cell])
        yield Clue(at, cells, int(needs.flat[at]))
