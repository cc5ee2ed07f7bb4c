"""The world at its largest: `python -m tests.benchmarks.world [laying] [crowd] [size]`.

The server and its Redis share one core, and the load comes from the other.
"""

import argparse
import asyncio
import contextlib
import json
import os
import tempfile
import time
from pathlib import Path

import httpx
from redis import Redis as RedisClient
from websockets.asyncio.client import connect

from cosweep import client
from cosweep.store.log import WORLD_LOG
from cosweep.store.redis.keys import game_keys
from tests.benchmarks.servers import pinned
from tests.support.loading import load
from tests.support.processes import Cosweep, Redis
from tests.support.worlds import partly_cleared, plant, stored_world

SIDE = 1000
JOINS, JOINING_AT_ONCE = 25_000, 50
SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))


@contextlib.contextmanager
def serving(world=None):
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="cosweep-benchmark-"))
        with pinned(SERVER_CORE):
            durable = ("--appendonly", "yes", "--appendfsync", "everysec")
            redis = stack.enter_context(Redis(folder, *durable))
            if world:
                asyncio.run(plant(world, redis.url))
            env = {"COSWEEP_WORLD_SIDE": str(SIDE)}
            server = stack.enter_context(Cosweep(folder, redis_url=redis.url, env=env))
        with pinned(LOAD_CORE):
            yield server, redis


async def laying(url):
    """A game makes a move every 20 ms meanwhile."""
    game, acks = await client.create(url, difficulty="expert"), []
    async with client.join(game.host_url) as player:
        began = time.perf_counter()
        async with client.join_world(url) as world:
            while world.board.world.status == "preparing":
                sent = time.perf_counter()
                await player.flag(0, 0, on=len(acks) % 2 == 0)
                acks.append(time.perf_counter() - sent)
                await asyncio.sleep(0.02)
    took = time.perf_counter() - began
    print(f"Laying: {took:.1f} s, in which a game's slowest ack took {1000 * max(acks):.0f} ms")


def crowd(server, redis, options):
    shape = {"players": options.diggers, "watchers": 2 * options.diggers, "warmup": 3}
    report = load(
        server.url, world=True, rate=2 * options.diggers, duration=options.seconds, **shape
    )
    ack, seen = report.latency_ms.ack, report.latency_ms.watchers
    peaks = [_peak_bytes(each.process.pid) / 1e6 for each in (server, redis)]
    print(
        f"Crowd: {report.commands_per_second:,.0f} moves/s, {report.errors or 'no'} errors,"
        f" windows {'equal' if report.consistent else 'NOT equal'} to fresh ones",
        f"  ack: p50 {ack.p50:.1f} ms, p99 {ack.p99:.1f} ms, max {ack.max:.0f} ms",
        f"  to a neighbour: p50 {seen.p50:.0f} ms, p99 {seen.p99:.0f} ms, max {seen.max:.0f} ms",
        f"  a window receives {report.window_bytes_per_second / 1000:.1f} KB/s (median)",
        f"  peak memory: server {peaks[0]:.0f} MB, Redis {peaks[1]:.0f} MB",
        f"  CPU: server {report.servers[0].metrics.cpu:.0%}, generator {report.generator_cpu:.0%}",
        sep="\n",
    )


def restart(server):
    server.kill()
    with pinned(SERVER_CORE):
        server.start()
    with httpx.Client(trust_env=False) as http:
        took = http.get(f"{server.url}/api/world").raise_for_status().elapsed.total_seconds()
    print(f"Loading after a restart: {took:.2f} s")


async def size(server, redis):
    """Every join takes a new seat, and so drops an old one."""
    joins, largest = iter(range(JOINS)), 0
    store, keys = RedisClient.from_url(redis.url), game_keys(WORLD_LOG)[1:]

    async def join_in_turn():
        nonlocal largest
        for number in joins:
            async with connect(f"ws://127.0.0.1:{server.port}/ws/world", proxy=None) as socket:
                await socket.send('{"type":"hello","v":1}')
                await socket.send('{"type":"sit","id":1}')
                while "ack" not in json.loads(await socket.recv()):
                    pass
            if number % 250 == 0:
                largest = max(largest, sum(store.memory_usage(key, samples=0) for key in keys))

    await asyncio.gather(*(join_in_turn() for _ in range(JOINING_AT_ONCE)))
    seats = (await stored_world(redis.url)).seats
    joined = f"{len(seats):,} seats, after {seats.last_id:,} in all"
    print(f"In Redis when 98% cleared, with {joined}: {largest / 1e6:.1f} MB at most")


def _peak_bytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["laying", "crowd", "size"])
    parser.add_argument("--diggers", type=int, default=1000, help="with twice as many onlookers")
    parser.add_argument("--seconds", type=float, default=30, help="of the crowd's digging")
    options, mines = parser.parse_args(), None
    if "laying" in options.parts:
        with serving() as (server, redis):
            asyncio.run(laying(server.url))
            mines = asyncio.run(stored_world(redis.url)).land.minefield.pack()
    if "crowd" in options.parts:
        with serving(partly_cleared(SIDE, 0.5, mines=mines)) as (server, redis):
            crowd(server, redis, options)
            restart(server)
    if "size" in options.parts:
        with serving(partly_cleared(SIDE, 0.98, seats=10_000, mines=mines)) as (server, redis):
            asyncio.run(size(server, redis))


if __name__ == "__main__":
    main()
