"""One piece of advice for a player, with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from cosweep.core.geometry import Cell
from cosweep.core.minefield import Mask
from cosweep.solver.guessing import best_guess
from cosweep.solver.position import Position
from cosweep.solver.proofs import Proof, Prover
from cosweep.solver.risk_map import QUICK, RiskMap

_CANDIDATES = 5
_MOST_NAMED = 4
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
) -> Hint:
    """A safe cell close to `near`, or else a mine still to be flagged, or else the best guess.

    Flags are never evidence. Without `flags`, nobody can mark a mine, so none is pointed out.
    `protected` says that the round's first reveal cannot hit a mine.
    """
    position = Position(rows, mines)
    if protected and (first := position.first_cell(near)):
        return Hint("safe", first, 0.0, (), "The first cell is always safe. Start anywhere.")
    risk_map = RiskMap(position, near, QUICK)
    safe = _closest(position, risk_map.safe, near)
    unflagged = _closest(position, risk_map.mines & ~position.flagged, near) if flags else []
    if safe and (_in_sight(position, safe, near) or not _in_sight(position, unflagged, near)):
        return _certainty(position, "safe", _in_sight(position, safe, near) or safe)
    if unflagged:
        return _certainty(position, "mine", _in_sight(position, unflagged, near) or unflagged)
    cell = best_guess(risk_map, near)
    if cell is None:
        return Hint("none", None, None, (), "Every safe cell is open.")
    return Hint(
        "guess", position.size.cell(cell), risk_map.risk.item(cell), (), _odds(risk_map, cell)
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


def _certainty(position: Position, kind: Literal["safe", "mine"], cells: list[int]) -> Hint:
    """The one of these certain cells that is easiest to see."""
    prover = Prover(position)
    proofs = {cell: proof for cell in cells if (proof := prover.prove(cell))}
    cell = min(proofs, key=lambda c: (proofs[c].counts_mines, len(proofs[c].numbers)), default=None)
    if cell is None:
        cell, numbers, why = cells[0], [], "it follows from a long chain of numbers"
    else:
        numbers, why = proofs[cell].numbers, _argument(position, kind == "mine", proofs[cell])
    claim = "is a mine" if kind == "mine" else "is safe"
    if position.flagged.item(cell):
        claim += ", despite its flag"
    return Hint(
        kind,
        position.size.cell(cell),
        float(kind == "mine"),
        tuple(map(position.size.cell, numbers)),
        f"{_name(position, cell)} {claim}: {why}.",
    )


def _argument(position: Position, mine: bool, proof: Proof) -> str:
    named = [f"the {position.face[at]} at {_name(position, at)}" for at in proof.numbers]
    if len(named) == 1 and not proof.counts_mines:
        if mine:
            return f"{named[0]} needs a mine in every hidden cell around it"
        return f"{named[0]} needs no more mines"
    if len(named) == 2 and not proof.counts_mines and not mine:
        return f"{named[0]} gets the mines it needs from cells that it shares with {named[1]}"
    if len(named) > _MOST_NAMED:
        named = [named[0], f"{len(named) - 1} other numbers"]
    if proof.counts_mines:
        if not named:
            return "only mines are still hidden" if mine else "no mine is still hidden"
        named.append(f"the board's total of {position.mines}")
    evidence = f"{', '.join(named[:-1])} and {named[-1]}"
    return f"{evidence} {'only add up with' if mine else 'leave no room for'} a mine there"


def _odds(risk_map: RiskMap, cell: int) -> str:
    name, risk = _name(risk_map.position, cell), risk_map.risk.item(cell)
    percent = f"{min(max(risk, 0.01), 0.99):.0%}"
    if risk_map.position.hidden.all():
        return f"Nothing is open yet. {name} is a good place to start, at {percent} risk."
    if not risk_map.exact:
        return f"No safe cell was found nearby. {name} is a fair guess, at about {percent} risk."
    advice = f"No cell is sure to be safe. {name} is the best guess, at {percent} risk"
    if risk > risk_map.risk[risk_map.doubtful].min() + 0.01:
        return f"{advice}; safer cells would help less."
    return f"{advice}."


def _name(position: Position, index: int) -> str:
    """A cell as its board labels it: column A to Z, then AA; row from 1."""
    row, col = position.size.cell(index)
    letters = ""
    while col >= 0:
        letters = ascii_uppercase[col % 26] + letters
        col = col // 26 - 1
    return f"{letters}{row + 1}"
