"""A store with no space left can still be read."""

from tests.support.inprocess import serve
from tests.support.peers import Visit
from tests.support.processes import Redis
from tests.support.redises import ask
from tests.support.waiting import eventually


async def test_a_game_is_read_while_its_move_waits_for_space_and_the_move_lands_once(tmp_path):
    with Redis(tmp_path) as redis:
        async with serve(redis.url) as url, Visit(url) as visit:
            game = await visit.create("*..")
            ada = await game.player()
            ask(redis, "CONFIG", "SET", "maxmemory", 1)
            move = await ada.send("flag", row=0, col=0, on=True)
            await eventually(lambda: b"OOM" in ask(redis, "INFO", "errorstats"))
            assert (await game.snapshot())["board"] == "###"
            assert (await visit.http.get(f"/api/games/{game.id}/rounds")).is_success
            ask(redis, "CONFIG", "SET", "maxmemory", 0)
            before = ada["seq"]
            assert await ada.outcome(move) is None
            assert (ada["board"], ada["seq"]) == ("F##", before + 1)
