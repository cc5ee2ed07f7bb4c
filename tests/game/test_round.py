"""Flags, chords, credit and times."""

import pytest
from hypothesis import given

from cosweep import Forbidden, GameOver, Refusal, Size
from cosweep.core.errors import Stale
from cosweep.game.round import Round
from tests.support.boards import changed, covered, minefield
from tests.support.model import Model, scripts

ADA, BOB = 1, 2


def started(picture, lives=1, flags=True, at=0):
    field = minefield(picture)
    round = Round(field.size, field.mines, lives, flags)
    round.start(field, at)
    return round


def play(round, move, player=ADA, at=0):
    """The refusal's code or None, and the spans."""
    kind, row, col, *extra = move
    try:
        if kind == "flag":
            return None, round.flag(row, col, *extra, player)
        return None, getattr(round, kind)(row, col, player, at, *extra)
    except Refusal as refusal:
        return refusal.code, []


def state(round):
    board = round.board
    return round.rows(), board.status, board.lives, board.safe_left, round.mines_left


@given(scripts())
def test_every_move_agrees_with_the_model_and_reports_all_it_changes(script):
    picture, lives, flags, moves = script
    round, model = started(picture, lives, flags), Model(picture, lives, flags)
    for move in moves:
        before = bytes(round.face)
        refusal, spans = play(round, move)
        assert refusal == model.play(move)
        assert state(round) == (
            model.rows,
            model.status,
            model.lives,
            model.safe_left,
            model.mines_left,
        )
        assert changed(before, round.face) <= covered(spans)
        assert bool(spans) == (before != round.face)


@given(scripts())
def test_a_round_resumes_from_its_mines_revealed_cells_and_owners(script):
    picture, lives, flags, moves = script
    round = started(picture, lives, flags)
    for move in moves:
        play(round, move)
        resumed = Round(round.size, round.board.mines, lives, flags)
        resumed.board.resume(round.board.minefield, round.board.revealed)
        resumed.owners.update(round.owners)
        resumed.status, resumed.over = round.status, round.over
        resumed.redraw()
        assert state(resumed) == state(round)


@pytest.mark.parametrize("side", [4, 60], ids=["walked", "flooded"])
@pytest.mark.parametrize("wrong", [(0, 2), (1, 1), (3, 0)])
def test_a_cascade_opens_a_wrong_flag_and_gives_it_back(side, wrong):
    # The cell in the corner is out of the cascade's reach, so the round goes on.
    round = started([".*".ljust(side, "."), *["." * side] * (side - 1)])
    round.flag(0, 1, True, ADA)
    round.flag(*wrong, True, BOB)
    round.reveal(side - 1, side - 1, ADA, 0)
    assert round.rows()[wrong[0]][wrong[1]] in "01"
    assert (round.face.count(b"F"), round.mines_left, round.owners) == (1, 0, {1: ADA})
    round.reveal(0, 0, ADA, 0)
    assert round.board.status == "won"


@pytest.mark.parametrize(("lives", "status"), [(1, "lost"), (2, "won")])
@pytest.mark.parametrize("picture", [["*..", "...", "..."], ["...", "...", "..*"]])
def test_a_chord_onto_a_mine_and_the_last_safe_cell_is_settled_by_the_lives(picture, lives, status):
    round = started(picture, lives)
    round.reveal(1, 1, ADA, 0)
    round.flag(0, 2, True, ADA)
    round.chord(1, 1, ADA, 0)
    assert (round.board.safe_left, round.board.status) == (0, status)


@pytest.mark.parametrize(("lives", "left"), [(1, 0), (2, 0), (3, 1)])
def test_a_chord_costs_a_life_for_each_mine(lives, left):
    round = started(["*.*", "..."], lives)
    round.reveal(0, 1, ADA, 0)
    round.flag(1, 0, True, ADA)
    round.flag(1, 2, True, ADA)
    round.chord(0, 1, ADA, 0)
    assert (round.rows()[0], round.board.lives) == ("X2X", left)


