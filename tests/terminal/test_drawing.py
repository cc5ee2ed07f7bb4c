"""From a scene to the text on the screen."""

import re
from os import terminal_size

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosweep import Cell, Size, Status
from cosweep.terminal import help_text
from cosweep.terminal.backend import PanelLine, Scene, ShownHint
from cosweep.terminal.drawing import Renderer
from cosweep.terminal.fitting import width
from cosweep.terminal.session import ScreenState
from cosweep.terminal.styles import ColourMode, paint

CORNER = Cell(0, 0)


def screen_state(rows, *, cursor=CORNER, message="Play.", hint=None, **scene):
    facts = {"deal": "1", "status": Status.ONGOING, "mines": 10, "mines_left": 10, "seconds": 12}
    size, cells = Size(len(rows), len(rows[0])), "".join(rows).encode()
    return ScreenState(Scene(size, cells, **facts | scene), cursor, message, hint)


def lines(picture, window=None, renderer=None):
    frame = (renderer or Renderer(help_text.typed_footer)).draw(
        picture, window and terminal_size(window)
    )
    return paint(frame.lines, ColourMode.PLAIN).split("\n")


def test_the_screen_is_a_status_a_message_the_board_and_a_footer():
    board = ["##1001###", "111001121", "000000000", "221000000", "##1000000", "##2121100"]
    board += ["######222", "#########", "#########"]
    assert lines(screen_state(board, message="Reveal every cell that is not a mine.")) == [
        "9x9  mines left 10  flags 0/10  time 12s",
        "Reveal every cell that is not a mine.",
        "",
        "     A  B  C  D  E  F  G  H  I",
        "  1  #  #  1  ·  ·  1  #  #  #",
        "  2  1  1  1  ·  ·  1  1  2  1",
        "  3  ·  ·  ·  ·  ·  ·  ·  ·  ·",
        "  4  2  2  1  ·  ·  ·  ·  ·  ·",
        "  5  #  #  1  ·  ·  ·  ·  ·  ·",
        "  6  #  #  2  1  2  1  1  ·  ·",
        "  7  #  #  #  #  #  #  2  2  2",
        "  8  #  #  #  #  #  #  #  #  #",
        "  9  #  #  #  #  #  #  #  #  #",
        "",
        'type "<row> <col>" to reveal, f <row> <col> to flag, ? for help, q to quit',
    ]


def test_the_status_gives_the_width_first_and_counts_wrong_flags_too():
    status = lines(screen_state(["F!#", "X##"], mines_left=7, lives=2))[0]
    assert status == "3x2  mines left 7  flags 2/10  time 12s  lives 2"


@pytest.mark.parametrize(("rows", "cols"), [(16, 30), (2, 703), (1000, 2)])
def test_each_cell_stands_under_the_end_of_its_columns_name(rows, cols):
    header, *board = lines(screen_state(["#" * cols] * rows))[3 : 4 + rows]
    ends = [name.end() for name in re.finditer("[A-Z]+", header)]
    assert len(ends) == cols
    assert all([cell.end() for cell in re.finditer("#", line)] == ends for line in board)


@pytest.mark.parametrize("colours", [ColourMode.COLOUR, ColourMode.MONO])
def test_styles_move_no_character(colours):
    hint = ShownHint(Cell(0, 0), (Cell(0, 1), Cell(0, 2)), "")
    busy = screen_state(
        ["#1234567", "80FX*!##"], hint=hint, cursors={Cell(1, 7)}, status=Status.LOST
    )
    frame = Renderer(lambda _: "footer").draw(busy)
    styled = paint(frame.lines, colours)
    assert "\x1b[" in styled
    assert re.sub(r"\x1b\[[\d;]*m", "", styled) == paint(frame.lines, ColourMode.PLAIN)


def test_a_hint_and_its_proof_show_without_colour():
    hint = ShownHint(Cell(0, 2), (Cell(0, 0), Cell(0, 1)), "")
    assert lines(screen_state(["12#"], hint=hint))[3:5] == ["     A  B  C", "  1 (1)(2)[#]"]


@given(st.text(), st.sampled_from([None, (20, 12), (80, 24)]))
def test_no_name_title_chat_or_message_can_steer_the_terminal(text, window):
    text = f"\x1b[2J\x9b\n\x1b]0;\x07\u202e{text}"
    panel = (PanelLine(text * 9, brief=text), PanelLine(text, chat=True))
    hostile = screen_state(["#"], roster=text, message=text, title=text, panel=panel)
    assert all(line.isprintable() for line in lines(hostile, window))


