"""Mines that are in play again, and names that were erased, stay out of records."""

import pytest

from cosweep.game.daily import closes_at
from cosweep.runtime import clock
from tests.support.inprocess import serve
from tests.support.peers import Visit

STRIP = "..*.*.."


async def shows_mines(game, number=1):
    """The record, its review and both board files must agree."""
    path = f"/api/games/{game.id}/rounds/{number}"
    record = (await game.visit.http.get(path)).json()
    parts = ("board.txt", "board.mbf", "review")
    files = [await game.visit.http.get(f"{path}/{part}") for part in parts]
    if record["layout"] is not None:
        assert [file.status_code for file in files] == [200, 200, 200]
        return True
    assert (record["bbbv"], record["bbbv_solved"], record["hits"]) == (None, 0, [])
    assert [file.status_code for file in files] == [409, 409, 409]
    return False


async def test_a_restarted_layout_is_secret_until_a_round_on_it_ends(visit):
    game = await visit.create(STRIP, lives=2)
    host = await game.host()
    for _ in range(2):
        await host.reveal(0, 2)
        await host.new_round()
    assert [await shows_mines(game, number) for number in (1, 2)] == [False, False]
    await host.reveal(0, 2)
    await host.reveal(0, 4)
    assert [await shows_mines(game, number) for number in (1, 2, 3)] == [True, True, True]


@pytest.mark.parametrize("settings", [{}, {"seed": 7}])
async def test_same_board_in_mid_round_keeps_the_mines_secret_for_that_round(visit, settings):
    game = await visit.create(difficulty="expert", **settings)
    host = await game.host()
    await host.reveal(8, 8)
    assert await host.new_round(same_board=True) is None
    assert not await shows_mines(game)
    await host.reveal(8, 8)
    assert not await shows_mines(game)
    await host.new_round()
    assert await shows_mines(game)


async def test_a_layout_that_comes_back_is_secret_again_even_once_it_was_served(visit):
    game = await visit.create(STRIP)
    host = await game.host()
    await host.reveal(0, 0)
    await host.new_round(settings={"layout": "*.."})
    assert await shows_mines(game)
    await host.new_round(settings={"layout": STRIP})
    assert not await shows_mines(game)


async def test_a_lost_round_has_shown_its_mines_and_hides_nothing(visit):
    game = await visit.create(STRIP)
    host = await game.host()
    await host.reveal(0, 2)
    await host.new_round(same_board=True)
    assert await shows_mines(game)


async def test_an_abandoned_daily_board_is_secret_until_its_table_closes(tmp_path, monkeypatch):
    async with serve(data=tmp_path) as url, Visit(url) as visit:
        game = await visit.create(daily=True, difficulty="expert")
        host = await game.host()
        closing = closes_at(host["settings"]["date"])
        assert await host.ask("start", deal=host["deal"]) is None
        await host.new_round(settings={})
        monkeypatch.setattr(clock, "now", lambda: closing - 1)
        assert not await shows_mines(game)
        monkeypatch.setattr(clock, "now", lambda: closing)
        assert await shows_mines(game)


async def test_an_erased_player_is_called_removed_in_earlier_records(visit):
    game = await visit.create(STRIP)
    host, pest = await game.host(name="Ada"), await game.player(name="Pest")
    await pest.reveal(0, 2)
    await host.catches_up(pest)
    await host.new_round()

    async def names():
        record = (await visit.http.get(f"/api/games/{game.id}/rounds/1")).json()
        return [player["name"] for player in record["players"]]

    assert await names() == ["Ada", "Pest"]
    await host.ask("remove", player=pest.id, erase=True)
    await host.new_round()
    assert await names() == ["Ada", "Removed"]
