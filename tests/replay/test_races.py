"""The records of races, and of the crowd's moves."""

import pytest

from cosweep import Cell, SeededPlacement, Size
from cosweep.runtime import clock
from tests.support.boards import picture_of
from tests.support.inprocess import serve
from tests.support.peers import Visit
from tests.support.rounds import patched

SETTINGS = {"rows": 9, "cols": 9, "mines": 16, "seed": 3, "teams": 2}
FACES = "".join(picture_of(SeededPlacement(3, 1).lay(Size(9, 9), 16, Cell(4, 4), "opening")))
MINES = [divmod(index, 9) for index, face in enumerate(FACES) if face == "*"]
SAFE = [divmod(index, 9) for index, face in enumerate(FACES) if face != "*"]


@pytest.fixture
async def race(tmp_path, monkeypatch):
    """A race whose countdown is over, with Ada in team 1 and Bo in team 2."""
    async with serve(data=tmp_path) as url, Visit(url) as visit:
        game = await visit.create(**SETTINGS)
        ada, bo = await game.host(name="Ada", recap=True), await game.player(name="Bo")
        assert await ada.ask("start", deal=ada["deal"]) is None
        await bo.catches_up(ada)
        now = clock.now
        monkeypatch.setattr(clock, "now", lambda: now() + 3000)
        yield game, ada, bo


async def get(game, path="/1", **query):
    return await game.visit.http.get(f"/api/games/{game.id}/rounds{path}", params=query)


async def clear(peer):
    for row, col in SAFE:
        if peer.rows[row][col] == "#":
            assert await peer.reveal(row, col) is None


async def test_a_review_is_one_teams_and_starts_from_the_opening(race):
    game, ada, bo = race
    await ada.reveal(*MINES[0])
    await clear(bo)
    (row,) = (await get(game, "/1/review", team=1)).json()["moves"]
    assert (row["player"], row["grade"] == "first") == (ada.id, False)
    assert (await get(game, "/1/review/0", team=1)).json()["probability"][4][4] == 0
    assert {row["player"] for row in (await get(game, "/1/review")).json()["moves"]} == {bo.id}


async def test_a_record_is_one_teams_and_the_winners_by_default(race):
    game, ada, bo = race
    await ada.reveal(*MINES[0])
    await clear(bo)
    won, lost = (await get(game)).json(), (await get(game, team=1)).json()
    assert (won["race"], won["status"], won["hits"]) == (bo["race"], "won", [])
    assert (lost["race"]["team"], lost["status"]) == (1, "lost")
    assert {move["player"] for move in won["moves"]} == {bo.id}
    assert [(move["player"], move["opened"]) for move in lost["moves"]] == [(ada.id, 0)]
    assert [(hit["row"], hit["col"]) for hit in lost["hits"]] == MINES[:1]
    assert lost["hits"][0]["verdict"] != "unknown"
    assert won["result"] == bo["result"]
    assert [tally["points"] for tally in lost["result"]["tallies"]] == [-5]
    assert won["bbbv_solved"] == won["bbbv"] > lost["bbbv_solved"]
    assert [each["status"] for each in (await get(game, "")).json()["rounds"]] == ["won"]


async def test_the_opening_is_nobodys_and_the_moves_alone_still_give_the_board(race):
    game, ada, bo = race
    opened = ada["board"]
    await clear(bo)
    idle, won = [(await get(game, team=team)).json() for team in (1, 2)]
    assert idle["moves"] == []
    assert list(patched(idle | {"moves": [{"cells": idle["opening"]}]})) == [opened]
    first, *_, last = patched(won)
    assert all(before in ("#", after) for before, after in zip(opened, first, strict=True))
    assert last == bo["board"]


async def test_a_team_that_is_out_gets_no_record_while_the_race_runs(race):
    game, ada, _ = race
    await ada.reveal(*MINES[0])
    for path in ("/1", "/1/board.txt"):
        assert (await get(game, path, team=1)).status_code == 409
    assert ada.heard("recap") == ada.heard("rounds") == []


async def test_each_racers_recap_is_their_own_teams(race):
    _, ada, bo = race
    await ada.reveal(*MINES[0])
    await bo.reveal(*MINES[1])
    for team, peer in enumerate((ada, bo), 1):
        (hit,) = (await peer.hears("recap", team=team))["hits"]
        assert (hit["player"], hit["row"], hit["col"]) == (peer.id, *MINES[team - 1])


async def test_a_past_races_record_keeps_a_racer_who_was_removed(race):
    game, ada, bo = race
    await bo.flag(*MINES[0])
    await ada.ask("remove", player=bo.id)
    await ada.new_round(settings={})
    record = (await get(game, team=2)).json()
    assert (record["status"], record["moves"][0]["type"]) == ("abandoned", "flag")
    assert [board["players"] for board in record["race"]["boards"]] == [[ada.id], [bo.id]]
    assert (await get(game, team=7)).json()["race"]["team"] == 1
    assert (await get(game, team="two")).status_code == 400


async def test_a_race_abandoned_before_its_start_has_no_board(visit):
    game = await visit.create(**SETTINGS)
    await (await game.host()).new_round()
    record = (await get(game, team=2)).json()
    assert (record["moves"], record["layout"], record["race"]["team"]) == ([], None, None)