def test_an_exploded_mine_counts_as_a_flag_for_a_chord():
    round = started(["*..*."], lives=2)
    round.reveal(0, 0, ADA, 0)
    round.reveal(0, 1, ADA, 0)
    round.chord(0, 1, ADA, 0, marks=[0])
    assert (round.rows(), round.mines_left) == (["X11##"], 1)


def test_a_chord_on_flags_that_a_teammate_moved_is_stale():
    round = started(["*..*"])
    round.reveal(0, 1, ADA, 0)
    round.flag(0, 2, True, BOB)
    with pytest.raises(Stale):
        round.chord(0, 1, ADA, 0, marks=[0])
    assert round.rows() == ["#1F#"]


@pytest.mark.parametrize(("on", "face"), [(True, "F#"), (False, "##")])
def test_two_players_who_want_the_same_flag_do_not_cancel_each_other(on, face):
    round = started(["*."])
    round.flag(0, 0, not on, ADA)
    assert round.flag(0, 0, on, ADA) == [(0, 1)]
    assert round.flag(0, 0, on, BOB) == []
    assert round.rows() == [face]


@pytest.mark.parametrize(
    "move", [("flag", 0, 0, True), ("flag", 0, 0, False), ("reveal", 0, 0), ("chord", 0, 0, None)]
)
def test_no_move_on_a_flag_tells_what_is_under_it(move):
    def answers(picture):
        round = started(picture)
        return play(round, ("flag", 0, 0, True)), play(round, move), state(round)

    assert answers(["*.."]) == answers([".*."]) == answers(["..*"])


def test_mines_left_goes_below_zero():
    round = started(["*..."])
    for col in range(3):
        round.flag(0, col, True, ADA)
    assert round.mines_left == -2


def test_a_loss_shows_missed_mines_and_wrong_flags():
    round = started(["***.."])
    round.flag(0, 0, True, ADA)
    round.flag(0, 3, True, ADA)
    round.reveal(0, 1, ADA, 0)
    assert round.rows() == ["FX*!#"]


@pytest.mark.parametrize(("flags", "face", "mines_left"), [(True, "F2X", 0), (False, "#2X", 1)])
def test_a_win_flags_the_remaining_mines_if_flags_are_on(flags, face, mines_left):
    round = started(["*.*"], lives=2, flags=flags)
    round.reveal(0, 2, ADA, 0)
    round.reveal(0, 1, ADA, 0)
    assert (round.rows(), round.mines_left) == ([face], mines_left)


def test_a_flagless_round_forbids_flags_and_chords_even_off_the_board():
    round = started(["*."], flags=False)
    with pytest.raises(Forbidden, match="flagless"):
        round.flag(9, 9, True, ADA)
    with pytest.raises(Forbidden, match="flagless"):
        round.chord(9, 9, ADA, 0)


def test_only_a_reveal_that_opens_something_starts_the_clock():
    round = Round(Size(1, 3), 1)
    round.flag(0, 0, True, ADA)
    round.chord(0, 1, ADA, 5)
    assert not round.needs_mines(0, 0)
    round.reveal(0, 0, ADA, 6)
    assert (round.started_at, round.ended_at) == (None, None)
    assert round.needs_mines(0, 1)


@pytest.mark.parametrize("col", [0, 1], ids=["loss", "win"])
def test_the_clock_stops_at_the_last_move(col):
    round = started(["*."], at=100)
    round.reveal(0, col, ADA, 250)
    with pytest.raises(GameOver):
        round.reveal(0, 1 - col, BOB, 900)
    assert (round.started_at, round.ended_at) == (100, 250)


def test_a_round_never_ends_before_it_starts():
    round = started(["*."], at=100)
    round.reveal(0, 1, ADA, 97)
    assert round.ended_at == 100


def test_each_player_is_credited_with_their_own_cells():
    round = started(["...*.*."], lives=2)
    round.reveal(0, 0, ADA, 0)
    round.reveal(0, 1, BOB, 0)
    round.reveal(0, 4, BOB, 0)
    round.reveal(0, 3, BOB, 0)
    round.flag(0, 5, True, ADA)
    assert round.opened == {ADA: 3, BOB: 1}
    assert round.owners == {3: BOB, 5: ADA}
