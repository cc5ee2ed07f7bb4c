"""The three levels of logic, and which of them a position or a whole board needs.

`easy` reads one number at a time, with the mines already proved, and knows that the rest is safe
once every mine is proved. `medium` also compares two numbers that share hidden cells. `hard` is
any sound reasoning, the total of mines included.
"""

import random
from collections import Counter

import numpy as np

from cosweep.core.geometry import Cell, Size
from cosweep.core.minefield import Minefield, sum_around
from cosweep.game.presets import LEVELS, Logic
from cosweep.solver.budget import UNLIMITED, Budget, OutOfBudget
from cosweep.solver.counting import count, split
from cosweep.solver.deduction import Deducer
from cosweep.solver.odds import weigh
from cosweep.solver.playthrough import Playthrough
from cosweep.solver.position import Position
from cosweep.solver.risk_map import THOROUGH, RiskMap, read_clues

# Well within a hint's effort, so that a hint can always find what a hard board asks for.
_COUNTING_STEPS = 100_000
_COUNTING_STEPS_A_STEP = 6  # a playthrough's steps are that much longer


def grade_position(risk_map: RiskMap) -> Logic | None:
    """The lowest level that finds a safe cell, or None if none does."""
    if not risk_map.safe.any():
        return None
    position = risk_map.position
    if _finds_safe_cell(position, pairs=False):
        return "easy"
    return "medium" if _finds_safe_cell(position, pairs=True) else "hard"


def _finds_safe_cell(position: Position, *, pairs: bool) -> bool:
    numbers = np.flatnonzero(position.open & (sum_around(position.hidden) > 0)).tolist()
    deducer = Deducer(read_clues(position.size, numbers, position.hidden, position.needs))
    proved = int(np.count_nonzero(position.exploded))
    for _, mine in deducer.deduce(pairs=pairs):
        if not mine:
            return True
        proved += 1
    return proved == position.mines


def grade_board(minefield: Minefield, first: tuple[int, int]) -> Logic | None:
    """The lowest level that clears a board from a first reveal at `first`, a row and a column.

    None if the board needs a guess, or more counting than `analyse` would do, or if `first` is
    a mine. Raises OutOfBounds if `first` is off the board.
    """
    size, layout = minefield.size, bytearray(minefield.mask.tobytes())
    start = size.index(*Cell(*first))
    if layout[start]:
        return None
    play = GradedPlaythrough(size, layout, [start], random.Random(0), Budget(UNLIMITED), "hard")
    play.counting_steps = THOROUGH.steps
    return play.hardest if play.clears() else None


class GradedPlaythrough(Playthrough):
    """Uses no level above `logic`, and a level only when those below it are stuck.

    `needed` counts how often each level was turned to. `unseen` holds the cells that no number
    touched when `logic` was last needed.
    """

    counting_steps = _COUNTING_STEPS

    def __init__(
        self,
        size: Size,
        layout: bytearray,
        opening: list[int],
        rng: random.Random,
        budget: Budget,
        logic: Logic,
    ) -> None:
        super().__init__(size, layout, opening, rng, budget)
        self._logic = logic
        self.needed: Counter[Logic] = Counter(["easy"])
        self.unseen: list[int] = []

    @property
    def hardest(self) -> Logic:
        return max(self.needed, key=LEVELS.index)

    def clears(self) -> bool:
        """Play without moving any mine."""
        self._begin()
        return self._advance()

    def _advance(self) -> bool:
        while True:
            for cell, mine in self._deducer.deduce(pairs=False):
                self._take(cell, mine)
            left = self._mask(self._layout)[self._mask(self._unsettled)]
            mines = int(np.count_nonzero(left))
            if mines in (0, len(left)):
                return True
            if self._logic != "easy" and (found := self._deducer.next_pair()):
                self._note("medium", found)
            elif self._logic == "hard" and (found := self._count(len(left), mines)):
                self._note("hard", found)
            else:
                return False
            for cell, mine in found.items():
                self._deducer.settle(cell, mine)
                self._take(cell, mine)

    def _note(self, level: Logic, found: dict[int, bool]) -> None:
        """One count may settle cells on several stretches, which a person takes one by one."""
        groups = split(self._deducer.clues()) if level == "hard" else []
        places = sum(any(not clue.cells.isdisjoint(found) for clue in group) for group in groups)
        self.needed[level] += places or 1
        if level == self._logic:
            self.unseen = self._interior()

    def _interior(self) -> list[int]:
        interior = self._mask(self._unsettled).copy()
        interior.put(list(self._deducer.clues_at), False)
        cells: list[int] = np.flatnonzero(interior).tolist()
        return cells

    def _take(self, cell: int, mine: bool) -> None:
        self._unsettled[cell] = 0
        if not mine:
            self._open(cell)

    def _count(self, unsettled: int, mines: int) -> dict[int, bool]:
        """The cells on which all layouts agree, and whether each is a mine."""
        frontier, budget = self._deducer.clues_at, Budget(self.counting_steps)
        try:
            counts = [count(group, budget) for group in split(self._deducer.clues())]
            odds = weigh(counts, unsettled - len(frontier), mines, budget)
        except OutOfBudget:
            odds = None
        self._budget.spend((self.counting_steps - budget.steps) // _COUNTING_STEPS_A_STEP)
        if odds is None:
            return {}
        found = {cell: risk == 1 for risk, box in odds.boxes if risk in (0, 1) for cell in box}
        if odds.interior in (0, 1):
            found |= dict.fromkeys(self._interior(), odds.interior == 1)
        return found
