"""One world's cells."""

from array import array

from cosweep.core.cascade import cascade
from cosweep.core.geometry import Size, Span
from cosweep.core.minefield import Minefield
from cosweep.core.symbols import EIGHT, EXPLODED, HIDDEN, MINE, ZERO
from cosweep.game.round import FLAG

MINE_PERCENT = 18


def mines_on(size: Size) -> int:
    return size.cells * MINE_PERCENT // 100


class Land:
    """A `minefield`, which is secret, and its `face`, which is all that visitors may see.

    Invariants: a cell of `face` changes once at most, from `#` to its count or, on a mine, to `F`
    or `X`; `owners` has the player behind each of those two marks, and 0 elsewhere; `safe_left`
    counts the hidden safe cells.
    """

    __slots__ = ("face", "minefield", "mines", "owners", "safe_left", "size")

    def __init__(self, side: int) -> None:
        self.size = size = Size(side, side)
        self.mines = mines_on(size)
        self.safe_left = size.cells - self.mines
        self.face = bytearray([HIDDEN]) * size.cells
        self.owners = array("I", [0]) * size.cells
        self.minefield: Minefield | None = None

    def lay(self, minefield: Minefield) -> None:
        self.minefield = minefield
        self.mines = minefield.mines
        self.safe_left = self.size.cells - minefield.mines

    def in_reach(self, index: int) -> bool:
        face = self.face
        return any(ZERO <= face[cell] <= EIGHT for cell in self.size.neighbours(index))

    def is_mine(self, index: int) -> bool:
        assert self.minefield is not None
        return self.minefield.cells[index] == MINE

    def open(self, index: int) -> list[Span]:
        """Open a safe cell, and return spans that cover all that changed."""
        assert self.minefield is not None
        if self.face[index] != HIDDEN:
            return []
        content = self.minefield.cells[index]
        if content == ZERO:
            opened, spans = cascade(self.minefield, self.face, index)
        else:
            self.face[index] = content
            opened, spans = 1, [(index, index + 1)]
        self.safe_left -= opened
        return spans

    def mark(self, index: int, player: int, *, flag: bool) -> list[Span]:
        """Flag a hidden mine, or else explode it."""
        self.face[index] = FLAG if flag else EXPLODED
        self.owners[index] = player
        return [(index, index + 1)]
