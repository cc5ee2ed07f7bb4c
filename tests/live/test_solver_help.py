"""Hints, no-guess boards and the bots that a host adds."""

import asyncio

from cosweep.bot_loop import PACE_SECONDS
from cosweep.formats import read_board
from cosweep.solver import analyse, grade_board


async def advice_for(peer, **fields):
    number = await peer.send("hint", **fields)
    assert await peer.outcome(number) is None
    return await peer.hears("advice", id=number)


async def test_a_hint_proves_a_cell_whatever_the_flags_say_and_is_counted(visit):
    game = await visit.create("..*.", "....", "..*.", "....")
    ada, bob = await game.player(), await game.player()
    await ada.reveal(0, 0)
    await ada.flag(1, 2)
    advice = await advice_for(ada)
    assert advice["kind"] == "safe"
    assert (advice["row"], advice["col"]) in analyse(ada.rows, 2).safe
    assert all(ada.rows[row][col].isdigit() for row, col in advice["because"])
    await bob.reveal(0, 2)
    assert (bob["result"]["hints"], bob.heard("advice")) == (1, [])
    assert await ada.ask("hint") == "game_over"


async def test_where_nothing_is_proven_a_hint_gives_a_guess_and_its_risk(visit):
    ada = await (await visit.create("*.", "..")).player()
    await ada.reveal(1, 1)
    advice = await advice_for(ada)
    assert (advice["kind"], round(advice["risk"], 6)) == ("guess", 0.333333)


async def test_the_simplest_hint_comes_as_a_sentence_that_a_page_can_word(visit):
    ada = await (await visit.create(".*..*")).player()
    await ada.reveal(0, 0)
    await ada.reveal(0, 2)
    advice = await advice_for(ada, simplest=True)
    assert (advice["kind"], advice["col"]) == ("mine", 1)
    assert advice["key"].format(**advice["args"]) == advice["reason"]


async def test_a_round_is_dealt_at_its_level_of_logic(visit):
    game = await visit.create(no_guess=True, logic="hard")
    host = await game.host()
    assert await host.reveal(4, 4) is None
    await host.new_round()
    board = await visit.http.get(f"/api/games/{game.id}/rounds/1/board.txt")
    assert grade_board(read_board(board.text).minefield, (4, 4)) == "hard"


async def test_a_level_that_cannot_be_promised_is_refused_at_creation(visit):
    settings = {"rows": 9, "cols": 9, "mines": 1, "no_guess": True, "logic": "hard"}
    reply = await visit.http.post("/api/games", json=settings)
    assert (reply.status_code, reply.json()["error"]["field"]) == (400, "logic")


async def test_a_game_may_forbid_hints(visit):
    assert await (await (await visit.create(hints=False)).player()).ask("hint") == "forbidden"


async def test_on_a_huge_board_a_hint_stays_near_its_asker(visit):
    ada = await (await visit.create(rows=1000, cols=1000, mines=150_000, seed=5, lives=99)).player()
    for corner in (20, 980):
        for step in range(0, 12, 3):
            await ada.reveal(corner, corner + step)
    for corner in (20, 980):
        advice = await advice_for(ada, row=corner, col=corner)
        assert abs(advice["row"] - corner) + abs(advice["col"] - corner) < 100


async def test_a_no_guess_board_is_cleared_by_logic_from_the_first_click(visit):
    ada = await (await visit.create(difficulty="expert", no_guess=True, seed=2)).player()
    await ada.reveal(15, 0)
    while ada["status"] == "ongoing":
        safe = analyse(ada.rows, 99).safe
        assert safe
        await ada.outcome(max([await ada.send("reveal", row=r, col=c) for r, c in safe]))
    assert ada["status"] == "won"


async def test_others_see_a_board_being_prepared_while_other_games_go_on(visit):
    game = await visit.create(rows=200, cols=200, mines=8400, no_guess=True, seed=1)
    ada, watcher, bob = (
        await game.player(),
        await game.watcher(),
        await (await visit.create()).player(),
    )
    first = await ada.send("reveal", row=50, col=50)
    await watcher.until(lambda: any(told["preparing"] for told in watcher.heard("presence")))
    assert await bob.reveal(0, 0) is None
    assert await ada.outcome(first) is None
    await watcher.hears("presence", preparing=False)


async def test_an_added_bot_makes_proven_moves_until_it_is_removed(with_quick_bots):
    game = await with_quick_bots.create("..*.", "....", "..*.", "....")
    host = await game.host()
    await host.reveal(0, 0)
    await host.ask("add_bot")
    bot = host["players"][-1]
    assert bot["bot"] is True
    await host.until(lambda: host["status"] != "ongoing")
    assert (host["status"], host["result"]["bots"]) == ("won", True)
    assert await host.ask("remove", player=bot["id"]) is None
    assert (len(host["players"]), host.heard("invite")) == (1, [])


async def test_a_bot_stops_when_the_people_leave(visit):
    game = await visit.create(difficulty="expert", no_guess=True, seed=3)
    host, watcher = await game.host(), await game.watcher()
    await host.reveal(8, 8)
    await host.ask("add_bot")
    await watcher.hears("diff", by=[host["players"][-1]["id"]])
    await host.leave()
    await watcher.hears("presence", online=[])
    before = await game.snapshot()
    await asyncio.sleep(3 * PACE_SECONDS)  # only time can show that nothing happens
    assert await game.snapshot() == before


async def test_a_game_takes_four_bots(visit):
    host = await (await visit.create()).host()
    assert [await host.ask("add_bot") for _ in range(5)] == [None] * 4 + ["rate_limited"]
