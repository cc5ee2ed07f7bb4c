"""Races and starts over sockets. The rules themselves are in tests/game/test_race.py."""

import pytest

from cosweep.live.features import desertion
from cosweep.runtime import clock

RACE = {"difficulty": "intermediate", "teams": 2, "seed": 1, "lives": 1}


async def start(peer, *others):
    assert await peer.ask("start", deal=peer["deal"]) is None
    for other in others:
        await other.catches_up(peer)


async def dig_until_out(peer):
    while peer["lives"]:
        assert await peer.reveal(*divmod(peer["board"].index("#"), 16)) is None


async def test_a_race_runs_over_two_servers_from_start_to_places(create, skip_time):
    here, there = await create(**RACE)
    host, bob, watcher = await here.host(), await there.player(), await there.watcher()
    await start(host, bob, watcher)
    assert (host["race"]["team"], bob["race"]["team"], watcher["race"]["team"]) == (1, 2, None)
    assert (host["board"] == bob["board"], host.rows[8][8]) == (True, "0")
    assert await bob.reveal(8, 8, deal=bob["deal"]) == "not_started"
    skip_time(3)
    await dig_until_out(bob)
    await watcher.catches_up(bob)
    assert set(watcher["board"]) == set((await here.snapshot(team=2))["board"]) == {"#"}
    assert (bob["status"], await bob.reveal(8, 8, deal=bob["deal"])) == ("ongoing", "sidelined")
    await dig_until_out(host)
    await watcher.catches_up(host)
    assert [board["place"] for board in watcher["race"]["boards"]] == [1, 1]
    assert (watcher["race"]["team"], watcher["board"]) == (1, host["board"])
    assert (await here.snapshot(team=2))["race"]["team"] == 2


async def test_outsiders_see_the_board_that_they_ask_for_where_that_is_allowed(create, skip_time):
    here, there = await create(**RACE, show_boards=True)
    host, bob = await here.host(team=2), await there.player()
    first, second = await there.watcher(), await there.join(team=2)
    await start(host, bob)
    skip_time(3)
    await bob.flag(*divmod(bob["board"].index("#"), 16))
    for peer in (host, first, second):
        await peer.catches_up(bob)
    assert ["F" in peer["board"] for peer in (host, first, second)] == [False, False, True]
    await bob.say("cursor", row=1, col=1)
    await second.hears("presence", cursors=[[bob.id, 1, 1]])


async def test_changing_team_brings_a_snapshot_and_only_the_host_moves_others(create):
    here, there = await create(**RACE)
    host, bob = await here.host(), await there.player()
    assert await bob.ask("team", team=1, player=host.id) == "forbidden"
    assert await host.ask("team", team=None, player=bob.id) is None
    await bob.until(lambda: bob.heard("snapshot")[-1]["race"]["team"] is None)
    assert await host.ask("start", deal=host["deal"]) == "forbidden"
    assert await bob.ask("team", team=2) is None
    assert bob.heard("snapshot")[-1]["race"]["team"] == 2


async def test_a_player_starts_only_while_no_host_is_online_and_the_offline_stay_out(create):
    here, there = await create(**RACE)
    host, ada, bob = await here.host(), await there.player(), await there.player()
    assert await bob.ask("start", deal=bob["deal"]) == "forbidden"
    await bob.hears("presence", online=[host.id, ada.id, bob.id])
    await host.leave()
    await bob.hears("presence", online=[ada.id, bob.id])
    await start(bob)
    assert [board["players"] for board in bob["race"]["boards"]] == [[bob.id], [ada.id]]


@pytest.mark.parametrize("settings", [RACE, {"daily": True}], ids=["race", "daily"])
async def test_a_countdown_keeps_its_length_after_a_join_by_a_clock_that_is_ahead(
    create, skip_time, settings
):
    here, there = await create(**settings)
    host = await here.host()
    skip_time(60)
    bob = await there.player()
    skip_time(-60)
    await start(host, bob)
    assert bob["started_at"] <= clock.now() + 3000
    assert await bob.flag(*divmod(bob["board"].index("#"), len(bob.rows[0]))) == "not_started"
    skip_time(3)
    assert await bob.flag(*divmod(bob["board"].index("#"), len(bob.rows[0]))) is None


def teams(peer):
    return [board["players"] for board in peer["race"]["boards"]]


