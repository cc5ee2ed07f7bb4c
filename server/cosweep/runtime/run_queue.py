"""The order in which a busy process's actors get to run.

Woken all at once, 500 actors would each store the one or two moves that they have so far. In line,
each gathers a fuller batch, and the few that run together fit the CPU's cache.
"""

import asyncio
from collections import deque

LEAST_PER_TURN = 16
TURNS_TO_EMPTY = 16  # a long line moves faster, since other work may make each turn long


class RunQueue:
    """Wakes a few actors in each turn of the event loop, first come first served."""

    def __init__(self) -> None:
        self.waiting: deque[asyncio.Future[None]] = deque()  # one for each actor at most
        self._room = 0  # for more in this turn
        self._counting = False

    def wake(self, waker: asyncio.Future[None]) -> None:
        """Resolve an actor's future: at once, unless this turn has had its share."""
        self.waiting.append(waker)
        if not self._counting:
            self._begin_turn()
        elif self._room:
            self._wake_next()

    def _begin_turn(self) -> None:
        self._counting = bool(self.waiting)
        if self._counting:
            asyncio.get_running_loop().call_soon(self._begin_turn)
            self._room = max(LEAST_PER_TURN, len(self.waiting) // TURNS_TO_EMPTY)
            while self._room and self.waiting:
                self._wake_next()

    def _wake_next(self) -> None:
        self._room -= 1
        if not (waker := self.waiting.popleft()).done():  # or else its actor has stopped
            waker.set_result(None)
