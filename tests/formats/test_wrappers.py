"""Boards as spreadsheets, scripts, chats, exercises and replays hold them."""

import io
import random

import numpy as np
import pytest

from cosweep.formats import BadBoardFile, read_board
from tests.support.boards import picture_of

BOARD = ["*..", "..*"]
RAWVF = "RawVF_Version: Rev5\nWidth: 3\nHeight: 2\nMines: 2\nBoard:\n*00\n00*\nEvents:\n0.00 start"


def read(text):
    board = read_board(text.replace(" / ", "\n").encode())
    return picture_of(board.minefield), board.title


def refusal(data):
    with pytest.raises(BadBoardFile) as caught:
        read_board(data.replace(" / ", "\n") if isinstance(data, str) else data)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("1,0,0, / 0,0,1,", None),
        ("1,0,0, / 0,0,1", None),
        ("1,0,0 / 0,0,1 / ,,", None),
        ("1,0,0 / ,,,,, / 0,0,1", None),
        (";;;; / ;*;.;.; / ;.;.;*;", None),
        ("*\t.\t.\t / .\t.\t*\t / \t\t\t", None),
        ("*,2,1, / 1,2,*,", None),
        ("Mine,, / ,, / 1,0,0 / 0,0,1", "Mine"),
        (",,, / ,Mine,, / ,,, / ,1,0,0 / ,0,0,1", "Mine"),
        ("2,3, / 1,0,0 / 0,0,1", "2,3"),
        ("0,1,2 / 1,0,0 / 0,0,1", None),
        (",0,1,2 / 0,1.0,0.0,0.0 / 1,0.0,0.0,1.0", None),
        ("A,B,C / 1,0,0 / 0,0,1", "A,B,C"),
    ],
)
def test_a_sheets_padding_and_labels_are_no_cells(text, title):
    assert read(text) == (BOARD, title)


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("x,, / ,, / ,,", ["*..", "...", "..."]),
        ("1,1, / ,,", ["**.", "..."]),
        ("M,1, / 1,1, / ,,", ["*..", "...", "..."]),
        ("1,,0, / 0,1,,", ["*...", ".*.."]),
    ],
)
def test_where_safe_cells_are_left_empty_an_empty_row_or_column_counts(text, picture):
    assert read(text) == (picture, None)


@pytest.mark.parametrize(
    ("one", "zero", "separator"),
    [
        *((one, zero, ",") for one, zero in [("1.0", "0.0"), ("1.", "0."), ("+1", "-0.0")]),
        *(("1,0", "0,0", separator) for separator in ";\t "),
        ('"1,00"', '"0,00"', ","),
        ("1,00E+00", "0,00E+00", ";"),
        ("1e0", ".0", " "),
        ("01", "00", ","),
        ("\uff11", "\uff10", ","),
        ("TRUE", "FALSE", ";"),
    ],
)
def test_any_spelling_of_one_and_zero_gives_the_same_board(one, zero, separator):
    rows = [separator.join(one if cell == "*" else zero for cell in row) for row in BOARD]
    assert read("\n".join(rows)) == (BOARD, None)


def test_the_widest_board_is_read_as_numpy_saves_it():
    mask, file = np.eye(3, 1000), io.StringIO()
    np.savetxt(file, mask, header="made by\na script", footer="end")
    assert np.array_equal(read_board(file.getvalue()).minefield.mask, mask)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("``` / *.. / ..* / ```", None),
        ("```text / *.. / ..* / ``` / ", None),
        ("```*.. / ..*```", None),
        ("~~~ / *.. / ..* / ~~~", None),
        ("Try this: / ```csv / 1,0,0 / 0,0,1 / ``` / Good luck!", "Try this:"),
        ("``` / 03 02 00 02 00 00 02 01 / ```", None),
        ("# A board / # / # 2 3 / *.. / ..*", "# A board"),
        ("# by Zoë / # seed 7 / * . . / . . *", "# by Zoë"),
        ("Zoë / *.. / ..*", "Zoë"),
        ("Map / *.. / ..*", "Map"),
        ("2 3 / *.. / ..* / 0 0", "2 3"),
        (RAWVF, None),
        ("Width: 3 / Height: 2 / Mines: 2 / Board: / *00 / 00*", None),
    ],
)
def test_what_surrounds_a_board_is_left_out(text, title):
    assert read(text) == (BOARD, title)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("*o. / ..* / ...", "Line 1: Cell 2 is “o”"),
        ("*oO / ..* / ...", "Line 1: Cell 2 is “o”"),
        ("ooo / ..* / ...", "Line 1: Cell 1 is “o”"),
        ("1,0,oops / 0,0,1", "Line 1: Cell 3 is “oops”"),
        ("*,.,note one / .,.,note two", "Line 2: Cell 3 is “note two”"),
        ("# . . / . . * / . . .", "Line 1: Cell 1 is “#”"),
        ("1.0,0.5 / 0.0,0.0", "Line 1: Cell 2 is “0.5”"),
        ("# a / # b / *.. / .?*", "Line 4: Cell 2 is “?”"),
        ("Look / ``` / *.. / .?* / ```", "Line 4: Cell 2 is “?”"),
        ("``` / *.. / ``` / ..*", "Line 4: This row is outside"),
        ("3 3 / *.. / ..* / 0 0", "Line 1: This gives a size of 3×3, but the board is 2×3"),
        (RAWVF.replace("00*\n", ""), "Line 3: This replay gives height as 2, but its board has 1"),
        ("2 3 / *.. / ..* / 1 2 / *. / 0 0", "Line 4: The file holds several boards"),
        ("1 3 / *.. / 1 3 / ..*", "Line 3: The file holds several boards"),
        ("Field #1: / *1 /  / Field #2: / 1*", "Line 4: The file holds several boards"),
        ("``` / *. / ``` / ``` / .* / ```", "Line 4: The file holds several boards"),
    ],
)
def test_a_fault_inside_a_wrapping_keeps_its_line(text, start):
    assert refusal(text).startswith(start)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"*rmv\0\x01" + bytes(40), "an RMV replay"),
        (b"\x11M" + bytes(range(80)), "an MVF replay"),
        (b"\x34\0\x01\x02\x03\x05" + bytes(60) + b"\rMinesweeper Arbiter 0.52.3", "an AVF replay"),
        (b"\x03\x80\0\x10\x1e\0\x63\x10" + bytes(range(99)), "no board file"),
        (random.Random(1).randbytes(3000), "no board file"),
        (random.Random(1).randbytes(3000).replace(b"\0", b""), "no board file"),
        (b"<!doctype html>\n<title>Not found</title>", "no board file"),
        (b'{"a": 1}', "no board file"),
    ],
    ids=["rmv", "mvf", "avf", "evf", "noise", "noise without NUL", "a page", "json"],
)
def test_a_replay_or_junk_is_named_with_the_formats_that_are_read(data, kind):
    message = refusal(data)
    assert kind in message
    assert "a text grid, CSV, MBF or RAWVF" in message
    assert "bytes" not in message
