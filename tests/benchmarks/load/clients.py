"""Players and watchers, and the latencies that they note."""

import time
from collections import deque
from dataclasses import dataclass, field

from tests.benchmarks.load import board

now = time.perf_counter


@dataclass
class Timings:
    """Seconds from when each command was due."""

    players: list[float] = field(default_factory=list)
    watchers: list[float] = field(default_factory=list)
    unanswered: int = 0  # these are in the lists too, with the time that they had waited


class Room:
    """A game, with the cells that are left to reveal in it."""

    def __init__(self, game, cells=None):
        self.game = game
        # The first is the opening move's. The last stays hidden, so that no round ends.
        self.cells = board.safe_cells(game.side)[1:-1] if cells is None else cells
        self.players = []
        self.timed_watchers = []
        self.poll = None  # if its watchers vote


class Watcher:
    """Reads everything and times nothing."""

    def __init__(self, room, ws):
        self.game = room.game
        self.ws = ws

    def read(self, timings):
        self.ws.read()

    def waiting_since(self):
        return ()


class TimedWatcher(Watcher):
    def __init__(self, room, ws):
        super().__init__(room, ws)
        self.expected = {}
        room.timed_watchers.append(self)

    def read(self, timings):
        self.note_cells(self.ws.read(), timings)

    def note_cells(self, messages, timings):
        arrived = now()
        for message in messages:
            for cell in self.game.shown(message):
                if due := self.expected.pop(cell, None):
                    timings.watchers.append(arrived - due)

    def waiting_since(self):
        return self.expected.values()


class Player(Watcher):
    def __init__(self, room, ws):
        super().__init__(room, ws)
        self.room = room
        self.sent = 0
        self.unanswered = deque()
        room.players.append(self)

    def reveal(self, due):
        """Returns whether there was a cell left."""
        if not self.room.cells:
            return False
        cell = self.room.cells.pop()
        self.sent += 1
        self.unanswered.append((self.sent, cell, due))
        for watcher in self.room.timed_watchers:
            watcher.expected[cell] = due
        self.game.reveal(self.ws, self.sent, cell)
        return True

    def read(self, timings):
        """Returns whether every command is answered."""
        unanswered, answers = self.unanswered, self.game.answers
        for message in self.ws.read():
            while unanswered and answers(message, unanswered[0][0], unanswered[0][1]):
                timings.players.append(now() - unanswered.popleft()[2])
        return not unanswered

    def waiting_since(self):
        return [due for _, _, due in self.unanswered]