async def test_the_host_finishes_a_race_and_all_are_told_who_won_and_at_what_pace(
    create, skip_time
):
    here, there = await create(**RACE)
    host, bob = await here.host(recap=True), await there.player(recap=True)
    await start(host, bob)
    assert await host.ask("finish", deal=host["deal"]) == "not_started"
    skip_time(3)
    assert await bob.ask("finish", deal=bob["deal"]) == "forbidden"
    while bob["lives"]:
        await bob.reveal(*divmod(bob["board"].rindex("#"), 16))
    skip_time(60)
    assert await host.ask("finish", deal=host["deal"]) is None
    own, rival = await host.hears("recap"), await bob.hears("recap")
    assert (host["race"]["winners"], own["winner_pace"]) == ([2], rival["pace"])
    assert rival["pace"]["milliseconds"] < 60_000 <= own["pace"]["milliseconds"]
    (listed,) = (await bob.hears("rounds"))["rounds"]
    assert (listed["winners"], listed["places"][1]) == (
        [2],
        {"team": 2, "place": 1, "players": [bob.id]},
    )
    record = (await here.visit.http.get(f"/api/games/{here.id}/rounds/1")).json()
    assert record["race"] == bob["race"]


async def test_any_player_finishes_a_race_once_those_who_could_end_it_have_left(
    create, skip_time, monkeypatch
):
    monkeypatch.setattr(desertion, "DESERTED_SECONDS", 0.1)
    here, there = await create(**RACE)
    host, bob = await here.host(), await there.player()
    await start(host, bob)
    skip_time(3)
    await host.leave()
    await bob.hears("presence", online=[bob.id])
    assert await bob.ask("finish", deal=bob["deal"]) == "forbidden"
    await dig_until_out(bob)
    await bob.hears("deserted", deal=bob["deal"], on=True)
    host = await here.host(token=host.welcome["token"])
    await bob.hears("deserted", on=False)
    assert await bob.ask("finish", deal=bob["deal"]) == "forbidden"
    await host.leave()
    await bob.hears("deserted", on=True)
    assert await bob.ask("finish", deal=bob["deal"]) is None
    assert (bob["status"], bob["standings_rounds"]) == ("lost", 1)


async def test_only_those_online_count_towards_the_smallest_team(create):
    here, there = await create(**RACE)
    host, gone = await here.host(), await here.player()
    await gone.leave()
    await host.hears("presence", online=[host.id])
    late = await there.player()
    assert late.heard("snapshot")[0]["race"]["team"] == 2
    assert await host.ask("team", team=2) is None
    assert await host.ask("team", team=1, player=gone.id) is None
    assert await host.ask("team", team=1, player=late.id) is None
    assert await host.ask("add_bot") is None
    assert teams(host) == [[gone.id, late.id, late.id + 1], [host.id]]


async def test_a_first_race_splits_those_who_are_online_evenly(visit):
    game = await visit.create()
    host, gone, bob = await game.host(), await game.player(), await game.player()
    await gone.leave()
    await host.hears("presence", online=[host.id, bob.id])
    assert await host.new_round(settings=RACE) is None
    assert teams(host) == [[host.id, gone.id], [bob.id]]


async def test_a_start_for_everyone_waits_for_whoever_is_away_or_sits_out(visit):
    game = await visit.create(**RACE)
    host, _, cy = await game.host(), await game.player(), await game.player()
    assert await cy.ask("team", team=None) is None
    assert await host.ask("start", deal=host["deal"], everyone=True) == "forbidden"
    assert await cy.ask("team", team=1) is None
    await cy.leave()
    await host.hears("presence", online=[1, 2])
    assert await host.ask("start", deal=host["deal"], everyone=True) == "forbidden"
    assert await host.ask("team", team=None, player=cy.id) is None
    assert await host.ask("start", deal=host["deal"], everyone=True) is None


async def test_a_race_takes_no_repeated_board(visit):
    game = await visit.create(**RACE, no_guess=True)
    host, _ = await game.host(), await game.player()
    await start(host)
    assert await host.new_round(same_board=True) == "invalid_settings"


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"teams": 1}, "teams"),
        ({"teams": 9}, "teams"),
        ({"teams": 2, "layout": "*."}, "layout"),
        ({"teams": 2, "first_click": "safe"}, "first_click"),
        ({"teams": 2, "rows": 1000, "cols": 501, "mines": 1}, "1,000,000"),
        ({"stun": 61}, "stun"),
        ({"stun": True}, "stun"),
        ({"daily": True, "lives": 1}, "lives"),
        ({"audience": "boo"}, "watch, advise, play"),
        ({"vote_seconds": 1}, "vote_seconds"),
        ({"title": 5}, "title"),
    ],
)
async def test_a_bad_setting_is_named(visit, settings, named):
    error = (await visit.http.post("/api/games", json=settings)).json()["error"]
    assert (error["code"], named in error["message"]) == ("invalid_settings", True)
