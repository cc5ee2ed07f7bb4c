"""The order in which a busy process's actors get to run.

Woken all at once, 500 actors would each store the one or two moves that they have so far. In line,
each gathers a fuller batch, and the few that run together fit the CPU's cache.
"""

import asyncio
from collections import deque

LEAST_PER_TURN = 16  # with many more, a few hundred games form no line, and batches stay small
TURNS_TO_EMPTY = 16  # a long line moves faster, since other work may make each turn long


class RunQueue:
    """Wakes a few actors in each turn of the event loop, first come first served.

    A woken actor runs in the next turn, and its `running` then makes way for another.
    """

    def __init__(self) -> None:
        self.waiting: deque[asyncio.Future[None]] = deque()  # one for each actor at most
        self._woken = 0  # actors that have been woken, and have not run yet

    def wake(self, waker: asyncio.Future[None]) -> None:
        """Resolve an actor's future: at once, unless this turn has had its share."""
        if self._woken >= LEAST_PER_TURN:
            self.waiting.append(waker)
        elif not waker.cancelled():
            waker.set_result(None)
            self._woken += 1

    def running(self) -> None:
        """Every actor whose future was resolved must call this, even if it has stopped since."""
        self._woken -= 1
        waiting = self.waiting
        while waiting and self._woken < max(LEAST_PER_TURN, len(waiting) // TURNS_TO_EMPTY):
            if not (waker := waiting.popleft()).cancelled():  # or else its actor has stopped
                waker.set_result(None)
                self._woken += 1
