"""The game's own settings, which outlast its rounds."""

import pytest


async def test_configure_changes_what_it_names_and_everyone_gets_a_snapshot(create):
    here, there = await create(title="  Friday\x1b  night " + "x" * 50, knocking=True)
    host, watcher = await here.host(), await there.watcher()
    assert host["settings"]["title"] == ("Friday night " + "x" * 50)[:40]
    await host.reveal(4, 4)
    before = host["settings"]
    change = {"audience": "advise", "title": None, "public": True}
    assert await host.ask("configure", settings=change) is None
    await watcher.catches_up(host)
    assert host["settings"] == watcher["settings"] == before | change
    assert watcher["board"] == host["board"] != "#" * 81


async def test_a_new_round_leaves_the_games_settings_alone(visit):
    host = await (await visit.create(title="Ours", stun=3)).host()
    await host.ask("configure", settings={"public": True})
    await host.new_round(settings={"title": "Theirs", "public": False, "difficulty": "expert"})
    shown = host["settings"]
    assert (shown["title"], shown["public"], shown["stun"], shown["mines"]) == ("Ours", True, 0, 99)


@pytest.mark.parametrize(
    "bad", [{"stun": 5}, {"colour": 1}, {"public": None}, {"vote_seconds": 121}]
)
async def test_a_bad_configuration_changes_nothing(visit, bad):
    host = await (await visit.create()).host()
    assert await host.ask("configure", settings={"title": "New"} | bad) == "invalid_settings"
    assert host["settings"]["title"] is None


async def test_only_the_host_configures(visit):
    player = await (await visit.create()).player()
    assert await player.ask("configure", settings={"title": "Mine"}) == "forbidden"
