"""A seeded history of one game: moves, rounds, modes, settings, votes, removals and reconnects."""

import contextlib
import random

from cosweep.client import Refused

BOARD = {"rows": 6, "cols": 6, "mines": 6}
TOGETHER = {"teams": 0, "lives": 1, "stun": 0, "flags": True}
MODES = [
    TOGETHER,
    TOGETHER | {"lives": 3, "stun": 2},
    TOGETHER | {"flags": False, "lives": 2},
    TOGETHER | {"teams": 2, "lives": 2},
]
SETTINGS = {
    "title": [None, "Friday", "Late shift"],
    "audience": ["watch", "advise", "play"],
    "locked": [False, True],
    "knocking": [False, True],
    "open": [False, True],
    "public": [False, True],
}

# Lets the history cut a page's connection.
CUTTABLE = """
    const send_ = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { window.socket = this; send_.call(this, text); };
"""


class History:
    """Programs act, on the same seats as the tabs or beside them, and the tabs live through it."""

    def __init__(self, seed, *, host, voter, tabs, seat_guest):
        self._random = random.Random(seed)
        self._seed = seed
        self._host = host
        self._voter = voter
        self._tabs = tabs
        self._seat_guest = seat_guest
        self._guest = None
        self.told = []

    async def go_on(self, steps):
        kinds = [self.dig] * 5 + [self.flag, self.vote, self.configure, self.new_round] * 2
        kinds += [self.start, self.start, self.say, self.guest, self.guest, self.reconnect]
        for step in self._random.choices(kinds, k=steps):
            self.told.append(step.__name__)
            # Many a step is not allowed just then, and a refusal is part of a history too.
            with contextlib.suppress(Refused):
                await step()

    def _cell(self):
        return self._random.randrange(BOARD["rows"]), self._random.randrange(BOARD["cols"])

    def _player(self):
        return self._random.choice([self._host, self._guest or self._host])

    async def dig(self):
        await self._player().reveal(*self._cell())

    async def flag(self):
        await self._player().flag(*self._cell())

    async def say(self):
        await self._player().say(f"Line {len(self.told)}")

    async def vote(self):
        await self._voter.vote(*self._cell())

    async def configure(self):
        name = self._random.choice(list(SETTINGS))
        await self._host.configure(**{name: self._random.choice(SETTINGS[name])})

    async def new_round(self):
        seed = self._seed + len(self.told)
        await self._host.new_round(**BOARD, **self._random.choice(MODES), seed=seed)

    async def start(self):
        await self._host.start()

    async def guest(self):
        """A guest comes, or the host removes the one who came."""
        guest, self._guest = self._guest, None
        if guest:
            await self._host.remove(guest.player, erase=self._random.random() < 0.5)
        else:
            await self._host.configure(locked=False)
            self._guest = await self._seat_guest(self._host.invite, f"Guest {len(self.told)}")

    async def reconnect(self):
        await self._random.choice(self._tabs).page.evaluate("socket.close()")