@given(
    st.lists(st.builds(Cell, st.integers(0, 59), st.integers(0, 59)), min_size=1, max_size=4),
    st.tuples(st.integers(20, 200), st.integers(10, 70)),
    st.integers(0, 60),
)
def test_a_large_board_fits_the_window_with_the_cursor_in_view(walk, window, words):
    renderer = Renderer(lambda _: "footer")
    for cursor in walk:
        rows = ["#" * 60] * 60
        rows[cursor.row] = "#" * cursor.col + "F" + "#" * (59 - cursor.col)
        shown = screen_state(rows, cursor=cursor, message="word " * words, roster="team")
        frame = renderer.draw(shown, terminal_size(window))
        text = paint(frame.lines, ColourMode.PLAIN).split("\n")
        assert text[frame.cursor[0]][frame.cursor[1]] == "F"
        assert len(text) < window[1]
        assert all(len(line) < window[0] for line in text if "#" in line)


@pytest.mark.parametrize("window", [(0, 0), (1, 1), (5, 3)])
def test_a_tiny_window_still_gets_the_cell_under_the_cursor(window):
    shown = screen_state(["###", "#F#"], cursor=Cell(1, 1), message="A long message. " * 9)
    assert "  2  F" in lines(shown, window)


def test_the_view_stays_still_until_the_cursor_nears_its_edge():
    renderer, board = Renderer(help_text.no_footer), ["#" * 40] * 40

    def view(row):
        return lines(screen_state(board, cursor=Cell(row, 0)), (34, 17), renderer)[-1].partition(
            ";"
        )[0]

    assert view(0) == view(7) == "rows 1-10 of 40, columns A-J of A-AN"
    assert view(8) == view(3) == "rows 2-11 of 40, columns A-J of A-AN"


def talkative(board):
    panel = (PanelLine("team 1: Ada"), *(PanelLine(f"<Ada> {n}", chat=True) for n in range(30)))
    return screen_state(board, roster="playing: Ada", panel=panel)


def test_the_panel_stands_beside_a_board_that_leaves_room_with_the_latest_chat():
    shown = lines(talkative(["#" * 9] * 9), window=(80, 24))
    assert shown[4] == "  1" + "  #" * 9 + "   team 1: Ada"
    assert (shown[-4].strip(), len(shown)) == ("<Ada> 29", 23)


def test_the_panel_takes_a_few_lines_under_a_wide_board():
    shown = lines(talkative(["#" * 30] * 16), window=(80, 24))
    assert shown[-5:-1] == ["team 1: Ada", "<Ada> 27", "<Ada> 28", "<Ada> 29"]
    assert len(shown) == 23


FRIENDS = (
    "playing: Ada (you) 31, Bob the builder (stunned 4 s) -4, 田中さん 12, Cy 7, Wombat (bot) 17"
)


@pytest.mark.parametrize(("rows", "cols"), [(9, 9), (16, 16), (16, 30)])
def test_every_friends_points_show_in_a_standard_window(rows, cols):
    shown = lines(screen_state(["#" * cols] * rows, roster=FRIENDS), window=(80, 24))
    assert set(FRIENDS.split()) <= set(" ".join(shown).split())
    assert len(shown) < 24


def test_teams_that_do_not_fit_a_line_each_are_given_in_brief():
    teams = [PanelLine(f"team {n} [  ] 9 left (Ada)", brief=f"team {n}: 9 left") for n in range(8)]
    shown = lines(screen_state(["#" * 30] * 16, roster="Ada", panel=teams), window=(80, 24))
    assert re.findall(r"team (\d): 9 left", " ".join(" ".join(shown).split())) == list("01234567")


def test_a_narrow_window_drops_whole_parts_and_marks_what_it_cuts():
    state = screen_state(["#" * 30] * 16, lives=3, title="Friday", roster=FRIENDS)
    status, *_, roster, footer = lines(state, (40, 12), Renderer(help_text.keys_footer))
    assert status == "30x16  mines left 10  time 12s  lives 3"
    assert roster == "playing: Ada (you) 31, Bob the builder…"
    assert footer == "arrows move, ? for help, Q to quit"


@given(st.text("ab 田"), st.integers(40, 120), st.integers(10, 30), st.sampled_from([9, 16, 30]))
def test_other_peoples_text_stays_inside_the_window(text, columns, height, side):
    text *= 9
    panel = (PanelLine(text), PanelLine(text, chat=True))
    state = screen_state(["#" * side] * side, roster=text, title=text, panel=panel)
    shown = lines(state, (columns, height))
    assert max(map(width, shown)) <= columns
    assert len(shown) < height
