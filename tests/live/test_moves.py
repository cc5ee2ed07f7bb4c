"""Reveals, flags and chords, as sockets see them."""

import asyncio
import random

import pytest

from cosweep.runtime import clock
from tests.support.model import Model, random_move
from tests.support.needs import shared_data
from tests.support.peers import same_state

CORNERS = ("*...*", ".....", "*...*")


def fields(move):
    kind, row, col, *rest = move
    extra = {"flag": "on", "chord": "marks"}.get(kind)
    return {"row": row, "col": col} | ({extra: rest[0]} if rest else {})


def random_picture(luck, rows, cols, mines):
    chosen = set(luck.sample(range(rows * cols), mines))
    return ["".join(".*"[r * cols + c in chosen] for c in range(cols)) for r in range(rows)]


async def test_games_that_people_played_end_as_recorded_for_a_watcher(visit):
    records = shared_data("human_games.json")["games"]
    assert len(records) == 38

    async def replay(record):
        mines = {tuple(cell) for cell in record["mines"]}
        rows, cols = range(record["rows"]), range(record["cols"])
        game = await visit.create(*("".join(".*"[(r, c) in mines] for c in cols) for r in rows))
        pair, watcher = [await game.host(), await game.player()], await game.watcher()
        for turn, (kind, row, col) in enumerate(record["actions"]):
            player = pair[turn % 2]
            if kind in ("flag", "unflag"):
                assert await player.flag(row, col, kind == "flag") is None
            else:
                assert await player.ask(kind, row=row, col=col) is None
        await watcher.catches_up(player)
        assert watcher["status"] == record["status"]
        # The records show neither the flags that a win adds nor the mines that a loss shows.
        unmarked = str.maketrans("F!*", "###")
        recorded = "".join(record["final_grid"])
        assert watcher["board"].translate(unmarked) == recorded.translate(unmarked)
        assert all(
            now in "F!" for was, now in zip(recorded, watcher["board"], strict=True) if was == "F"
        )

    await asyncio.gather(*map(replay, records))


@pytest.mark.parametrize("seed", range(12))
async def test_commands_sent_without_waiting_settle_as_the_model_says(visit, seed):
    luck = random.Random(seed)
    picture, lives, flags = random_picture(luck, 8, 9, 14), luck.choice([1, 3, 50]), seed % 4 > 0
    game, model = (
        await visit.create(*picture, lives=lives, flags=flags),
        Model(picture, lives, flags),
    )
    ada, watcher = await game.player(), await game.watcher()
    expected = {}
    for _ in range(120):
        move = random_move(model, luck)
        expected[await ada.send(move[0], **fields(move))] = model.play(move)
    assert {number: await ada.outcome(number) for number in expected} == expected
    for peer in (ada, await watcher.catches_up(ada)):
        for fact in ("board", "status", "lives", "mines_left", "safe_left"):
            assert peer[fact] == getattr(model, fact)
        assert same_state(peer.state, await game.snapshot())


async def test_many_players_at_once_end_on_one_board_with_every_command_settled(visit):
    luck = random.Random(1)
    picture = random_picture(luck, 40, 40, 500)
    safe = [(r, c) for r in range(40) for c in range(40) if picture[r][c] == "."]
    game = await visit.create(*picture)
    players = [await game.player() for _ in range(16)]
    watcher, model = await game.watcher(), Model(picture)

    async def storm(player, cells):
        numbers = [await player.send("reveal", row=row, col=col) for row, col in cells]
        assert [await player.outcome(number) for number in numbers] == [None] * len(cells)

    plans = [luck.sample(safe, 80) for _ in players]
    await asyncio.gather(*map(storm, players, plans))
    for cell in {cell for plan in plans for cell in plan}:
        model.reveal(*cell)
    stored = await game.snapshot()
    assert stored["board"] == model.board
    for peer in (*players, watcher):
        assert same_state((await peer.catches_up(stored)).state, stored)


async def test_an_ack_never_comes_before_its_effect(visit):
    game = await visit.create(*["*." * 30] * 2)
    ada = await game.player()
    cols = {await ada.send("reveal", row=0, col=col): col for col in range(1, 60, 2)}
    await ada.outcome(max(cols))
    shown = set()
    for message in ada.messages:
        for start, run in message.get("cells", []):
            shown |= {start + offset for offset, face in enumerate(run) if face != "#"}
        assert {col for number, col in cols.items() if number <= message.get("ack", 0)} <= shown


async def test_boards_that_differ_only_in_unseen_mines_produce_the_same_messages(visit):
    async def transcript(picture):
        game = await visit.create(*picture)
        ada = await game.player(name="Ada")
        for col in (4, 5):
            await ada.flag(0, col)
            await ada.reveal(0, col)
            await ada.chord(0, col)
            await ada.reveal(0, 0)
            await ada.flag(0, col, on=False)
        await ada.ask("hint")
        await ada.hears("advice")
        chance = {"deal", "token", "play_key", "now", "started_at"}
        told = [m for m in [*ada.messages, await game.snapshot()] if m["type"] != "presence"]
        return [{key: m[key] for key in m.keys() - chance} for m in told]

    assert await transcript(["..*.*."]) == await transcript(["..*..*"])


