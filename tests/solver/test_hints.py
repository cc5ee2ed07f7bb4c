import pytest
from hypothesis import given, settings

from cosweep import Cell, Size
from cosweep.core.sentences import Sentence
from cosweep.solver.hints import hint
from tests.support.layouts import layouts, positions, risks
from tests.support.solving import scattered


@settings(max_examples=250)
@given(positions(most_hidden=9))
def test_a_hint_is_true_and_its_numbers_alone_prove_it(position):
    rows, mines = position
    found, risk = hint(rows, mines), risks(rows, mines)
    assert (found.kind == "safe") == (0 in risk.values())
    if found.kind == "none":
        assert set(risk.values()) <= {1}
        return
    assert found.risk == pytest.approx(risk[found.cell])
    if found.kind != "guess":
        counts_mines = "total" in found.reason or "still hidden" in found.reason
        fitting = layouts(rows, mines if counts_mines else None, found.because)
        assert {found.cell in layout for layout in fitting} == {found.kind == "mine"}


@pytest.mark.parametrize(
    ("rows", "mines", "reason"),
    [
        (["X1##"], 2, "C1 is safe: the 1 at B1 needs no more mines."),
        (["X1F#"], 2, "C1 is safe, despite its flag: the 1 at B1 needs no more mines."),
        (
            ["1#1#"],
            1,
            "D1 is safe: the 1 at C1 gets the mines it needs from cells that it shares with"
            " the 1 at A1.",
        ),
        (["1###"], 2, "B1 is a mine: the 1 at A1 needs a mine in every hidden cell around it."),
        (
            ["#1##"],
            1,
            "D1 is safe: the 1 at B1 and the board's total of 1 leave no room for a mine there.",
        ),
        (["#1#"], 1, "No cell is sure to be safe. C1 is the best guess, at 50% risk."),
        (["F2F"], 2, "Every safe cell is open."),
        (["###"], 1, "Nothing is open yet. A1 is a good place to start, at 33% risk."),
        (["#" * 27 + "1X"], 2, "AA1 is safe: the 1 at AB1 needs no more mines."),
    ],
)
def test_a_hint_gives_its_reason_in_one_line(rows, mines, reason):
    assert hint(rows, mines).reason == reason


def test_the_simplest_hint_takes_a_plain_mine_before_a_safe_cell_of_two_numbers():
    rows = ["1#1#"]
    assert hint(rows, 1).kind == "safe"
    found = hint(rows, 1, simplest=True)
    assert (found.kind, found.cell, found.because) == ("mine", (0, 1), ((0, 0),))


def test_the_simplest_hint_builds_on_a_flag_that_is_proved():
    found = hint(["1F1#"], 1, simplest=True)
    assert (found.kind, found.cell, found.because) == ("safe", (0, 3), ((0, 2),))


@settings(max_examples=100)
@given(positions(most_hidden=9))
def test_the_simplest_hint_is_true_whatever_the_flags_say(position):
    found = hint(*position, simplest=True)
    if found.cell:
        assert found.risk == pytest.approx(risks(*position)[found.cell])
        assert isinstance(found.reason, Sentence)


def test_a_mine_is_pointed_out_only_until_it_is_flagged():
    assert hint(["1###"], 2).kind == "mine"
    assert hint(["1F##"], 2).kind == "guess"


def test_no_mine_is_pointed_out_in_a_flagless_game():
    assert hint(["1###"], 2, flags=False).kind == "guess"


def test_a_wrong_flag_proves_nothing():
    assert hint(["F1#"], 1).kind == "guess"


def test_a_protected_first_cell_is_safe_wherever_the_asker_points():
    found = hint(["###"] * 3, 2, Cell(2, 0), protected=True)
    assert (found.kind, found.cell, found.risk) == ("safe", (2, 0), 0)


def test_a_mine_in_sight_comes_before_a_safe_cell_far_away():
    rows = ["X1" + "#" * 80 + "1"]
    assert hint(rows, 9, Cell(0, 0)).cell == (0, 2)
    assert hint(rows, 9, Cell(0, 82)).cell == (0, 81)


@pytest.mark.parametrize("near", [Cell(0, 0), Cell(150, 290)])
def test_on_a_huge_board_the_hint_is_close_to_the_asker(near):
    field, rows = scattered(Size(300, 300), 18_000, share=0.3)
    found = hint(rows, field.mines, near)
    assert found.kind == "safe"
    assert not field.mask[found.cell]
    assert max(abs(found.cell.row - near.row), abs(found.cell.col - near.col)) < 10
