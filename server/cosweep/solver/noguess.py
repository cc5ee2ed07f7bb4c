"""Boards that logic alone clears from the first click."""

import hashlib
import random
from dataclasses import dataclass, field

import numpy as np

from cosweep.core.errors import NoBoard, bad_setting
from cosweep.core.geometry import Cell, Size
from cosweep.core.minefield import Minefield
from cosweep.core.placement import FirstClick, RandomPlacement, protected_cells
from cosweep.game.presets import LEVELS, Logic
from cosweep.solver.budget import Budget, OutOfBudget
from cosweep.solver.levels import GradedPlaythrough
from cosweep.solver.limits import check_limits
from cosweep.solver.playthrough import Playthrough

_STEPS = 3_000_000
_PLAYTHROUGHS_A_DRAW = 40
_SEVERAL = 3
_STEPS_FOR_A_BETTER_BOARD = 11_000


@dataclass(frozen=True)
class NoGuessPlacement:
    """Gives the same board for the same arguments, within a release.

    With `logic`, that level clears the board and the level below does not.
    Whoever knows the seed knows the mines: for a secret board, pass 128 random bits.
    """

    seed: int = field(repr=False)
    round: int = 1
    logic: Logic | None = None

    def __post_init__(self) -> None:
        if self.logic is not None and self.logic not in LEVELS:
            raise bad_setting(
                "logic", f"logic must be one of {', '.join(LEVELS)}, not {self.logic!r}."
            )

    def lay(self, size: Size, mines: int, first: Cell, first_click: FirstClick) -> Minefield:
        """Raises InvalidSettings beyond the limits, and NoBoard if the search finds none."""
        if first_click != "opening":
            raise bad_setting(
                "no_guess", f"no_guess needs first_click to be opening, not {first_click}."
            )
        check_limits(size, mines, self.logic)
        start = size.index(*first)
        label = f"no-guess:{self.seed}:{size.rows}:{size.cols}:{mines}:{self.round}:{start}"
        rng = random.Random(hashlib.shake_256(label.encode()).digest(32))
        search = _Search(size, mines, first, rng)
        try:
            layout = search.graded(self.logic) if self.logic else search.ungraded()
        except OutOfBudget:
            raise NoBoard(
                "No board that needs no guess was found. Try another cell, or fewer mines."
            ) from None
        return Minefield(np.frombuffer(layout, np.bool_).reshape(size.rows, size.cols))


class _Search:
    """Draws layouts, and plays each through until it needs no repair.

    Moving a mine changes numbers that earlier steps relied on, so only a playthrough that moves
    none shows that a board is fair.
    """

    def __init__(self, size: Size, mines: int, first: Cell, rng: random.Random) -> None:
        self._size, self._mines, self._first, self._rng = size, mines, first, rng
        self._opening = protected_cells(size, mines, first, "opening")
        self._budget = Budget(_STEPS)

    def ungraded(self) -> bytearray:
        while True:
            layout = self._draw()
            for _ in range(_PLAYTHROUGHS_A_DRAW):
                play = Playthrough(self._size, layout, self._opening, self._rng, self._budget)
                if not self._mines or not play.play():
                    return layout

    def graded(self, logic: Logic) -> bytearray:
        """The first board that needs its level several times, or else the best in a short while."""
        best, score = bytearray(), (0, 0)
        unseen: list[int] = []
        while not best or _STEPS - self._budget.steps < _STEPS_FOR_A_BETTER_BOARD:
            roomy = len(unseen) > self._size.cells // 4
            layout = self._shuffled(best, unseen) if roomy else self._draw()
            for _ in range(_PLAYTHROUGHS_A_DRAW):
                play = GradedPlaythrough(
                    self._size, layout, self._opening, self._rng, self._budget, logic
                )
                repairs, times = play.play() if self._mines else 0, play.needed[logic]
                if not times or (times, len(play.unseen)) <= score:
                    break
                if not repairs:
                    if logic == "easy" or times >= _SEVERAL:
                        return layout
                    best, unseen, score = layout, play.unseen, (times, len(play.unseen))
                    break
        return best

    def _draw(self) -> bytearray:
        placement = RandomPlacement(self._rng.randbytes)
        field = placement.lay(self._size, self._mines, self._first, "opening")
        return bytearray(field.mask.tobytes())

    def _shuffled(self, layout: bytearray, cells: list[int]) -> bytearray:
        """Dealing again only the cells that no step has seen keeps the steps so far."""
        shuffled = layout.copy()
        for cell, source in zip(cells, self._rng.sample(cells, len(cells)), strict=True):
            shuffled[cell] = layout[source]
        return shuffled
