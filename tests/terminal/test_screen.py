"""A game alone on a real pseudo-terminal."""

import signal

import pytest

from tests.support.command_line import (
    CTRL_C,
    CTRL_D,
    DOWN,
    END,
    ENTER,
    ESC,
    HOME,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    RIGHT,
    UP,
    Terminal,
    board_file,
)

READY = "to quit"


@pytest.fixture
def board(tmp_path):
    return board_file(tmp_path, ["*...", "....", "...*"])


async def test_keys_move_reveal_flag_and_chord_to_a_win(board):
    with Terminal("play", "-k", "--board", board) as terminal:
        await terminal.shows(READY)
        terminal.type(RIGHT, ENTER, LEFT, "f")
        await terminal.shows("  1  F  1  #  #", "flags 1/2")
        terminal.type("F")
        await terminal.shows("  1  #  1  #  #", "flags 0/2")
        terminal.type("f", RIGHT, "c")
        await terminal.shows("  2  1  1  1  1")
        assert terminal.colours
        terminal.type(DOWN, DOWN, UP, DOWN, " ")
        await terminal.shows("You win!", "Press N")
        terminal.type("q")
        assert await terminal.ends() == 0
        assert terminal.restored
        assert b"You win!" in terminal.output.rpartition(b"\x1b[?1049l")[2]


async def test_the_same_keys_work_on_a_cyrillic_layout(board):
    flag, chord, hint, new, leave = "асртй"
    with Terminal("play", "-k", "--board", board) as terminal:
        await terminal.shows(READY)
        terminal.type(flag.upper(), RIGHT, ENTER, chord, hint)
        await terminal.shows("  1  F", "Hint: ", "flags 1/2")
        terminal.type(new)
        await terminal.shows("flags 0/2")
        terminal.type(leave)
        assert await terminal.ends() == 1


async def test_keys_change_the_difficulty_and_start_again():
    with Terminal("play", "--keys") as terminal:
        await terminal.shows(READY)
        for key, status in (("2", "16x16"), ("3", "30x16"), ("1", "9x9")):
            terminal.type(key, "f")
            await terminal.shows(f"{status}  mines", "flags 1/")
        terminal.type("n")
        await terminal.shows("9x9", "flags 0/10")
        terminal.type(ESC)
        assert await terminal.ends() == 1


async def test_a_hint_takes_the_cursor_so_that_enter_follows_it(board):
    with Terminal("play", "-k", "--board", board, NO_COLOR="1") as terminal:
        await terminal.shows(READY)
        terminal.type(END, ENTER, "h")
        await terminal.shows("Hint: C3 is safe", "[#]", "(1)")
        assert not terminal.colours
        terminal.type(ENTER)
        await terminal.shows("  3  #  #  1  #")


async def test_the_key_that_closes_the_help_makes_no_move(board):
    with Terminal("play", "-k", "--board", board) as terminal:
        await terminal.shows(READY)
        terminal.type("?")
        await terminal.shows("Legend:")
        terminal.type(ENTER, "f")
        await terminal.shows("  1  F  #  #  #")


async def test_a_board_larger_than_the_window_scrolls_and_follows_a_resize():
    with Terminal("play", "-k", "-e", lines=14, columns=50) as terminal:
        await terminal.shows("rows 1-7 of 16, columns A-O of A-AD")
        terminal.type(END, PAGE_DOWN, PAGE_DOWN, "f")
        await terminal.shows("rows 10-16", "AC AD\n", "#  F\nrows")
        terminal.type(HOME, PAGE_UP, PAGE_UP)
        await terminal.shows("rows 1-7 of 16, columns A-O")
        terminal.resize(30, 100)
        await terminal.shows("  A  B", "AC AD\n", "\n  1  #", "#  F\n")


@pytest.mark.parametrize("options", [["--keys"], []])
async def test_ctrl_c_leaves_the_terminal_as_it_was(options):
    with Terminal("play", *options) as terminal:
        await terminal.shows(READY)
        terminal.type(CTRL_C)
        assert await terminal.ends() == 1
        assert terminal.restored


async def test_ctrl_c_reaches_the_command_even_from_a_suite_that_ignores_it():
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        terminal = Terminal("play")
    finally:
        signal.signal(signal.SIGINT, handler)
    with terminal:
        await terminal.shows(READY)
        terminal.type(CTRL_C)
        assert await terminal.ends() == 1


async def test_being_terminated_leaves_the_terminal_as_it_was():
    with Terminal("play", "--keys") as terminal:
        await terminal.shows(READY)
        assert not terminal.restored
        terminal.process.terminate()
        assert await terminal.ends() == 1
        assert terminal.restored


@pytest.mark.parametrize(
    ("options", "env", "coloured"),
    [([], {}, True), ([], {"NO_COLOR": "1"}, False), (["--keys"], {"TERM": "dumb"}, False)],
)
async def test_typed_play_is_in_colour_only_where_that_is_wanted(board, options, env, coloured):
    with Terminal("play", "--board", board, *options, **env) as terminal:
        await terminal.shows(READY)
        terminal.type("1 4\n3 1\n", CTRL_D)
        assert await terminal.ends() == 0
        await terminal.shows("     A  B  C  D\n  1  F  1  ·  ·\n  2  1  1  1  1\n")
        assert (b"\x1b" in terminal.output) == bool(terminal.colours) == coloured


async def test_a_terminal_without_the_dot_shows_open_cells_as_full_stops(tmp_path):
    board = board_file(tmp_path, ["...*", "...."])
    with Terminal("play", "--keys", "--board", board, PYTHONIOENCODING="ascii") as terminal:
        await terminal.shows("mines left")
        terminal.type(ENTER)
        await terminal.shows("  2  .  .  1  #")
