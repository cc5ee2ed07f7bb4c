import pytest

from cosweep import Cell, Game, InvalidSettings, NoBoard, Size
from cosweep.solver import NoGuessPlacement, noguess
from cosweep.solver.limits import check_limits
from tests.support.solving import wins

EXPERT = Size(16, 30)


def lay(seed=1, round=1, first=(0, 0)):
    return NoGuessPlacement(seed, round).lay(EXPERT, 99, Cell(*first), "opening")


def is_cleared_by_logic(rows, cols, mines, first, seed=0):
    game = Game(rows, cols, mines, NoGuessPlacement(seed))
    return game.reveal(*first).changes[first] == "0" and wins(game, guess=False)


@pytest.mark.parametrize(("rows", "cols", "mines"), [(3, 4, 3), (4, 4, 6), (5, 5, 10), (3, 9, 10)])
def test_a_small_dense_board_needs_no_guess_from_any_first_cell(rows, cols, mines):
    size = Size(rows, cols)
    for index in range(size.cells):
        assert is_cleared_by_logic(rows, cols, mines, size.cell(index), seed=index)


@pytest.mark.parametrize(
    ("rows", "cols", "mines"),
    [(9, 9, 10), (16, 30, 99), (16, 30, 170), (20, 25, 200), (3, 166, 199), (50, 50, 750)],
)
def test_a_board_needs_no_guess_from_a_corner_an_edge_or_the_centre(rows, cols, mines):
    for first in [(0, 0), (rows - 1, cols // 2), (rows // 2, cols // 2)]:
        assert is_cleared_by_logic(rows, cols, mines, first)


def test_a_large_board_needs_no_guess():
    assert is_cleared_by_logic(100, 100, 2000, (50, 50))


def test_a_board_without_mines_may_have_any_shape():
    assert is_cleared_by_logic(1, 5, 0, (0, 2))


def test_the_seed_the_round_and_the_first_cell_decide_the_board():
    assert lay() == lay()
    assert len({lay(), lay(seed=2), lay(round=2), lay(first=(0, 1))}) == 4


def test_the_seed_stays_out_of_logs():
    assert "12345" not in repr(NoGuessPlacement(12345))


def test_a_search_that_runs_out_refuses_and_leaves_the_round_unstarted(monkeypatch):
    monkeypatch.setattr(noguess, "_STEPS", EXPERT.cells)
    game = Game(16, 30, 170, NoGuessPlacement(1))
    with pytest.raises(NoBoard, match="fewer mines"):
        game.reveal(0, 0)
    assert not game.view().started


@pytest.mark.parametrize(
    ("rows", "cols", "most"),
    [(3, 3, 0), (9, 9, 32), (16, 30, 192), (50, 50, 750), (100, 100, 2500), (200, 200, 8400)],
)
def test_one_mine_over_the_limit_is_refused_with_the_limit(rows, cols, most):
    check_limits(Size(rows, cols), most)
    with pytest.raises(InvalidSettings, match=f"at most {most:,} mines"):
        check_limits(Size(rows, cols), most + 1)


@pytest.mark.parametrize(
    ("rows", "cols", "message"),
    [(201, 200, "at most 40,000 cells"), (2, 30, "at least 3"), (167, 3, "at most 500 cells")],
)
def test_a_shape_beyond_the_limits_is_refused(rows, cols, message):
    with pytest.raises(InvalidSettings, match=message):
        NoGuessPlacement(1).lay(Size(rows, cols), 5, Cell(0, 0), "opening")


@pytest.mark.parametrize("first_click", ["safe", "any"])
def test_the_first_click_must_be_an_opening(first_click):
    with pytest.raises(InvalidSettings, match="opening"):
        NoGuessPlacement(1).lay(EXPERT, 99, Cell(0, 0), first_click)
