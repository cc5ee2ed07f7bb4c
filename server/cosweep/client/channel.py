"""A client's line to its game, which outlasts any one connection."""

import asyncio
import contextlib
import dataclasses
import random
import time
from collections.abc import Callable, Iterator

from cosweep import protocol
from cosweep.client.connection import Connection
from cosweep.client.errors import Closed, Unreachable
from cosweep.client.links import Link
from cosweep.client.mirror import Mirror
from cosweep.client.pending import PendingCommands
from cosweep.client.updates import Update, UpdateStream, repeats, update_for

MAX_IN_FLIGHT = 128
FIRST_DELAY_SECONDS = 0.25
LONGEST_DELAY_SECONDS = 8.0
# A connection that dies younger than this does not earn a fresh, short delay.
STEADY_SECONDS = 5.0
# Votes and knocks are true only for as long as the connection that told of them.
_NO_AUDIENCE = (
    protocol.Votes(deal="", voters=0, top=[], closes_at=None),
    protocol.Knocks(waiting=[]),
    protocol.Queued(place=None),
)


def backoff_delays() -> Iterator[float]:
    """Doubling waits, each cut short at random so that a crowd does not return in step."""
    ceiling = FIRST_DELAY_SECONDS
    while True:
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, LONGEST_DELAY_SECONDS)


class Channel:
    """Keeps `board` up to date while `run` runs, and reconnects to the same seat.

    `listener`, if set, hears every message, and None for a new connection or the end.
    """

    def __init__(
        self,
        link: Link,
        connection: Connection,
        snapshot: protocol.Snapshot,
        *,
        bot: bool,
        team: int | None,
        patience: float,
    ) -> None:
        self.link = link
        self.board = Mirror(snapshot)
        self.updates = UpdateStream()
        self.listener: Callable[[protocol.ServerMessage | None], None] | None = None
        self.closed: Closed | None = None
        self._bot = bot
        self._team = team
        self._patience = patience
        self._in_flight = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._settled = asyncio.Event()  # connected, or closed for good
        self._switching = False
        self._use(connection)

    @property
    def connected(self) -> bool:
        return self._settled.is_set() and not self.closed

    @property
    def now(self) -> int:
        return self.welcome.now + round((time.monotonic() - self._welcomed_at) * 1000)

    async def ask(self, with_id: Callable[[int], protocol.Command]) -> protocol.Advice | None:
        """Send a command, and wait until it is settled."""
        async with self._in_flight:
            await self.wait_connected()
            return await self._pending.ask(with_id)

    async def signal(self, signal: protocol.Signal) -> None:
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

    def show_team(self, team: int | None) -> None:
        self._team = team
        self._say_hello_again()

    async def run(self) -> None:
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

    async def close_socket(self) -> None:
        await self._pending.connection.close()

    def _say_hello_again(self) -> None:
        """Only a hello can change a connection's key, or the team that it sees."""
        if not self.closed:
            self._switching = True
            self._settled.clear()
            self._pending.connection.abort()

    async def _try_connecting(self) -> None:
        name = next((p.name for p in self.board.players if p.id == self.welcome.player), None)
        self._switching = False
        with contextlib.suppress(Unreachable):
            connection, snapshot = await Connection.open(
                self.link,
                name=name,
                token=self.welcome.token,
                bot=self._bot,
                team=self._team,
                sit=self.welcome.player is not None and not self.link.key,
            )
            try:
                if self._switching:
                    raise Unreachable("That hello is out of date already.")
                self._on_message(snapshot)
            except Unreachable:
                connection.abort()
                raise
            self._use(connection)

    def _use(self, connection: Connection) -> None:
        self._pending = PendingCommands(connection)
        self.welcome = connection.welcome
        self.play_key: str | None = self.welcome.play_key
        self._welcomed_at = time.monotonic()
        self._settled.set()
        for blank in _NO_AUDIENCE:
            self.board.apply(blank)
        for message in connection.early:
            self._on_message(message)
        if self.listener:
            self.listener(None)

    def _on_message(self, message: protocol.ServerMessage) -> None:
        is_news = not repeats(self.board, message)
        self.board.apply(message)
        self._pending.on_message(message)
        if isinstance(message, protocol.Admitted):
            self.link = dataclasses.replace(self.link, key=message.key)
            self._say_hello_again()
        elif isinstance(message, protocol.Invite):
            self.play_key = message.play_key
        if is_news and (update := update_for(message)):
            self.updates.publish(update)
        if self.listener:
            self.listener(message)
