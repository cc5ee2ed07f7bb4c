"""Teams, the start, and how a race ends."""

import pytest

from cosweep.game import entries
from tests.support.states import Script

BOARD = ["*...*", ".....", "*...*"]
OPENED = ["#101#", "#202#", "#101#"]


def teams(game):
    return {board["team"]: board["players"] for board in game.shown()["race"]["boards"]}


def places(game):
    return [board["place"] for board in game.shown()["race"]["boards"]]


def wins(game):
    return {row["player"]: row["wins"] for row in game.shown()["standings"]}


def finish(game):
    return game.apply(entries.Finish(game.state.deal))


def test_a_newcomer_joins_the_smallest_team_and_the_lowest_of_equals():
    game = Script(BOARD, players=4, teams=3)
    assert teams(game) == {1: [1, 4], 2: [2], 3: [3]}
    game.apply(entries.SetTeam(3, None))
    game.join()
    assert teams(game) == {1: [1, 4], 2: [2], 3: [5]}


@pytest.mark.parametrize(
    ("player", "team", "code"),
    [(1, 0, "invalid_settings"), (1, 3, "invalid_settings"), (9, 1, "not_found")],
)
def test_a_team_and_its_player_must_exist(player, team, code):
    assert Script(BOARD, teams=2).apply(entries.SetTeam(player, team)) == code


def test_teams_carry_over_where_they_exist():
    game = Script(BOARD, players=4, teams=3)
    game.apply(entries.SetTeam(2, 1))
    game.apply(entries.SetTeam(4, None))
    game.next_round(teams=0)
    game.next_round(teams=2)
    assert teams(game) == {1: [1, 2], 2: [3]}


def test_a_start_opens_the_middle_for_every_team_to_nobodys_credit():
    game = Script(BOARD, teams=2)
    before = game.state.deal
    assert game.start(wait=0) is None
    assert game.rows(1) == game.rows(2) == OPENED
    assert (game.shown(1)["started_at"], game.points(1)) == (game.now + 3000, {})
    assert game.state.deal != before
    assert (game.shown()["board"], game.shown()["safe_left"]) == ("#" * 15, 11)


@pytest.mark.parametrize("mode", [{"teams": 2}, {"date": "2026-01-01"}], ids=["race", "daily"])
def test_moves_and_hints_wait_for_the_end_of_the_countdown(mode):
    game = Script(BOARD, **mode)

    def tries():
        hint = game.apply(entries.Hinted(1, None))
        return {game.reveal(1, 1, 2), game.flag(1, 0, 0), game.chord(1, 0, 1), hint}

    assert tries() == {"not_started"}
    game.start(wait=2999)
    assert tries() == {"not_started"}
    game.now += 1
    assert tries() == {None}


def test_a_start_is_for_rounds_that_wait_for_one_and_comes_once():
    assert Script(BOARD).start() == "forbidden"
    game = Script(BOARD, teams=2)
    assert [game.start(online=[1]), game.start(), game.start()] == ["forbidden", None, "forbidden"]
    assert game.apply(entries.SetTeam(1, 2)) == "forbidden"


def test_the_offline_the_late_and_those_who_sit_out_are_sidelined():
    game = Script(BOARD, players=4, teams=3)
    game.apply(entries.SetTeam(4, None))
    game.start(online=[1, 2, 4])
    game.join()
    assert teams(game) == {1: [1], 2: [2]}
    assert [game.reveal(player, 1, 0) for player in (3, 4, 5)] == ["sidelined"] * 3


def test_a_team_that_is_out_sees_no_mine_until_the_end():
    game = Script(BOARD, teams=2, lives=1)
    game.start()
    game.flag(2, 1, 4)
    game.reveal(2, 0, 0)
    assert (game.rows(2), game.shown(2)["status"]) == (["X101#", "#202F", "#101#"], "ongoing")
    assert (game.reveal(2, 1, 0), game.points(2), places(game)) == (
        "sidelined",
        {2: -5},
        [None] * 2,
    )
    game.reveal(1, 1, 0)
    game.reveal(1, 1, 4)
    assert (game.rows(2), game.shown(2)["status"]) == (["X101*", "#202!", "*101*"], "lost")
    assert (game.shown(1)["status"], game.points(2)) == ("won", {1: 2, 2: -6})
    assert game.reveal(2, 1, 0) == "game_over"


