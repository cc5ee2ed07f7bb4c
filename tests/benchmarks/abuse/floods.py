"""Each kind of message and route, sent as often as an address may, where it costs the most."""

import asyncio
from itertools import count, cycle

from cosweep.web.assets import current_assets
from tests.benchmarks.abuse.clients import HUGE, get, repeatedly

RACE = {"rows": 350, "cols": 350, "mines": 20_000, "teams": 8, "show_boards": True}


async def each_in_turn(sinks, per_second, send):
    """Calls `send(sink, turn)` for every sink, this often."""
    for turn in count():
        for sink in sinks:
            send(sink, turn)
        await asyncio.sleep(1 / per_second)


async def full_table(visit, key="play_key", **settings):
    game = await visit.create(**settings)
    return game, [await visit.sink(game, key) for _ in range(199)]


async def hosts_of(visit, games, **settings):
    games = [await visit.create(**settings) for _ in range(games)]
    return [await visit.sink(game, "host_key") for game in games * 3]


async def moves(visit, _):
    games = [await visit.create() for _ in range(100)]
    sinks = [await visit.sink(game, "play_key") for game in games * 2]
    yield
    await each_in_turn(sinks, 50, lambda s, turn: s.say("flag", row=0, col=0, on=turn % 2 == 0))


async def chat(visit, _):
    _, sinks = await full_table(visit)
    yield
    await each_in_turn(sinks, 2, lambda sink, _: sink.say("say", text="😀" * 300))


async def renames(visit, _):
    _, sinks = await full_table(visit, teams=8)
    yield
    await each_in_turn(sinks, 5, lambda sink, turn: sink.say("rename", name=f"Ada {turn}"))


async def rejoins(visit, _):
    game = await visit.create(teams=8)
    seats, names = [await game.player() for _ in range(20)], count()
    for seat in seats:
        await seat.leave()
    held = [await visit.sink(game, "play_key") for _ in range(179)]
    tokens = cycle(seat.welcome["token"] for seat in seats)

    async def rejoin():
        await (await game.player(token=next(tokens), name=f"Ada {next(names)}")).leave()

    yield held
    await repeatedly(rejoin, times=8)


async def new_races(visit, _):
    game, _ = await full_table(visit, teams=8)
    first = await game.host()
    hosts = [first, *[await game.host(token=first.welcome["token"]) for _ in range(9)]]
    yield
    for host in cycle(hosts):
        await host.new_round()
        host.messages.clear()


