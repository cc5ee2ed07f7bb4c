"""Single runs against one server. Each returns its figures by name."""

import contextlib
import gc
import json
import math
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from tests.benchmarks.load.clients import Room, now
from tests.benchmarks.load.pool import JOINING_AT_ONCE, ClientPool
from tests.benchmarks.load.voters import VOTE_EVERY_SECONDS, Poll, TimedVoter, Voter
from tests.benchmarks.profiling import profiled

WARM_UP_SECONDS = 1.5  # for Node's compiler
FIRST_VOTES_SECONDS = 3  # in which every watcher votes once, before anything is measured
LAST_VOTE_SECONDS = 5  # the longest wait for the last probe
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
        first_reveals = [
            (options.duration * (n + 0.5) / LARGE_REVEALS, partial(_open, large))
            for n, large in enumerate(large_games)
        ]
        figures = _measure(
            server, options, lambda: load.play(pool, rooms, options.duration, besides=first_reveals)
        )
        _verify(rooms)
        safe = LARGE_SIDE**2 - mines
        figures["opened"] = max(safe - large.game.snapshot()["safe_left"] for large in large_games)
    if figures["opened"] < safe / 2:
        raise ConnectionError(f"the largest reveal opened only {figures['opened']:,} cells")
    return figures


def voting(load, server, options):
    """The load, while every watcher votes. It lasts for at least one vote of each."""
    seconds = max(options.duration, VOTE_EVERY_SECONDS)
    with ClientPool() as pool:
        room = Room(server.new_game(load.side, audience="advise"))
        poll = room.poll = Poll(room.game)
        pool.connect([room], load.players, load.watchers, Voter, TimedVoter)
        first_votes = poll.votes(FIRST_VOTES_SECONDS, every=FIRST_VOTES_SECONDS, probing=False)
        load.play(pool, [room], FIRST_VOTES_SECONDS, besides=first_votes)
        figures = _measure(
            server, options, lambda: load.play(pool, [room], seconds, besides=poll.votes(seconds))
        )
        pool.idle(LAST_VOTE_SECONDS, until=poll.is_complete)
        figures |= _percentiles("votes", poll.latencies())
        figures["unanswered"] += not poll.is_complete()
        figures["resident"] = server.resident_bytes() / MEGABYTE
        _verify([room])
    if poll.counted != load.watchers:
        raise ConnectionError(f"the server counted {poll.counted:,} of {load.watchers:,} voters")
    return figures


def load_test(load, server, options, *, flags=(), mine_share=0.5):
    """The load as `cosweep loadtest` generates it, in one process and with all its checks.

    With half the cells mined, nearly every reveal opens just one.
    """
    plan = {"games": load.games, "players": load.players, "watchers": load.watchers}
    plan |= {"rows": load.side, "cols": load.side, "mines": int(load.side**2 * mine_share)}
    plan |= {"duration": options.duration, "warmup": WARM_UP_SECONDS, "max-errors": 0}
    plan |= {"rate": load.rate} if load.rate else {}
    command = [sys.executable, "-m", "cosweep", "loadtest", f"http://127.0.0.1:{server.port}"]
    command += ["--json", *flags, *(f"--{name}={value}" for name, value in plan.items())]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise ConnectionError(f"it exited with {done.returncode}: {done.stderr[-500:]}")
    report = json.loads(done.stdout)
    return {
        "rate": report["commands_per_second"],
        "players_p50": report["latency_ms"]["ack"]["p50"],
        "players_p99": report["latency_ms"]["ack"]["p99"],
        "server_busy": 100 * report["servers"][0]["metrics"]["cpu"],
        "generator_busy": 100 * report["generator_cpu"],
    }


def _open(room, due):
    room.game.reveal(room.players[0].ws, 1, room.cells.pop())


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
