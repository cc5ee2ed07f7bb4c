"""Who is here, cursors and pings."""

import msgspec

from cosweep.live import actor, presence
from cosweep.store.redis.bus import RedisBus
from tests.support.inprocess import serve
from tests.support.peers import Game, Visit
from tests.support.waiting import eventually


async def test_everyone_sees_who_is_online_and_how_many_watch(visit):
    game = await visit.create()
    ada, bob, watcher = await game.player(), await game.player(), await game.watcher()
    await watcher.hears("presence", online=[ada.id, bob.id], watchers=1)
    await bob.leave()
    await watcher.leave()
    await ada.hears("presence", online=[ada.id], watchers=0)
    assert len(ada["players"]) == 2


async def test_a_cursor_and_a_ping_are_shown_and_never_stored(visit):
    game = await visit.create()
    ada, watcher = await game.player(), await game.watcher()
    before = await game.snapshot()
    await ada.say("ping", row=4, col=5)
    await ada.say("cursor", row=2, col=3)
    presence = await watcher.hears("presence", cursors=[[ada.id, 2, 3]])
    assert [ping[:3] for ping in presence["pings"]] == [[ada.id, 4, 5]]
    await ada.say("cursor", row=None, col=None)
    await watcher.hears("presence", cursors=[])
    assert await game.snapshot() == before


async def test_a_watchers_cursor_and_one_off_the_board_are_dropped(visit):
    game = await visit.create()
    ada, watcher = await game.player(), await game.watcher()
    await watcher.say("cursor", row=1, col=1)
    await watcher.say("clock")
    await watcher.hears("time")
    await ada.say("ping", row=9, col=0)
    await ada.say("cursor", row=8, col=8)
    assert (await ada.hears("presence", cursors=[[ada.id, 8, 8]]))["pings"] == []


async def test_a_flood_of_cursor_moves_is_coalesced(visit):
    game = await visit.create(rows=100, cols=50, mines=1)
    ada, watcher = await game.player(), await game.watcher()
    for index in range(5000):
        await ada.say("cursor", row=index // 50, col=index % 50)
    await watcher.hears("presence", cursors=[[ada.id, 99, 49]])
    assert len(watcher.heard("presence")) < 1000


async def test_the_lobby_lists_public_games_with_their_progress_and_head_counts(visit):
    public, private = await visit.create("*..*..", public=True), await visit.create()
    ada, _ = await public.player(), await public.watcher()
    await ada.reveal(0, 1)

    async def cards():
        listed = (await visit.http.get("/api/games")).json()["games"]
        return {
            card["id"]: (card["progress"], card["players"], card["watchers"]) for card in listed
        }

    async def is_current():
        return (await cards()).get(public.id) == (0.25, 1, 1)

    await eventually(is_current)
    assert private.id not in await cards()


async def test_the_lobby_comes_in_pages(visit):
    made = {(await visit.create(public=True)).id for _ in range(55)}
    page, listed = {"next": "0"}, []
    while page["next"]:
        page = (await visit.http.get("/api/games", params={"after": page["next"]})).json()
        assert len(page["games"]) <= 50
        listed += [card["id"] for card in page["games"]]
    assert made <= set(listed)


async def test_cursors_go_to_the_store_only_while_another_process_serves_the_game(
    redis, monkeypatch
):
    sent, send_note = [], RedisBus.send_note

    def spy(bus, game, topic, note):
        sent.extend(msgspec.msgpack.decode(note)["cursors"] if topic == "presence" else ())
        send_note(bus, game, topic, note)

    monkeypatch.setattr(RedisBus, "send_note", spy)
    async with (
        serve(redis.url) as one,
        serve(redis.url) as two,
        Visit(one) as here,
        Visit(two) as there,
    ):
        game = await here.create()
        ada = await game.player()
        await ada.hears("presence", online=[ada.id])
        for col in range(5):
            await ada.say("cursor", row=0, col=col)
            await ada.hears("presence", cursors=[[ada.id, 0, col]])
        assert len(sent) < 5  # A heartbeat carries the cursor too.
        watcher = await Game(there, game.created).watcher()
        await watcher.hears("presence", cursors=[[ada.id, 0, 4]])


async def test_a_ping_lapses_though_nothing_else_happens(visit, monkeypatch):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", 0.1)
    ada = await (await visit.create()).player()
    await ada.say("ping", row=0, col=0)
    await ada.until(lambda: any(message["pings"] for message in ada.heard("presence")))
    monkeypatch.setattr(presence, "_PING_MILLISECONDS", 0)
    assert (await ada.hears("presence", pings=[]))["online"] == [ada.id]
