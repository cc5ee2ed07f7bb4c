"""How good a dig was, going only by the board that its player could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cosweep.core.geometry import Cell
from cosweep.solver.position import InvalidPosition, Position
from cosweep.solver.proofs import Prover
from cosweep.solver.risk_map import QUICK, RiskMap

Grade = Literal["first", "sure", "blunder", "unknown", "needless", "forced"]


@dataclass(frozen=True, slots=True)
class MoveGrade:
    """`grade` is the first that applies:

    - `first`: nothing was open;
    - `sure`: every cell aimed at was proved safe;
    - `blunder`: one was proved to be a mine, by the numbers in `because`;
    - `unknown`: the analysis was not exact;
    - `needless`: it was a guess, while the numbers in `because` proved `safe_cell` safe;
    - `forced`: no cell was safe.

    `cell` is the riskiest of those aimed at, `risk` its chance of a mine, and `best_risk` the
    lowest on the board. Unless `exact`, they are estimates, though 0 and 1 are always proved.
    With `counts_mines`, the proof also needs the board's total of mines.
    """

    grade: Grade
    cell: Cell
    risk: float
    best_risk: float
    exact: bool = True
    safe_cell: Cell | None = None
    because: tuple[Cell, ...] = ()
    counts_mines: bool = False


def grade_move(rows: Sequence[str], mines: int, cells: Sequence[tuple[int, int]]) -> MoveGrade:
    """Grade digging `cells` at once, each a row and a column, on a board as `analyse` takes it.

    Raises InvalidPosition as `analyse` does, and unless `cells` holds hidden cells only.
    """
    position = Position(rows, mines)
    size = position.size
    if not cells or not all(size.holds(*cell) and position.hidden[*cell] for cell in cells):
        raise InvalidPosition("cells must name one or more hidden cells of the board.")
    risk_map = RiskMap(position, Cell(*cells[0]), QUICK)
    return grade_on(risk_map, [size.index(*cell) for cell in cells])


def grade_on(risk_map: RiskMap, aimed: Sequence[int]) -> MoveGrade:
    position, size = risk_map.position, risk_map.position.size
    riskiest = max(aimed, key=risk_map.risk.item)
    cell, risk = size.cell(riskiest), risk_map.risk.item(riskiest)
    best_risk = float(risk_map.risk[position.hidden].min())
    if position.hidden.all():
        return MoveGrade("first", cell, risk, best_risk, risk_map.exact)
    if risk == 0:
        return MoveGrade("sure", cell, risk, best_risk, risk_map.exact)

    safe = position.nearest(risk_map.safe, cell, 1)
    grade: Grade = "needless" if safe else "forced"
    if risk == 1:
        grade = "blunder"
    elif not risk_map.exact:
        grade = "unknown"
    to_prove = [riskiest] if grade == "blunder" else safe
    proof = Prover(position).prove(to_prove[0]) if to_prove else None
    return MoveGrade(
        grade,
        cell,
        risk,
        best_risk,
        risk_map.exact,
        size.cell(safe[0]) if safe else None,
        tuple(map(size.cell, proof.numbers)) if proof else (),
        bool(proof and proof.counts_mines),
    )
