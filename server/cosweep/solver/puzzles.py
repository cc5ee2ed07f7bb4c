"""Small boards on which one level of logic finds a safe cell, and the level below finds none."""

import random
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cosweep.core.board import Board
from cosweep.core.geometry import Size
from cosweep.core.minefield import Mask, Minefield, as_grid
from cosweep.core.placement import RandomPlacement
from cosweep.core.symbols import HIDDEN
from cosweep.game.presets import Logic
from cosweep.solver.budget import UNLIMITED, Budget
from cosweep.solver.hints import Hint, explain
from cosweep.solver.levels import GradedPlaythrough, grade_position
from cosweep.solver.position import Position
from cosweep.solver.proofs import Prover
from cosweep.solver.risk_map import RiskMap

_BOARDS = {"easy": (Size(6, 6), 7), "medium": (Size(7, 7), 11), "hard": (Size(7, 7), 15)}
# With more safe cells than this, or fewer hidden ones, a blind pick would do.
_MOST_SAFE = 5
_FEWEST_HIDDEN = 12


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`proofs` has one for each cell that is proved safe, the shortest first."""

    rows: list[str]
    mines: int
    probability: list[list[float]]
    proofs: list[Hint]


def make_puzzle(logic: Logic, seed: int) -> Puzzle:
    """Plays random boards until one comes to a position of this level."""
    rng = random.Random(f"puzzle:{logic}:{seed}")
    size, mines = _BOARDS[logic]
    while True:
        first = size.cell(rng.randrange(size.cells))
        field = RandomPlacement(rng.randbytes).lay(size, mines, first, "opening")
        for opened in _positions(field, size.index(*first), logic, rng):
            if np.count_nonzero(~opened) < _FEWEST_HIDDEN:
                break
            face = np.where(opened, as_grid(size, field.cells), np.uint8(HIDDEN))
            risk_map = RiskMap(Position(size.split(face.tobytes().decode()), mines))
            if risk_map.safe.sum() <= _MOST_SAFE and grade_position(risk_map) == logic:
                return _puzzle(risk_map)


def _positions(field: Minefield, first: int, logic: Logic, rng: random.Random) -> list[Mask]:
    """The open cells at each point where this level may be the one to go on."""
    if logic == "easy":
        board = Board(field.size, field.mines)
        board.lay(field)
        board.reveal([first])
        return [board.revealed]
    layout = bytearray(field.mask.tobytes())
    play = _Collector(field.size, layout, [first], rng, Budget(UNLIMITED), logic)
    play.clears()
    return play.positions


class _Collector(GradedPlaythrough):
    """Keeps each position in which its level was needed."""

    @cached_property
    def positions(self) -> list[Mask]:
        return []

    def _note(self, level: Logic, found: dict[int, bool]) -> None:
        if level == self._logic:
            self.positions.append(~self._mask(self._unsettled) & ~self._mask(self._layout))


def _puzzle(risk_map: RiskMap) -> Puzzle:
    position, prover = risk_map.position, Prover(risk_map.position)
    safe = np.flatnonzero(risk_map.safe).tolist()
    proofs = [explain(position, "safe", cell, prover.prove(cell)) for cell in safe]
    proofs.sort(key=lambda proof: len(proof.because))
    return Puzzle(
        position.size.split(position.face), position.mines, risk_map.risk.tolist(), proofs
    )
