"""What could have been known about a mine before it was hit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cosweep.core.geometry import Cell
from cosweep.solver.position import InvalidPosition, Position
from cosweep.solver.proofs import Prover
from cosweep.solver.risk_map import QUICK, RiskMap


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
    position = Position(rows, mines)
    size = position.size
    index = size.index(*cell)
    risk_map = RiskMap(position, cell, QUICK)
    risk = risk_map.risk.item(index)
    if risk == 0 or not position.hidden.item(index):
        raise InvalidPosition(f"No hidden mine can be at row {cell[0]}, col {cell[1]}.")

    safe = position.nearest(risk_map.safe, cell, 1)
    kind: Literal["provable", "risk", "forced", "unknown"]
    if risk == 1:
        kind, proof = "provable", Prover(position).prove(index)
    elif safe:
        kind, proof = "risk", Prover(position).prove(safe[0])
    else:
        kind, proof = "forced" if risk_map.exact else "unknown", None
    return Verdict(
        kind,
        risk,
        size.cell(safe[0]) if safe else None,
        tuple(map(size.cell, proof.numbers)) if proof else (),
        float(risk_map.risk[position.hidden].min()),
        risk_map.exact,
        bool(proof and proof.counts_mines),
    )
