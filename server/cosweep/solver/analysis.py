"""The solver's public face."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cosweep.core.geometry import Cell
from cosweep.core.minefield import Mask
from cosweep.game.presets import Logic
from cosweep.solver.guessing import best_guess
from cosweep.solver.levels import grade_position
from cosweep.solver.position import Position
from cosweep.solver.risk_map import RiskMap


class Analysis:
    """What a visible board gives away. Each part is worked out when it is first read."""

    def __init__(self, risk_map: RiskMap) -> None:
        self._survey = risk_map

    @property
    def exact(self) -> bool:
        """If false, probabilities are estimates, and `safe` and `mines` may miss some cells."""
        return self._survey.exact

    @cached_property
    def safe(self) -> set[Cell]:
        """The hidden cells that are proved safe, flagged or not."""
        return _cells(self._survey.safe)

    @cached_property
    def mines(self) -> set[Cell]:
        """The hidden cells that are proved to be mines, flagged or not."""
        return _cells(self._survey.mines)

    @cached_property
    def probability(self) -> list[list[float]]:
        """The chance of a mine, by row and column: 0 for an open cell, 1 for an exploded one."""
        rows: list[list[float]] = self._survey.risk.tolist()
        return rows

    @cached_property
    def best(self) -> Cell | None:
        """A safe cell, or else the guess most likely to win. None if only mines remain."""
        risk_map = self._survey
        index = int(risk_map.safe.argmax()) if risk_map.safe.any() else best_guess(risk_map)
        return None if index is None else risk_map.position.size.cell(index)

    @cached_property
    def logic(self) -> Logic | None:
        """The lowest level that finds a safe cell: easy, medium or hard. None if none is safe."""
        return grade_position(self._survey)

    def __repr__(self) -> str:
        return f"<Analysis: {len(self.safe)} safe, {len(self.mines)} mines, exact={self.exact}>"


def analyse(rows: Sequence[str], mines: int) -> Analysis:
    """Analyse a visible board that holds `mines` mines in all, exploded ones included.

    Flags are not trusted. Raises InvalidPosition if the board is malformed or impossible; when
    the result is not `exact`, an impossible board may go unnoticed.
    """
    return Analysis(RiskMap(Position(rows, mines)))


def _cells(mask: Mask) -> set[Cell]:
    rows, cols = np.nonzero(mask)
    return set(map(Cell, rows.tolist(), cols.tolist()))
