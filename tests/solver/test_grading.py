import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cosweep.solver import InvalidPosition, grade_move
from tests.support.layouts import cells_showing, grade_by_counting, layouts, positions
from tests.support.needs import shared_data


@settings(max_examples=150)
@given(positions(most_hidden=9), st.data())
def test_a_grade_matches_a_count_of_every_layout_and_its_proof_holds(position, data):
    rows, mines = position
    assume(hidden := cells_showing(rows, "#F"))
    aimed = data.draw(st.lists(st.sampled_from(hidden), min_size=1, max_size=3))
    found = grade_move(rows, mines, aimed)
    grade, *risks = grade_by_counting(rows, mines, aimed)
    assert (found.grade, [found.risk, found.best_risk]) == (grade, pytest.approx(risks))
    if grade in ("blunder", "needless"):
        cell = found.cell if grade == "blunder" else found.safe_cell
        fitting = layouts(rows, mines if found.counts_mines else None, found.because)
        assert {cell in layout for layout in fitting} == {grade == "blunder"}


def test_risks_match_the_reference_positions():
    for position in shared_data("probabilities.json")["positions"]:
        rows, odds = position["grid"], position["probabilities"]
        for row, col in cells_showing(rows, "#")[:2]:
            found = grade_move(rows, position["mine_count"], [(row, col)])
            assert found.risk == pytest.approx(odds[row][col], abs=1e-9), position["id"]
            assert (found.best_risk == 0) == bool(position["certain_safe"]), position["id"]


@pytest.mark.parametrize("cells", [[], [(0, 1)], [(0, -1)], [(1, 0)]])
def test_only_hidden_cells_of_the_board_can_be_graded(cells):
    with pytest.raises(InvalidPosition, match="hidden cells"):
        grade_move(["#1#"], 1, cells)