async def standing_votes(visit, _):
    """10,000 relayed votes on as many cells stand in each game, and a few keep them changing."""
    games = [await visit.create(audience="play", vote_seconds=120, **HUGE) for _ in range(5)]
    hosts = [await game.host() for game in games]

    async def vote(host, voter, turn=0):
        cell = {"row": voter // 1000 + turn % 2 * 10, "col": voter % 1000}
        await host.say("vote", deal=host["deal"], kind="dig", voter=str(voter), **cell)

    for host in hosts:
        for voter in range(10_000):
            await vote(host, voter)
        await host.ask("lock", on=True)
    yield
    for turn in count():
        for host in hosts:
            await vote(host, 0, turn)
            host.messages.clear()
        await asyncio.sleep(0.2)


async def race_boards(visit, _):
    """A classroom of 40, each with a socket for every team. All must get in."""
    game = await visit.create(difficulty="expert", teams=8, show_boards=True)
    hosts = [await game.host() for _ in range(8)]
    await hosts[0].ask("start", deal=hosts[0]["deal"])
    yield
    await asyncio.gather(*(game.join(team=n % 9 or None, extra=n % 9 > 0) for n in range(360)))


async def teams(visit, _):
    _, sinks = await full_table(visit, **RACE)
    yield
    await each_in_turn(sinks, 5, lambda sink, turn: sink.say("team", team=turn % 8 + 1))


async def titles(visit, _):
    sinks = await hosts_of(visit, 19, public=True, **HUGE)
    yield
    await each_in_turn(sinks, 5, lambda s, turn: s.say("configure", settings={"title": f"{turn}"}))


async def restarts(visit, _):
    game, _ = await full_table(visit, None, rows=150, cols=150, mines=10)
    hosts = [await game.host() for _ in range(10)]
    yield
    for host in cycle(hosts):
        await host.reveal(0, 0)
        await host.new_round()
        host.messages.clear()


async def bots(visit, _):
    sinks = await hosts_of(visit, 19, **HUGE)
    yield
    for sink in sinks:
        sink.say("reveal", row=500, col=500)
        sink.say("add_bot")
        sink.say("add_bot")


async def no_guess_boards(visit, _):
    async def ask_and_leave():
        host = await (await visit.create(rows=100, cols=100, mines=2000, no_guess=True)).host()
        await host.send("reveal", row=50, col=50)
        await host.leave()

    yield
    await repeatedly(ask_and_leave, times=4)


async def player_signals(visit, _):
    _, sinks = await full_table(visit, teams=8)

    def send(sink, turn):
        sink.say("cursor", row=0, col=turn % 9)
        sink.say("ping", row=0, col=turn % 9)
        sink.say("react", emoji="wow")

    yield
    await each_in_turn(sinks, 10, send)


async def watcher_signals(visit, _):
    game, sinks = await full_table(visit, None, audience="advise", knocking=True, **HUGE)
    relays = [await visit.sink(game, "host_key") for _ in range(4)]
    deal, cells = (await game.snapshot())["deal"], count()

    def vote(sink, _):
        row, col = divmod(next(cells) % 10_000, 1000)
        sink.say("vote", deal=deal, row=row, col=col, kind="dig", voter=f"{row} {col}")

    def send(sink, turn):
        vote(sink, turn)
        sink.say("knock", name=f"Ada {turn}")
        sink.say("react", emoji="wow")

    yield
    await asyncio.gather(each_in_turn(sinks, 2, send), each_in_turn(relays * 10, 100, vote))


async def ask_for_each(visit, requests):
    """On many connections at once, each of which reads its replies."""

    async def ask():
        address = {"local_addr": (visit.address, 0)}
        reader, writer = await asyncio.open_connection("127.0.0.1", visit.port, **address)
        try:
            for request in cycle(requests):
                writer.write(request)
                assert await reader.read(2**22)
        finally:
            writer.close()

    await repeatedly(ask, times=400)


async def pages(visit, _):
    games = [await visit.create(public=True, **HUGE) for _ in range(60)]
    paths = ["/", "/daily", "/api/games", "/api/daily/today/expert", "/metrics", "/g/none"]
    yield
    await ask_for_each(
        visit, [get(path, "gzip") for game in games for path in (f"/g/{game.id}", *paths)]
    )


async def assets(visit, _):
    names = (await current_assets()).sources
    paths = [f"/static/{folder}{name}" for name in names for folder in ("", "v/0/")]
    yield
    await ask_for_each(visit, [get(path, "gzip") for path in ("/", *paths)])


async def refusals(visit, _):
    yield
    await ask_for_each(visit, [get("/api/games/none")])


async def board_files(visit, _):
    rows = ["x" + ',"."' * 999] * 1000
    files = ["\n".join(rows), "😀⬜" * 100_000, "\n".join(["# a b"] * 2000 + rows), "00 " * 10**6]
    bodies = cycle(text.encode() for text in files)

    async def upload():
        await visit.http.post("/api/boards", content="😀⬜" * 18_000)
        await visit.http.post("/api/boards", content=next(bodies))
        await visit.http.post("/api/qr", json={"text": "x" * 256})

    yield
    await repeatedly(upload, times=8)


CASES = (
    *(moves, chat, renames, teams, titles, restarts, bots, no_guess_boards),
    *(player_signals, watcher_signals, pages, assets, refusals, board_files),
    *(rejoins, new_races, standing_votes, race_boards),
)
