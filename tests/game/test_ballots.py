"""The crowd's moves, as the log takes them."""

from cosweep.game import entries
from tests.support.states import Script

BOARD = ["*...*", ".....", "*...*"]


def test_a_ballot_is_played_once_by_a_seat_of_its_own():
    game = Script(BOARD, audience="play")
    assert [game.ballot("flag", 0, 0, number=0), game.ballot("flag", 2, 0, number=0)] == [
        None,
        "stale",
    ]
    crowd = game.shown()["players"][-1]
    assert (crowd["bot"], crowd["crowd"], game.state.server_bots) == (True, True, [])
    assert game.shown()["owners"] == [[0, crowd["id"]]]


def test_a_dig_takes_a_flag_off_and_may_lay_the_mines():
    game = Script(BOARD, audience="play")
    game.flag(1, 1, 2)
    game.ballot("dig", 1, 2)
    assert game.rows() == ["#101#", "#202#", "#101#"]


def test_the_crowd_is_never_stunned_and_keeps_its_seat_in_the_next_round():
    game = Script(BOARD, audience="play", stun=5)
    assert [game.ballot("dig", *cell) for cell in [(1, 2), (0, 0), (1, 0)]] == [None] * 3
    assert (game.shown()["stunned"], game.points()) == ([], {3: -3})
    game.next_round()
    game.ballot("dig", 1, 2)
    assert [player["crowd"] for player in game.shown()["players"]] == [False, False, True]


def test_a_ballot_that_a_change_of_mode_overtook_does_nothing():
    game = Script(BOARD, audience="play")
    game.apply(entries.Configure(audience="advise"))
    assert (game.ballot("dig", 1, 2), len(game.shown()["players"])) == ("forbidden", 2)
