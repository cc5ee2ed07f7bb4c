"""The bytecodes that a server runs for one lone reveal among four players.

Unlike a time, this count does not move with the machine's load, so tune against it.
"""

import json
import os
import signal
import sys
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks.load import board

SIDE, PLAYERS = 30, 4
WARM_UP_MOVES, MOVES = 8, 41
PAUSE_SECONDS = 0.03  # so that each move finds the server at rest, and is within the rates

PARTS = {
    "websocket": ("/websockets/", "/web/transports/"),
    "fanout": ("/live/fanout/", "/protocol/", "/core/geometry.py"),
    "redis": ("/redis/", "/asyncio/"),
    "rules": ("/game/", "/core/"),
    "metrics": ("/runtime/metrics.py", "/runtime/counters.py", "/prometheus_client/"),
    "actor": ("",),
}
"""A file belongs to the first part that names a piece of its path."""


def count(server, options):
    """Counts the move at the lower quartile, since a timer falls into every third one or so."""
    game = server.new_game(SIDE)
    sockets = [game.join("player") for _ in range(PLAYERS)]
    for move, cell in enumerate(board.safe_cells(SIDE)[1 : 1 + WARM_UP_MOVES + MOVES]):
        if move == WARM_UP_MOVES:
            os.kill(server.pid, signal.SIGUSR1)
        time.sleep(PAUSE_SECONDS)
        game.reveal(sockets[move % PLAYERS], move + 1, cell)
        for ws in sockets:
            while cell not in game.shown(ws.next_message()):
                pass
    os.kill(server.pid, signal.SIGUSR2)
    moves = sorted(_read(server.output), key=lambda move: sum(count for *_, count in move))
    for ws in sockets:
        ws.socket.close()

    parts = Counter(dict.fromkeys(PARTS, 0))
    for path, function, count in moves[len(moves) // 4]:
        parts[next(name for name, pieces in PARTS.items() if any(p in path for p in pieces))] += (
            count
        )
        if options.verbose:
            print(f"\n{count:5} {Path(path).name} {function}", end=" ", file=sys.stderr)
    return {"bytecodes": parts.total(), **parts}


def _read(path):
    deadline = time.monotonic() + 10
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(PAUSE_SECONDS)
    return json.loads(path.read_text())
