"""How long a freshly started server takes to show a game with 500,000 moves.

The checkpoint is as old as one gets, and each move after it is an entry of its own.

Run: python -m tests.benchmarks.recovery
"""

import asyncio
import contextlib
import json
import random
import sqlite3
import statistics
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from cosweep import Cell, SeededPlacement, Size
from cosweep.core.symbols import HIDDEN, MINE
from cosweep.game import entries
from cosweep.live.game_journal import CHECKPOINT_EVENTS, GameJournal
from cosweep.live.inbox import MAX_BATCH
from cosweep.live.registry import Registry
from cosweep.live.settings import check_settings
from cosweep.runtime.limits import Limits
from cosweep.store.opening import open_store
from cosweep.store.redis.keys import game_keys
from cosweep.store.sqlite.file import FILE_NAME
from tests.support.processes import Cosweep, Redis
from tests.support.redises import ask

SIZE = Size(1000, 1000)
MINES = 200_000
MOVES = 500_000
RUNS = 5
GOAL_SECONDS = 1


def good_moves(journal, field):
    """In a random order, flags on mines and reveals of the safe cells that are still hidden."""
    state = journal.state
    for index in random.Random(1).sample(range(SIZE.cells), SIZE.cells):
        aim = (1, state.deal, *divmod(index, SIZE.cols))
        if state.round.face[index] == HIDDEN:
            yield entries.Flag(*aim, True) if field.cells[index] == MINE else entries.Reveal(*aim)


async def play(redis_url, folder):
    """Store the game as an actor would. Returns its id and its board."""
    store = await open_store(redis_url, folder, expiry_seconds=0, serving=False)
    terms = await check_settings({"rows": SIZE.rows, "cols": SIZE.cols, "mines": MINES})
    game = (await Registry(store, Limits()).create(terms)).id
    journal = GameJournal(game, store.log, lambda _: None)
    await journal.load()
    field = SeededPlacement(1).lay(SIZE, MINES, Cell(0, 0), "opening")
    first = entries.FirstReveal(1, None, 0, 0, journal.state.deal, "opened", field.pack())
    await journal.append([entries.Join(None, None, "Ada", False, 1, None), first])

    moves, tail = good_moves(journal, field), CHECKPOINT_EVENTS - 1
    for left in range(MOVES - 1 - tail, 0, -MAX_BATCH):
        await journal.append([next(moves) for _ in range(min(left, MAX_BATCH))])
    await journal.save_checkpoint()
    for _ in range(tail):
        await journal.append([next(moves)])
    await store.close()
    return game, journal.state.round.face.decode()


def seconds_to_show(server, game, board):
    with server:
        began = time.perf_counter()
        with urllib.request.urlopen(f"{server.url}/api/games/{game}") as reply:
            body = reply.read()
        seconds = time.perf_counter() - began
    assert json.loads(body)["board"] == board
    return seconds


def drop_checkpoint(redis, folder, game):
    if redis:
        ask(redis, "DEL", game_keys(game)[2])
        return
    with contextlib.closing(sqlite3.connect(folder / "data" / FILE_NAME)) as db, db:
        db.execute("DELETE FROM checkpoints")


def measure(name, redis, folder):
    url = redis and redis.url
    game = asyncio.run(play(url, folder / "data"))
    server = Cosweep(folder, redis_url=url)
    times = [seconds_to_show(server, *game) for _ in range(RUNS)]
    drop_checkpoint(redis, folder, game[0])
    without = seconds_to_show(server, *game)
    print(f"{name:8}{statistics.median(times):10.2f}{max(times):11.2f}{without:18.2f}")
    return statistics.median(times)


def main():
    print(f"{'store':8}{'median s':>10}{'slowest s':>11}{'no checkpoint s':>18}")
    with tempfile.TemporaryDirectory() as name, Redis(Path(name) / "redis") as redis:
        medians = [measure("Redis", redis, Path(name)), measure("SQLite", None, Path(name))]
    if max(medians) >= GOAL_SECONDS:
        sys.exit(f"Slower than the goal of {GOAL_SECONDS} s.")


if __name__ == "__main__":
    main()
