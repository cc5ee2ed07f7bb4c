import pytest
from hypothesis import given

from cosweep import Cell, Size
from cosweep.solver import InvalidPosition
from cosweep.solver.bbbv import bbbv
from cosweep.solver.verdict import judge
from tests.support.boards import minefield
from tests.support.layouts import positions, risks
from tests.support.solving import scattered


@given(positions(most_hidden=9))
def test_every_verdict_agrees_with_brute_force(position):
    risk = risks(*position)
    lowest = min(risk.values(), default=0)
    for cell in filter(risk.get, risk):
        verdict = judge(*position, Cell(*cell))
        assert verdict.kind == ("provable" if risk[cell] == 1 else "forced" if lowest else "risk")
        assert (verdict.risk, verdict.best_risk) == pytest.approx((risk[cell], lowest))
        assert risk.get(verdict.safe_cell) == (None if lowest else 0)


@pytest.mark.parametrize(
    ("rows", "mines", "col", "counts_mines"), [(["#1##"], 2, 3, True), (["01##"], 1, 2, False)]
)
def test_a_verdict_says_when_its_proof_needs_the_total_of_mines(rows, mines, col, counts_mines):
    verdict = judge(rows, mines, Cell(0, col))
    assert (verdict.kind, verdict.counts_mines) == ("provable", counts_mines)


def test_a_guess_is_never_called_forced_when_the_solver_ran_out_of_budget():
    rows = ["####" * 50, "#2##" * 50, "####" * 50, "####" * 50] * 50
    verdict = judge(rows, 8000, Cell(0, 0))
    assert (verdict.kind, verdict.exact) == ("unknown", False)


def test_on_a_huge_board_the_safe_cell_shown_is_close_to_the_mine():
    field, rows = scattered(Size(300, 300), 18_000, share=0.3)
    col = 200 + int(field.mask[200, 200:].argmax())
    row, safe_col = judge(rows, field.mines, Cell(200, col)).safe_cell
    assert not field.mask[row, safe_col]
    assert max(abs(row - 200), abs(safe_col - col)) < 10


@pytest.mark.parametrize("col", [0, 1, 2])
def test_a_cell_that_hides_no_mine_cannot_be_judged(col):
    with pytest.raises(InvalidPosition, match="hidden"):
        judge(["X1##"], 2, Cell(0, col))


def test_3bv_so_far_counts_only_what_is_open():
    field = minefield(["..*.*.."])
    opened = minefield(["**.*..."]).mask
    assert (bbbv(field), bbbv(field, opened)) == (3, 2)
