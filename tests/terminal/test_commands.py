"""From typed words to commands."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosweep import Cell, Size
from cosweep.terminal.commands import AskHint, Go, Help, Move, NewBoard, Quit, parse
from cosweep.terminal.coordinates import BadInput, cell_label, column_label, pair_label, parse_pair

EXPERT = Size(16, 30)
LARGEST = Size(1000, 1000)
D3 = Cell(2, 3)


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        (Move("reveal", D3), ["3 4", "reveal 3 4", "r 3 4", "open 3 4"]),
        (Move("flag", D3), ["flag 3 4", "f 3 4", "mark 3 4"]),
        (Move("chord", D3), ["chord 3 4", "c 3 4"]),
        (Go(D3), ["go 3 4", "goto 3 4"]),
        (NewBoard("beginner"), ["difficulty beginner", "difficulty 1"]),
        (NewBoard("intermediate"), ["difficulty intermediate", "difficulty 2"]),
        (NewBoard("expert"), ["difficulty expert", "difficulty 3"]),
        (NewBoard(), ["new"]),
        (AskHint(), ["hint", "h"]),
        (Help(), ["help", "?"]),
        (Quit(), ["quit", "q", "exit"]),
        (None, [""]),
    ],
)
def test_every_alias_is_read_in_any_case_and_spacing(command, lines):
    for line in lines:
        assert parse(line, EXPERT) == command
        assert parse(f" \t{line.upper().replace(' ', '   ')} \r\n", EXPERT) == command


@pytest.mark.parametrize("cell", ["3 4", "3 d", "3 D", "3,4", "3, d", "3d", "D3", "03 04"])
def test_a_cell_can_be_spelled_in_several_ways(cell):
    assert parse(cell, EXPERT) == Move("reveal", D3)
    assert parse(f"f {cell}", EXPERT) == Move("flag", D3)


def test_a_column_that_is_also_a_verb_is_still_a_column():
    assert parse("f 2 f", EXPERT) == parse("f f2", EXPERT) == Move("flag", Cell(1, 5))
    assert parse("c2", EXPERT) == Move("reveal", Cell(1, 2))


def test_columns_run_on_from_z_to_aa():
    labels = [column_label(col) for col in (0, 25, 26, 29, 701, 702, 999)]
    assert labels == ["A", "Z", "AA", "AD", "ZZ", "AAA", "ALL"]


@given(st.builds(Cell, st.integers(0, 999), st.integers(0, 999)))
def test_a_cell_can_be_typed_as_it_is_named(cell):
    assert parse(cell_label(cell), LARGEST) == Move("reveal", cell)
    assert parse_pair(pair_label(cell), LARGEST) == cell


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dig 3 4", "Unknown command 'dig'"),
        ("f3 4", "Unknown command 'f3'"),
        ("3", "one row and one column"),
        ("flag", "as in flag 3 4"),
        ("3 4 5", "one row and one column"),
        ("0 1", "Row 0 is off the board: rows run from 1 to 16"),
        ("-1 1", "Row -1 is off the board"),
        ("17 1", "Row 17 is off the board"),
        ("1 0", "Column 0 is off the board"),
        ("1 31", "columns run from A to AD, or 1 to 30"),
        ("1 ae", "Column AE is off the board"),
        ("f d 3", "'d' is not a row"),
        ("1 2.5", "'2.5' is not a column"),
        ("1 ²", "is not a column"),
        ("9" * 5000 + " 1", "…' is not a row"),
        ("difficulty", "Name a difficulty"),
        ("difficulty hard", "Unknown difficulty 'hard'"),
        ("new expert", "new takes nothing after it"),
        ("\x1b[A", "--keys"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_told_its_fault(line, cause):
    with pytest.raises(BadInput) as fault:
        parse(line, EXPERT)
    assert cause in str(fault.value)


@given(st.sampled_from(["", "f ", "3 ", "difficulty "]), st.text())
def test_any_line_gives_a_command_or_a_printable_fault(start, text):
    try:
        said = repr(parse(start + text, EXPERT))
    except BadInput as fault:
        said = str(fault)
    assert said.isprintable()
