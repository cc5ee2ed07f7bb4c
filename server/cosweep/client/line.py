"""A client's line to a game or to the world, which outlasts any one connection."""

import asyncio
import contextlib
import random
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Generic

from cosweep import protocol
from cosweep.client.connection import BaseConnection, Message
from cosweep.client.errors import Closed, Unreachable
from cosweep.client.pending import PendingCommands
from cosweep.client.updates import Update, UpdateStream
from cosweep.protocol.world import WorldCommand, WorldSignal

MAX_IN_FLIGHT = 128
FIRST_DELAY_SECONDS = 0.25
LONGEST_DELAY_SECONDS = 8.0
# A connection that dies younger than this does not earn a fresh, short delay.
STEADY_SECONDS = 5.0


def backoff_delays() -> Iterator[float]:
    """Doubling waits, each cut short at random so that a crowd does not return in step."""
    ceiling = FIRST_DELAY_SECONDS
    while True:
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, LONGEST_DELAY_SECONDS)


class Line(ABC, Generic[Message]):
    """Hands a subclass each message while it is `running`, and asks it to connect again.

    `listener`, if set, hears None at the end.
    """

    def __init__(self, patience: float) -> None:
        self.updates = UpdateStream()
        self.listener: Callable[[Message | None], None] | None = None
        self.closed: Closed | None = None
        self._patience = patience
        self._in_flight = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._settled = asyncio.Event()  # connected, or closed for good
        self._switching = False  # whether it has dropped its connection on purpose

    @abstractmethod
    async def _try_connecting(self) -> None:
        """Call `_adopt` if it works."""

    @abstractmethod
    def _on_message(self, message: Message) -> None: ...

    @property
    def connected(self) -> bool:
        return self._settled.is_set() and not self.closed

    @property
    def now(self) -> int:
        return self._server_time + round((time.monotonic() - self._welcomed_at) * 1000)

    async def ask(
        self, with_id: Callable[[int], protocol.Command | WorldCommand]
    ) -> protocol.Advice | None:
        """Send a command, and wait until it is settled."""
        async with self._in_flight:
            await self.wait_connected()
            return await self._pending.ask(with_id)

    async def signal(self, signal: protocol.Signal | WorldSignal) -> None:
        """Never answered, and dropped while disconnected."""
        await self._pending.connection.send(signal)

    async def wait_connected(self) -> None:
        try:
            async with asyncio.timeout(self._patience):
                while not self._settled.is_set():
                    await self._settled.wait()
        except TimeoutError:
            raise Unreachable("The server is out of reach, so that was not sent.") from None
        if self.closed:
            raise self.closed.with_traceback(None)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        reader = asyncio.create_task(self._run())
        try:
            yield
        finally:
            reader.cancel()
            self.end(None)
            await asyncio.wait([reader])
            await self._pending.connection.close()
            if not reader.cancelled():
                reader.result()

    async def _run(self) -> None:
        delays = backoff_delays()
        try:
            while True:
                with contextlib.suppress(Unreachable):
                    while True:
                        self._on_message(await self._pending.connection.receive())
                self._settled.clear()
                self._pending.connection.abort()
                self._pending.abandon()
                if self._switching:
                    await self._try_connecting()
                elif time.monotonic() - self._welcomed_at > STEADY_SECONDS:
                    delays = backoff_delays()
                if not self._settled.is_set():
                    self.updates.publish(Update("disconnected"))
                while not self._settled.is_set():
                    await asyncio.sleep(next(delays))
                    await self._try_connecting()
        except Closed as closed:
            self.end(closed)
        finally:
            self.end(None)  # so that nobody waits for ever, even after a bug here

    def end(self, why: Closed | None) -> None:
        if not self.closed:
            self.closed = why or Closed("left", "This client has left the game.")
            self._settled.set()
            self._pending.abandon()
            self.updates.end(why)
            if self.listener:
                self.listener(None)

    def _adopt(self, connection: BaseConnection[Message], server_time: int) -> None:
        self._pending = PendingCommands(connection)
        self._server_time, self._welcomed_at = server_time, time.monotonic()
        self._settled.set()
