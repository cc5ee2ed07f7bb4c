"""Single runs against one server. Each returns its figures by name."""

import contextlib
import gc
import math
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.benchmarks.load.clients import Room, now
from tests.benchmarks.load.pool import JOINING_AT_ONCE, ClientPool
from tests.benchmarks.profiling import profiled

WARM_UP_SECONDS = 1.5  # for Node's compiler
LARGE_SIDE = 1000
LARGE_REVEALS = 3
MEGABYTE = 2**20


@dataclass(frozen=True, kw_only=True)
class Load:
    """`rate` is for all games together; None is a closed loop."""

    side: int
    games: int = 1
    players: int
    watchers: int = 0
    rate: int | None = None

    def connect(self, server, pool):
        with ThreadPoolExecutor(JOINING_AT_ONCE) as threads:
            rooms = [Room(game) for game in threads.map(server.new_game, [self.side] * self.games)]
        pool.connect(rooms, self.players, self.watchers)
        return rooms

    def play(self, pool, rooms, seconds, **options):
        players = [room.players[seat] for seat in range(self.players) for room in rooms]
        if self.rate is None:
            return pool.closed_loop(players, seconds, **options)
        return pool.fixed_rate(players, seconds, self.rate, **options)


def steady(load, server, options):
    """The load, for the duration, after a warm-up."""
    with ClientPool() as pool:
        memory_before = server.resident_bytes()
        rooms = load.connect(server, pool)
        _warm_up(load, pool, rooms, options)
        figures = _measure(server, options, lambda: load.play(pool, rooms, options.duration))
        figures["memory"] = (server.resident_bytes() - memory_before) / MEGABYTE
        _verify(rooms)
    return figures


def moves(load, per_second, server, options):
    """A number of moves in one round, however long they take."""
    count = per_second * options.duration
    with ClientPool() as pool:
        memory_before = server.resident_bytes()
        rooms = load.connect(server, pool)
        patience = 20 * options.duration
        figures = _measure(server, options, lambda: load.play(pool, rooms, patience, most=count))
        figures["memory"] = (server.resident_bytes() - memory_before) / MEGABYTE
        _verify(rooms)
    if figures["commands"] < count:
        raise ConnectionError(f"{count:,.0f} moves did not fit the time or the board")
    return figures


def connections(first, further, server, options):
    """The first watchers pay the fixed costs, so that the further ones show their own."""
    with ClientPool() as pool:
        rooms, sizes = [Room(server.new_game(30))], []
        with profiled(server, options.profile):
            for watchers in (first, further):
                pool.connect(rooms, 0, watchers)
                pool.idle(min(1, options.duration))
                sizes.append(server.resident_bytes())
    return {"each": (sizes[1] - sizes[0]) / further / 1024, "resident": sizes[1] / MEGABYTE}


def beside_cascades(load, mines, server, options):
    """The load, while other games make first reveals that open most of a million cells."""
    centre = LARGE_SIDE * (LARGE_SIDE + 1) // 2
    board = {"rows": LARGE_SIDE, "cols": LARGE_SIDE, "mines": mines}
    with ClientPool() as pool:
        rooms = load.connect(server, pool)
        # No seed, so that the mines are laid as they are for people.
        large_games = [
            Room(server.new_game(LARGE_SIDE, **board), cells=[centre]) for _ in range(LARGE_REVEALS)
        ]
        pool.connect(large_games, players=4, watchers=4)
        _warm_up(load, pool, rooms, options)
        openers = [large.players[0] for large in large_games]
        figures = _measure(
            server, options, lambda: load.play(pool, rooms, options.duration, untimed=openers)
        )
        _verify(rooms)
        safe = LARGE_SIDE**2 - mines
        figures["opened"] = max(safe - large.game.snapshot()["safe_left"] for large in large_games)
    if figures["opened"] < safe / 2:
        raise ConnectionError(f"the largest reveal opened only {figures['opened']:,} cells")
    return figures


def _warm_up(load, pool, rooms, options):
    load.play(pool, rooms, min(WARM_UP_SECONDS, options.duration / 2))


def _measure(server, options, play):
    with profiled(server, options.profile), _no_collections():
        began, own_before, cpu_before = now(), time.process_time(), server.cpu_seconds()
        timings = play()
        seconds, own = now() - began, time.process_time() - own_before
        cpu, redis = (a - b for a, b in zip(server.cpu_seconds(), cpu_before, strict=True))
    commands = len(timings.players)
    return {
        "commands": commands,
        "rate": commands / seconds,
        "cpu": cpu + redis,
        "cpu_each": 1e6 * (cpu + redis) / commands,
        "redis_each": 1e6 * redis / commands,
        "server_busy": 100 * (cpu + redis) / seconds,
        "generator_busy": 100 * own / seconds,
        "generator_each": 1e6 * own / commands,
        "unanswered": timings.unanswered,
        **_percentiles("players", timings.players),
        **_percentiles("watchers", timings.watchers),
    }


def _percentiles(who, latencies):
    if not latencies:
        return {}
    latencies.sort()
    return {
        f"{who}_p50": 1000 * statistics.median(latencies),
        f"{who}_p99": 1000 * latencies[math.ceil(0.99 * len(latencies)) - 1],
        f"{who}_max": 1000 * latencies[-1],
    }


def _verify(rooms):
    for room in rooms:
        sent = sum(player.sent for player in room.players)
        room.game.verify(sent - sum(len(player.unanswered) for player in room.players), sent)


@contextlib.contextmanager
def _no_collections():
    """The generator's own pauses would count as the server's latency."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
