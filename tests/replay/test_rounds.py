import asyncio
import json

import pytest
from msgspec import msgpack

from tests.support.inprocess import serve
from tests.support.needs import shared_data
from tests.support.rounds import fault, patched, same_deal, table

STRIP = ["..*.*.."]


async def test_a_won_round_tells_each_move_and_who_made_it(server):
    async with table(server.url, STRIP) as game, game.guest("Bo") as bo:
        ada = game.host
        await ada.reveal(0, 0)
        await same_deal(ada, bo)
        await bo.flag(0, 2)
        await bo.flag(0, 2, on=False)
        await bo.reveal(0, 6)
        await ada.flag(0, 4)
        await ada.reveal(0, 3)
        replay = await game.round()
    moves = replay["moves"]
    assert [(m["type"], m["player"], m["col"], m["opened"], m.get("on")) for m in moves] == [
        ("reveal", ada.player, 0, 2, None),
        ("flag", bo.player, 2, 0, True),
        ("flag", bo.player, 2, 0, False),
        ("reveal", bo.player, 6, 2, None),
        ("flag", ada.player, 4, 0, True),
        ("reveal", ada.player, 3, 1, None),
    ]
    boards = ["01#####", "01F####", "01#####", "01###10", "01##F10", "01F2F10"]
    assert list(patched(replay)) == boards
    assert (replay["status"], replay["layout"], replay["hits"]) == ("won", "..*.*..\n", [])
    assert (replay["bbbv"], replay["bbbv_solved"]) == (3, 3)
    assert (replay["started_at"], replay["ended_at"]) == (moves[0]["at"], moves[-1]["at"])
    assert [player["name"] for player in replay["players"]] == ["Ada", "Bo"]
    assert [tally["cells"] for tally in replay["result"]["tallies"]] == [3, 2]


async def test_a_move_that_changed_nothing_is_left_out(server):
    async with table(server.url, STRIP) as game:
        await game.host.reveal(0, 0)
        await game.host.flag(0, 0)
        await game.host.chord(0, 1)
        await game.host.reveal(0, 2)
        replay = await game.round()
    assert [move["col"] for move in replay["moves"]] == [0, 2]
    assert (replay["status"], replay["bbbv_solved"]) == ("lost", 1)


@pytest.mark.parametrize("path", ["/1", "/1/board.txt", "/1/board.mbf"])
async def test_an_ongoing_round_is_never_served(server, path):
    async with table(server.url, STRIP) as game:
        assert fault(await game.get(path)) == (409, "ongoing")
        await game.host.reveal(0, 0)
        assert fault(await game.get(path)) == (409, "ongoing")


async def test_a_round_or_game_that_never_was_is_not_found(server):
    async with table(server.url, STRIP) as game:
        await game.host.reveal(0, 2)
        for number in ["0", "2", "-1", "one", "\N{ARABIC-INDIC DIGIT ONE}", "9" * 5000]:
            assert fault(await game.get(f"/{number}")) == (404, "not_found")
        for path in ["rounds", "rounds/1", "rounds/1/board.txt"]:
            assert fault(await game.http.get(f"/api/games/nothing/{path}")) == (404, "not_found")


async def test_a_round_that_the_host_cut_short_is_abandoned(server):
    async with table(server.url, STRIP) as game:
        await game.host.reveal(0, 0)
        await game.host.new_round(difficulty="expert")
        await game.host.reveal(0, 0)
        replay = await game.round()
    assert (replay["status"], replay["ended_at"]) == ("abandoned", None)
    assert (replay["layout"], list(patched(replay))) == ("..*.*..\n", ["01#####"])


async def test_a_round_abandoned_before_its_first_reveal_has_no_board(server):
    async with table(server.url) as game:
        await game.host.new_round()
        replay = await game.round()
        assert fault(await game.get("/1/board.txt")) == (404, "not_found")
    assert (replay["moves"], replay["layout"], replay["bbbv"]) == ([], None, None)


async def test_finished_rounds_are_listed_latest_first(server):
    async with table(server.url, STRIP) as game:
        assert (await game.get()).json() == {"rounds": []}
        await game.host.reveal(0, 2)
        await game.host.new_round(rows=2, cols=3, mines=0)
        await game.host.new_round()
        await game.host.reveal(0, 0)
        listed = (await game.get()).json()["rounds"]
        replays = [await game.round(each["round"]) for each in listed]
    expected = [(3, "won", 3), (2, "abandoned", 3), (1, "lost", 7)]
    assert [(each["round"], each["status"], each["cols"]) for each in listed] == expected
    assert [
        (each["round"], each["status"], each["settings"]["cols"]) for each in replays
    ] == expected


