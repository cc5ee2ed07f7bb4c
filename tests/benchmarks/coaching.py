"""The time to deal a graded board, to make a puzzle, and to review an expert round.

Run: python -m tests.benchmarks.coaching [boards] [puzzles] [reviews] [limits]
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from cosweep import Cell, NoBoard, SeededPlacement, Size
from cosweep.game.presets import LEVELS
from cosweep.solver import NoGuessPlacement, analyse, grade_board
from cosweep.solver.puzzles import make_puzzle
from tests.support.processes import Cosweep
from tests.support.rounds import table

LIMITS = [(5, 5, 4), (5, 5, 10), (7, 7, 4), (20, 25, 200), (50, 50, 200), (50, 50, 750)]
NARROW = [(5, 100, 200), (5, 500, 200), (5, 500, 750)]


def report(what, seconds, note=""):
    median, slowest = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{what:28} median {median:7.1f} ms  slowest {slowest:7.1f} ms  {note}", flush=True)


def boards(shapes=((16, 30, 99),), count=200):
    for rows, cols, mines in shapes:
        for logic in LEVELS:
            size, seconds, failures = Size(rows, cols), [], 0
            for seed in range(count):
                first = size.cell(random.Random(seed).randrange(size.cells))
                began = time.process_time()
                try:
                    field = NoGuessPlacement(seed, logic=logic).lay(size, mines, first, "opening")
                except NoBoard:
                    field = None
                seconds.append(time.process_time() - began)
                failures += field is None or grade_board(field, first) != logic
            report(f"{rows}×{cols}, {mines}, {logic}", seconds, f"{failures} of {count} failed")


def limits():
    boards(LIMITS + NARROW, count=10)


def puzzles():
    for logic in LEVELS:
        seconds = []
        for seed in range(200):
            began = time.process_time()
            make_puzzle(logic, seed)
            seconds.append(time.process_time() - began)
        report(f"puzzle, {logic}", seconds)


async def win_expert(host, seed):
    """One cell a move, and one move in ten a lucky guess, needed or not."""
    mines = SeededPlacement(seed).lay(Size(16, 30), 99, Cell(8, 15), "opening").mask
    chance, cell = random.Random(seed), (8, 15)
    await host.reveal(*cell)
    while host.board.status == "ongoing":
        rows = host.board.rows()
        hidden = [(r, c) for r in range(16) for c in range(30) if rows[r][c] == "#"]
        safe = analyse(rows, 99).safe if chance.random() > 0.1 else ()
        near = min(safe, key=lambda to: abs(to[0] - cell[0]) + abs(to[1] - cell[1]), default=None)
        cell = near or chance.choice([place for place in hidden if not mines[place]])
        await host.reveal(*cell)


async def time_reviews(url):
    seconds, moves = [], []
    for seed in range(21):
        async with table(url, difficulty="expert", seed=seed) as game:
            await win_expert(game.host, seed)
            began = time.perf_counter()
            moves.append(len((await game.get("/1/review")).json()["moves"]))
            seconds.append(time.perf_counter() - began)
    note = f"{statistics.mean(moves):.0f} digs; {seconds[0]:.2f} s with the pool's start"
    report("review, over HTTP", seconds[1:], note)


def reviews():
    with tempfile.TemporaryDirectory() as folder, Cosweep(Path(folder)) as server:
        asyncio.run(time_reviews(server.url))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (boards, puzzles, reviews, limits)}
    for name in sys.argv[1:] or parts:
        parts[name]()
