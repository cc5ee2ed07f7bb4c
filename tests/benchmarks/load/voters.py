"""Watchers who vote, and how long a vote takes to show at every one of them.

Only the top 32 votes are sent out, so not every vote can be traced. Now and then one is a probe:
the only vote for its cell, and on a lower cell than any other single vote, so it makes the top.
Every vote is for a mine, which the players never reveal.
"""

import functools
import json
import random

from tests.benchmarks.load import board
from tests.benchmarks.load.clients import TimedWatcher, Watcher, now

VOTE_EVERY_SECONDS = 10
PROBE_EVERY_SECONDS = 0.47  # out of step with the server's half second; 22 probes stand at once
PROBE_CELLS, FAVOURITES = 80, 8
_VOTES = b'{"type":"votes"'


class Poll:
    """Most voters choose among a few favourites. The rest have a cell each, as a long tail."""

    def __init__(self, game):
        self.game = game
        self.voters = []
        self.counted = 0  # voters, by the server's latest message
        mines = board.mines(game.side)
        self._probe_cells = mines[:PROBE_CELLS]
        self._favourites = mines[PROBE_CELLS : PROBE_CELLS + FAVOURITES]
        self._tail = mines[PROBE_CELLS + FAVOURITES :]
        self._random = random.Random(1)
        self._probes = []
        self._read = functools.lru_cache(8)(self._read)  # all watchers get the same bytes

    def votes(self, seconds, every=VOTE_EVERY_SECONDS, probing=True):
        """When each vote is due, and a function that casts it. The voters take turns evenly."""
        rate = len(self.voters) / every
        stride = round(rate * PROBE_EVERY_SECONDS)
        for turn in range(round(seconds * rate)):
            cast = self._probe if probing and turn % stride == 0 else self._vote
            yield turn / rate, functools.partial(cast, turn % len(self.voters))

    def note(self, voter, messages):
        for message in messages:
            if message.startswith(_VOTES):
                for number in self._read(message):
                    if number >= voter.next_probe:
                        voter.next_probe = number + 1
                        self._probes[number].arrived()

    def is_complete(self):
        return not any(probe.waiting for probe in self._probes)

    def latencies(self):
        """Of each probe, until the last watcher had it. One still on its way counts until now."""
        return [(now() if probe.waiting else probe.last) - probe.due for probe in self._probes]

    def _vote(self, number, due):
        place, in_tail = divmod(number, 10)
        own = in_tail == 0 and place < len(self._tail)
        cell = self._tail[place] if own else self._random.choice(self._favourites)
        kind = self._random.choice((b"dig", b"flag")) if own else b"dig"
        self.game.vote(self.voters[number].ws, cell, kind)

    def _probe(self, number, due):
        self.game.vote(self.voters[number].ws, self._probe_cells[len(self._probes)], b"dig")
        self._probes.append(_Probe(due, len(self.voters)))

    def _read(self, message):
        """The numbers of the probes that it shows, in order."""
        votes = json.loads(message)
        self.counted = votes["voters"]
        shown = {vote["row"] * self.game.side + vote["col"] for vote in votes["top"]}
        return [number for number, cell in enumerate(self._probe_cells) if cell in shown]


class _Probe:
    def __init__(self, due, waiting):
        self.due = self.last = due
        self.waiting = waiting

    def arrived(self):
        self.waiting -= 1
        self.last = now()


class Voter(Watcher):
    def __init__(self, room, ws):
        super().__init__(room, ws)
        self.next_probe = 0
        self._poll = room.poll
        room.poll.voters.append(self)

    def read(self, timings):
        self._poll.note(self, self.ws.read())


class TimedVoter(Voter, TimedWatcher):
    def read(self, timings):
        messages = self.ws.read()
        self.note_cells(messages, timings)
        self._poll.note(self, messages)
