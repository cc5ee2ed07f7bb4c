"""Files that could be read in more than one way."""

import pytest
from hypothesis import assume, given

from cosweep.formats import BadBoardFile, read_board
from tests.formats.test_properties import minefields
from tests.support.boards import picture_of

CORNERS = ["*...", "....", "....", "...*"]


def read(text):
    board = read_board(text.replace("/", "\n"))
    return picture_of(board.minefield), list(board.warnings)


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("X1  /11  /  11/  1X", CORNERS),
        ("X1/11/  11/  1X/", CORNERS),
        ("X1  //11  //  11//  1X", CORNERS),
        ("    X1   /    11   /      11 /      1X ", CORNERS),
        ("Corners/X1  /11  /  11/  1X", CORNERS),
        ("4 4/X1  /11  /  11/  1X", CORNERS),
        ("X 1    /1 1    /    1 1/    1 X", CORNERS),
        ("*   /    /    /   *", CORNERS),
        ("X1/11//  11/  1X", ["*...", "....", "....", "....", "...*"]),
        ("X1 1X/11 11", ["*...*", "....."]),
        ("1X1/111/   ", [".*.", "...", "..."]),
        ("  X1  /  11  ", ["*.", ".."]),
        ("X 1/1 1", ["*.", ".."]),
    ],
)
def test_spaces_are_zeros_where_they_can_be_nothing_else(text, picture):
    assert read(text) == (picture, [])


def test_two_grids_are_joined_with_a_warning():
    assert read("*./..//../.*") == (
        ["*.", "..", "..", ".*"],
        ["Line 4: This row comes after a gap, and was joined to the board above it."],
    )


@given(minefields(least_cols=2))
def test_a_board_with_blank_zeros_is_read_whole(field):
    rows = field.size.split(field.cells.decode().replace("0", " "))
    assume(field.mines and len({len(row) - len(row.lstrip()) for row in rows}) > 1)
    assert read_board("\n".join(rows)).minefield == field


def test_a_margin_of_zeros_is_kept_with_a_warning():
    assert read("X1 /11 /   ") == (
        ["*..", "...", "..."],
        ["The spaces beside every row were read as safe cells."],
    )


def test_an_empty_row_under_a_title_is_kept_with_a_warning():
    assert read("Garden,,/,,/x,,/,,x") == (
        ["...", "*..", "..*"],
        ["Line 2: This empty row was read as safe cells."],
    )


@pytest.mark.parametrize(
    "text", ["x,,,x/,,,/,x,,", "*..//...//..*", "M11M/2221/1M10", "*00/00*", "1,0,0,/0,0,1,/,,,"]
)
def test_a_file_with_one_reading_has_no_warning(text):
    assert read(text)[1] == []


def test_pairs_that_could_be_rows_are_read_as_mbf_with_a_warning():
    picture, warnings = read("10/10/00/00")
    assert (len(picture), len(warnings)) == (16, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".1./1.2/...", "has clues, but no mines"),
        ("102/000", "has clues, but no mines"),
        ("3 3/2/0 1/2 2", "lists the mines' coordinates"),
        ("3 3 2/0 1/1 0", "lists the mines' coordinates"),
        ("20,20/2/10,11/12,3", "lists the mines' coordinates"),
    ],
)
def test_a_file_that_holds_no_grid_of_mines_says_so(text, cause):
    with pytest.raises(BadBoardFile, match=cause):
        read(text)
