"""The releases beside today's, as in a rolling upgrade or after a rollback."""

from tests.support.audience import LAYOUT, on_servers
from tests.support.diggers import digger
from tests.support.inprocess import serve
from tests.support.peers import Game, Visit
from tests.support.released import LAST_RELEASE, released_server


async def test_the_first_release_serves_a_game_that_uses_nothing_new(tmp_path, redis):
    with released_server(tmp_path, redis_url=redis.url) as released:
        async with serve(redis.url) as url, on_servers(url, released.url) as (new, old):
            await digger(new.visit)  # the store has a world too, which is nothing to the release
            assert (await old.visit.http.get("/api/games/world")).status_code == 404
            host = await new.host()
            assert await host.reveal(0, 0) is None
            assert await host.ask("say", text="Chat is beside the log.") is None
            player = await old.player()
            assert player["board"] == host["board"]
            assert await player.flag(0, 4) is None
            assert (await host.catches_up(player)).rows[0][4] == "F"
            assert await host.new_round(settings={"difficulty": "expert"}) is None
            assert (await player.catches_up(host))["settings"]["mines"] == 99

            # What it cannot read, it leaves to a server that can.
            assert await host.new_round(settings={"lives": 3, "stun": 5}) is None
            assert (await player.closed())[0] == 1012
            assert await host.reveal(4, 4) is None


async def test_the_first_release_opens_todays_sqlite_file(tmp_path):
    async with serve(data=tmp_path / "data") as url, Visit(url) as visit:
        await digger(visit)
        game = await visit.create(*LAYOUT, public=True)
        host = await game.host()
        assert await host.reveal(0, 0) is None
        assert await host.ask("say", text="Chat is beside the log.") is None
        assert await host.new_round() is None
        assert await host.reveal(4, 1) is None
    with released_server(tmp_path) as released:
        async with Visit(released.url) as visit:
            again = await Game(visit, game.created).host(token=host.welcome["token"])
            assert (again.id, again["round"], again["board"]) == (host.id, 2, host["board"])
            assert await again.reveal(0, 0) is None
            listed = (await visit.http.get("/api/games")).json()["games"]
            assert [listing["id"] for listing in listed] == [game.id]


async def test_the_last_release_serves_a_game_until_it_uses_format_3(tmp_path, redis):
    race = {"difficulty": "expert", "teams": 2, "open": False, "logic": None}
    with released_server(tmp_path, LAST_RELEASE, redis_url=redis.url) as released:
        async with (
            serve(redis.url) as url,
            on_servers(url, released.url, picture=(), **race) as (new, old),
        ):
            host, rival, leaver = await new.host(), await old.player(), await new.player()
            assert await host.ask("configure", settings={"open": False, "title": "Ours"}) is None
            assert await host.ask("remove", player=leaver.id) is None
            assert await host.ask("finish", deal=host["deal"]) == "not_started"
            assert await (await new.knock(sit=True)).closed() == (4403, "forbidden")
            assert await host.new_round() is None
            assert await host.ask("start", deal=host["deal"]) is None
            assert (await rival.catches_up(host))["board"] == host["board"]

            assert await host.ask("configure", settings={"open": True}) is None
            assert (await rival.closed())[0] == 1012
