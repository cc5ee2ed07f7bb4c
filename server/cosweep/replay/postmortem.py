"""Why each mine of a round went off, judged on the board as it stood just before."""

import contextlib
from collections.abc import Sequence

from cosweep.core.errors import RateLimited
from cosweep.core.geometry import Cell
from cosweep.core.symbols import EXPLODED, HIDDEN, MINE
from cosweep.game.entries import Chord, Flag, Move
from cosweep.game.round import FLAG, Round
from cosweep.protocol.records import Hit
from cosweep.runtime.solver_pool import SolverPool
from cosweep.solver.verdict import judge

# The hit that ends a round is listed and judged whatever these limits say.
MAX_HITS = 1000
# Judging needs a copy of the board for each hit, so large boards get fewer verdicts.
MAX_JUDGED = 200
MAX_JUDGED_CELLS = 20_000_000


class PostMortem:
    """Is shown each move of a replay, `before` it is applied and, if it counted, `after`."""

    def __init__(self, solver: SolverPool) -> None:
        self._solver = solver
        self._hits: list[Hit] = []
        self._cases: list[tuple[Hit, list[str]]] = []
        self._suspects: Sequence[int] = ()
        self._wrong_flags: list[tuple[int, int, int]] = []
        self._rows: list[str] | None = None

    def before(self, round: Round, move: Move) -> None:
        size, face, field = round.size, round.face, round.board.minefield
        self._suspects, self._wrong_flags, self._rows = (), [], None
        if isinstance(move, Flag) or not size.holds(move.row, move.col):
            return
        index = size.index(move.row, move.col)
        aimed = size.neighbours(index) if isinstance(move, Chord) else [index]
        self._suspects = [
            cell
            for cell in aimed
            if face[cell] == HIDDEN and (not field or field.cells[cell] == MINE)
        ]
        if not self._suspects:
            return
        most_judged = min(MAX_JUDGED, MAX_JUDGED_CELLS // size.cells)
        if isinstance(move, Chord) and field:
            wrong = [cell for cell in aimed if face[cell] == FLAG and field.cells[cell] != MINE]
            self._wrong_flags = [(round.owners[cell], *size.cell(cell)) for cell in wrong]
        elif len(self._cases) < most_judged or round.board.lives == 1:
            self._rows = round.rows()

    def after(self, round: Round, move: Move, count: int) -> None:
        for cell in self._suspects:
            if round.face[cell] == EXPLODED and (len(self._hits) < MAX_HITS or round.board.over):
                row, col = round.size.cell(cell)
                self._hits.append(hit := Hit(move=count, player=move.player, row=row, col=col))
                if self._wrong_flags:
                    hit.verdict, hit.wrong_flags, hit.exact = "wrong_flag", self._wrong_flags, True
                elif self._rows:
                    self._cases.append((hit, self._rows))

    async def hits(self, mines: int) -> list[Hit]:
        """If the solver is busy, the verdicts that are left stay `unknown`."""
        with contextlib.suppress(RateLimited):
            for hit, rows in self._cases:
                verdict = await self._solver.run(judge, rows, mines, Cell(hit.row, hit.col))
                hit.verdict, hit.exact = verdict.kind, verdict.exact
                hit.risk, hit.best_risk = verdict.risk, verdict.best_risk
                hit.safe_cell, hit.because = verdict.safe_cell, list(verdict.because)
                hit.counts_mines = verdict.counts_mines
        return self._hits
