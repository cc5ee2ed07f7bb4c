"""Where the mines are: the hidden half of a board."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cosweep.core.errors import OutOfBounds, bad_setting
from cosweep.core.geometry import Size
from cosweep.core.regions import Regions
from cosweep.core.symbols import MINE, ZERO

Mask = NDArray[np.bool_]


class Minefield:
    """A mine layout with its adjacent counts.

    Invariants: it never changes; at least one cell is safe; `cells` has one byte a cell, `*` for
    a mine and otherwise the digit that counts the mines among its eight neighbours.
    """

    __slots__ = ("cells", "mines", "regions", "size")

    def __init__(self, mask: Mask) -> None:
        """`mask` is a rows × cols array, true at each mine."""
        mask = np.asarray(mask, dtype=np.bool_)
        self.size = Size(*mask.shape)
        self.mines = int(np.count_nonzero(mask))
        self.size.check_mines(self.mines)
        counts = sum_around(mask) + np.uint8(ZERO)
        self.cells: bytes = blend(counts, np.uint8(MINE), mask).tobytes()
        self.regions: Regions | None = None  # of zeros: a cache, filled by a large cascade

    @classmethod
    def from_cells(cls, rows: int, cols: int, mines: Iterable[tuple[int, int]]) -> Self:
        """A minefield with a mine at each 0-based (row, col)."""
        size = Size(rows, cols)
        mask = np.zeros(size.cells, dtype=np.bool_)
        for row, col in mines:
            try:
                index = size.index(row, col)
            except OutOfBounds:
                raise bad_setting("mines", f"The mine at {row, col} is off the board.") from None
            if mask[index]:
                raise bad_setting("mines", f"The mine at {row, col} is listed twice.")
            mask[index] = True
        return cls(mask.reshape(rows, cols))

    @classmethod
    def unpack(cls, size: Size, bits: bytes) -> Self:
        return cls(unpack_mask(size, bits))

    def pack(self) -> bytes:
        return pack_mask(self.mask)

    @property
    def mask(self) -> Mask:
        mask: Mask = as_grid(self.size, self.cells) == MINE
        return mask

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Minefield):
            return NotImplemented
        return self.size == other.size and self.cells == other.cells

    def __hash__(self) -> int:
        return hash((self.size, self.cells))

    def __repr__(self) -> str:
        # Tracebacks and logs show this, so it names no mine.
        return f"<Minefield {self.size.rows}×{self.size.cols} with {self.mines} mines>"


def as_grid(size: Size, cells: bytes | bytearray) -> NDArray[np.uint8]:
    """The same memory as a rows × cols array."""
    return np.frombuffer(cells, dtype=np.uint8).reshape(size.rows, size.cols)


def sum_around(mask: Mask) -> NDArray[np.uint8]:
    """For each cell, how many of the 3×3 block centred on it are set."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.uint8)  # np.pad is slow to start
    padded[1:-1, 1:-1] = mask
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    block: NDArray[np.uint8] = across[:-2] + across[1:-1] + across[2:]
    return block


def blend(old: NDArray[np.uint8], new: NDArray[np.uint8] | np.uint8, at: Mask) -> NDArray[np.uint8]:
    """`new` where `at` is set, else `old`. Unlike `np.where` it has no branch to mispredict."""
    blended: NDArray[np.uint8] = old ^ ((old ^ new) * at.view(np.uint8))
    return blended


def pack_mask(mask: Mask) -> bytes:
    """One bit a cell, row by row, the high bit first."""
    return np.packbits(mask).tobytes()


def unpack_mask(size: Size, bits: bytes) -> Mask:
    if len(bits) != (size.cells + 7) // 8:
        raise ValueError(f"{len(bits)} bytes are no bitmap of {size.cells} cells")
    flat = np.unpackbits(np.frombuffer(bits, dtype=np.uint8), count=size.cells)
    return flat.view(np.bool_).reshape(size.rows, size.cols)
