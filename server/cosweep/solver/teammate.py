"""A bot's next moves, on a board that it shares with people."""

from collections.abc import Sequence

from cosweep.core.board import Reveal
from cosweep.core.geometry import Cell
from cosweep.game.solo import Action, Flag
from cosweep.solver.guessing import best_guess, safest
from cosweep.solver.position import Position
from cosweep.solver.risk_map import QUICK, RiskMap

MAX_CELLS = 32


def plan_moves(
    rows: Sequence[str],
    mines: int,
    near: Cell | None = None,
    *,
    guess: bool,
    flags: bool,
    protected: bool = False,
) -> list[Action]:
    """Proven moves on the cells closest to `near`, which stay right whatever others do meanwhile.

    With none left and `guess`, the plan is one guess; otherwise it is empty. A flag is cleared
    only just before its cell is revealed. There are no chords, as they trust other people's flags.
    `protected` says that the round's first reveal cannot hit a mine.
    """
    position = Position(rows, mines)
    if protected and (first := position.first_cell(None)):
        return [Reveal(*first)]
    risk_map = RiskMap(position, near, QUICK)
    proven = risk_map.safe | (risk_map.mines & ~position.flagged) if flags else risk_map.safe
    cells = position.nearest(proven, near, MAX_CELLS)
    if guess and not cells:
        cells = _guess(risk_map, near)
    moves: list[Action] = []
    for index in cells:
        row, col = position.size.cell(index)
        if risk_map.mines[row, col]:
            moves.append(Flag(row, col))
            continue
        if position.flagged[row, col]:
            moves.append(Flag(row, col, on=False))
        moves.append(Reveal(row, col))
    return moves


def is_pending(move: Action, face: str) -> bool:
    """Whether a planned move still has work to do on a cell that now shows `face`."""
    return face == ("F" if isinstance(move, Flag) and not move.on else "#")


def _guess(risk_map: RiskMap, near: Cell | None) -> list[int]:
    """A guess overrules someone's flag only when every doubtful cell has one."""
    cell, flagged = best_guess(risk_map, near), risk_map.position.flagged
    if cell is None:
        return []
    if flagged.item(cell):
        return safest(risk_map, risk_map.doubtful & ~flagged, near) or [cell]
    return [cell]