async def test_two_players_who_flag_one_cell_do_not_cancel_each_other(visit):
    game = await visit.create(*CORNERS)
    ada, bob = await game.player(), await game.player()
    assert await asyncio.gather(ada.flag(0, 0), bob.flag(0, 0)) == [None, None]
    stored = await game.snapshot()
    assert (stored["board"][0], stored["mines_left"]) == ("F", 3)


async def test_a_chord_on_flags_that_a_teammate_changed_is_stale(visit):
    game = await visit.create(*CORNERS)
    ada, bob = await game.player(), await game.player()
    await ada.reveal(0, 1)
    await ada.flag(0, 0)
    await bob.flag(0, 0, on=False)
    await bob.flag(1, 0)
    assert await ada.chord(0, 1, marks=[0]) == "stale"
    assert ada["status"] == "ongoing"


async def test_a_late_click_never_lands_on_the_next_board(visit):
    game = await visit.create(*CORNERS)
    host, bob = await game.host(), await game.player()
    await bob.reveal(0, 1)
    aimed = bob["deal"]
    await (await host.catches_up(bob)).new_round()
    for late in (bob.reveal, bob.flag, bob.chord):
        assert await late(0, 0, deal=aimed) == "stale"
    assert (bob["round"], bob["board"]) == (2, "#" * 15)


async def test_of_several_first_reveals_one_opens_the_board_and_the_rest_are_stale(visit):
    game = await visit.create(rows=9, cols=9, mines=60)
    players = [await game.player() for _ in range(6)]
    deal = players[0]["deal"]
    codes = await asyncio.gather(*(p.reveal(n, n, deal=deal) for n, p in enumerate(players)))
    assert sorted(codes, key=str) == [None, *["stale"] * 5]
    assert (await game.snapshot())["lives"] == 1


@pytest.mark.parametrize("mines", range(72, 81))
async def test_a_crowded_board_opens_safely(visit, mines):
    ada = await (await visit.create(rows=9, cols=9, mines=mines)).player()
    assert await ada.reveal(4, 4) is None
    assert ada.rows[4][4].isdigit()


async def test_the_largest_board_clears_in_one_click(visit):
    game = await visit.create(rows=1000, cols=1000, mines=1, seed=1)
    ada, watcher = await game.player(), await game.watcher()
    await ada.reveal(0, 0)
    assert (await watcher.catches_up(ada))["status"] == "won"
    assert watcher["board"] == ada["board"] == (await game.snapshot())["board"]


async def test_the_clock_runs_from_the_first_reveal_to_the_last_move(visit):
    ada = await (await visit.create(*CORNERS)).player()
    await ada.flag(0, 0)
    assert (ada["started_at"], ada["ended_at"]) == (None, None)
    await ada.reveal(0, 1)
    assert ada["started_at"] >= ada.welcome["now"]
    assert ada["ended_at"] is None
    await ada.reveal(2, 4)
    ended = ada["ended_at"]
    assert ended >= ada["started_at"]
    assert await ada.reveal(1, 1) == "game_over"
    assert ada["ended_at"] == ended


async def test_where_several_errors_apply_the_documented_one_is_sent(visit):
    game = await visit.create(*CORNERS, flags=False)
    ada, watcher = await game.player(), await game.watcher()
    await ada.reveal(0, 0)
    assert await ada.flag(9, "nine", deal="old") == "bad_message"
    assert await ada.flag(9, 9, deal="old") == "stale"
    assert await ada.flag(9, 9) == "forbidden"
    assert await ada.reveal(9, 9) == "out_of_bounds"
    assert await ada.reveal(1, 1) == "game_over"
    assert await watcher.reveal(9, 9, deal="old") == "forbidden"


@pytest.mark.parametrize("row", [-1, 3, 1000, 2**63 - 1, -(2**63), 10**30])
async def test_a_cell_far_off_the_board_is_refused(visit, row):
    ada = await (await visit.create(*CORNERS)).player()
    assert await ada.reveal(row, 0) == "out_of_bounds"
    assert ada["started_at"] is None


async def test_a_finished_round_tells_each_players_part(visit):
    game = await visit.create(*CORNERS, lives=2)
    ada, bob = await game.player(), await game.player()
    await ada.reveal(1, 2)
    await ada.flag(0, 0)
    await bob.reveal(0, 4)
    await bob.reveal(1, 0)
    await bob.reveal(1, 4)
    assert bob.rows == ["F101X", "22022", "F101F"]
    assert dict(bob["owners"]) == {0: ada.id, 4: bob.id}
    assert bob["result"]["tallies"] == [
        {"player": ada.id, "cells": 9, "flags": 1, "mines": 0, "points": 2},
        {"player": bob.id, "cells": 2, "flags": 0, "mines": 1, "points": -3},
    ]


async def test_a_stun_keeps_its_length_after_a_join_by_a_clock_that_is_ahead(create, skip_time):
    here, _ = await create("*..*..", stun=5, lives=9)
    ada = await here.player()
    skip_time(60)
    await here.player()
    skip_time(-60)
    await ada.reveal(0, 0)
    assert await ada.reveal(0, 1) == "stunned"
    assert ada["stunned"][0][1] <= clock.now() + 5000
    skip_time(5)
    assert await ada.reveal(0, 1) is None
    await ada.reveal(0, 3)
    assert await ada.reveal(0, 2) == "stunned"
