"""`cosweep generate`."""

import subprocess

import pytest

from cosweep import Cell, SeededPlacement, Size, Status
from cosweep.formats import read_board
from cosweep.solver import analyse, grade_board
from tests.support.boards import game_on
from tests.support.command_line import COSWEEP, call, environment
from tests.support.waiting import PATIENCE


def generated(options):
    done = call("generate", *options.split())
    assert done.returncode == 0, done.stderr
    return read_board(done.stdout).minefield


@pytest.mark.parametrize(
    ("options", "rows", "cols", "mines"),
    [
        ("", 9, 9, 10),
        ("-d expert", 16, 30, 99),
        ("--rows 2 --cols 5 --mines 9 --start 1,1", 2, 5, 9),
        ("--rows 1 --cols 1 --mines 0", 1, 1, 0),
    ],
)
def test_the_output_is_the_grid_and_nothing_else(options, rows, cols, mines):
    done = call("generate", *options.split())
    assert done.stdout.replace("*", ".") == ("." * cols + "\n") * rows
    assert (done.stdout.count("*"), done.stderr, done.returncode) == (mines, "", 0)


def test_logic_gives_a_no_guess_board_of_that_level():
    assert grade_board(generated("--logic medium --start 1,1"), (0, 0)) == "medium"


@pytest.mark.parametrize("options", ["-d expert", "-d expert --no-guess"])
def test_only_a_seed_repeats_a_board(options):
    assert generated(f"{options} --seed 0") == generated(f"{options} --seed 0")
    assert generated(f"{options} --seed 0") != generated(f"{options} --seed 1")
    assert generated(options) != generated(options)


def test_a_seed_and_a_start_give_the_board_that_a_game_would_deal():
    dealt = SeededPlacement(7).lay(Size(9, 9), 10, Cell(1, 2), "opening")
    assert generated("--seed 7 --start 2,3") == generated("--seed 7 --start 2,c") == dealt


def test_without_a_start_any_cell_may_be_a_mine():
    masks = [generated(f"--rows 3 --cols 3 --mines 7 --seed {seed}").mask for seed in range(5)]
    assert sum(masks).all()


@pytest.mark.parametrize(("option", "first"), [("--start 16,1", (15, 0)), ("", (8, 15))])
def test_logic_clears_a_no_guess_board_from_its_start(option, first):
    game = game_on(generated(f"-d expert --no-guess --seed 3 {option}"))
    game.reveal(*first)
    while game.status is Status.ONGOING:
        safe = analyse(game.view().rows, 99).safe
        assert safe
        for cell in safe:
            if game.status is Status.ONGOING:
                game.reveal(*cell)
    assert game.status is Status.WON


def test_a_start_that_was_not_given_is_told_beside_the_grid():
    assert "from 9,16" in call("generate", "-d", "expert", "--no-guess").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-d expert --mines 5", "but not both"),
        ("--rows 5 --mines 0", "--cols is missing"),
        ("--rows 0 --cols 5 --mines 1", "rows must be 1 to 1000"),
        ("--rows 2 --cols 2 --mines 4", "mines must be 0 to 3"),
        ("--rows 9 --cols 9 --mines 60 --no-guess", "at most 32 mines"),
        ("--rows many", "--rows"),
        ("-d hard", "Unknown difficulty"),
        ("--start 10,1", "--start: Row 10 is off the board"),
        ("--start 5", "is not ROW,COL"),
    ],
)
def test_a_board_that_cannot_be_made_is_refused_in_one_line(options, cause):
    done = call("generate", *options.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_reader_that_stops_early_causes_no_complaint():
    command = [*COSWEEP, "generate", "--rows", "1000", "--cols", "1000", "--mines", "1"]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        process.stdout.close()
        assert process.communicate(timeout=PATIENCE)[1] == b""


def test_output_that_cannot_be_written_is_one_line(tmp_path):
    (path := tmp_path / "board.txt").touch()
    with path.open() as read_only:
        done = subprocess.run(
            [*COSWEEP, "generate"], stdout=read_only, stderr=subprocess.PIPE, env=environment()
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
