"""How long `cosweep export` and `import` take, and how much memory, on each store.

Run: python -m tests.benchmarks.backup [GAMES]
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cosweep.game import entries
from cosweep.game.opening import first_opening
from cosweep.live.settings import check_settings
from cosweep.store.archive import GameDump
from cosweep.store.backup.file import GameRecord, PageRecord, Writer, pack
from cosweep.store.limits import PAGE_ENTRIES
from cosweep.store.log import Entry, Position
from tests.support.command_line import COSWEEP, environment
from tests.support.processes import Redis

GAMES = 10_000
SMALL_MOVES = 30
BIG_MOVES = 500_000
GOAL_SECONDS = 60
GOAL_MEGABYTES = 300

# A child's peak counts its parent's memory too, so a bare interpreter starts the command.
_PRINT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def write_sample(path, games, moves):
    """The worst case for a number of moves: each is an entry of its own."""

    def entry(number):
        flag = entries.Flag(1, "deal", number % 9, 0, number % 2 == 0)
        data = entries.encode(entries.Batch(1, 1_800_000_000_000, head.get(number) or [flag]))
        return Entry(Position(number, f"0123456789ab.{number}/1"), data)

    settings = asyncio.run(check_settings({}))
    opening = first_opening("deal", settings, entries.Roster(bytes(16), "k" * 22), 20)
    head = {1: [opening], 2: [entries.Join(None, None, "Ada", False, 1, None)]}
    last = moves + len(head)
    with path.open("wb") as file:
        writer = Writer(file)
        for game in range(games):
            dump = GameDump(f"{game:016}", 10**9, 1, entry(last).position, None, [], 0, None)
            writer.write(pack(GameRecord(dump)))
            for first in range(1, last + 1, PAGE_ENTRIES):
                numbers = range(first, min(first + PAGE_ENTRIES, last + 1))
                writer.write(pack(PageRecord([*map(entry, numbers)])))
        writer.finish()


def measure(*arguments):
    """A command's seconds, and its peak of resident megabytes."""
    began = time.perf_counter()
    command = [sys.executable, "-c", _PRINT_PEAK, *COSWEEP, *map(str, arguments)]
    kilobytes = int(subprocess.check_output(command, env=environment()))
    return time.perf_counter() - began, kilobytes / 1024


def run_case(games, moves):
    with tempfile.TemporaryDirectory() as name, Redis(Path(name) / "redis") as redis:
        sample, copy = Path(name) / "sample", Path(name) / "copy"
        write_sample(sample, games, moves)
        stores = {"Redis": ("--redis-url", redis.url), "SQLite": ("--data", Path(name) / "data")}
        for store, options in stores.items():
            figures = measure("import", sample, *options), measure("export", copy, *options)
            assert copy.stat().st_size == sample.stat().st_size
            cells = "".join(f"{seconds:10.1f}{peak:6.0f}" for seconds, peak in figures)
            print(f"{games:8}{moves:8}  {store:8}{cells}", flush=True)
            yield from figures


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    print(
        f"{'games':>8}{'moves':>8}  {'store':8}{'import s':>10}{'MB':>6}{'export s':>10}{'MB':>6}"
    )
    figures = [*run_case(games, SMALL_MOVES), *run_case(1, BIG_MOVES)]
    slowest, largest = map(max, zip(*figures, strict=True))
    if slowest > GOAL_SECONDS * max(games / GAMES, 1) or largest > GOAL_MEGABYTES:
        sys.exit(f"Over the goal of {GOAL_SECONDS} s for {GAMES} games, or {GOAL_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
