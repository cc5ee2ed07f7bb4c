"""`cosweep play` with its input and output redirected."""

import re
import subprocess

import pytest

from tests.support.command_line import COSWEEP, board_file, call, environment, pipe
from tests.support.waiting import PATIENCE

WIN = "1 4\n3 1\n"


@pytest.fixture
def board(tmp_path):
    return board_file(tmp_path, ["*...", "....", "...*"])


@pytest.mark.parametrize(
    ("typed", "code"),
    [(WIN, 0), (f"{WIN}q\nnew\n", 0), (f"1 1\nnew\n{WIN}", 0), (f"{WIN}new\n", 1), ("1 1\n", 1)],
)
def test_the_exit_code_tells_whether_the_last_board_was_won(board, typed, code):
    done = pipe("play", "--board", board, typed=typed)
    assert (done.returncode, done.stderr) == (code, "")
    assert "\x1b" not in done.stdout


def test_play_goes_on_after_bad_lines(board):
    typed = f"dig\n9 9\n\udcff\x00\n{'1' * 10_000}\n?\n{WIN}"
    done = pipe("play", "--board", board, typed=typed)
    assert done.returncode == 0
    for reply in ("Unknown command 'dig'", "Row 9 is off", "too long", "Legend:"):
        assert done.stdout.count(reply) == 1


def test_a_script_saved_on_windows_plays_even_where_the_output_is_ascii(board):
    done = pipe("play", "--board", board, typed="\ufeff1 4\r\n3 1", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "  1  #  1  .  .\n" in done.stdout


@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_play_goes_on_with_an_output_closed(board, closed):
    command = ["sh", "-c", f'exec "$@" {closed}', "sh", *COSWEEP, "play", "-k", "--board", board]
    done = subprocess.run(
        command, input=WIN.encode(), capture_output=True, env=environment(), timeout=PATIENCE
    )
    assert done.returncode == 0
    assert b"cosweep:" not in done.stdout


def test_keys_fall_back_to_typed_commands(board):
    done = pipe("play", "--keys", "--board", board, typed=WIN)
    assert done.returncode == 0
    assert "--keys needs a terminal" in done.stderr


def test_following_the_hints_wins_a_no_guess_board():
    command = [*COSWEEP, "play", "-i", "--no-guess"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment(), **pipes) as game:
        print("8 8\nhint", file=game.stdin, flush=True)
        while (line := game.stdout.readline()) and not line.startswith("You win!"):
            if line.startswith("Hint: "):
                cell, claim = re.match(r"Hint: (\w+) is (safe|a mine)", line).groups()
                verb = "open" if claim == "safe" else "flag"
                print(f"{verb} {cell}\nhint", file=game.stdin, flush=True)
        game.communicate(timeout=PATIENCE)
    assert game.returncode == 0


def test_offline_play_imports_neither_the_server_nor_the_network():
    done = pipe("play", typed="5 5\n", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "cosweep.terminal.offline" in imported
    unwanted = {f"cosweep.{name}" for name in ("web", "live", "store", "client", "solver")}
    assert not imported & (unwanted | {"starlette", "uvicorn", "websockets", "prompt_toolkit"})


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], "9x9  mines left 10"),
        (["-b"], "9x9  mines left 10"),
        (["-i"], "16x16  mines left 40"),
        (["-e"], "30x16  mines left 99"),
        (["-d", "Expert"], "30x16  mines left 99"),
        (["--difficulty", "intermediate"], "16x16  mines left 40"),
    ],
)
def test_an_option_picks_the_difficulty_and_the_end_of_input_quits(options, status):
    done = pipe("play", *options)
    assert (done.returncode, done.stdout[: len(status)]) == (1, status)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-b", "-e"], "not beginner and expert"),
        (["-d", "hard"], "Unknown difficulty 'hard'"),
        (["--seed", "-1"], "--seed"),
        (["--board", "x", "-e"], "cannot go with a difficulty"),
        (["--board", "x", "--no-guess"], "cannot go with --no-guess"),
        (["http://127.0.0.1/g/x", "--seed", "0"], "A live game has its own board"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, cause):
    done = call("play", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_bad_board_file_is_named_with_its_fault(tmp_path):
    assert "absent.txt" in call("play", "--board", tmp_path / "absent.txt").stderr
    ragged = board_file(tmp_path, ["*..", "...", ".."])
    assert "line 3" in call("play", "--board", ragged).stderr.lower()
