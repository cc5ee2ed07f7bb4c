"""Runs each case against a new server with its default limits, and prints a Markdown table.

Run: python -m tests.benchmarks.abuse [CASE...] [--duration S]
"""

import argparse
import asyncio
import multiprocessing
import os
import re
import resource
import signal
import sys
import tempfile
import time
from pathlib import Path

from cosweep.open_files import allow_many_sockets
from tests.benchmarks.abuse.clients import VisitFrom
from tests.benchmarks.abuse.greedy import CASES, be_greedy
from tests.support.processes import Cosweep, Redis
from tests.support.redises import ask
from tests.support.waiting import PATIENCE, wait_until

BYSTANDER = "127.0.0.3"
MEMORY_CAP = 2 * 2**30
GOAL_MB, GOAL_MS = 500, 250
WARM_UP_SECONDS = 2


async def play_a_game(visit, waits):
    """Create a no-guess game, join it, move, and read its replay."""

    async def timed(step):
        began = time.perf_counter()
        result = await step
        waits.append((time.perf_counter() - began, step.__name__))
        return result

    game = await timed(visit.create(no_guess=True))
    host = await timed(game.host())
    assert await timed(host.reveal(4, 4)) is None
    for turn in range(10):
        assert await timed(host.flag(0, 0, on=turn % 2 == 0)) in (None, "game_over")
        await asyncio.sleep(0.05)
    assert await timed(host.new_round()) is None
    (await timed(visit.http.get(f"/api/games/{game.id}/rounds/1"))).raise_for_status()
    await host.leave()


async def stand_by(port, seconds):
    waits, ends = [], time.monotonic() + seconds
    async with VisitFrom(port, BYSTANDER) as visit:
        while time.monotonic() < ends:
            await play_a_game(visit, waits)
    return waits


def measure(name, seconds, folder):
    context = multiprocessing.get_context("spawn")
    ready = context.Event()
    with Redis(folder) as redis, Cosweep(folder, redis_url=redis.url, rate_limits=True) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        asyncio.run(stand_by(server.port, WARM_UP_SECONDS))  # starts the solver's processes
        arguments = (name, server.port, redis.url, seconds, ready)
        greedy = context.Process(target=be_greedy, args=arguments)
        greedy.start()
        try:
            wait_until(lambda: ready.is_set() or not greedy.is_alive(), f"the set-up of {name}")
            stored, busy = used_memory(redis), cpu_seconds(server)
            waits = asyncio.run(stand_by(server.port, seconds))
            busy = (cpu_seconds(server) - busy) / seconds
            greedy.join(PATIENCE)
        finally:
            greedy.kill()
        assert greedy.exitcode == 0, f"{name} ended early"
        assert "Traceback" not in server.log, server.log
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024
        return peak / 1e6, busy, max(waits), (used_memory(redis) - stored) / 1e6


def cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def used_memory(redis):
    return int(re.search(rb"used_memory:(\d+)", ask(redis, "INFO", "memory"))[1])


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.abuse")
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--duration", type=float, default=15, metavar="S", help="of each (15)")
    given = parser.parse_args()
    if set(given.cases) - set(CASES) or not 1 <= given.duration <= 60 or sys.platform != "linux":
        parser.error("this needs Linux, known cases, and a duration of 1 to 60")
    allow_many_sockets()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers end with it
    print("| case | server's peak, MB | its CPU | longest wait, ms | Redis grew, MB |")
    print("| --- | --- | --- | --- | --- |")
    missed = []
    for name in given.cases or CASES:
        with tempfile.TemporaryDirectory() as folder:
            memory, busy, (seconds, step), stored = measure(name, given.duration, Path(folder))
        wait = f"{seconds * 1000:.0f}, for `{step}`"
        print(f"| `{name}` | {memory:.0f} | {busy:.0%} | {wait} | {stored:.0f} |", flush=True)
        missed += [name] * (memory >= GOAL_MB or seconds * 1000 > GOAL_MS)
    if missed:
        sys.exit(f"Over {GOAL_MB} MB or {GOAL_MS} ms: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