async def test_a_replay_holds_no_key_token_or_seed(server):
    async with table(server.url, rows=2, cols=2, mines=0, seed=987654321987) as game:
        await game.host.reveal(0, 0)
        text = (await game.get("/1")).text
    for secret in [game.created.host_key, game.created.play_key, "token", "seed", "987654321987"]:
        assert secret not in text


async def test_hints_bots_lives_and_a_chosen_board_are_marked(server):
    async with table(server.url, ["*.."], lives=2) as game, game.guest("Bit", bot=True) as bot:
        await game.host.hint()
        await bot.reveal(0, 2)
        replay = await game.round()
    assert (replay["result"]["hints"], replay["result"]["bots"]) == (1, True)
    assert (replay["settings"]["lives"], replay["settings"]["custom"]) == (2, True)


async def test_only_the_latest_rounds_are_kept(tmp_path):
    async with serve(data=tmp_path, rounds_kept=1) as url, table(url, STRIP) as game:
        for _ in range(2):
            await game.host.reveal(0, 2)
            await game.host.new_round()
        assert fault(await game.get("/1")) == (410, "gone")
        assert (await game.round(2))["status"] == "lost"


async def test_another_process_serves_the_same_replay(server, redis):
    async with table(server.url, STRIP) as game, serve(redis.url) as other:
        await game.host.reveal(0, 0)
        await game.host.reveal(0, 4)
        await game.host.new_round()
        reply = await game.http.get(f"{other}/api/games/{game.created.id}/rounds/1")
        assert reply.json() == await game.round()


async def test_a_round_from_a_later_release_is_unavailable_rather_than_misread(redis):
    async def open_store(config):
        store = await config.open_store()
        read_range = store.log.read_range

        async def from_a_later_release(*arguments):
            page = await read_range(*arguments)
            return [entry._replace(data=msgpack.encode([2, 0, []])) for entry in page]

        store.log.read_range = from_a_later_release
        return store

    async with serve(redis.url, open_store=open_store) as url, table(url, STRIP) as game:
        await game.host.reveal(0, 2)
        assert fault(await game.get("/1")) == (503, "unavailable")


async def test_a_long_replay_is_streamed_whole(server):
    async with table(server.url, ["*" + "." * 999] * 4) as game:
        cells = [(row, col) for row in range(4) for col in range(1, 1000)]
        await asyncio.gather(*(game.host.flag(*cell) for cell in cells))
        await game.host.reveal(0, 0)
        reply = await game.get("/1")
    assert reply.headers["transfer-encoding"] == "chunked"
    assert [(move["row"], move["col"]) for move in reply.json()["moves"]] == [*cells, (0, 0)]


async def test_more_readers_than_places_each_get_their_turn(server):
    async with table(server.url, STRIP) as game:
        await game.host.reveal(0, 2)
        replays = await asyncio.gather(*(game.round() for _ in range(20)))
    assert len(set(map(json.dumps, replays))) == 1


async def test_peoples_games_replay_to_their_final_board_and_3bv(server):
    games = shared_data("human_games.json")["games"]
    for human in games[::8] + [each for each in games if each["status"] != "won"]:
        picture = [["."] * human["cols"] for _ in range(human["rows"])]
        for row, col in human["mines"]:
            picture[row][col] = "*"
        async with table(server.url, list(map("".join, picture))) as game:
            host = game.host
            for kind, row, col in human["actions"]:
                if kind in ("flag", "unflag"):
                    await host.flag(row, col, on=kind == "flag")
                else:
                    await getattr(host, kind)(row, col)
            if host.board.status == "ongoing":
                await host.new_round()
            replay = await game.round()
        *_, final = patched(replay)
        assert opened(final) == opened("".join(human["final_grid"])), human["id"]
        assert replay["bbbv"] == human["bbbv"]
        assert (replay["bbbv_solved"] == human["bbbv"]) == (human["status"] == "won")


def opened(board):
    return [face if face.isdigit() else "#" for face in board]