def test_the_first_cleared_board_ends_the_race_and_ties_share_a_place():
    game = Script(BOARD, players=4, teams=4)
    game.start()
    for player, col in [(1, 0), (3, 4), (2, 0), (2, 4)]:
        game.reveal(player, 1, col)
    assert places(game) == [2, 1, 2, 4]
    assert [game.shown(team)["status"] for team in (1, 2, 3, 4)] == ["lost", "won", "lost", "lost"]
    assert game.shown()["standings"][0] == {"player": 2, "points": 2, "wins": 1}
    assert game.state.summary().status == "won"


def test_the_last_teams_last_life_ends_the_race_and_whoever_got_furthest_wins():
    game = Script(BOARD, teams=2, lives=1)
    game.start()
    for player, row, col in [(1, 0, 0), (2, 1, 0), (2, 0, 0)]:
        game.reveal(player, row, col)
    assert (places(game), game.state.summary().status) == ([2, 1], "lost")
    assert (wins(game), game.shown()["race"]["winners"]) == ({1: 0, 2: 1}, [2])


def test_an_opening_that_clears_the_board_is_a_tie():
    game = Script(["...", "...", "..."], teams=2)
    game.start()
    assert (places(game), game.shown(2)["status"]) == ([1, 1], "won")
    assert (wins(game), "winners" in game.shown()["race"]) == ({1: 0, 2: 0}, False)


def test_teams_that_share_first_place_both_win_if_another_is_behind():
    game = Script(BOARD, players=3, teams=3)
    game.start()
    game.reveal(1, 1, 0)
    game.reveal(3, 1, 4)
    finish(game)
    game.next_round()
    assert wins(game) == {1: 1, 2: 0, 3: 1}


def test_a_finish_ends_a_race_with_places_points_and_mines_shown():
    game = Script(BOARD, teams=2, stun=5)
    game.start()
    game.reveal(2, 1, 0)
    game.flag(2, 0, 0)
    game.reveal(1, 0, 4)
    assert finish(game) is None
    assert (places(game), game.points(1), game.shown(1)["stunned"]) == ([2, 1], {1: -5, 2: 2}, [])
    assert (game.rows(2), game.shown(2)["status"]) == (["F101*", "2202#", "*101*"], "lost")
    assert (finish(game), game.reveal(2, 1, 4)) == ("game_over", "game_over")


def test_a_finish_is_for_a_race_whose_countdown_has_ended():
    assert [finish(Script(BOARD)), finish(Script(BOARD, date="2026-01-01"))] == ["forbidden"] * 2
    game = Script(BOARD, teams=2)
    assert finish(game) == "not_started"
    game.start(wait=2999)
    assert (finish(game), game.apply(entries.Finish("d0"))) == ("not_started", "stale")
    game.now += 1
    assert finish(game) is None


def test_a_teams_clock_stops_at_its_last_life():
    game = Script(BOARD, teams=2, lives=1)
    game.start(wait=4000)
    game.reveal(2, 0, 0)
    out_at, game.now = game.now, game.now + 5000
    finish(game)
    assert [board.get("out_at") for board in game.shown()["race"]["boards"]] == [None, out_at]


def test_every_team_is_told_of_the_same_awards():
    game = Script(BOARD, players=3, teams=3)
    game.start()
    game.reveal(1, 0, 0)
    game.flag(2, 0, 0)
    game.flag(2, 0, 4)
    game.reveal(3, 1, 0)
    game.reveal(3, 1, 4)
    awards = [
        {"kind": "bomb_squad", "player": 1, "count": 1},
        {"kind": "flag_bearer", "player": 2, "count": 2},
    ]
    assert [game.shown(team)["result"]["awards"] for team in range(4)] == [awards] * 4


@pytest.mark.parametrize(
    ("rounds", "kept"),
    [("PPP", "PP"), ("PPuu", "PPuu"), ("PuPuP", "PuP"), ("P" + "u" * 10, "u" * 10)],
)
def test_unplayed_rounds_push_no_played_one_out_until_five_times_as_many_are_kept(rounds, kept):
    game = Script(BOARD, lives=1)
    for round in rounds:
        if round == "P":
            game.reveal(1, 0, 0)
        game.next_round(keep=2)
    assert "".join("P" if past.started_at else "u" for past in game.state.past) == kept
