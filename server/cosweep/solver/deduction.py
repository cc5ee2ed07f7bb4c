"""What follows from one number, or from two that overlap: the logic that people use."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cosweep.solver.position import Contradiction


class Clue(NamedTuple):
    """The number at index `at` says that `need` of `cells` are mines."""

    at: int
    cells: frozenset[int]
    need: int


class Deducer:
    """Clues that shrink as their cells are settled.

    A clue is looked at again only when it changes, so the work is linear in the clues.
    Invariant: `cells` and `need` hold the clues that have an unsettled cell, and `clues_at` gives
    each such cell its clues.
    """

    def __init__(self, clues: Iterable[Clue] = ()) -> None:
        self.cells: dict[int, set[int]] = {}
        self.need: dict[int, int] = {}
        self.clues_at: dict[int, list[int]] = {}
        self._changed: set[int] = set()
        self._unpaired: set[int] = set()
        for at, cells, need in clues:
            self.add(at, set(cells), need)

    def add(self, at: int, cells: set[int], need: int) -> None:
        self.cells[at] = cells
        self.need[at] = need
        for cell in cells:
            self.clues_at.setdefault(cell, []).append(at)
        self._changed.add(at)

    def adjust(self, cell: int, mines: int) -> None:
        """A mine was put on an unsettled cell (1), or taken from it (-1)."""
        for at in self.clues_at.get(cell, ()):
            self.need[at] += mines
            self._changed.add(at)

    def settle(self, cell: int, mine: bool) -> None:
        for at in self.clues_at.pop(cell, ()):
            cells = self.cells[at]
            cells.remove(cell)
            self.need[at] -= mine
            if cells:
                self._changed.add(at)
            elif self.need.pop(at):
                raise Contradiction(at)
            else:
                del self.cells[at]

    def deduce(self, *, pairs: bool = True) -> Iterator[tuple[int, bool]]:
        """Settle and yield each cell that follows, and whether it is a mine.

        The caller may add clues between cells.
        """
        while self._changed or (pairs and self._unpaired):
            if self._changed:
                safe, mines = self._alone(self._changed.pop())
            else:
                safe, mines = self._paired(self._unpaired.pop())
            for cell in mines:
                self.settle(cell, True)
                yield cell, True
            for cell in safe:
                self.settle(cell, False)
                yield cell, False

    def next_pair(self) -> dict[int, bool]:
        """What some pair of clues proves, once single clues prove no more. It settles nothing."""
        while self._unpaired:
            safe, mines = self._paired(self._unpaired.pop())
            if safe or mines:
                return dict.fromkeys(mines, True) | dict.fromkeys(safe, False)
        return {}

    def clues(self) -> list[Clue]:
        return [Clue(at, frozenset(cells), self.need[at]) for at, cells in self.cells.items()]

    def _alone(self, at: int) -> tuple[Iterable[int], Iterable[int]]:
        if at in self.cells:
            cells, need = self.cells[at], self.need[at]
            if need == 0:
                return tuple(cells), ()
            if need == len(cells):
                return (), tuple(cells)
            if not 0 < need < len(cells):
                raise Contradiction(at)
            self._unpaired.add(at)
        return (), ()

    def _paired(self, at: int) -> tuple[Iterable[int], Iterable[int]]:
        """If one clue exceeds another by all the cells it has alone, those are mines.

        The shared cells then satisfy the other clue, whose own cells are safe.
        """
        if at not in self.cells:
            return (), ()
        cells, need = self.cells[at], self.need[at]
        for other in {other for cell in cells for other in self.clues_at[cell]}:
            others, excess = self.cells[other], need - self.need[other]
            if cells == others:
                continue
            if excess == len(cells - others):
                safe, mines = others - cells, cells - others
            elif -excess == len(others - cells):
                safe, mines = cells - others, others - cells
            else:
                continue
            self._unpaired.add(at)
            return safe, mines
        return (), ()
