"""The server's bots in stuns and races, and what an idle bot says."""

FIFTY_FIFTY = ("*.", "..", "..")


async def test_a_stuck_bot_says_that_it_needs_a_guess_until_it_can_move(with_quick_bots):
    game = await with_quick_bots.create("*...", "....", "...*")
    host, watcher = await game.host(), await game.watcher()
    await host.reveal(1, 1)
    await host.ask("add_bot")
    assert [seat["added"] for seat in host["players"]] == [False, True]
    await watcher.hears("presence", idle=[[2, "guess"]])
    await host.reveal(0, 3)
    await watcher.hears("presence", idle=[[2, "over"]])
    assert host["status"] == "won"


async def test_only_a_bot_can_say_that_it_is_idle(visit):
    game = await visit.create(*FIFTY_FIFTY)
    person, bot = await game.player(), await game.player(bot=True)
    await person.say("idle", reason="guess")
    await person.ask("rename", name="Ada")
    await bot.say("idle", reason="busy")
    await person.hears("presence", idle=[[bot.id, "busy"]])
    await bot.leave()
    await person.hears("presence", idle=[])


async def test_a_bot_waits_for_the_start_and_races_on_its_own_board(visit):
    game = await visit.create(teams=2, rows=4, cols=4, mines=2, seed=3, lives=9, stun=1)
    host = await game.host()
    await host.ask("add_bot")
    await host.ask("team", team=1, player=2)
    await host.hears("presence", idle=[[2, "countdown"]])
    await host.ask("team", team=2, player=2)
    assert await host.ask("start", deal=host["deal"]) is None
    opening, seen = host["safe_left"], len(host.heard("presence"))
    assert opening > 0
    await host.until(lambda: host["status"] == "lost")
    assert [(one["safe_left"], one["place"]) for one in host["race"]["boards"]] == [
        (opening, 2),
        (0, 1),
    ]
    assert not any(presence["idle"] for presence in host.heard("presence")[seen + 1 :])
