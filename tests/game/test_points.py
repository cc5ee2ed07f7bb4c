"""Points, stuns and standings."""

from cosweep.game import entries
from tests.support.states import Script

ADA, BOB = 1, 2
BOARD = ["*...*", ".....", "*...*"]  # the middle opens all but the two side cells


def opened(**options):
    game = Script(BOARD, **options)
    game.reveal(ADA, 1, 2)
    return game


def test_a_cascade_scores_one_and_a_mine_minus_five():
    game = opened()
    game.reveal(BOB, 0, 0)
    game.reveal(BOB, 1, 2)
    assert game.points() == {ADA: 1, BOB: -5}


def test_a_chord_scores_each_cell_that_it_aims_at():
    game = Script(["*..", "...", "...", "***", "..."])
    game.reveal(ADA, 1, 1)
    game.flag(BOB, 0, 0)
    game.chord(BOB, 1, 1)
    assert game.points() == {ADA: 1, BOB: 7}


def test_flags_score_only_at_the_end_for_their_first_flagger_or_against_their_owner():
    game = opened(lives=1)
    game.flag(ADA, 0, 0)
    game.flag(BOB, 0, 0, on=False)
    game.flag(BOB, 0, 0)
    game.flag(ADA, 1, 0)
    game.flag(ADA, 1, 0, on=False)
    game.flag(BOB, 1, 0)
    game.flag(BOB, 2, 0)
    game.flag(BOB, 2, 0, on=False)
    assert game.points() == {ADA: 1}
    game.reveal(BOB, 0, 4)
    assert game.points() == {ADA: 2, BOB: -6}
    assert [tally["points"] for tally in game.shown()["result"]["tallies"]] == [2, -6]


def test_a_mine_stops_its_digger_alone_for_the_length_of_the_stun():
    game = opened(stun=5)
    game.reveal(BOB, 0, 0)
    assert game.shown()["stunned"] == [[BOB, game.now + 5000]]
    game.now += 4999
    assert [game.reveal(BOB, 1, 0), game.flag(BOB, 2, 0), game.chord(BOB, 0, 1)] == ["stunned"] * 3
    assert game.flag(ADA, 2, 0) is None
    game.now += 1
    assert game.reveal(BOB, 1, 0) is None


def test_a_stunned_player_may_send_an_old_reveal_again():
    game = opened(stun=5)
    game.reveal(BOB, 0, 0)
    assert [game.reveal(BOB, 0, 0), game.reveal(BOB, 1, 2)] == [None, None]


def test_a_stun_ranks_after_a_cell_off_the_board_and_before_other_marks():
    game = opened(stun=5)
    game.reveal(BOB, 0, 0)
    assert [game.reveal(BOB, 9, 9), game.chord(BOB, 0, 1, marks=[])] == ["out_of_bounds", "stunned"]


def test_a_chord_on_two_mines_costs_two_lives_and_stuns_once():
    game = Script(["*.*", "...", "...", "***", "..."], stun=2)
    game.reveal(ADA, 1, 1)
    game.flag(ADA, 1, 0)
    game.flag(ADA, 1, 2)
    game.chord(ADA, 1, 1)
    assert (game.shown()["lives"], game.shown()["stunned"]) == (7, [[ADA, game.now + 2000]])
    assert game.points() == {ADA: 1 + 4 - 10}


def test_a_server_whose_clock_is_behind_cannot_bring_a_stun_back():
    game = opened(stun=1)
    game.reveal(BOB, 0, 0)
    game.now += 1000
    game.flag(ADA, 2, 0)
    game.now -= 900
    assert game.reveal(BOB, 1, 0) is None


def win(game, finisher):
    game.reveal(ADA, 1, 2)
    game.reveal(finisher, 1, 0)
    game.reveal(finisher, 1, 4)


def test_standings_add_up_the_kept_rounds_that_were_won_or_lost():
    game = Script(BOARD, keep=2)
    win(game, ADA)
    game.next_round()
    game.reveal(BOB, 1, 2)  # abandoned
    game.next_round()
    win(game, BOB)
    shown = game.shown()
    assert [tuple(row.values()) for row in shown["standings"]] == [(ADA, 4, 0), (BOB, 2, 0)]
    assert shown["standings_rounds"] == 2
    game.next_round()
    assert [row["player"] for row in game.shown()["standings"]] == [BOB, ADA]


def test_a_lost_seat_leaves_the_standings():
    game = Script(BOARD)
    win(game, BOB)
    game.apply(entries.Remove(BOB, "next"))
    assert [row["player"] for row in game.shown()["standings"]] == [ADA]
