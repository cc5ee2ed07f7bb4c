"""Finding a few numbers that prove a cell, so that a person can check it."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from cosweep.core.minefield import sum_around
from cosweep.solver.budget import Budget, OutOfBudget
from cosweep.solver.counting import count, split
from cosweep.solver.deduction import Clue, Deducer
from cosweep.solver.odds import weigh, weigh_alone
from cosweep.solver.position import Position
from cosweep.solver.risk_map import read_clues

_REACHES = (8, 20, 60, 400)
_STEPS = 400_000
_STEPS_A_CLUE = 10


class Proof(NamedTuple):
    """Numbers that settle a cell, nearest first, with the total of mines if `counts_mines`."""

    numbers: list[int]
    counts_mines: bool

    @property
    def length(self) -> tuple[bool, int]:
        """Sorts proofs by how hard they are to follow."""
        return self.counts_mines, len(self.numbers)


class Prover:
    """All of one prover's searches share a budget."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._numbers = position.open & (sum_around(position.hidden) > 0)
        self._hidden = int(np.count_nonzero(position.hidden))
        self._mines = position.mines - int(np.count_nonzero(position.exploded))
        self._budget = Budget(_STEPS)

    def prove(self, cell: int) -> Proof | None:
        """A proof of a certain cell, or None if it is too long to find.

        The search widens until it has enough numbers, then drops those that it can do without.
        """
        position, size = self._position, self._position.size
        nearest = position.nearest(self._numbers, size.cell(cell), _REACHES[-1])
        clues = read_clues(size, nearest, position.hidden, position.needs)
        attempts = [(clues[:reach], False) for reach in _REACHES] + [(clues, True)]
        for enough, counts_mines in attempts:
            with suppress(OutOfBudget):
                if self._settles(enough, cell, counts_mines):
                    needed = self._trim(enough, cell, counts_mines)
                    return Proof([clue.at for clue in needed], counts_mines)
        return None

    def _trim(self, clues: list[Clue], cell: int, counts_mines: bool) -> list[Clue]:
        """Drop clues from the far end inwards, in long runs while that works."""
        stop, run = len(clues), 1
        with suppress(OutOfBudget):
            while stop:
                start = max(stop - run, 0)
                fewer = clues[:start] + clues[stop:]
                if self._settles(fewer, cell, counts_mines):
                    clues, stop, run = fewer, start, run * 2
                elif run > 1:
                    run = 1
                else:
                    stop -= 1
        return clues

    def _settles(self, clues: list[Clue], cell: int, counts_mines: bool) -> bool:
        budget = self._budget
        budget.spend(_STEPS_A_CLUE * len(clues))
        deducer = Deducer(clues)
        settled = dict(deducer.deduce())
        if cell in settled:
            return True
        groups = split(deducer.clues())
        if counts_mines:
            group_counts = [count(group, budget) for group in groups]
            interior = self._hidden - len(settled) - len(deducer.clues_at)
            odds = weigh(group_counts, interior, self._mines - sum(settled.values()), budget)
            if odds is None:
                return False
            boxes, elsewhere = odds.boxes, odds.interior
        else:
            own = [group for group in groups if any(cell in clue.cells for clue in group)]
            boxes, elsewhere = weigh_alone(count(own[0], budget), 0.5) if own else [], 0.5
        return next((risk for risk, box in boxes if cell in box), elsewhere) in (0, 1)
