"""The releases beside today's, as in a rolling upgrade or after a rollback."""

import asyncio
import contextlib
import secrets
import sys

import pytest

from cosweep.store.opening import open_store
from tests.support.audience import LAYOUT, on_servers
from tests.support.diggers import digger
from tests.support.inprocess import serve
from tests.support.logs import FIRST, RecordingListener, extend
from tests.support.peers import Game, Visit
from tests.support.processes import clean_env
from tests.support.redises import Cluster
from tests.support.released import LAST_RELEASE, released_server, unpack_release
from tests.support.waiting import eventually

# Run by a release: it answers the first entry that it hears of with one of its own.
ECHO = """
import asyncio, sys, types
from cosweep.store.opening import open_store

async def main(url, game):
    store, heard = await open_store(url, None, expiry_seconds=0), asyncio.Queue()
    listener = types.SimpleNamespace(on_gap=int, on_entry=lambda _, entry: heard.put_nowait(entry))
    await store.bus.subscribe(game, listener)
    print("listening", flush=True)
    entry = await heard.get()
    await store.log.append(game, entry.position, "echo/1", b"heard " + entry.data)

asyncio.run(main(*sys.argv[1:]))
"""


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


@pytest.mark.parametrize("shape", ["one node", "cluster"])
async def test_the_last_release_and_todays_hear_each_others_entries(tmp_path, redis, shape):
    """On the bus itself, since a server's slow timer would hide a lost message."""
    with contextlib.ExitStack() as stack:
        url = stack.enter_context(Cluster(tmp_path, 1)).url if shape == "cluster" else redis.url
        store, game, heard = (
            await open_store(url, None, expiry_seconds=0),
            secrets.token_hex(8),
            RecordingListener(),
        )
        await store.log.create(game, FIRST.stamp, b"opening")
        await store.bus.subscribe(game, heard)
        released = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", ECHO, url, game),
            env=clean_env(**unpack_release(tmp_path / "release", LAST_RELEASE)),
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            assert await released.stdout.readline() == b"listening\n"
            await extend(store, game, FIRST, 1, b"from today")
            await eventually(lambda: heard.entries)
            assert heard.entries[0][1].data == b"heard from today"
        finally:
            with contextlib.suppress(ProcessLookupError):
                released.kill()
            await released.wait()
            await store.close()
