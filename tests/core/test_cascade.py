import random

import pytest

from cosweep import Cell, Minefield, RandomPlacement, Size
from cosweep.core import cascade, regions
from cosweep.core.symbols import HIDDEN, ZERO
from tests.support.boards import changed, covered, game_on, minefield


def open_from(field, visible, start):
    after = bytearray(visible)
    opened, spans = cascade.cascade(field, after, start)
    assert opened == len(changed(visible, after))
    assert changed(visible, after) <= covered(spans)
    return after


def assert_flood_matches_walk(monkeypatch, field, visible, start):
    field.regions = None
    monkeypatch.setattr(cascade, "WALK_LIMIT", field.size.cells)
    walked = open_from(field, visible, start)
    monkeypatch.setattr(cascade, "WALK_LIMIT", 0)
    for cells_per_zero in (0, field.size.cells):  # by a list of its cells, and by a mask
        field.regions = None
        monkeypatch.setattr(cascade, "_CELLS_PER_LISTED_ZERO", cells_per_zero)
        assert open_from(field, visible, start) == walked
    return walked


@pytest.mark.parametrize("density", [0, 0.02, 0.05, 0.09, 0.15])
@pytest.mark.parametrize(
    ("rows", "cols"), [(1, 1), (1, 400), (400, 1), (9, 9), (14, 380), (110, 105)]
)
def test_flooding_and_walking_open_the_same_cells(monkeypatch, rows, cols, density):
    dice, size = random.Random(rows + cols), Size(rows, cols)
    field = RandomPlacement(dice.randbytes).lay(
        size, int(size.cells * density), Cell(0, 0), "opening"
    )
    # Some numbers are open already, as in play.
    visible = bytearray(
        content if content > ZERO and dice.random() < 0.1 else HIDDEN for content in field.cells
    )
    zeros = [index for index, content in enumerate(field.cells) if content == ZERO]
    for start in dice.sample(zeros, min(len(zeros), 8)):
        if visible[start] == HIDDEN:
            visible = assert_flood_matches_walk(monkeypatch, field, visible, start)


def test_many_thin_regions_have_the_board_labelled_once(monkeypatch):
    labelled, label = [], regions.label_zeros
    monkeypatch.setattr(regions, "label_zeros", lambda zeros: labelled.append(1) or label(zeros))
    field = minefield(["...*" * 100] * 300)
    visible = bytearray([HIDDEN]) * field.size.cells
    opened = [cascade.cascade(field, visible, col)[0] for col in range(1, 400, 4)]
    assert (opened, labelled) == ([900] * 100, [1])


def test_a_region_that_bends_round_a_wall_opens_whole():
    wall = "*" * 395 + "." * 5
    game = game_on([*["." * 400] * 3, wall, *["." * 400] * 3])
    assert game.reveal(0, 0).status == "won"


@pytest.mark.parametrize(("rows", "cols"), [(50, 50), (3, 1000), (1000, 3), (400, 400)])
def test_one_click_clears_a_large_board_with_one_mine(rows, cols):
    outcome = game_on(Minefield.from_cells(rows, cols, [(0, 0)])).reveal(rows - 1, cols - 1)
    assert outcome.status == "won"
    assert len(outcome.changes) == rows * cols


def test_the_largest_board_opens_in_one_cascade():
    field = Minefield.from_cells(1000, 1000, [(0, 0)])
    visible = bytearray([HIDDEN]) * 1_000_000
    assert cascade.cascade(field, visible, 500_500) == (999_999, [(1, 1_000_000)])
    assert visible == field.cells.replace(b"*", b"#")
