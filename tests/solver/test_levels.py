"""Graded boards, positions and puzzles, against a plain implementation of the three levels."""

import pytest
from hypothesis import given, settings

from cosweep import Cell, Game, InvalidSettings, Minefield, SeededPlacement, Size
from cosweep.solver import NoGuessPlacement, analyse, grade_board
from cosweep.solver.limits import check_limits
from cosweep.solver.puzzles import make_puzzle
from tests.support.boards import game_on
from tests.support.layouts import positions
from tests.support.levels import LEVELS, level_of_board, level_of_position, safe_cells
from tests.support.needs import shared_data


@settings(max_examples=150)
@given(positions())
def test_a_position_has_the_lowest_level_that_finds_a_safe_cell(position):
    assert analyse(*position).logic == level_of_position(*position)


def test_a_board_has_the_lowest_level_that_clears_it():
    grades = set()
    for seed in range(80):
        field = SeededPlacement(seed).lay(Size(6, 6), 8, Cell(2, 2), "opening")
        grades.add(grade := grade_board(field, (2, 2)))
        assert grade == level_of_board(game_on(field), (2, 2)), seed
    assert grades == {*LEVELS, None}


def test_a_board_that_starts_on_a_mine_has_no_level():
    assert grade_board(Minefield.from_cells(1, 3, [(0, 0)]), (0, 0)) is None


def test_each_of_tathams_boards_has_a_level():
    for board in shared_data("noguess.json")["boards"]:
        field = Minefield.from_cells(board["rows"], board["cols"], board["mines"])
        assert grade_board(field, board["start"]) in LEVELS, board["game_id"]


@pytest.mark.parametrize("logic", LEVELS)
@pytest.mark.parametrize(
    ("rows", "cols", "mines"), [(5, 5, 4), (5, 5, 10), (9, 9, 10), (16, 16, 40)]
)
def test_a_graded_board_needs_its_level_and_no_more(rows, cols, mines, logic):
    for first in [(0, 0), (rows // 2, cols // 2)]:
        game = Game(rows, cols, mines, NoGuessPlacement(1, logic=logic))
        assert level_of_board(game, first) == logic


@pytest.mark.parametrize("logic", LEVELS)
def test_a_seed_repeats_an_expert_board_of_each_level(logic):
    placement = NoGuessPlacement(2, logic=logic)
    field, again = (placement.lay(Size(16, 30), 99, Cell(0, 9), "opening") for _ in range(2))
    assert (field, field.mines, grade_board(field, (0, 9))) == (again, 99, logic)


@pytest.mark.parametrize(
    ("rows", "cols", "mines", "logic", "message"),
    [
        (50, 51, 400, "easy", "at most 2,500 cells"),
        (4, 20, 12, "medium", "at least 5 rows"),
        (5, 5, 3, "medium", "at least 4 mines"),
        (16, 30, 38, "hard", "at least 39 mines"),
        (9, 9, 33, "hard", "at most 32 mines"),
    ],
)
def test_a_level_that_cannot_be_promised_is_refused(rows, cols, mines, logic, message):
    with pytest.raises(InvalidSettings, match=message):
        check_limits(Size(rows, cols), mines, logic)


def test_an_unknown_level_is_refused_with_the_known_ones():
    with pytest.raises(InvalidSettings, match="easy, medium, hard"):
        NoGuessPlacement(1, logic="fiendish")


@pytest.mark.parametrize("logic", LEVELS)
def test_a_puzzle_needs_its_level_and_proves_every_safe_cell(logic):
    for seed in range(12):
        puzzle = make_puzzle(logic, seed)
        assert level_of_position(puzzle.rows, puzzle.mines) == logic
        proved = {proof.cell for proof in puzzle.proofs}
        assert proved == analyse(puzzle.rows, puzzle.mines).safe
        assert proved >= safe_cells(puzzle.rows, puzzle.mines, logic)
