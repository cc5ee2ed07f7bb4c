"""Why each mine of a round went off, judged on the board as it stood just before."""

from cosweep.core.geometry import Cell
from cosweep.core.symbols import EXPLODED, HIDDEN, MINE
from cosweep.game.round import FLAG, WRONG_FLAG, Round
from cosweep.protocol.finished import Hit
from cosweep.protocol.records import Move
from cosweep.runtime.solver_pool import SolverPool
from cosweep.solver.verdict import judge

# The hit that ends a round is listed and judged whatever these limits say.
MAX_HITS = 1000
# Judging needs a copy of the board for each hit, so large boards get fewer verdicts.
MAX_JUDGED = 200
MAX_JUDGED_CELLS = 20_000_000

_UNSHOWN = bytes.maketrans(bytes((MINE, WRONG_FLAG)), bytes((HIDDEN, FLAG)))


class PostMortem:
    """Is shown each dig on one board, `before` it is applied and, if it counted, `after`.

    A race's `boards` share the limit on verdicts.
    """

    def __init__(self, round: Round, boards: int) -> None:
        self.hits: list[Hit] = []
        self._round = round
        self._most_judged = min(MAX_JUDGED, MAX_JUDGED_CELLS // round.size.cells) // boards
        self._cases: list[tuple[Hit, list[str]]] = []
        self._suspects: list[int] = []
        self._wrong_flags: list[tuple[int, int, int]] = []

    def before(self, row: int, col: int, *, chord: bool) -> None:
        """Looks at a few cells only, since the move may well be refused."""
        round = self._round
        size, face, field = round.size, round.face, round.board.minefield
        self._suspects, self._wrong_flags = [], []
        if size.holds(row, col):
            aimed = size.neighbours(size.index(row, col)) if chord else [size.index(row, col)]
            self._suspects = [cell for cell in aimed if face[cell] != EXPLODED]
            if chord and field:
                wrong = [cell for cell in aimed if face[cell] == FLAG and field.cells[cell] != MINE]
                self._wrong_flags = [(round.owners[cell], *size.cell(cell)) for cell in wrong]

    def after(self, move: Move, count: int) -> None:
        round = self._round
        for cell in self._suspects:
            if round.face[cell] == EXPLODED and (len(self.hits) < MAX_HITS or round.board.over):
                row, col = round.size.cell(cell)
                self.hits.append(hit := Hit(move=count, player=move.player, row=row, col=col))
                if self._wrong_flags:
                    hit.verdict, hit.wrong_flags, hit.exact = "wrong_flag", self._wrong_flags, True
                elif len(self._cases) < self._most_judged or round.board.over:
                    self._cases.append((hit, self._rows_before(cell)))

    async def judge(self, solver: SolverPool, address: str) -> None:
        """Raises `RateLimited` if the solver is busy. The verdicts that are left stay `unknown`."""
        mines = self._round.board.mines
        for hit, rows in reversed(self._cases):
            verdict = await solver.run(address, judge, rows, mines, Cell(hit.row, hit.col))
            hit.verdict, hit.exact = verdict.kind, verdict.exact
            hit.risk, hit.best_risk = verdict.risk, verdict.best_risk
            hit.safe_cell, hit.because = verdict.safe_cell, list(verdict.because)
            hit.counts_mines = verdict.counts_mines

    def _rows_before(self, cell: int) -> list[str]:
        """A reveal of a mine changes that cell alone, and at the round's end shows the others."""
        face = self._round.face.translate(_UNSHOWN)
        face[cell] = HIDDEN
        return self._round.size.split(face.decode())
