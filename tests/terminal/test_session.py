"""Whole games alone, as typed lines and the pictures that follow."""

from cosweep import Cell, Game, SeededPlacement, Status
from cosweep.solver import analyse
from cosweep.terminal.commands import Step, parse
from cosweep.terminal.coordinates import cell_label
from cosweep.terminal.offline import OfflineBackend
from cosweep.terminal.session import Session
from tests.support.boards import minefield

BOARD = ["*...", "....", "...*"]


def sit(picture=BOARD, **options):
    return Session(OfflineBackend(minefield(picture), **options), again="Again?")


async def enter(session, *lines):
    """The message after the last of these lines."""
    for line in lines:
        await session.handle(parse(line, session.backend.scene().size))
    return session.screen_state().message


def rows(session):
    scene = session.backend.scene()
    text, cols = scene.cells.decode(), scene.size.cols
    return [text[start : start + cols] for start in range(0, len(text), cols)]


async def test_opening_every_safe_cell_wins_and_flags_the_mines():
    session = sit()
    assert await enter(session, "1 4", "3 1") == "You win! Every safe cell is open. Again?"
    assert rows(session) == ["F100", "1111", "001F"]
    assert session.won


async def test_a_mine_loses_and_shows_the_other_mines_and_wrong_flags():
    session = sit()
    assert await enter(session, "f 2 2", "1 1") == "Boom! You hit a mine. Game over. Again?"
    assert rows(session) == ["X###", "#!##", "###*"]
    assert await enter(session, "1 4") == "This board is lost. Again?"
    assert not session.won


async def test_flag_toggles_and_guards_its_cell():
    session = sit()
    assert await enter(session, "f 1 1", "1 1") == "A1 is flagged. Remove the flag to open it."
    assert session.backend.scene().mines_left == 1
    await enter(session, "f 1 1")
    assert rows(session)[0] == "####"


async def test_a_chord_opens_around_a_number_whose_flags_match():
    session = sit()
    assert await enter(session, "1 2", "c 1 2") == "B1 shows 1, but has 0 flags around it."
    await enter(session, "f 1 1", "c 1 2")
    assert rows(session) == ["F100", "1111", "####"]
    assert await enter(session, "c 1 2") == "Nothing is left to open around B1."


async def test_a_chord_on_a_mistaken_flag_loses():
    session = sit()
    await enter(session, "1 2", "f 2 1", "c 1 2")
    assert session.backend.scene().status is Status.LOST


async def test_a_move_that_does_nothing_says_why():
    session = sit()
    assert await enter(session, "c 1 2") == "B1 is not an open number, so it cannot be chorded."
    assert await enter(session, "1 2", "1 2") == "B1 is already open."
    assert await enter(session, "f 1 2") == "B1 is already open."


async def test_go_moves_the_cursor_and_opens_nothing():
    session = sit()
    assert await enter(session, "go 2 c") == "The cursor is at C2."
    assert (session.cursor, rows(session)) == (Cell(1, 2), ["####"] * 3)


async def test_the_cursor_stops_at_the_edge():
    session = sit()
    for step in (Step(-1, 10), Step(1, -1)):
        await session.handle(step)
    assert session.cursor == Cell(1, 2)


async def test_new_keeps_the_difficulty_and_the_cursor_stays_on_a_smaller_board():
    session = Session(OfflineBackend())
    await enter(session, "difficulty 3", "go 16 ad", "1 1", "new")
    assert (rows(session), session.backend.scene().mines) == (["#" * 30] * 16, 99)
    await enter(session, "difficulty beginner")
    assert session.cursor == Cell(8, 8)


async def test_new_replays_a_given_layout_and_forgets_the_win():
    session = sit()
    await enter(session, "1 4", "3 1", "new", "1 4")
    assert (rows(session), session.won) == (["#100", "#111", "####"], False)


async def test_a_seed_deals_the_boards_of_a_live_games_rounds():
    session = Session(OfflineBackend("expert", seed=7))
    for round in (1, 2):
        game = Game(16, 30, 99, SeededPlacement(7, round))
        game.reveal(4, 5)
        await enter(session, "5 6")
        assert tuple(rows(session)) == game.view().rows
        await enter(session, "new")


async def test_the_first_cell_opens_an_area():
    session = Session(OfflineBackend("expert"))
    for _ in range(20):
        await enter(session, "new", "8 8")
        assert session.backend.scene()[Cell(7, 7)] == "0"


async def test_the_clock_runs_from_the_first_reveal_to_the_end():
    now = 0
    session = sit(clock=lambda: now)
    seconds = []
    for line in ("f 1 1", "1 4", "3 1", "go 1 1", "new"):
        await enter(session, line)
        now += 5
        seconds.append(session.backend.scene().seconds)
    assert seconds == [0, 5, 5, 5, 0]


async def test_a_hint_points_at_a_cell_and_its_proof_until_the_next_move():
    session = sit()
    message = await enter(session, "1 4", "hint")
    hint = session.screen_state().hint
    assert message.startswith(f"Hint: {cell_label(hint.cell)} is safe: ")
    assert (session.cursor, BOARD[hint.cell.row][hint.cell.col]) == (hint.cell, ".")
    assert {rows(session)[row][col] for row, col in hint.because} == {"1"}
    await session.handle(Step(0, 1))
    assert session.screen_state().hint == hint
    await enter(session, "f 1 1")
    assert session.screen_state().hint is None


async def test_a_hint_admits_a_guess_and_gives_its_risk():
    assert "50% risk" in await enter(sit(["*.", "..", ".."]), "3 1", "hint")


async def test_a_hint_does_not_call_a_layouts_first_cell_safe():
    assert "always safe" in await enter(Session(OfflineBackend()), "hint")
    assert "safe" not in await enter(sit(), "hint")


async def test_a_no_guess_board_falls_to_proven_moves():
    session = Session(OfflineBackend("expert", seed=1, no_guess=True))
    await enter(session, "1 1")
    while not session.won:
        safe = analyse(rows(session), 99).safe
        assert safe
        await enter(session, *map(cell_label, safe))


async def test_a_live_games_commands_say_that_they_need_one():
    for line in ("say hello", "react w", "start", "team 2", "knock"):
        assert (await enter(sit(), line)).startswith("That needs a live game.")
