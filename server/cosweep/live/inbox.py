"""An actor's queue. It is bounded by not reading from those who have filled it."""

import asyncio
import time
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from cosweep.core.errors import Refusal
from cosweep.live.fanout.connection import Connection
from cosweep.protocol import Chord, Flag, Reveal

MAX_QUEUE = 4096
MAX_WAITING = 512  # of one connection
MAX_BATCH = 256


class Rejected(NamedTuple):
    """A message that was refused on arrival. It queues too, so that its error comes in turn."""

    id: int | None
    refusal: Refusal


class NotReady(Exception):
    """A handler needs slow work done first, and has changed nothing yet.

    The actor serves others meanwhile, and gives it the same command again when `work` is done.
    """

    def __init__(self, work: asyncio.Future[Any]) -> None:
        self.work = work


Envelope = tuple[Connection, Any, float]
"""A sender; its hello, command or `Rejected`; and when that arrived."""

MOVES = frozenset({Reveal, Flag, Chord, Rejected})


class Inbox:
    def __init__(self) -> None:
        self.envelopes: list[Envelope] = []
        self.parked: dict[Connection, list[Envelope]] = {}

    def put(self, connection: Connection, message: Any) -> None:
        queue = self.parked.get(connection, self.envelopes)
        queue.append((connection, message, time.monotonic()))
        connection.waiting += 1
        if (
            connection.waiting >= MAX_WAITING
            or len(queue) >= MAX_QUEUE
            or queue is not self.envelopes
            or type(message) not in MOVES  # only moves are sure to be small
        ):
            _hold(connection)

    def take(self, kinds: Container[type], most: int = MAX_BATCH) -> list[Envelope]:
        """The run of these kinds at the queue's head, or else the head alone."""
        count = 0
        for _, message, _ in self.envelopes:
            if type(message) not in kinds or count == most:
                break
            count += 1
        batch = self.envelopes[: count or 1]
        del self.envelopes[: count or 1]
        return batch

    def put_back(self, batch: list[Envelope]) -> None:
        self.envelopes[:0] = batch

    def park(self, batch: list[Envelope]) -> list[Connection]:
        """Set a batch aside, with all that its senders sent after it. Returns those senders."""
        senders = list(dict.fromkeys(connection for connection, _, _ in batch))
        self.parked.update((connection, []) for connection in senders)
        queued = [*batch, *self.envelopes]
        self.envelopes.clear()
        for envelope in queued:
            self.parked.get(envelope[0], self.envelopes).append(envelope)
        return senders

    def unpark(self, senders: list[Connection]) -> None:
        """Those who were parked first go first, and all go before any who came later."""
        parked = [envelope for sender in senders for envelope in self.parked.pop(sender)]
        self.envelopes[:] = sorted([*parked, *self.envelopes], key=lambda envelope: envelope[2])

    def finish(self, batch: list[Envelope]) -> None:
        for connection, _, _ in batch:
            connection.waiting -= 1
            if connection.held and not connection.waiting:
                connection.held = False
                connection.transport.resume()

    def senders(self) -> Iterator[Connection]:
        yield from self.parked
        yield from (connection for connection, _, _ in self.envelopes)


def _hold(connection: Connection) -> None:
    if not connection.held:
        connection.held = True
        connection.transport.pause()
