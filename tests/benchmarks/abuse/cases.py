"""Ways to take too much of one resource. Each yields once it is set up, and then runs."""

import asyncio
import contextlib
from itertools import count

from cosweep.game import entries
from cosweep.live.game_journal import GameJournal
from cosweep.live.registry import Registry
from cosweep.live.settings import check_settings
from cosweep.runtime.limits import Limits
from cosweep.store.opening import open_store
from tests.benchmarks.abuse.clients import (
    HUGE,
    MAX_CONNECTIONS,
    REFUSED,
    VisitFrom,
    get,
    never_read,
    repeatedly,
)
from tests.support.peers import Game


async def unread_snapshots(visit, _):
    game = await visit.create(**HUGE)
    host = await game.host()
    yield
    await never_read(
        visit,
        f"/api/games/{game.id}",
        90,
        lambda turn: host.send("flag", row=0, col=0, on=turn % 2 == 0),
    )


async def nested_settings(visit, _):
    game = await visit.create()
    junk = "[]," * 1_390_000
    lines, ids = [await visit.idle_socket(game) for _ in range(20)], count(1)
    yield
    while True:
        text = f'{{"type":"new_round","id":{next(ids)},"deal":"x","settings":{{"a":[{junk}0]}}}}'
        for line in lines:
            await line.send(text)
        await asyncio.sleep(0)


async def idle_watchers(visit, _):
    games = [await visit.create(**HUGE) for _ in range(100)]
    yield
    held = []
    for game in games * 20:
        with contextlib.suppress(*REFUSED):
            held.append(await visit.idle_socket(game))
        await asyncio.sleep(0.01)


async def stored_boards(visit, _):
    async def fill_a_game():
        host = await (await visit.create(**HUGE)).host()
        try:
            for _ in range(21):
                await host.reveal(500, 500)
                await host.new_round(same_board=True)
                host.messages.clear()
        finally:
            await host.leave()

    yield
    await repeatedly(fill_a_game, times=4)


async def short_uploads(visit, _):
    size = 10 * 2**20
    head = f"POST /api/boards HTTP/1.1\r\nHost: a\r\nContent-Length: {size}\r\n\r\n"
    request, held = head.encode() + b"." * (size - 1), []
    yield
    for _ in range(MAX_CONNECTIONS):
        held.append(await visit.unread_request(request))


async def hints(visit, _):
    game = await visit.create(**HUGE)
    host = await game.host()
    for step in range(100):
        await host.reveal(step * 10, step * 37 % 1000)

    async def ask_and_reconnect():
        player = await game.player(token=host.welcome["token"])
        for _ in range(12):
            await player.ask("hint")
        await asyncio.sleep(0.5)
        await player.leave()

    yield
    await repeatedly(ask_and_reconnect, times=2)


async def unread_replays(visit, _):
    game = await visit.create(**HUGE)
    host = await game.host()
    for _ in range(12):
        await host.reveal(500, 500)
        await host.new_round()
    yield
    paths = [f"/api/games/{game.id}/rounds/{number}" for number in range(1, 13)]
    await asyncio.gather(*(never_read(visit, path, 5) for path in paths))


async def stale_reveals(visit, _):
    game = await visit.create(**HUGE)
    for _ in range(10):
        player = await game.player()
        for col in range(490):
            last = await player.send("reveal", row=0, col=col, deal="old")
        await player.outcome(last)
        await player.leave()
    await (await game.host()).new_round()

    async def ask_and_hang_up():
        line = await visit.unread_request(get(f"/api/games/{game.id}/rounds/1"))
        await asyncio.sleep(0.05)
        line.close()

    yield
    await repeatedly(ask_and_hang_up, times=4)


async def flags(visit, redis_url):
    """The flags are stored directly, since an address's share would take hours to place them."""
    store = await open_store(redis_url, None, expiry_seconds=0, serving=False)
    created = await Registry(store, Limits()).create(await check_settings(HUGE))
    journal = GameJournal(created.id, store.log, lambda _: None)
    await journal.load()
    await journal.append([entries.Join(None, None, "Ada", False, 1, None)])
    for row in range(980):
        await journal.append([entries.Flag(1, None, row, col, True) for col in range(1000)])
    await journal.append([entries.Remove(1, created.play_key)])
    await journal.save_checkpoint()
    await store.close()
    game = Game(visit, created._asdict())
    host = await game.host()
    yield
    path = f"/api/games/{game.id}"
    await never_read(visit, path, 20, lambda turn: host.send("rename", name=f"Ada {turn}"))


async def big_new_rounds(visit, _):
    games = [await visit.create() for _ in range(40)]
    hosts = [await game.host() for game in games]
    yield
    while True:
        for host in hosts:
            host.messages.clear()
        asked = (host.new_round(settings=HUGE) for host in hosts)
        await asyncio.gather(*asked, asyncio.sleep(0.2), return_exceptions=True)


async def half_sent_messages(visit, _):
    game = await visit.create()
    lines = [await visit.idle_socket(game) for _ in range(200)]

    async def never_ending():
        yield " " * 4_000_000
        await asyncio.Event().wait()

    yield
    await asyncio.gather(*(line.send(never_ending()) for line in lines), return_exceptions=True)


async def thin_cascades(visit, _):
    """Each reveal opens a strip that is three cells wide and 249 long."""
    layout = "\n".join("*" * 1000 if row % 250 == 249 else "...*" * 250 for row in range(1000))
    strips = [(row, col) for row in (100, 350) for col in range(1, 980, 4)]
    game = await visit.create(layout=layout)
    yield
    while True:
        host = await game.host()
        for row, col in strips:
            last = await host.send("reveal", row=row, col=col)
        await host.outcome(last)
        await host.new_round()
        await host.leave()
        await visit.http.get(f"/api/games/{game.id}/rounds/{host['round'] - 1}")


async def first_digs_in_debt(visit, _):
    """The bystander's part is played here, since it must be in the same game."""
    teammate = VisitFrom(visit.port, "127.0.0.4")
    game = await teammate.create(rows=200, cols=200, mines=8000)
    host, digger = await game.host(), await Game(visit, game.created).player()
    yield
    while True:
        codes = asyncio.gather(
            *(visit.http.post("/api/qr", json={"text": "x" * 256}) for _ in range(80))
        )
        await asyncio.sleep(0.5)
        dig = await digger.send("reveal", row=100, col=100)
        await asyncio.sleep(0.02)
        await asyncio.wait_for(host.flag(0, 0), 0.25)
        await asyncio.gather(codes, digger.outcome(dig))
        await host.new_round()
        await digger.catches_up(host)


CASES = (
    *(unread_snapshots, nested_settings, idle_watchers, stored_boards, short_uploads, hints),
    *(unread_replays, stale_reveals, flags, big_new_rounds, half_sent_messages),
    *(thin_cascades, first_digs_in_debt),
)
