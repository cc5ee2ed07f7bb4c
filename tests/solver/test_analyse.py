import doctest

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cosweep import Cell, Size
from cosweep.solver import InvalidPosition, analyse
from cosweep.solver.position import Position
from cosweep.solver.risk_map import Effort, RiskMap
from tests.support.layouts import cells_showing, layouts, positions, risks
from tests.support.needs import ROOT
from tests.support.solving import scattered


@settings(max_examples=400)
@given(positions())
def test_the_analysis_agrees_with_brute_force(position):
    expected, analysis = risks(*position), analyse(*position)
    assert analysis.exact
    assert {(r, c): analysis.probability[r][c] for r, c in expected} == pytest.approx(expected)
    assert analysis.safe == {cell for cell, risk in expected.items() if risk == 0}
    assert analysis.mines == {cell for cell, risk in expected.items() if risk == 1}


@settings(max_examples=400)
@given(positions(), st.randoms(use_true_random=True))
def test_a_position_is_refused_exactly_when_no_layout_fits(position, chance):
    rows, mines = position
    for row, col in cells_showing(rows, "01234567"):
        if chance.random() < 0.1:
            number = abs(int(rows[row][col]) + chance.choice([-1, 1]))
            rows[row] = f"{rows[row][:col]}{number}{rows[row][col + 1 :]}"
    mines += chance.choice([-2, -1, 0, 0, 1, 2])
    if layouts(rows, mines):
        assert analyse(rows, mines).exact
    else:
        with pytest.raises(InvalidPosition, match="No layout"):
            analyse(rows, mines)


@settings(max_examples=300)
@given(positions(), st.integers(0, 6), st.integers(0, 150))
def test_whatever_the_budget_nothing_unproved_is_called_certain(position, clues, steps):
    risk_map = RiskMap(Position(*position), Cell(0, 0), Effort(clues, steps))
    for cell, risk in risks(*position).items():
        if risk_map.exact or risk_map.risk[cell] in (0, 1):
            assert risk_map.risk[cell] == pytest.approx(risk)
        assert 0 <= risk_map.risk[cell] <= 1


def test_a_frontier_past_the_budget_is_estimated_and_says_so():
    field, rows = scattered(Size(70, 70), 1400, share=0.3)
    analysis = analyse(rows, field.mines)
    assert not analysis.exact
    assert {bool(field.mask[cell]) for cell in analysis.safe} == {False}
    assert {bool(field.mask[cell]) for cell in analysis.mines} == {True}
    assert analysis.best in analysis.safe
    assert np.sum(analysis.probability) == pytest.approx(field.mines, rel=0.05)


def test_the_largest_board_is_exact_while_its_frontier_is_short():
    rows = ["1" + "#" * 999, *["#" * 1000] * 999]
    analysis = analyse(rows, 200_000)
    assert analysis.exact
    assert analysis.probability[1][1] == pytest.approx(1 / 3)
    assert analysis.probability[500][500] == pytest.approx(199_999 / 999_996)
    assert analysis.probability[analysis.best.row][analysis.best.col] < 0.21


def test_the_manuals_example_runs():
    manual = str(ROOT / "docs" / "solver.md")
    failed, attempted = doctest.testfile(manual, module_relative=False, encoding="utf-8")
    assert (failed, bool(attempted)) == (0, True)


def test_a_flag_is_no_evidence():
    assert analyse(["F1#"], 1).probability == [[0.5, 0, 0.5]]


def test_an_exploded_mine_is_evidence_and_counts_towards_the_total():
    analysis = analyse(["X1##"], 2)
    assert (analysis.safe, analysis.mines) == ({(0, 2)}, {(0, 3)})
    assert analysis.probability == [[1, 0, 0, 1]]


def test_the_mine_count_alone_can_prove_a_cell():
    assert analyse(["#1##"], 1).safe == {(0, 3)}


def test_a_lost_board_is_read_with_its_mines_shown():
    assert analyse(["X2*", "!2#"], 2).safe == {(1, 0), (1, 2)}


@pytest.mark.parametrize(
    ("rows", "mines", "message"),
    [
        ([], 0, "empty"),
        ([""], 0, "empty"),
        ("##", 1, "sequence of strings"),
        ([["#", "#"]], 1, "sequence of strings"),
        (["##", "#"], 1, "Row 1 is 1 wide, but row 0 is 2 wide"),
        (["##", "#9"], 1, "Row 1, col 1 is '9'"),
        (["#é"], 1, "Row 0, col 1 is 'é'"),
        (["#" * 1001], 1, "at most 1000"),
        (["##"], 1.0, "whole number"),
        (["##"], True, "whole number"),
        (["##"], -1, "mine count of -1"),
        (["##"], 10**30, "mine count"),
        (["#3#"], 2, "the 3 at row 0, col 1"),
        (["1#0"], 1, "No layout of mines fits"),
    ],
)
def test_a_malformed_or_impossible_board_names_its_fault(rows, mines, message):
    with pytest.raises(InvalidPosition, match=message):
        analyse(rows, mines)
