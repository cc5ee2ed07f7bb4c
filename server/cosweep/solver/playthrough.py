"""Playing a board through by logic, and moving mines wherever logic runs out."""

import random

import numpy as np

from cosweep.core.geometry import Size
from cosweep.core.minefield import Mask, as_grid, sum_around
from cosweep.solver.budget import Budget
from cosweep.solver.deduction import Deducer

_CLUES_COMPARED = 6
_STEPS_A_REPAIR = 50
_CELLS_SCANNED_A_STEP = 500


class Playthrough:
    """One play from the opening to the end. It edits `layout`, which has a 1 for each mine."""

    def __init__(
        self,
        size: Size,
        layout: bytearray,
        opening: list[int],
        rng: random.Random,
        budget: Budget,
        *,
        use_total: bool = True,
    ) -> None:
        """Without `use_total`, every safe cell must be proved by numbers that are beside it."""
        self._use_total = use_total
        self._size = size
        self._layout = layout
        self._opening = opening
        self._rng = rng
        self._budget = budget
        self._unsettled = bytearray([1]) * size.cells
        self._deducer = Deducer()

    def play(self) -> int:
        """Returns how many repairs it took."""
        self._begin()
        repairs = 0
        while not self._advance():
            self._budget.spend(_STEPS_A_REPAIR + self._size.cells // _CELLS_SCANNED_A_STEP)
            if self._deducer.cells:
                self._make_a_clue_plain()
            else:
                self._breach_the_wall()
            repairs += 1
        return repairs

    def _begin(self) -> None:
        self._budget.spend(self._size.cells)
        for cell in self._opening:
            self._unsettled[cell] = 0
        for cell in self._opening:
            self._open(cell)

    def _advance(self) -> bool:
        """Deduce all that follows. True if the mine count then settles whatever is left."""
        for cell, mine in self._deducer.deduce():
            self._unsettled[cell] = 0
            if not mine:
                self._open(cell)
        left = self._mask(self._layout)[self._mask(self._unsettled)]
        return bool(left.all() or (self._use_total and not left.any()))

    def _open(self, cell: int) -> None:
        if around := set(filter(self._unsettled.__getitem__, self._size.neighbours(cell))):
            self._deducer.add(cell, around, sum(map(self._layout.__getitem__, around)))

    def _make_a_clue_plain(self) -> None:
        """Turn one clue's cells all safe or all mines, with few moves."""
        cells, need = self._deducer.cells, self._deducer.need
        options = []
        for at in self._rng.choices(list(cells), k=_CLUES_COMPARED):
            options += [(need[at], at, 1), (len(cells[at]) - need[at], at, 0)]
        self._rng.shuffle(options)
        _, at, content = min(options, key=lambda option: option[0])
        for cell in sorted(cells[at]):
            if self._layout[cell] == content:
                self._swap(cell, avoid=list(cells[at]))

    def _breach_the_wall(self) -> None:
        """Mines have shut off the rest of the board. Take one away, and open its cell."""
        unsettled = self._mask(self._unsettled)
        wall = ~unsettled & (sum_around(unsettled) > 0)
        cell = self._pick(wall)
        if self._layout[cell]:
            self._swap(cell, avoid=[])
        self._open(cell)

    def _swap(self, cell: int, avoid: list[int]) -> None:
        """Trade contents with another cell, where that disturbs the fewest numbers seen so far."""
        unsettled = self._mask(self._unsettled)
        others = as_grid(self._size, self._layout) != self._layout[cell]
        others.put(self._opening + avoid, False)
        unseen = others & unsettled
        unseen.put(list(self._deducer.clues_at), False)
        for choices in (unseen, others & unsettled, others):
            if choices.any():
                self._flip(self._pick(choices))
                self._flip(cell)
                return

    def _flip(self, cell: int) -> None:
        self._layout[cell] ^= 1
        self._deducer.adjust(cell, 1 if self._layout[cell] else -1)

    def _pick(self, cells: Mask) -> int:
        indexes = np.flatnonzero(cells)
        return int(indexes[self._rng.randrange(len(indexes))])

    def _mask(self, cells: bytearray) -> Mask:
        return as_grid(self._size, cells).view(np.bool_)
