"""One piece of advice for a player, with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from cosweep.core.geometry import Cell
from cosweep.core.minefield import Mask, sum_around
from cosweep.core.sentences import sentence
from cosweep.solver.guessing import best_guess
from cosweep.solver.position import Position
from cosweep.solver.proofs import Proof, Prover
from cosweep.solver.reasons import why_guess, why_mine, why_safe
from cosweep.solver.risk_map import QUICK, RiskMap

_CANDIDATES = 5
# A safe cell further off than this may be off the asker's screen, so a mine close by is better.
_IN_SIGHT = 30


@dataclass(frozen=True, slots=True)
class Hint:
    """`because` holds the numbers that prove `cell`. With the kind `none` there is no cell."""

    kind: Literal["safe", "mine", "guess", "none"]
    cell: Cell | None
    risk: float | None
    because: tuple[Cell, ...]
    reason: str


def hint(
    rows: Sequence[str],
    mines: int,
    near: Cell | None = None,
    *,
    flags: bool = True,
    protected: bool = False,
    simplest: bool = False,
) -> Hint:
    """A safe cell close to `near`, or else a mine still to be flagged, or else the best guess.

    Flags are never evidence. Without `flags`, nobody can mark a mine, so none is pointed out.
    `protected` says that the round's first reveal cannot hit a mine. With `simplest`, a safe cell
    or a mine that one number shows comes first.
    """
    position = Position(rows, mines)
    if protected and (first := position.first_cell(near)):
        reason = sentence("The first cell is always safe. Start anywhere.")
        return Hint("safe", first, 0.0, (), reason)
    risk_map = RiskMap(position, near, QUICK)
    if simplest and (plain := _shown_by_one_number(risk_map, near, flags)):
        return plain
    safe = _closest(position, risk_map.safe, near)
    unflagged = _closest(position, risk_map.mines & ~position.flagged, near) if flags else []
    if safe and (_in_sight(position, safe, near) or not _in_sight(position, unflagged, near)):
        return _certainty(position, "safe", _in_sight(position, safe, near) or safe)
    if unflagged:
        return _certainty(position, "mine", _in_sight(position, unflagged, near) or unflagged)
    cell = best_guess(risk_map, near)
    if cell is None:
        return Hint("none", None, None, (), sentence("Every safe cell is open."))
    return Hint(
        "guess", position.size.cell(cell), risk_map.risk.item(cell), (), why_guess(risk_map, cell)
    )


def _closest(position: Position, cells: Mask, near: Cell | None) -> list[int]:
    return position.nearest(cells, near, _CANDIDATES)


def _in_sight(position: Position, cells: list[int], near: Cell | None) -> list[int]:
    if near is None:
        return cells
    places = zip(cells, map(position.size.cell, cells), strict=True)
    return [
        i for i, (row, col) in places if max(abs(row - near[0]), abs(col - near[1])) < _IN_SIGHT
    ]


def _shown_by_one_number(risk_map: RiskMap, near: Cell | None, flags: bool) -> Hint | None:
    """Counts only the mines that a player can see: exploded ones, and proved ones with a flag."""
    position = risk_map.position
    marked = risk_map.mines & position.flagged
    unmarked = position.hidden & ~marked
    missing = position.needs - sum_around(marked).view(np.int8)
    steps: list[tuple[Literal["safe", "mine"], Mask]] = [("safe", position.open & (missing == 0))]
    if flags:
        steps.append(("mine", position.open & (missing == sum_around(unmarked))))
    for kind, numbers in steps:
        shown = unmarked & (sum_around(numbers) > 0) & (risk_map.risk == (kind == "mine"))
        for cell in _in_sight(position, _closest(position, shown, near), near):
            number = next(filter(numbers.item, position.size.neighbours(cell)))
            return explain(position, kind, cell, Proof([number], False))
    return None


def _certainty(position: Position, kind: Literal["safe", "mine"], cells: list[int]) -> Hint:
    """The one of these certain cells that is easiest to see."""
    prover = Prover(position)
    proofs = {cell: proof for cell in cells if (proof := prover.prove(cell))}
    cell = min(proofs, key=lambda cell: proofs[cell].length, default=cells[0])
    return explain(position, kind, cell, proofs.get(cell))


def explain(
    position: Position, kind: Literal["safe", "mine"], cell: int, proof: Proof | None
) -> Hint:
    because = tuple(map(position.size.cell, proof.numbers)) if proof else ()
    reason = (why_mine if kind == "mine" else why_safe)(position, cell, proof)
    return Hint(kind, position.size.cell(cell), float(kind == "mine"), because, reason)
