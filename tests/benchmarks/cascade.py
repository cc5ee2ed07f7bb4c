"""The largest cascade of a 1000×1000 board, against a plain Python queue fill."""

import statistics
import time
from collections import deque

import numpy as np

from cosweep import Cell, SeededPlacement, Size
from cosweep.core.board import Board
from cosweep.core.minefield import as_grid
from cosweep.core.regions import label_zeros
from cosweep.core.symbols import HIDDEN, ZERO

SIZE = Size(1000, 1000)
ENGINE_RUNS = 5  # it is too quick to time once


def engine(field, start):
    field.regions = None  # as at a round's first cascade
    board = Board(SIZE, field.mines)
    board.lay(field)
    board.reveal([start])
    return board.visible


def queue_fill(field, start):
    cells, rows, cols = field.cells, SIZE.rows, SIZE.cols
    visible = bytearray([HIDDEN]) * SIZE.cells
    visible[start] = ZERO
    queue = deque([start])
    while queue:
        row, col = divmod(queue.popleft(), cols)
        for r in (row - 1, row, row + 1):
            for c in (col - 1, col, col + 1):
                if 0 <= r < rows and 0 <= c < cols and visible[index := r * cols + c] == HIDDEN:
                    visible[index] = cells[index]
                    if cells[index] == ZERO:
                        queue.append(index)
    return visible


def largest_opening(field):
    labels = label_zeros(as_grid(SIZE, field.cells) == ZERO)[0].ravel()
    cells = np.flatnonzero(labels == np.bincount(labels)[1:].argmax() + 1)
    return int(cells[len(cells) // 2])


def timed(fill, field, start, runs):
    """The median processor time in milliseconds, and the board."""
    times = []
    for _ in range(runs):
        began = time.process_time()
        visible = fill(field, start)
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times), visible


def measure(mines):
    field = SeededPlacement(1).lay(SIZE, mines, Cell(0, 0), "any")
    start = largest_opening(field)
    fast, ours = timed(engine, field, start, ENGINE_RUNS)
    slow, plain = timed(queue_fill, field, start, 1)
    assert ours == plain
    return {"opened": SIZE.cells - ours.count(HIDDEN), "engine": fast, "queue": slow}
