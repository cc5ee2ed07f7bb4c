"""What could have been known about a mine before it was hit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cosweep.core.geometry import Cell
from cosweep.solver.grading import grade_move
from cosweep.solver.position import InvalidPosition


@dataclass(frozen=True, slots=True)
class Verdict:
    """The first kind that applies:

    - `provable`: the cell was a certain mine, and `because` holds the numbers that show it;
    - `risk`: `safe_cell`, the nearest of its sort, was proved safe by the numbers in `because`;
    - `forced`: no cell was safe;
    - `unknown`: no safe cell was found within the budget.

    `risk` is the chance that the cell was a mine, and `best_risk` the lowest on the board. Unless
    `exact`, they are estimates, though 0 and 1 are always proved. With `counts_mines`, the proof
    also needs the board's total of mines, and `because` may be empty.
    """

    kind: Literal["provable", "risk", "forced", "unknown"]
    risk: float
    safe_cell: Cell | None
    because: tuple[Cell, ...]
    best_risk: float
    exact: bool
    counts_mines: bool


def judge(rows: Sequence[str], mines: int, cell: Cell) -> Verdict:
    """Judge revealing the mine at `cell`, on the visible board as it stood just before."""
    graded = grade_move(rows, mines, [cell])
    if graded.risk == 0:
        raise InvalidPosition(f"No hidden mine can be at row {cell[0]}, col {cell[1]}.")
    kind: Literal["provable", "risk", "forced", "unknown"]
    if graded.risk == 1:
        kind = "provable"
    elif graded.safe_cell:
        kind = "risk"
    else:
        kind = "forced" if graded.exact else "unknown"
    return Verdict(
        kind,
        graded.risk,
        graded.safe_cell,
        graded.because,
        graded.best_risk,
        graded.exact,
        graded.counts_mines,
    )
