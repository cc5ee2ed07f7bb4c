"""Races and starts over sockets. The rules themselves are in tests/game/test_race.py."""

import pytest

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
