"""An actor's queue. It is bounded by not reading from those who have filled it."""

import time
from collections import deque
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from cosweep.core.errors import Refusal
from cosweep.live.fanout.connection import Connection
from cosweep.protocol import Chord, Command, Flag, Hello, Reveal

MAX_QUEUE = 4096
MAX_WAITING = 512  # of one connection
MAX_BATCH = 256


class Rejected(NamedTuple):
    """A message that was refused on arrival. It queues too, so that its error comes in turn."""

    id: int | None
    refusal: Refusal


Envelope = tuple[Connection, Any, float]
"""A sender; its `Hello`, `Command` or `Rejected`; and when that arrived."""

MOVES = frozenset({Reveal, Flag, Chord, Rejected})


class Inbox:
    def __init__(self) -> None:
        self.envelopes: deque[Envelope] = deque()

    def put(self, connection: Connection, message: Hello | Command | Rejected) -> None:
        self.envelopes.append((connection, message, time.monotonic()))
        connection.waiting += 1
        # Only moves are sure to be small.
        full = connection.waiting >= MAX_WAITING or len(self.envelopes) >= MAX_QUEUE
        if (full or type(message) not in MOVES) and not connection.held:
            connection.held = True
            connection.transport.pause()

    def take(self, kinds: Container[type]) -> list[Envelope]:
        """The run of these kinds at the queue's head, or else the head alone."""
        envelopes, batch = self.envelopes, []
        for _ in range(min(len(envelopes), MAX_BATCH)):
            if type(envelopes[0][1]) not in kinds:
                break
            batch.append(envelopes.popleft())
        return batch or [envelopes.popleft()]

    def put_back(self, batch: list[Envelope]) -> None:
        self.envelopes.extendleft(reversed(batch))

    def finish(self, batch: list[Envelope]) -> None:
        for connection, _, _ in batch:
            connection.waiting -= 1
            if connection.held and not connection.waiting:
                connection.held = False
                connection.transport.resume()

    def senders(self) -> Iterator[Connection]:
        return (connection for connection, _, _ in self.envelopes)
